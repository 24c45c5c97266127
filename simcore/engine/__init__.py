"""Python's handle on a game's compiled code: whole chunks into tables, or many games a step at a time."""

import time
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from simcore.engine.tables import Seatings, Tables, event_table, shared_tables
from simcore.engine.units import Units
from simcore.game import Agent
from simcore.jit.records import new_array, new_boxed
from simcore.kernels.entries import Operation
from simcore.kernels.layout import LOG_CAPACITY, MAX_SEATS, Event
from simcore.kernels.playing import Results

__all__ = ["MOST_EVENTS_HELD", "Engine", "Seatings", "States", "Tables"]

States = NDArray[Any]  # One record for each game. Copying the array copies the games.

MOST_EVENTS_HELD = 3 * LOG_CAPACITY  # By `play_in_parts`. As a frame, that is about 9 MB.


class Engine(Units):
    """One thread's compiled game under one set of rules. Kernels trust their input: callers check it."""

    verbs: Sequence[str]  # The names behind an event's `verb`.
    names: Sequence[str]  # The names behind its `source`, `target` and `place`.
    kernel_seconds = 0.0  # The processor time that `play` has spent in compiled code.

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
        game_ids = np.arange(first_id, first_id + count)
        policies, state = self.policies(agents), new_array(self.ops.state, 1)
        rows, tally = new_array(self.ops.row, count), new_boxed(self.ops.tally)
        events = new_array(Event, MOST_EVENTS_HELD if logged else 0)
        event_counts = np.zeros(count, np.int64)
        if not logged:
            take(event_table(events, game_ids, event_counts, self.verbs, self.names))
        done = 0
        while done < count:
            results = Results(rows[done:], tally, logged - done, events, event_counts[done:])
            began = time.thread_time()
            answer = self._operate(Operation.PLAY, state, policies=policies, seatings=seatings[done:], results=results)
            self.kernel_seconds += time.thread_time() - began
            if done < logged:
                part = slice(done, done + answer.played)
                counts = event_counts[part]
                take(event_table(events[: counts.sum()], game_ids[part], counts, self.verbs, self.names))
            done += answer.played
        tables = self.game_tables(rows, tally[0], seatings, game_ids)
        for name, shared in shared_tables(rows, seatings, game_ids, agents).items():
            tables[name] = shared.hstack(tables[name]) if name in tables else shared
        return tables

    def logged_events(self) -> pl.DataFrame:
        """The events so far of the one game that was dealt or loaded with `logging`."""
        count = self.context.n_events
        return event_table(self.context.log[:count], [0], np.array([count]), self.verbs, self.names)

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
        return self._operate(Operation.CHOOSE, states, seeds, policies=self.policies([agent]), width=1).numbers[:, 0]

    def rate(self, states: States, agent: Agent, seeds: ArrayLike) -> NDArray[np.float64]:
        """An agent's rating of each option, padded with zeros."""
        policies = self._unsearching(agent)
        return self._operate(Operation.RATE, states, seeds, policies=policies, width=_most_options(states)).ratings

    def evaluate(self, states: States, agent: Agent) -> NDArray[np.float64]:
        """An agent's guess at each seat's chance to win. It sees hidden cards: reshuffle them first."""
        return self._operate(Operation.EVALUATE, states, policies=self._unsearching(agent), width=MAX_SEATS).ratings

    def finish(self, states: States, seatings: Seatings, agents: Sequence[Agent]) -> None:
        """Play each game to its end. Its seating gives the agents and their seed."""
        self._operate(Operation.FINISH, states, policies=self.policies(agents), seatings=seatings)

    def reshuffle(self, states: States, seeds: ArrayLike) -> None:
        """Redeal all that the deciding seat cannot know, future random draws included."""
        self._operate(Operation.RESHUFFLE, states, seeds)

    def guess(self, states: States, seeds: ArrayLike) -> None:
        """The same as search does it, favouring likely deals. The games cannot be played past its horizon."""
        self._operate(Operation.GUESS, states, seeds, policies=self.policies([Agent("heuristic")]))

    def observe(self, states: States, seats: ArrayLike) -> NDArray[np.int64]:
        """What a seat knows in each game, as a row of numbers."""
        return self._operate(Operation.OBSERVE, states, seats, width=self.ops.observation_size).numbers

    def keys(self, states: States) -> NDArray[np.int64]:
        """What each option means, as a number, padded with zeros."""
        return self._operate(Operation.KEYS, states, width=_most_options(states)).numbers

    def cards(self, states: States) -> NDArray[np.int64]:
        """The card that each option plays, as an index into the game's `topics` or NOBODY, padded with zeros."""
        return self._operate(Operation.CARDS, states, width=_most_options(states)).numbers

    def features(self, states: States) -> NDArray[np.int64]:
        """The numbers that describe each option, by game, option and `ops.feature_names`, padded with zeros."""
        n_options, n_features = _most_options(states), len(self.ops.feature_names)
        numbers = self._operate(Operation.FEATURES, states, width=n_options * n_features).numbers
        return numbers.reshape(len(states), n_options, n_features)

    def _unsearching(self, agent: Agent) -> NDArray[Any]:
        """The one policy of an agent's network, or else of the heuristic with its weights."""
        return self.policies([replace(agent, kind="learned" if agent.network else "heuristic")])


def _most_options(states: States) -> int:
    return int(states["n_options"].max())
