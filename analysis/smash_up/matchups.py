"""Pair against pair: the matchup matrix, cycles in it, and the mix of pairs that no choice beats."""

from __future__ import annotations

from itertools import combinations, permutations
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
from scipy import optimize, special

from analysis.headline import pair_rates
from analysis.smash_up.lineups import Floats, Ints, Lineups, lineups
from analysis.smash_up.prediction import predicting_model
from analysis.stats import COLUMNS, count_shares, flagged, with_estimates

if TYPE_CHECKING:
    from simcore.store import Run

MOST_PAIRS = 45  # All the pairs of ten factions. With more, only the strongest are set against each other.
_MEASURED = 200  # Games from which the equilibrium takes a matchup as measured, and not from the model.
_RESAMPLES = 100


def _leading_pairs(run: Run, data: Lineups) -> Ints:
    rates = pair_rates(run).filter(players=data.players).sort("low", "pair", descending=True).head(MOST_PAIRS)
    index = {name: place for place, name in enumerate(data.factions)}
    decks = [sorted((index[a], index[b])) for a, b in rates.select("faction_a", "faction_b").iter_rows()]
    return np.array([a * len(index) + b for a, b in decks])


def _wins_against(data: Lineups, pairs: Ints) -> Floats:
    """[pair, rival]: the games that the pair won with the rival at the table."""
    place = np.full(len(data.factions) ** 2, len(pairs))
    place[pairs] = np.arange(len(pairs))
    seated, wins = place[data.pairs], np.zeros((len(pairs) + 1,) * 2)
    for seat, other in permutations(range(data.players), 2):
        np.add.at(wins, (seated[:, seat], seated[:, other]), data.wins[:, seat])
    np.fill_diagonal(wins, 0)
    return wins[:-1, :-1]


def matchups(run: Run, players: int | None = None) -> pl.DataFrame:
    """How often a pair wins, of the games won by it or by its opponent with both at the table. Seats are mixed."""
    data = lineups(run, players)
    pairs = _leading_pairs(run, data)
    wins, names = _wins_against(data, pairs), pl.Series([data.pair_name(pair) for pair in pairs])
    row, column = np.nonzero(wins + wins.T)
    keys = pl.DataFrame({"pair": names.gather(row), "opponent": names.gather(column)})
    keys = keys.select(pl.lit(data.players).alias("players"), "pair", "opponent")
    return count_shares(keys, wins[row, column], (wins + wins.T)[row, column], data.repeats)


def cycles(run: Run, players: int | None = None) -> pl.DataFrame:
    """Three pairs of which each surely beats the next, with the estimate of the narrowest of the three wins."""
    table = matchups(run, players)
    one_way = flagged(table.filter(pl.col("pair") < pl.col("opponent")), null=0.5)
    sure = {(a, b) if flag > 0 else (b, a) for a, b, flag in one_way.select("pair", "opponent", "flag").rows() if flag}
    rows = {(row["pair"], row["opponent"]): row for row in table.iter_rows(named=True)}
    found = []
    for a, *rest in combinations(sorted({name for edge in sure for name in edge}), 3):
        for b, c in (rest, rest[::-1]):
            if sure.issuperset(edges := [(a, b), (b, c), (c, a)]):
                narrowest = min((rows[edge] for edge in edges), key=lambda row: row["estimate"])
                found.append(narrowest | {"pair": a, "beats": b, "which_beats": c})
    schema = {"players": pl.Int64, "pair": pl.String, "beats": pl.String, "which_beats": pl.String}
    return pl.DataFrame(found, schema | dict(table.select(COLUMNS).schema)).sort("estimate", descending=True)


def solve_mix(chances: Floats) -> Floats:
    """The mix of rows that wins at least half the time against every column of a symmetric game."""
    count = len(chances)
    result = optimize.linprog(
        np.r_[np.zeros(count), -1],
        A_ub=np.c_[-chances.T, np.ones(count)], b_ub=np.zeros(count), A_eq=[np.r_[np.ones(count), 0]], b_eq=[1],
    )  # fmt: skip
    return np.maximum(result.x[:count], 0)


def equilibrium(run: Run) -> pl.DataFrame:
    """How often to bring each pair when two players choose in secret, each from a box of their own.

    The model fills in matchups that were played too little, or not at all because the pairs share a faction. Intervals
    are percentiles over resampled tables.
    """
    data, model = lineups(run, 2), predicting_model(run, 2, None)
    pairs = _leading_pairs(run, data)
    wins, count = _wins_against(data, pairs), len(pairs)
    games = np.maximum(wins + wins.T, 1)
    decks = np.column_stack(np.divmod(pairs, len(data.factions)))
    rows = model.terms.design(np.stack([decks.repeat(count, axis=0), np.tile(decks, (count, 1))], axis=1))

    def mix(coefficients: Floats, noise: Floats) -> Floats:
        first = special.softmax((rows @ coefficients).reshape(count, count, 2), axis=2)[..., 0]
        measured = wins / games + noise * np.sqrt(wins * wins.T * data.repeats / games**3)
        return solve_mix(np.where(games >= _MEASURED, measured, (first + 1 - first.T) / 2))

    random = np.random.default_rng(0)
    draws = random.multivariate_normal(model.coefficients, model.covariance, _RESAMPLES, method="cholesky")
    noises = np.triu(random.standard_normal((_RESAMPLES, count, count)), 1)
    mixes = np.array([mix(draw, noise - noise.T) for draw, noise in zip(draws, noises, strict=True)])
    best = mix(model.coefficients, np.zeros((count, count)))
    low, high = np.percentile(mixes, [2.5, 97.5], axis=0)
    played = data.games_with(data.pairs, len(data.factions) ** 2)[pairs]
    keys = pl.DataFrame({"players": 2, "pair": [data.pair_name(pair) for pair in pairs], "games": played})
    frame = with_estimates(keys, best, mixes.std(axis=0), (np.minimum(low, best), np.maximum(high, best)))
    return frame.filter(pl.col("high") > 1e-6).sort("estimate", "high", descending=True)
