"""Each seat's chance to win as a game goes on, fitted to a run's stored games.

A seat's chance is proportional to exp(a weighted sum of its features). A game gives those in `analysis.<game>.moments`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import polars as pl
from scipy import optimize, special

from analysis.registry import game_module
from analysis.runs.scan import Batch, once
from analysis.statistics.estimates import shares, sums

if TYPE_CHECKING:
    from simcore.runs.store import Run

FEWEST_GAMES = 200  # With fewer stored games, there is no fit.
MOST_GAMES = 2000
_FOLDS = 4
_PRIOR = 1 / 10.0**2  # The precision of a prior that only keeps the fit finite.
_FEATURES = "^x_.*$"


class _Moments(NamedTuple):
    """Rows of seats. A moment's seats are neighbours."""

    features: Any  # [row, feature]
    wins: Any
    starts: Any  # The first row of each moment.

    @classmethod
    def of(cls, rows: pl.DataFrame) -> _Moments:
        return cls(rows.select(_FEATURES).to_numpy(), rows["win"].to_numpy(), np.flatnonzero(rows["seat"] == 0))

    def chances(self, weights: Any) -> Any:
        strengths = self.features @ weights
        seats = np.diff(self.starts, append=len(strengths))
        return np.exp(strengths - np.logaddexp.reduceat(strengths, self.starts).repeat(seats))

    def loss(self, weights: Any) -> tuple[float, Any]:
        """The negative log posterior, and its gradient."""
        chances = self.chances(weights)
        value = -special.xlogy(self.wins, np.maximum(chances, 1e-300)).sum() + _PRIOR * weights @ weights / 2
        return value, self.features.T @ (chances - self.wins) + _PRIOR * weights


def moments(run: Run, game: str, ids: range) -> pl.DataFrame:
    """A row for each seat at the start of each `turn` of some stored games, with its features and its `win`."""
    batch = Batch(run, game, ids)
    events, seats = batch.table("events").collect(), batch.table("seats").collect()
    rows: pl.DataFrame = game_module(game, "moments").moments(run, events, seats)
    return rows.select("game_id", "step", "turn", "seat", "win", _FEATURES).sort("game_id", "step", "seat")


def fit(rows: pl.DataFrame) -> Any:
    """The weights of the features in rows of `moments`."""
    data = _Moments.of(rows)
    return optimize.minimize(data.loss, np.zeros(data.features.shape[1]), jac=True, method="L-BFGS-B").x


def predicted(rows: pl.DataFrame, weights: Any) -> pl.DataFrame:
    """Rows of `moments`, with each seat's `chance`."""
    return rows.drop(_FEATURES).with_columns(chance=_Moments.of(rows).chances(weights))


@once
def _evidence(run: Run, game: str) -> pl.DataFrame | None:
    games = min(run.plan(game).events, run.end(game), MOST_GAMES)
    if games < FEWEST_GAMES:
        return None
    rows = moments(run, game, range(games))
    return rows if rows["game_id"].n_unique() >= FEWEST_GAMES else None


@once
def _weights(run: Run, game: str) -> Any:
    rows = _evidence(run, game)
    return None if rows is None else fit(rows)


def win_chances(run: Run, game: str, game_id: int) -> pl.DataFrame | None:
    """Each `seat`'s `chance` at the start of each `turn` of a stored game. None if it was capped or there is no fit."""
    weights = _weights(run, game)
    if weights is None:
        return None
    rows = moments(run, game, range(game_id, game_id + 1))
    return predicted(rows, weights) if len(rows) else None


def by_tenths(rows: pl.DataFrame) -> pl.DataFrame:
    """An estimate frame of how often seats won, by the mean `predicted` chance in each tenth of the scale."""
    binned = rows.with_columns(tenth=(pl.col("chance") * 10).floor().clip(0, 9))
    usual = binned.group_by("tenth").agg(predicted=pl.col("chance").mean())
    return usual.join(shares(sums(binned, "win", ["tenth"])), on="tenth").sort("tenth").drop("tenth")


def chance_calibration(run: Run, game: str) -> pl.DataFrame | None:
    """`by_tenths`, with each game predicted by a fit that left it out."""
    rows = _evidence(run, game)
    if rows is None:
        return None
    place = pl.col("game_id").rank("dense") - 1
    folds = rows.with_columns(fold=place * _FOLDS // (place.max() + 1))
    parts = (predicted(folds.filter(fold=fold), fit(folds.filter(pl.col("fold") != fold))) for fold in range(_FOLDS))
    return by_tenths(pl.concat(parts))
