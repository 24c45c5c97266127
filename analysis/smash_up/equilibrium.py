"""The mix of pairs that no choice beats, when two players choose in secret."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import polars as pl
from scipy import optimize

from analysis.runs.headline import pair_rates
from analysis.runs.opening import taking_folders
from analysis.smash_up.lineups import Floats, Ints
from analysis.smash_up.prediction import Judge, judge_of
from analysis.statistics.estimates import with_estimates

if TYPE_CHECKING:
    from simcore.runs.store import Run

_RESAMPLES = 100
_REPLIES_AT_ONCE = 10


def _solve_whole(chances: Floats) -> Floats:
    count = len(chances)
    result = optimize.linprog(
        np.r_[np.zeros(count), -1],
        A_ub=np.c_[-chances.T, np.ones(count)],
        b_ub=np.zeros(count),
        A_eq=[np.r_[np.ones(count), 0]],
        b_eq=[1],
    )
    return np.maximum(result.x[:count], 0)


def solve_mix(chances: Floats) -> Floats:
    """The mix of rows that wins at least half the time against every column of a symmetric game.

    Few of hundreds of rows are in it, so it is solved among some, and the replies that beat that mix are added.
    """
    mix = np.zeros(len(chances))
    tried = np.array([chances.mean(axis=1).argmax()])
    while True:
        mix[tried] = _solve_whole(chances[np.ix_(tried, tried)])
        against = mix @ chances
        against[tried] = 1
        replies = np.argsort(against)[:_REPLIES_AT_ONCE]
        replies = replies[against[replies] < 0.5 - 1e-9]
        if not len(replies):
            return mix
        tried = np.concatenate([tried, replies])


def _duels(judge: Judge, decks: Ints) -> tuple[Floats, Floats]:
    """[pair, rival]: the chance to win, over both seats, and the weight that the matchup's own games have in it."""
    first, measured = np.zeros((2, len(decks), len(decks)))
    for row, deck in enumerate(decks):
        lineups = np.stack([np.broadcast_to(deck, decks.shape), decks], axis=1)
        first[row] = judge.chances(lineups)[:, 0]
        measured[row] = judge.residuals.shrunk(lineups)[1][:, 0]
    return (first + 1 - first.T) / 2, (measured + measured.T) / 2


@taking_folders
def equilibrium(run: Run) -> pl.DataFrame:
    """How often to bring each pair when two players choose in secret, each from a box of their own.

    The model fills in matchups that were played too little, or not at all because the pairs share a faction. Intervals
    are percentiles over resampled tables.
    """
    judge = judge_of(run, 2)
    model = judge.model
    data = judge.model.field
    pairs = np.flatnonzero(data.pair_games)
    rated = data.pair_names(pairs).is_in(pair_rates(run).filter(players=2)["pair"].implode()).to_numpy()
    pairs = pairs[rated] if rated.any() else pairs
    decks = data.pair_decks(pairs)
    members = np.eye(len(data.factions))[decks].sum(axis=1)
    chances, measured = _duels(judge, decks)
    variance = chances * (1 - chances)
    random = np.random.default_rng(0)

    def resampled(error: Floats) -> Floats:
        """The mix if the coefficients are out by `error`, and each matchup by a random residual."""
        strengths = model.terms.deck_strengths(error)[*decks.T]
        log_odds = strengths[:, None] - strengths + 2 * members @ model.terms.edges(error) @ members.T
        noise = np.triu(random.standard_normal(chances.shape), 1)
        residuals = (noise - noise.T) * np.sqrt((1 - measured) * judge.residuals.misfit * variance)
        return solve_mix(chances + (1 - measured) * variance * log_odds + residuals)

    errors = random.multivariate_normal(np.zeros(model.terms.size), model.covariance, _RESAMPLES, method="cholesky")
    best = solve_mix(chances)
    mixes = np.array([resampled(error) for error in errors])
    low, high = np.percentile(mixes, [2.5, 97.5], axis=0)
    keys = pl.DataFrame({"players": 2, "pair": data.pair_names(pairs), "games": data.pair_games[pairs]})
    frame = with_estimates(keys, best, mixes.std(axis=0), (np.minimum(low, best), np.maximum(high, best)))
    return frame.filter(pl.col("high") > 1e-6).sort("estimate", "high", descending=True)
