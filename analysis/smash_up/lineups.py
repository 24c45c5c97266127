"""A run boiled down to its distinct line-ups (who sat where with what) and how often each seat won."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from analysis.scan import add_up, batches, deal_size, once
from analysis.smash_up import GAME
from simcore.errors import InputError
from simcore.game import definition

if TYPE_CHECKING:
    from simcore.store import Run

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

MOST_LINEUPS = 200_000  # Reading stops here, which bounds memory. Only runs with added factions have so many.


@dataclass(frozen=True)
class Lineups:
    factions: list[str]  # In alphabetical order.
    decks: Ints  # [line-up, seat, 2]: faction indexes, the lower first.
    agents: Ints  # [line-up, seat]
    wins: Floats  # [line-up, seat]
    half: Ints  # [line-up]: games are split in two at random, so that one half can check the other.
    repeats: int = 1  # How many games share a deal. Variances are multiplied by this, the most that sharing can add.

    @property
    def players(self) -> int:
        return self.decks.shape[1]

    @property
    def games(self) -> Floats:
        return self.wins.sum(axis=1)

    @property
    def pairs(self) -> Ints:
        """[line-up, seat]: each deck as one number."""
        return self.decks[..., 0] * len(self.factions) + self.decks[..., 1]

    def pair_name(self, pair: int) -> str:
        return "+".join(self.factions[index] for index in divmod(pair, len(self.factions)))

    def only_half(self, half: int) -> Lineups:
        kept = self.half == half
        return replace(
            self, decks=self.decks[kept], agents=self.agents[kept], wins=self.wins[kept], half=self.half[kept]
        )

    def games_with(self, codes: Ints, size: int) -> Ints:
        """For each number below `size`, the games whose row of `codes` holds it, once or more."""
        codes = np.sort(codes.reshape(len(codes), -1), axis=1)
        fresh = np.diff(codes, axis=1, prepend=-1) > 0
        return np.bincount(codes.ravel(), (fresh * self.games[:, None]).ravel(), size).round().astype(np.int64)


def player_counts(run: Run) -> list[int]:
    """The player counts of which the run has a finished game."""
    return sorted(_read(run))


def lineups(run: Run, players: int | None = None) -> Lineups:
    """The line-ups of one player count, by default the lowest."""
    found = _read(run)
    if not found or (players is not None and players not in found):
        raise InputError(f"This run has no finished game of Smash Up{f' for {players} players' if players else ''}.")
    return found[players or min(found)]


def is_open_field(run: Run) -> bool:
    """Whether every pair plays, so that a faction can be told apart from its partner."""
    plan = run.plan(GAME)
    return not plan.decks and not plan.focus


@once
def _read(run: Run) -> dict[int, Lineups]:
    plan = run.plan(GAME)
    factions = sorted(definition(GAME).factions(plan.rules))
    agents = list(dict.fromkeys(agent.name for agent in plan.agents))
    shape = (len(factions), len(factions), len(agents))
    a, b = (pl.col(name).cast(pl.Enum(factions)).to_physical().cast(pl.Int64) for name in ("faction_a", "faction_b"))
    agent = pl.col("agent").cast(pl.Enum(agents)).to_physical()
    code = (pl.min_horizontal(a, b) * shape[1] + pl.max_horizontal(a, b)) * shape[2] + agent
    totals: dict[int, pl.DataFrame] = {}
    for batch in batches(run, GAME):
        seats = batch.table("seats").select("game_id", "players", "seat", "win", code=code).collect()
        for (players,), rows in seats.sort("game_id", "seat").group_by("players"):
            earlier = [totals[players]] if players in totals else []
            if not earlier or len(earlier[0]) < MOST_LINEUPS:
                part = _by_game(rows, players, deal_size(run, GAME))
                totals[players] = add_up([*earlier, part], tuple(f"win{seat}" for seat in range(players)))
        if totals and all(len(frame) >= MOST_LINEUPS for frame in totals.values()):
            break
    return {count: _unpacked(frame, factions, shape, count if plan.paired else 1) for count, frame in totals.items()}


def _by_game(seats: pl.DataFrame, players: int, together: int) -> pl.DataFrame:
    deals = seats["game_id"].to_numpy()[::players] // together
    columns: dict[str, Any] = {"half": (deals.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(63)}
    for name in ("code", "win"):
        columns |= {f"{name}{seat}": seats[name].to_numpy()[seat::players] for seat in range(players)}
    return pl.DataFrame(columns)


def _unpacked(frame: pl.DataFrame, factions: list[str], shape: tuple[int, int, int], repeats: int) -> Lineups:
    frame = frame.sort(frame.columns)
    a, b, agents = np.unravel_index(np.ascontiguousarray(frame.select("^code.*$").to_numpy()), shape)
    wins = np.ascontiguousarray(frame.select("^win.*$").to_numpy())
    return Lineups(factions, np.stack([a, b], axis=2), agents, wins, frame["half"].to_numpy().astype(np.int64), repeats)
