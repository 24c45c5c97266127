"""Predicting any line-up's result, from the matchup table where that is thick enough, and otherwise from the model."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from analysis.scan import once
from analysis.smash_up.lineups import Floats, Ints, Lineups, lineups
from analysis.smash_up.model import Model, fit
from analysis.stats import Estimate, count_shares, means, tally_sums

if TYPE_CHECKING:
    from simcore.store import Run

TABLE_FACTIONS = 8
TABLE_GAMES = 200  # In every matchup and seat order.


class MatchupTable:
    """Two players' results, looked up by who holds what and who goes first."""

    def __init__(self, data: Lineups) -> None:
        self.wins = np.zeros((len(data.factions),) * 4 + (2,))
        np.add.at(self.wins, tuple(data.decks.reshape(-1, 4).T), data.wins)
        self.repeats = data.repeats

    def chances(self, decks: Ints) -> Floats:
        wins = self.wins[tuple(decks.reshape(-1, 4).T)]
        return wins / wins.sum(axis=1, keepdims=True)

    def chance(self, decks: Ints, seat: int) -> Estimate:
        wins = self.wins[tuple(decks.ravel())]
        frame = count_shares(pl.DataFrame({"seat": [seat]}), wins[[seat]], wins.sum(keepdims=True), self.repeats)
        return Estimate.of(frame.row(0, named=True))

    def thinnest(self) -> float:
        """The fewest games in any legal matchup."""
        a, b, c, d = np.indices(self.wins.shape[:4])
        legal = (a < b) & (c < d) & (a != c) & (a != d) & (b != c) & (b != d)
        return float(self.wins.sum(axis=4)[legal].min()) if legal.any() else 0


def uses_table(run: Run, players: int) -> bool:
    data = lineups(run, players)
    return players == 2 and len(data.factions) <= TABLE_FACTIONS and MatchupTable(data).thinnest() >= TABLE_GAMES


def _part(run: Run, players: int, half: int | None) -> Lineups:
    return lineups(run, players) if half is None else lineups(run, players).only_half(half)


@once
def predicting_model(run: Run, players: int, half: int | None) -> Model:
    """The shrunken model, fitted to one half of the games or to all."""
    return fit(_part(run, players, half), counters=True, shrink=True)


def predictor(run: Run, players: int, half: int | None = None) -> MatchupTable | Model:
    return MatchupTable(_part(run, players, half)) if uses_table(run, players) else predicting_model(run, players, half)


def _held_out(run: Run, players: int) -> tuple[Lineups, Floats]:
    """One half of the games, and what the model fitted to the other half predicts of them."""
    data, model = _part(run, players, 1), predicting_model(run, players, 0)
    return data, model.chances(data.decks, data.agents) if len(data.wins) else data.wins


def calibration(run: Run, players: int | None = None) -> pl.DataFrame:
    """The first seat's win rate against the model's `predicted` one, in tenths of games that it was not fitted to."""
    data, chances = _held_out(run, lineups(run, players).players)
    frame = pl.DataFrame({"p": chances[:, 0], "wins": data.wins[:, 0], "games": data.games}).sort("p")
    games = pl.col("games")
    tenth = ((games.cum_sum() - games / 2) / games.sum() * 10).floor().alias("tenth")
    bins = frame.group_by(tenth).agg(pl.col("wins", "games").sum(), predicted=pl.col("p").dot(games) / games.sum())
    keys = bins.select(pl.lit(data.players).alias("players"), "predicted")
    return count_shares(keys, bins["wins"], bins["games"], data.repeats)


def model_gain(run: Run, players: int | None = None) -> pl.DataFrame:
    """By how many bits a game the model beats an even guess at the winner, on games that it was not fitted to."""
    data, chances = _held_out(run, lineups(run, players).players)
    bits = np.log2(chances * data.players)
    totals = {name: [(data.wins * bits**power).sum()] for power, name in enumerate(("games", "total", "squares"))}
    frame = pl.DataFrame({"players": [data.players], **totals})
    return means(tally_sums(frame, ["players"], "games", "total", "squares", data.repeats))
