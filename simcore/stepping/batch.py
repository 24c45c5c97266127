"""Games that Python steps through: `Batch` advances many in each call, and `Game` is one."""

import os
import secrets
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from simcore.agents.naming import parse_agent
from simcore.engine import Engine
from simcore.errors import InputError
from simcore.game import Agent
from simcore.kernels.layout import Outcome
from simcore.registry import definition
from simcore.runs.schedule import seatings
from simcore.runs.single_table import single_plan

MAX_BATCH = 1_000_000
MAX_SEED = 2**63 - 1


def _whole(value: Any, least: int, most: int, what: str) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or not least <= value <= most:
        raise InputError(f"{what} must be a whole number from {least:,} to {most:,}, not {value!r}.")
    return int(value)


class Batch:
    """Many games, each waiting for one seat's decision. Every array has a row for each game.

    The options are those of `simulate`, and the same seed gives the same deals. Calls leave alone the games that are
    over. A batch and its copies belong to one thread. Unless a seed was given, a copy finishes the same games, and
    then deals from a seed of its own.
    """

    def __init__(
        self,
        game: str,
        size: int,
        *,
        players: int | None = None,
        decks: str | None = None,
        seed: int | None = None,
        rules_file: str | Path | None = None,
        sets: Sequence[str] = (),
        faction_files: Sequence[str | Path] = (),
        expansions: str | Sequence[str] | None = None,
        faction_pool: str | Sequence[str] | None = None,
    ) -> None:
        size = _whole(size, 1, MAX_BATCH, "The size of a batch")
        self._plan = single_plan(
            game,
            players=players,
            decks=decks,
            seed=seed,
            rules_file=rules_file,
            sets=sets,
            faction_files=faction_files,
            expansions=expansions,
            faction_pool=faction_pool,
        )
        self._agents: dict[str, Agent] = {}
        self._seed_given = seed is not None
        self._home: int | None = os.getpid()  # The process that a drawn seed belongs to. None in a copy.
        self._start(size)

    def _start(self, size: int, first_id: int = 0) -> None:
        self._seatings = seatings(self._plan, first_id, first_id + size)
        self._states = self._engine.deal(self._seatings)
        self._next_id = first_id + size

    def _claim_seed(self) -> None:
        """Draw a new seed if this is a copy, pickled or forked, of a batch that drew its own."""
        if not self._seed_given and self._home != os.getpid():
            self._plan = replace(self._plan, seed=secrets.randbelow(MAX_SEED))
            self._next_id = 0
            self._home = os.getpid()

    @cached_property
    def _engine(self) -> Engine:
        return definition(self._plan.game).engine(self._plan.rules)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_engine"} | {"_home": None}

    def __copy__(self) -> Self:
        return self.copy()

    def __len__(self) -> int:
        return len(self._states)

    @property
    def seed(self) -> int:
        """The seed that was given or drawn."""
        return self._plan.seed

    @property
    def players(self) -> int:
        return self._plan.players[0]

    @property
    def feature_names(self) -> tuple[str, ...]:
        """The meaning of the last axis of `option_features`."""
        return self._engine.ops.feature_names

    @property
    def over(self) -> NDArray[np.bool_]:
        """Whether each game has ended, by its rules or at a cap on endless play."""
        return np.asarray(self._states["outcome"] != Outcome.PLAYING)

    @property
    def seats(self) -> NDArray[np.int64]:
        """The seat that decides next, or -1 where the game is over."""
        return np.where(self.over, -1, self._states["seat"]).astype(np.int64)

    @property
    def rounds(self) -> NDArray[np.int64]:
        """The round, from 1."""
        return np.array(self._states["round_no"], np.int64)

    @property
    def scores(self) -> NDArray[np.int64]:
        """Each seat's VP in Smash Up, or its points in Smiley Face, where secret tokens join them at the end."""
        return np.array(self._states["score"][:, : self.players], np.int64)

    @property
    def wins(self) -> NDArray[np.float64]:
        """Each seat's share of the win. NaN in a game that is still going, or was capped."""
        finished = self._states["outcome"] == Outcome.FINISHED
        return np.where(finished[:, None], self._states["win"][:, : self.players], np.nan)

    def observations(self, seats: ArrayLike | None = None) -> NDArray[np.int64]:
        """What one seat knows in each game. By default that is the seat that decides, or seat 0 after the end."""
        wanted = np.maximum(self.seats, 0) if seats is None else self._numbers(seats, "seat")
        self._refuse_outside(wanted, np.full(len(self), self.players), np.ones(len(self), bool), "seat")
        return self._engine.observe(self._states, wanted)

    def legal(self) -> NDArray[np.bool_]:
        """Which columns are options, by game and option. It is as wide as the longest list of options."""
        counts = self._states["n_options"]
        return np.asarray(np.arange(counts.max()) < counts[:, None])

    def option_features(self) -> NDArray[np.int64]:
        """Numbers that describe each option, by game, option and feature. Zeros where `legal` is false."""
        return self._engine.features(self._states)

    def choices(self, agent: str = "learned") -> NDArray[np.int64]:
        """The option that one of our agents would take in each game."""
        if not isinstance(agent, str):
            raise InputError(f"Name an agent as --agents does, such as 'search:200', not {agent!r}.")
        if agent not in self._agents:
            self._agents[agent] = parse_agent(agent, self._engine.game, self._plan.rules)
        return self._engine.choose(self._states, self._agents[agent], self._seatings["seed"])

    def apply(self, options: ArrayLike) -> None:
        """Take one option in each game, by its index, and run on to the next decisions. A bad index changes nothing."""
        wanted = self._numbers(options, "option")
        self._refuse_outside(wanted, self._states["n_options"], ~self.over, "option")
        self._engine.apply(self._states, wanted)

    def copy(self) -> Self:
        """An exact copy, hidden cards and future shuffles included."""
        twin = object.__new__(type(self))
        states = self._states.view(np.uint8).copy().view(self._states.dtype)  # NumPy copies records field by field.
        vars(twin).update(vars(self), _states=states, _seatings=self._seatings.copy(), _home=None)
        return twin

    def reshuffled(self, seed: int) -> Self:
        """A copy in which all that the deciding seats cannot know is dealt afresh: a fair start for looking ahead."""
        twin = self.copy()
        draws = np.random.default_rng(_whole(seed, 0, MAX_SEED, "A seed"))
        self._engine.reshuffle(twin._states, draws.integers(MAX_SEED, size=len(self)))
        twin._seatings["seed"] = draws.integers(MAX_SEED, size=len(self))
        return twin

    def replace_finished(self) -> None:
        """Deal the next games of the seed in place of those that are over."""
        if count := int((over := self.over).sum()):
            self._claim_seed()
            self._seatings[over] = seatings(self._plan, self._next_id, self._next_id + count)
            self._states[over] = self._engine.deal(self._seatings[over])
            self._next_id += count

    def restart(self, seed: int | None = None) -> None:
        """Replace every game: by the first ones of a new seed, or else by the next ones of this seed."""
        if seed is not None:
            self._plan = replace(self._plan, seed=_whole(seed, 0, MAX_SEED, "A seed"))
            self._next_id = 0
            self._seed_given = True
        self._claim_seed()
        self._start(len(self), self._next_id)

    def _numbers(self, values: ArrayLike, what: str) -> NDArray[Any]:
        numbers = np.asarray(values)
        if numbers.dtype.kind not in "iu" or numbers.shape not in ((), (len(self),)):
            raise InputError(
                f"Give one whole-number {what} for each of the {len(self):,} games, "
                f"not an array of {numbers.dtype} with shape {numbers.shape}."
            )
        return np.broadcast_to(numbers, len(self))

    @staticmethod
    def _refuse_outside(numbers: NDArray[Any], counts: NDArray[Any], used: NDArray[np.bool_], what: str) -> None:
        if (bad := used & ((numbers < 0) | (numbers >= counts))).any():
            game = int(bad.argmax())
            raise InputError(f"Game {game} has no {what} {numbers[game]}. Its {what}s are 0 to {counts[game] - 1}.")


class Game:
    """One game, waiting for one seat's decision. It takes the keyword options of `Batch`."""

    def __init__(self, game: str, **options: Any) -> None:
        self._batch = Batch(game, 1, **options)

    def __copy__(self) -> Self:
        return self.copy()

    @property
    def seed(self) -> int:
        """The seed that was given or drawn."""
        return self._batch.seed

    @property
    def players(self) -> int:
        return self._batch.players

    @property
    def feature_names(self) -> tuple[str, ...]:
        """The meaning of the columns of `option_features`."""
        return self._batch.feature_names

    @property
    def over(self) -> bool:
        """Whether the game has ended, by its rules or at a cap on endless play."""
        return bool(self._batch.over[0])

    @property
    def seat(self) -> int | None:
        """The seat that decides next, which need not be the one whose turn it is. None after the end."""
        return None if self.over else int(self._batch.seats[0])

    @property
    def round(self) -> int:
        """The round, from 1."""
        return int(self._batch.rounds[0])

    @property
    def scores(self) -> list[int]:
        """Each seat's VP in Smash Up, or its points in Smiley Face, where secret tokens join them at the end."""
        return list(self._batch.scores[0].tolist())

    @property
    def wins(self) -> list[float] | None:
        """Each seat's share of the win. None while the game is going, or if it was capped."""
        shares = self._batch.wins[0]
        return None if np.isnan(shares[0]) else list(shares.tolist())

    def state(self) -> dict[str, Any]:
        """The table and every hand, by card names. This is more than any seat knows."""
        return self._batch._engine.save_position(self._batch._states[0])

    def observation(self, seat: int | None = None) -> NDArray[np.int64]:
        """What a seat knows, as numbers. By default that is the seat that decides, or seat 0 after the end."""
        wanted = None if seat is None else _whole(seat, 0, self.players - 1, "A seat")
        return np.asarray(self._batch.observations(wanted)[0])

    def options(self) -> list[str]:
        """The pending decision's options in plain words. Empty after the end."""
        return [] if self.over else self._batch._engine.describe_options(self._batch._states[0])

    def option_features(self) -> NDArray[np.int64]:
        """Numbers that describe the options, with a row for each."""
        return np.asarray(self._batch.option_features()[0])

    def choice(self, agent: str = "learned") -> int:
        """The index of the option that one of our agents would take."""
        self._refuse_if_over()
        return int(self._batch.choices(agent)[0])

    def apply(self, option: int) -> None:
        """Take an option by its index, and run on to the next decision."""
        self._refuse_if_over()
        self._batch.apply(_whole(option, 0, self._batch.legal().shape[1] - 1, "The option"))

    def copy(self) -> Self:
        """An exact copy, hidden cards and future shuffles included."""
        return self._around(self._batch.copy())

    def reshuffled(self, seed: int) -> Self:
        """A copy in which all that the deciding seat cannot know is dealt afresh: a fair start for looking ahead."""
        return self._around(self._batch.reshuffled(seed))

    def restart(self, seed: int | None = None) -> None:
        """Deal the first game of a new seed, or else the next game of this seed."""
        self._batch.restart(seed)

    def _around(self, batch: Batch) -> Self:
        twin = object.__new__(type(self))
        twin._batch = batch
        return twin

    def _refuse_if_over(self) -> None:
        if self.over:
            raise InputError("The game is over, so there is nothing to decide.")
