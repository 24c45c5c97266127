"""A run boiled down to its distinct line-ups (who sat where with what) and how often each seat won."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from math import comb
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from analysis.runs.headline import game_counts, pairs_capped
from analysis.runs.scan import Batch, add_up, batches, deal_size, once
from analysis.smash_up import GAME
from simcore.errors import InputError
from simcore.registry import definition

if TYPE_CHECKING:
    from simcore.runs.store import Run

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

MOST_HELD = 200_000  # With more line-ups than this of three or four players, each pass reads the run again.
_BLOCK = 20_000


@dataclass(frozen=True)
class Lineups:
    decks: Ints  # [line-up, seat, 2]: faction indexes, the lower first.
    agents: Ints  # [line-up, seat]
    wins: Floats  # [line-up, seat]
    capped: Floats  # [line-up]: games that nobody won.
    half: Ints  # [line-up]: games are split in two at random, so that one half can check the other.

    def __getitem__(self, rows: Any) -> Lineups:
        return Lineups(self.decks[rows], self.agents[rows], self.wins[rows], self.capped[rows], self.half[rows])

    def __len__(self) -> int:
        return len(self.wins)

    @property
    def games(self) -> Floats:
        """[line-up]: the finished ones."""
        return self.wins.sum(axis=1)

    def games_with(self, codes: Ints, size: int) -> Ints:
        """For each number below `size`, the games whose row of `codes` holds it, once or more."""
        codes = np.sort(codes.reshape(len(codes), -1), axis=1)
        fresh = np.diff(codes, axis=1, prepend=-1) > 0
        return np.bincount(codes.ravel(), (fresh * self.games[:, None]).ravel(), size).round().astype(np.int64)


class Field:
    """Every game of one player count in a run, to be read in memory that does not grow with the run."""

    def __init__(self, run: Run, players: int) -> None:
        plan = run.plan(GAME)
        self.players = players
        self.factions = sorted(definition(GAME).factions(plan.rules))
        self.agents = list(dict.fromkeys(agent.name for agent in plan.agents))
        # How many games share a deal. Variances are multiplied by this, the most that sharing can add.
        self.repeats = players if plan.paired else 1
        _, played, self.capped = game_counts(run, GAME).filter(players=players).row(0)
        self.games = played - self.capped
        seated = [self.agents.index(plan.agents[min(seat, len(plan.agents) - 1)].name) for seat in range(players)]
        # [rotation, seat]: the ways in which the run seats its agents.
        self.agent_orders = np.unique([np.roll(seated, turn) for turn in range(players)], axis=0)
        self._run = copy(run)  # The field is remembered while the run lives, so it must not keep that object alive.
        self.held = self._merged()  # All the line-ups, if they are few enough to keep.

    def pair_codes(self, decks: Ints) -> Ints:
        """Each deck as one number."""
        return decks[..., 0] * len(self.factions) + decks[..., 1]

    def pair_decks(self, codes: Ints) -> Ints:
        return np.stack(np.divmod(codes, len(self.factions)), axis=-1)

    def pair_names(self, codes: Ints) -> pl.Series:
        first, second = (pl.Series(self.factions).gather(column) for column in self.pair_decks(codes).T)
        return first + "+" + second

    @cached_property
    def pair_games(self) -> Ints:
        """By pair code, the finished games that the pair was in."""
        size = len(self.factions) ** 2
        return np.sum([block.games_with(self.pair_codes(block.decks), size) for block in self.blocks()], axis=0)

    def parts(self) -> Iterator[Lineups]:
        """All the line-ups, in as few parts as memory allows. One may be in several parts."""
        if self.held is not None:
            yield self.held
        else:
            yield from (self._unpacked(self._count(batch)) for batch in batches(self._run, GAME))

    def blocks(self, half: int | None = None) -> Iterator[Lineups]:
        """The same in small pieces, of which none is empty, for all the games or for one half of them."""
        for part in self.parts():
            kept = part if half is None else part[part.half == half]
            yield from (kept[at : at + _BLOCK] for at in range(0, len(kept), _BLOCK))

    def _merged(self) -> Lineups | None:
        totals: list[pl.DataFrame] = []
        for batch in batches(self._run, GAME):
            totals = [add_up([*totals, self._count(batch)], self._counts)]
            # Two players have few enough line-ups whatever the run's length.
            if self.players > 2 and len(totals[0]) > MOST_HELD:
                return None
        return self._unpacked(totals[0])

    @property
    def _counts(self) -> tuple[str, ...]:
        return ("capped", *(f"win{seat}" for seat in range(self.players)))

    @property
    def _shape(self) -> tuple[int, int, int]:
        return len(self.factions), len(self.factions), len(self.agents)

    def _count(self, batch: Batch) -> pl.DataFrame:
        """A row for each line-up in a batch, with a `code` for each seat's deck and agent."""
        a, b, agent = (
            pl.col(name).cast(pl.Enum(values)).to_physical().cast(pl.Int64)
            for name, values in (("faction_a", self.factions), ("faction_b", self.factions), ("agent", self.agents))
        )
        code = (pl.min_horizontal(a, b) * len(self.factions) + pl.max_horizontal(a, b)) * len(self.agents) + agent
        seats = batch.with_capped("seats").filter(players=self.players).sort("game_id", "seat")
        rows = seats.select("game_id", code=code, win=pl.col("win").fill_null(0), capped=pl.col("win").is_null())
        by_game = {
            name: column.to_numpy().reshape(-1, self.players) for name, column in rows.collect().to_dict().items()
        }
        deals = by_game["game_id"][:, 0] // deal_size(self._run, GAME)
        columns = {
            "half": (deals.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(63),
            "capped": by_game["capped"][:, 0].astype(float),
        }
        for name in ("code", "win"):
            columns |= {f"{name}{seat}": by_game[name][:, seat] for seat in range(self.players)}
        return add_up([pl.DataFrame(columns)], self._counts)

    def _unpacked(self, frame: pl.DataFrame) -> Lineups:
        frame = frame.sort(pl.col("^code.*$"), "half")
        a, b, agents = np.unravel_index(np.ascontiguousarray(frame.select("^code.*$").to_numpy()), self._shape)
        wins = np.ascontiguousarray(frame.select("^win.*$").to_numpy())
        half = frame["half"].to_numpy().astype(np.int64)
        return Lineups(np.stack([a, b], axis=2), agents, wins, frame["capped"].to_numpy(), half)


def player_counts(run: Run) -> list[int]:
    """The player counts of which the run has a finished game."""
    return game_counts(run, GAME).filter(pl.col("games") > pl.col("capped"))["players"].to_list()


def field_of(run: Run, players: int | None = None) -> Field:
    """The games of one player count, by default the lowest."""
    found = player_counts(run)
    if not found or (players is not None and players not in found):
        table = f" for {players} players. `simulate --players {players}` plays some" if players else ""
        raise InputError(f"This run has no finished game of Smash Up{table}.")
    return _field(run, players or min(found))


@once
def _field(run: Run, players: int) -> Field:
    return Field(run, players)


def is_open_field(run: Run) -> bool:
    """Whether every pair plays, so that a faction can be told apart from its partner."""
    plan = run.plan(GAME)
    return not plan.decks and not plan.focus


def lone_deck(run: Run) -> str:
    """The pair that is in every game and meets all the others, if the run has one. Otherwise nothing."""
    focus = run.plan(GAME).focus
    return "+".join(focus) if len(focus) == 2 else ""


def unplayed_pairs(run: Run, players: int) -> int:
    """How many pairs a run of them all has not come to yet."""
    if not is_open_field(run):
        return 0
    every = comb(len(definition(GAME).factions(run.plan(GAME).rules)), 2)
    return every - len(pairs_capped(run).filter(players=players))
