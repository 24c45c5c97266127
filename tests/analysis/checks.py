import numpy as np
import polars as pl

from analysis.statistics import estimates as stats


def assert_covers(frame, truth, most=None):
    """About 95% of the intervals hold the truth, to within three standard errors of that count."""
    held = ((frame["low"].to_numpy() <= truth) & (truth <= frame["high"].to_numpy())).mean()
    slack = 3 * np.sqrt(0.95 * 0.05 / len(frame))
    assert 0.95 - slack <= held <= (most or 0.95 + slack)


def normal_rows(estimates, se, games=10**7):
    return stats.with_estimates(pl.DataFrame({"games": [games] * len(estimates)}), estimates, [se] * len(estimates))
