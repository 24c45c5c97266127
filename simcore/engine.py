"""Python's handle on a game's compiled code: whole chunks into tables, or many games a step at a time."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from simcore.game import Agent, AgentData, Definition, Rules
from simcore.jit.cache import can_keep, is_cached
from simcore.jit.records import UNCOMPILED, new, new_array
from simcore.kernels.entries import Operation, build_entries
from simcore.kernels.layout import (
    LAST_STAGE,
    LOG_CAPACITY,
    MAX_SEATS,
    AgentKind,
    Event,
    Outcome,
    Policy,
    Search,
    Seating,
)
from simcore.kernels.ops import Ops

States = NDArray[Any]  # One record for each game. Copying the array copies the games.
Seatings = NDArray[Any]  # One `Seating` record for each game.
Tables = dict[str, pl.DataFrame]

MOST_EVENTS_HELD = 3 * LOG_CAPACITY  # By `play_in_parts`. As a frame, that is about 9 MB.

_entries = cache(build_entries)


class Stopped(Exception):
    """`Engine.stop` was set while games were being played."""


class Lookahead(NamedTuple):
    """How search spends its simulations in one game."""

    horizon: int = 1  # A simulation stops this many rounds on, by `Ops.clock`.
    trust: float = 2.5  # The weight of the heuristic's ratings against the simulations.
    simulations_per_plan: int = 20  # One plan longer than a single option joins the race for each so many.
    fading_worlds: float = math.inf  # After this many worlds, the weight of the ratings falls no further.


def name_column(name: str, indexes: ArrayLike, names: Sequence[str]) -> pl.Series:
    """A column of names from their indexes. A negative index gives null."""
    indexes = np.asarray(indexes, np.int64)
    return pl.Series(name, [*names, None], pl.String).gather(np.where(indexes < 0, len(names), indexes))


def seat_column(name: str, seats: ArrayLike) -> pl.Series:
    """A column of seats. A negative one gives null."""
    return pl.Series(name, np.asarray(seats, np.int32)).replace(-1, None)


class Engine(ABC):
    """One thread's compiled game under one set of rules. Kernels trust their input: callers check it."""

    ops: Ops
    verbs: Sequence[str]  # The names behind an event's `verb`.
    names: Sequence[str]  # The names behind its `source`, `target` and `place`.
    lookahead = Lookahead()

    def __init__(self, game: Definition, rules: Rules) -> None:
        self.game, self.rules = game, rules
        self.context: Any = new(self.ops.context)
        self.mind: Any = new(self.ops.mind)
        self.stop = np.zeros(1, np.int64)  # Any thread may set this to 1, to end a call early.
        self.kernel_seconds = 0.0  # The processor time that `play` has spent in compiled code.
        search = new(Search)
        search.horizon, search.trust, search.simulations_per_plan, search.fading_worlds = self.lookahead
        search.rival.kind = AgentKind.HEURISTIC
        self._workspace = (search, new_array(self.ops.state, 2), self.stop)
        self.use(game.agent_data())

    def use(self, agent_data: AgentData) -> None:
        """Play with these default weights and the like, which may be another machine's."""
        self._defaults = {name: agent_data["weights"][name] for name in self.game.weights}
        self._workspace[0].rival.weights[: len(self._defaults)] = list(self._defaults.values())

    @abstractmethod
    def game_tables(self, rows: NDArray[Any], tally: Any, seatings: Seatings, game_ids: NDArray[np.int64]) -> Tables:
        """The game's own tables. Its `games` and `seats`, if any, hold only columns to add to the shared ones."""

    @abstractmethod
    def describe_options(self, state: Any) -> list[str]:
        """Each option of one state in plain words, naming only what the deciding seat knows."""

    @abstractmethod
    def load_position(self, position: dict[str, Any], seed: int = 0, logging: bool = False) -> States:
        """One game from a position given by card names, run to its first decision. The seed deals what is unsaid."""

    @abstractmethod
    def save_position(self, state: Any) -> dict[str, Any]:
        """What is on the table and in the hands in one state, in the form that `load_position` takes."""

    def needs_compiling(self, stepping: bool = False) -> bool:
        """Whether the first call to `play` will take long, or with `stepping` the first that takes or makes states."""
        return not UNCOMPILED and not is_cached(self.ops.package, "operate" if stepping else "play")

    @property
    def keeps_compiled(self) -> bool:
        return can_keep(self.ops.package)

    @property
    def simulations(self) -> int:
        """How many simulations search has run on this engine."""
        return self._workspace[0].simulations

    def policies(self, agents: Sequence[Agent]) -> NDArray[Any]:
        policies, weights = new_array(Policy, len(agents)), self._defaults
        for index, agent in enumerate(agents):  # By column, since reading a field of one record is slow.
            policies["kind"][index] = getattr(AgentKind, agent.kind.upper())
            policies["simulations"][index] = agent.simulations
            policies["weights"][index, : len(weights)] = [agent.weights.get(n, w) for n, w in weights.items()]
            policies["restricted"][index] = bool(agent.restrictions)
            for topic, first, last in agent.restrictions:
                rounds = (2 << min(last or LAST_STAGE, LAST_STAGE)) - (1 << min(first, LAST_STAGE))
                policies["forbidden"][index, self.game.topics(self.rules).index(topic)] |= rounds
        return policies

    def play(self, seatings: Seatings, agents: Sequence[Agent], first_id: int = 0, logged: int = 0) -> Tables:
        """Play whole games into tables, with the events of the first `logged`."""
        parts: list[pl.DataFrame] = []
        tables = self.play_in_parts(seatings, agents, first_id, logged, parts.append)
        return tables | {"events": pl.concat(parts, rechunk=False)}

    def play_in_parts(
        self,
        seatings: Seatings,
        agents: Sequence[Agent],
        first_id: int,
        logged: int,
        take: Callable[[pl.DataFrame], object],
    ) -> Tables:
        """As `play`, but the events go to `take`, in one or more parts of whole games.

        All of a chunk's events together can fill a gigabyte.
        """
        count = len(seatings)
        logged = max(0, min(logged, count))
        state, tally, rows = new(self.ops.state), new(self.ops.tally), new_array(self.ops.row, count)
        policies, event_counts = self.policies(agents), np.zeros(count, np.int64)
        buffer = new_array(Event, MOST_EVENTS_HELD if logged else 0)
        game_ids, done = np.arange(first_id, first_id + count), 0
        if not logged:
            take(self._event_table(buffer, game_ids, event_counts))
        while done < count:
            began = time.thread_time()
            played = _entries(self.ops).play(
                state, self.context, self.mind, policies, seatings[done:], rows[done:], tally,
                logged - done, buffer, event_counts[done:], *self._workspace,
            )  # fmt: skip
            self.kernel_seconds += time.thread_time() - began
            if self.stop[0]:
                raise Stopped
            if done < logged:
                counts = event_counts[done : done + played]
                take(self._event_table(buffer[: counts.sum()], game_ids[done : done + played], counts))
            done += played
        tables = self.game_tables(rows, tally, seatings, game_ids)
        for name, shared in _shared_tables(rows, seatings, game_ids, agents).items():
            tables[name] = shared.hstack(tables[name]) if name in tables else shared
        return tables

    def _event_table(self, events: NDArray[Any], game_ids: ArrayLike, counts: NDArray[np.int64]) -> pl.DataFrame:
        steps = np.arange(len(events)) - np.repeat(np.cumsum(counts) - counts, counts)
        return pl.DataFrame(
            [
                pl.Series("game_id", np.repeat(game_ids, counts), pl.Int64),
                pl.Series("step", steps, pl.Int32),
                pl.Series("round", events["round_no"].astype(np.int32)),
                seat_column("actor", events["actor"]),
                name_column("verb", events["verb"], self.verbs),
                *(name_column(column, events[column], self.names) for column in ("source", "target", "place")),
                seat_column("other", events["other"]),
                pl.Series("amount", events["amount"].astype(np.int32)),
            ]
        )

    def logged_events(self) -> pl.DataFrame:
        """The events so far of the one game that was dealt or loaded with `logging`."""
        count = self.context.n_events
        return self._event_table(self.context.log[:count], [0], np.array([count]))

    def _operate(
        self,
        operation: int,
        states: States,
        given: ArrayLike = 0,
        *,
        seatings: Seatings | None = None,
        agents: Sequence[Agent] = (),
        width: int = 0,
    ) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        count = len(states)
        out = np.zeros((count, width), np.int64)
        ratings = np.zeros((count, width if operation in (Operation.RATE, Operation.EVALUATE) else 0))
        _entries(self.ops).operate(
            operation, states, self.context, self.mind, self.policies(agents),
            new_array(Seating, 0) if seatings is None else seatings,
            np.array(np.broadcast_to(given, count), np.int64), out, ratings, *self._workspace,
        )  # fmt: skip
        if self.stop[0]:
            raise Stopped
        return out, ratings

    def deal(self, seatings: Seatings, logging: bool = False) -> States:
        """New games, each at its first decision. The calls below change states in place and skip finished games."""
        states: States = new_array(self.ops.state, len(seatings))
        self._operate(Operation.DEAL, states, logging, seatings=seatings)
        return states

    def resume(self, states: States) -> None:
        """Run positions that Python has written on to their first decisions."""
        self._operate(Operation.RESUME, states)

    def apply(self, states: States, options: ArrayLike) -> None:
        """Take one option in each game, by its index."""
        self._operate(Operation.APPLY, states, options)

    def choose(self, states: States, agent: Agent, seeds: ArrayLike) -> NDArray[np.int64]:
        """The option that an agent would take in each game. With the seatings' seeds, it chooses as in `play`."""
        return self._operate(Operation.CHOOSE, states, seeds, agents=[agent], width=1)[0][:, 0]

    def rate(self, states: States, agent: Agent, seeds: ArrayLike) -> NDArray[np.float64]:
        """The heuristic's rating of each option, padded with zeros."""
        return self._operate(Operation.RATE, states, seeds, agents=[agent], width=states["n_options"].max())[1]

    def evaluate(self, states: States, agent: Agent) -> NDArray[np.float64]:
        """The heuristic's guess at each seat's chance to win. It sees hidden cards: reshuffle them first."""
        return self._operate(Operation.EVALUATE, states, agents=[agent], width=MAX_SEATS)[1]

    def finish(self, states: States, seatings: Seatings, agents: Sequence[Agent]) -> None:
        """Play each game to its end. Its seating gives the agents and their seed."""
        self._operate(Operation.FINISH, states, seatings=seatings, agents=agents)

    def reshuffle(self, states: States, seeds: ArrayLike) -> None:
        """Redeal all that the deciding seat cannot know, future random draws included."""
        self._operate(Operation.RESHUFFLE, states, seeds)

    def guess(self, states: States, seeds: ArrayLike) -> None:
        """The same as search does it, favouring likely deals. The games cannot be played past its horizon."""
        self._operate(Operation.GUESS, states, seeds)

    def observe(self, states: States, seats: ArrayLike) -> NDArray[np.int64]:
        """What a seat knows in each game, as a row of numbers."""
        return self._operate(Operation.OBSERVE, states, seats, width=self.ops.observation_size)[0]

    def keys(self, states: States) -> NDArray[np.int64]:
        """What each option means, as a number, padded with zeros."""
        return self._operate(Operation.KEYS, states, width=states["n_options"].max())[0]

    def cards(self, states: States) -> NDArray[np.int64]:
        """The card that each option plays, as an index into the game's `topics` or NOBODY, padded with zeros."""
        return self._operate(Operation.CARDS, states, width=states["n_options"].max())[0]

    def features(self, states: States) -> NDArray[np.int64]:
        """The numbers that describe each option, by game, option and `ops.feature_names`, padded with zeros."""
        shape = int(states["n_options"].max()), len(self.ops.feature_names)
        return self._operate(Operation.FEATURES, states, width=shape[0] * shape[1])[0].reshape(len(states), *shape)


def seated(seatings: Seatings, per_seat: NDArray[Any]) -> NDArray[Any]:
    """Flatten an array with a row for each game and a column for each seat to the rows of the `seats` table."""
    return per_seat[np.arange(per_seat.shape[1]) < seatings["players"][:, None]]


def _shared_tables(
    rows: NDArray[Any], seatings: Seatings, game_ids: NDArray[np.int64], agents: Sequence[Agent]
) -> Tables:
    players, capped = seatings["players"], rows["outcome"] == Outcome.CAPPED
    wins = np.where(capped[:, None], np.nan, rows["win"])
    games = [
        pl.Series("game_id", game_ids),
        pl.Series("players", players.astype(np.int32)),
        pl.Series("decisions", rows["decisions"].astype(np.int32)),
        name_column("outcome", capped, ["finished", "capped"]),
    ]
    seats = [
        pl.Series("game_id", np.repeat(game_ids, players)),
        pl.Series("seat", seated(seatings, np.broadcast_to(np.arange(wins.shape[1], dtype=np.int32), wins.shape))),
        name_column("agent", seated(seatings, seatings["policy"]), [agent.name for agent in agents]),
        pl.Series("score", seated(seatings, rows["score"]).astype(np.int32)),
        pl.Series("win", seated(seatings, wins), nan_to_null=True),
    ]
    return {"games": pl.DataFrame(games), "seats": pl.DataFrame(seats)}
