"""How sharp a typical row is."""

import polars as pl
import pytest

from analysis.statistics import sharpness


def rows(half_widths, errors, games):
    frame = pl.DataFrame({"high": half_widths, "se": errors, "games": games})
    return frame.with_columns(low=-pl.col("high"))


def test_the_typical_row_is_the_median_and_capped_games_are_not_narrowed_away():
    frame = rows([0.02, 0.1, 0.9], [0.01, 0.02, 0.4], 600)
    assert sharpness.typical_half_width(frame) == pytest.approx(0.1)
    assert sharpness.typical_sampling_error(frame) == pytest.approx(1.96 * 0.02, rel=1e-3)
    assert sharpness.narrowable_half_width(frame) == pytest.approx(1.96 * 0.02, rel=1e-3)
    assert sharpness.narrowable_half_width(frame.clear()) is None


def test_half_the_width_takes_four_times_the_games_unless_the_interval_is_squeezed():
    assert sharpness.games_for_shares(rows([0.04], [0.03], 600), 1000, 0.02) == 4000
    # Four games leave ±0.8 / 2, however narrow their interval looks.
    assert sharpness.games_for_shares(rows([0.04], [0.03], 4), 1000, 0.02) == 400_000
