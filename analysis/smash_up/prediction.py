"""Predicting any line-up's result: the model, corrected by the run's games of that matchup, and then by fresh ones."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import polars as pl

from analysis.runs.headline import pairs_capped
from analysis.runs.scan import once
from analysis.smash_up.lineups import Field, Floats, Ints, Lineups, field_of
from analysis.smash_up.model import Model, fit
from analysis.smash_up.residuals import Residuals
from analysis.statistics.capped import widened
from analysis.statistics.estimates import count_shares, means, tally_sums

if TYPE_CHECKING:
    from simcore.runs.store import Run

_LEAST_CHANCE = 1e-3
_CALIBRATION_STEPS = 1000


class Played(NamedTuple):
    """Fresh games of one line-up."""

    wins: Floats  # By seat.
    capped: int

    @property
    def games(self) -> int:
        return round(self.wins.sum()) + self.capped


Fresh = Mapping[tuple[int, ...], Played]  # By a line-up's faction indexes, seat after seat.


@dataclass(frozen=True)
class Judge:
    residuals: Residuals
    capped: Floats  # [faction, partner]: the share of a deck's games in the run that were capped.
    fresh: Fresh = field(default_factory=dict)

    @property
    def model(self) -> Model:
        return self.residuals.model

    @property
    def deck_strengths(self) -> Floats:
        """[faction, partner], on the log odds."""
        return self.model.terms.deck_strengths(self.model.coefficients)

    def chances(self, decks: Ints) -> Floats:
        """[line-up, seat]: the chance to win."""
        chances = self._before_fresh_games(decks)[0]
        keys = self._keys(decks)
        (raced,) = np.nonzero(np.isin(keys, self._keys(np.array(list(self.fresh), np.int64))))
        if len(raced):
            _, firsts, places = np.unique(keys[raced], return_index=True, return_inverse=True)
            chances[raced] = self.beliefs(decks[raced[firsts]])[0][places]
        return chances

    def _keys(self, lineups: Ints) -> Ints:
        """Each line-up as one number."""
        picks = 2 * self.model.field.players
        return lineups.reshape(-1, picks) @ len(self.model.field.factions) ** np.arange(picks)

    def estimates(self, decks: Ints, seat: int) -> pl.DataFrame:
        """An estimate frame of one seat's chance in each of a few line-ups.

        `fresh` counts a line-up's fresh games, `measured` is the weight of its own games beside the model's, and
        `capped` the share of games that are expected to end at a cap.
        """
        chances, sizes, measured = (values[:, seat] for values in self.beliefs(decks))
        played = self._played(decks)
        fresh = np.array([one.games for one in played])
        usual = self.capped[decks[..., 0], decks[..., 1]].max(axis=1)
        capped = [one.capped / one.games if one.games else share for one, share in zip(played, usual, strict=True)]
        keys = pl.DataFrame({"row": np.arange(len(decks)), "fresh": fresh, "measured": measured, "capped": capped})
        frame = count_shares(keys, chances * sizes, sizes).with_columns(games=self.model.field.games + pl.col("fresh"))
        return widened(frame, pl.col("capped")).drop("row")

    def games_of(self, decks: Ints) -> Ints:
        """[line-up]: its finished games in the run, and its fresh ones."""
        fresh = [one.games for one in self._played(decks)]
        return self.residuals.games(decks).round().astype(np.int64) + fresh

    def _played(self, decks: Ints) -> list[Played]:
        none = Played(np.zeros(decks.shape[1]), 0)
        return [self.fresh.get(tuple(lineup.ravel()), none) for lineup in decks]

    def _before_fresh_games(self, decks: Ints) -> tuple[Floats, Floats]:
        residual, weight = self.residuals.shrunk(decks)
        chances = np.maximum(self.model.chances(decks) + residual, _LEAST_CHANCE)
        return chances / chances.sum(axis=1, keepdims=True), weight

    def beliefs(self, decks: Ints) -> tuple[Floats, Floats, Floats]:
        """[line-up, seat]: the chance, how many games it is as sure as, and the weight of the line-up's own games."""
        chances, weight = self._before_fresh_games(decks)
        variances = (1 - weight) ** 2 * self.model.variances(decks) / (chances * (1 - chances))
        # One size for all the seats keeps their chances adding up to 1.
        size = 1 / (variances.max(axis=1, keepdims=True) + (1 - weight) * self.residuals.misfit)
        wins = size * chances + np.array([one.wins for one in self._played(decks)])
        total = np.broadcast_to(wins.sum(axis=1, keepdims=True), wins.shape)
        return wins / total, total, 1 - (1 - weight) * size / total


@once
def predicting_model(run: Run, players: int, half: int | None) -> Model:
    """The shrunken model, fitted to one half of the games or to all."""
    return fit(field_of(run, players), half=half, counters=True, shrink=True)


@once
def judge_of(run: Run, players: int) -> Judge:
    """The judge that the run's own games give."""
    model = predicting_model(run, players, None)
    names = model.field.factions
    capped = np.zeros((len(names), len(names)))
    for a, b, share in pairs_capped(run).filter(players=players).select("faction_a", "faction_b", "capped").rows():
        capped[*sorted((names.index(a), names.index(b)))] = share
    return Judge(Residuals(model), capped)


def _held_out(run: Run, data: Field) -> Iterator[tuple[Lineups, Floats]]:
    """One half of the games, and what the model fitted to the other half predicts of them."""
    model = predicting_model(run, data.players, 0)
    return ((block, model.chances(block.decks, block.agents)) for block in data.blocks(1))


def calibration(run: Run, players: int | None = None) -> pl.DataFrame:
    """The first seat's win rate against the model's `predicted` one, in tenths of games that it was not fitted to."""
    data = field_of(run, players)
    totals = np.zeros((4, _CALIBRATION_STEPS + 1))
    for block, chances in _held_out(run, data):
        steps = (chances[:, 0] * _CALIBRATION_STEPS).astype(np.int64)
        for total, values in zip(
            totals, (block.games, block.wins[:, 0], block.games * chances[:, 0], block.capped), strict=True
        ):
            total += np.bincount(steps, values, len(total))
    games, capped = pl.col("games"), pl.col("capped")
    frame = pl.DataFrame(totals, ["games", "wins", "expected", "capped"], orient="col")
    tenth = ((games.cum_sum() - games / 2) / games.sum() * 10).floor().clip(0, 9).alias("tenth")
    bins = frame.group_by(tenth).agg(pl.col(frame.columns).sum())
    keys = bins.select(players=data.players, predicted=pl.col("expected") / games, capped=capped / (games + capped))
    return widened(count_shares(keys, bins["wins"], bins["games"], data.repeats), capped).drop("capped")


def model_gain(run: Run, players: int | None = None) -> pl.DataFrame:
    """By how many bits a game the model beats an even guess at the winner, on games that it was not fitted to."""
    data = field_of(run, players)
    totals = np.zeros((1, 3))
    for block, chances in _held_out(run, data):
        bits = np.log2(chances * data.players)
        totals += [np.sum(block.wins * bits**power) for power in range(3)]
    frame = pl.DataFrame(totals, ["games", "total", "squares"], orient="row").with_columns(players=data.players)
    return means(tally_sums(frame, ["players"], "games", "total", "squares", data.repeats))
