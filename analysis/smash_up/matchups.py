"""Pair against pair: the matchup matrix, and cycles in it."""

from __future__ import annotations

from itertools import permutations
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from analysis.runs.opening import taking_folders
from analysis.runs.scan import once
from analysis.smash_up.lineups import Field, Floats, field_of
from analysis.statistics.capped import SWAMPING, widened
from analysis.statistics.estimates import COLUMNS, count_shares, flagged

if TYPE_CHECKING:
    from simcore.runs.store import Run


def _meetings(data: Field) -> tuple[pl.Series, Floats, Floats]:
    """The names of the pairs, and [pair, rival]: the games with both at the table that the pair won, or nobody did."""
    pairs = np.flatnonzero(data.pair_games)
    place = np.full(len(data.pair_games), len(pairs))  # The last is for pairs whose games were all capped.
    place[pairs] = np.arange(len(pairs))
    wins, capped = np.zeros((2, len(pairs) + 1, len(pairs) + 1))
    for block in data.blocks():
        seated = place[data.pair_codes(block.decks)]
        for seat, other in permutations(range(data.players), 2):
            np.add.at(wins, (seated[:, seat], seated[:, other]), block.wins[:, seat])
            np.add.at(capped, (seated[:, seat], seated[:, other]), block.capped)
    np.fill_diagonal(wins, 0)
    return data.pair_names(pairs), wins[:-1, :-1], capped[:-1, :-1]


@once
def _counts(run: Run, players: int) -> pl.DataFrame:
    names, wins, capped = _meetings(field_of(run, players))
    decided = wins + wins.T
    cells = row, column = np.nonzero(decided)
    keys = {"players": players, "pair": names.gather(row), "opponent": names.gather(column)}
    share = capped[cells] / (capped + decided)[cells]
    return pl.DataFrame(keys | {"capped": share, "wins": wins[cells], "decided": decided[cells]})


@taking_folders
def matchups(run: Run, players: int | None = None, together: bool = False) -> pl.DataFrame:
    """How often a pair wins, of the games won by it or by its opponent with both at the table. Seats are mixed.

    With `together`, the intervals all hold at once.
    """
    data = field_of(run, players)
    counts = _counts(run, data.players).filter(pl.col("capped") < SWAMPING)
    rates = count_shares(counts.drop("wins", "decided"), counts["wins"], counts["decided"], data.repeats, together)
    return widened(rates, pl.col("capped")).drop("capped")


@taking_folders
def cycles(run: Run, players: int | None = None) -> pl.DataFrame:
    """Three pairs of which each surely beats the next, with the estimate of the narrowest of the three wins."""
    table = matchups(run, players)
    sure = flagged(table.filter(pl.col("pair") < pl.col("opponent")), null=0.5).filter(pl.col("flag") != 0)
    names = table["pair"].unique().sort()
    kind = pl.Enum(names)
    cells = tuple(table[column].cast(kind).to_physical().to_numpy() for column in ("pair", "opponent"))
    rows = np.zeros((len(names),) * 2, np.int64)
    rates = np.zeros((len(names),) * 2)
    rows[cells] = np.arange(len(table))
    rates[cells] = table["estimate"].to_numpy()
    beats = np.zeros(rows.shape, bool)
    beats[tuple(sure[column].cast(kind).to_physical().to_numpy() for column in ("pair", "opponent"))] = True
    beats = (beats | beats.T) & (rates > 0.5)
    found = [np.empty((0, 3), np.int64)]
    for first in range(len(names)):  # Each cycle is listed from its first pair in the alphabet.
        later = np.arange(len(names)) > first
        second, third = np.nonzero(beats & (later & beats[first])[:, None] & (later & beats[:, first]))
        found.append(np.column_stack([np.full(len(second), first), second, third]))
    loops = np.concatenate(found)
    edges = loops, np.roll(loops, -1, axis=1)
    narrowest = rows[edges][np.arange(len(loops)), rates[edges].argmin(axis=1)]
    members = {name: names.gather(loops[:, place]) for place, name in enumerate(("pair", "beats", "which_beats"))}
    frame = table[narrowest].with_columns(**members).select("players", *members, *COLUMNS)
    return frame.sort("estimate", descending=True, maintain_order=True)
