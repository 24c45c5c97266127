"""The shared statistics, against libraries, formulas and simulated truth."""

import numpy as np
import polars as pl
import pytest
from scipy import stats as scipy_stats
from statsmodels.api import OLS
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

from analysis.runs.scan import add_up
from analysis.statistics import estimates as stats
from analysis.statistics.estimates import SUMS
from tests.analysis.checks import assert_covers, normal_rows


def trials(values):
    """A frame from an array of [trial, game, row of that game]."""
    trial, game, _ = np.indices(values.shape).reshape(3, -1)
    return pl.DataFrame({"trial": trial, "game_id": game, "value": values.ravel()})


@pytest.mark.parametrize(("hits", "tries"), [(0, 1), (0, 12), (3, 10), (12, 12), (4100, 9000)])
def test_whole_wins_get_wilsons_interval(hits, tries):
    frame = trials((np.arange(tries) < hits).reshape(1, -1, 1))
    row = stats.shares(stats.sums(frame, "value", [])).row(0, named=True)
    assert (row["low"], row["high"]) == pytest.approx(proportion_confint(hits, tries, method="wilson"), abs=1e-9)
    assert (row["estimate"], row["games"]) == (pytest.approx(hits / tries), tries)


def test_a_mean_gets_students_interval_and_one_value_an_unbounded_one():
    values = np.array([3.0, 5, 4, 9, 1])
    row = stats.means(stats.sums(trials(values.reshape(1, -1, 1)), "value", [])).row(0, named=True)
    assert (row["low"], row["high"]) == pytest.approx(tuple(scipy_stats.ttest_1samp(values, 0).confidence_interval()))
    alone = stats.means(stats.sums(trials(np.ones((1, 1, 3))), "value", []))
    assert alone.select("low", "high").row(0) == (-np.inf, np.inf)


def test_games_of_unequal_size_get_cluster_robust_errors():
    random = np.random.default_rng(1)
    game = random.integers(0, 40, 300)
    value = random.normal(size=40)[game] + random.normal(size=300)
    frame = pl.DataFrame({"game_id": game, "value": value})
    expected = OLS(value, np.ones(300)).fit(cov_type="cluster", cov_kwds={"groups": game})
    assert stats.means(stats.sums(frame, "value", []))["se"][0] == pytest.approx(expected.bse[0])


def test_intervals_cover_when_a_games_rows_move_together():
    random = np.random.default_rng(2)
    frame = trials(random.random((1500, 60, 6)) < random.beta(0.6, 1.4, (1500, 60, 1)))
    assert_covers(stats.shares(stats.sums(frame, "value", ["trial"])), 0.3)
    as_if_independent = stats.shares(stats.sums(frame, "value", ["trial"], None))
    assert as_if_independent.select(((pl.col("low") < 0.3) & (pl.col("high") > 0.3)).mean()).item() < 0.85


def test_intervals_cover_shared_wins():
    values = np.random.default_rng(3).choice([0, 1 / 3, 0.5, 1], (2000, 80, 1), p=[0.65, 0.09, 0.16, 0.1])
    assert_covers(stats.shares(stats.sums(trials(values), "value", ["trial"])), 0.03 + 0.08 + 0.1)


def test_sums_of_batches_add_up_and_leave_nulls_out():
    frame = trials(np.random.default_rng(4).random((2, 50, 3)))
    nulls = frame.with_columns(value=pl.lit(None, pl.Float64))
    parts = [pl.concat([frame, nulls]).filter((pl.col("game_id") < 20) == first) for first in (True, False)]
    added = add_up([stats.sums(part, "value", ["trial"]).collect() for part in parts], SUMS)
    np.testing.assert_allclose(stats.means(added), stats.means(stats.sums(frame, "value", ["trial"])))


def test_pairing_gives_exactly_zero_for_no_change():
    seats = trials(np.random.default_rng(5).random((1, 30, 1))).with_columns(seat=0).lazy()
    change = stats.means(stats.paired_difference(seats, seats, "value", []))
    assert change.select("estimate", "low", "high").row(0) == (0, 0, 0)


def test_flags_agree_with_holm_and_need_size():
    z = np.random.default_rng(6).normal(size=60) * 2.5
    sure = multipletests(2 * scipy_stats.norm.sf(abs(z)), method="holm")[0]
    assert 0 < sure.sum() < (abs(z) > 1.96).sum()
    assert stats.flagged(normal_rows(z, 1.0), matters=0)["flag"].to_list() == list(np.sign(z) * sure)
    assert stats.flagged(normal_rows([0.019, -0.021], 1e-4))["flag"].to_list() == [0, -1]


def test_simultaneous_intervals_share_out_the_five_percent():
    assert stats.simultaneous(normal_rows([0.0] * 10, 1.0))["high"][0] == pytest.approx(scipy_stats.norm.isf(0.0025))


def test_games_needed_grow_with_the_square():
    assert stats.games_needed(1000, 0.03, 0.01) == 9000
    assert stats.games_needed(1234, 0.02, 0.01) == 5000


def test_stopping_on_width_keeps_coverage():
    random, results = np.random.default_rng(7), []
    for _ in range(250):
        wins = np.cumsum(random.random(5000) < 0.1)

        def measure(games, wins=wins):
            return stats.count_shares(pl.DataFrame({"key": [0]}), [wins[games - 1]], [games])

        results.append(stats.until_precise(measure, 0.015, first=300))
    frame = pl.concat(results)
    assert (frame["high"] - frame["low"]).max() <= 0.03
    assert frame["games"].mean() < 1.5 * 0.09 * (1.96 / 0.015) ** 2
    assert_covers(frame, 0.1)


def test_shares_that_hold_together_are_wilsons_at_the_corrected_level():
    found = stats.count_shares(pl.DataFrame({"row": range(400)}), [24] * 400, [28] * 400, together=True)
    assert found["low", "high"].row(0) == pytest.approx(proportion_confint(24, 28, 0.05 / 400, "wilson"))
