"""Estimates with 95% intervals, and what may be concluded from them. Loads scipy only on need.

An *estimate frame* has some key columns and then `estimate`, `low`, `high`, `se` and `games`.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from analysis.statistics.confidence import ALPHA, Z

COLUMNS = ("estimate", "low", "high", "se", "games")
SUMS = ("n", "games", "x", "w", "xx", "xw", "ww")  # The columns of `sums`.
REACH = (pl.col("high") - pl.col("low")) / 2  # Half the width of an interval.
MATTERS = 0.02  # The least change in the chance of winning that is worth a designer's attention.


class Estimate(NamedTuple):
    """One row of an estimate frame."""

    estimate: float
    low: float
    high: float
    se: float
    games: int

    @classmethod
    def of(cls, row: Mapping[str, Any]) -> "Estimate":
        return cls(*(row[column] for column in COLUMNS))

    @classmethod
    def normal(cls, estimate: float, se: float, games: int) -> "Estimate":
        return cls(float(estimate), float(estimate - Z * se), float(estimate + Z * se), float(se), int(games))

    def minus(self, value: float) -> "Estimate":
        return self._replace(estimate=self.estimate - value, low=self.low - value, high=self.high - value)


def sums(
    rows: pl.LazyFrame | pl.DataFrame, value: pl.Expr | str, by: Sequence[str], unit: pl.Expr | str | None = "game_id"
) -> pl.LazyFrame:
    """What `means` and `shares` need to estimate the mean of `value` over rows. Sums of separate batches add up.

    `unit` names the independent sample: rows of one game, or of one paired deal, are taken together. None says that
    a group has at most one row from any game, which is faster. Rows whose value is null are left out.
    """
    x, w = pl.col("_x"), pl.col("_w")
    valued = rows.lazy().with_columns(_x=_expr(value).cast(pl.Float64)).filter(x.is_not_null())
    if unit is None:
        units = valued.with_columns(_w=pl.lit(1.0), _games=pl.lit(1))
    else:
        games = pl.lit(1) if isinstance(unit, str) else pl.col("game_id").n_unique()
        units = valued.group_by(*by, _expr(unit).alias("_unit")).agg(x.sum(), _w=pl.len().cast(float), _games=games)
    totals = {"n": pl.len().cast(pl.Int64), "games": pl.col("_games").cast(pl.Int64).sum()}
    totals |= {"x": x.sum(), "w": w.sum(), "xx": (x * x).sum(), "xw": (x * w).sum(), "ww": (w * w).sum()}
    return units.group_by(by).agg(**totals) if by else units.select(**totals).filter(pl.col("n") > 0)


def tally_sums(
    frame: pl.DataFrame, by: Sequence[str], count: str, total: str, squares: str, repeats: int = 1
) -> pl.DataFrame:
    """`sums`, from a tally of values: how many, their total and the total of their squares.

    A tally cannot tell which games shared a deal. `repeats` allows for the worst: that so many games count as one.
    """
    n, x, xx = (pl.col(name).cast(pl.Float64) / repeats for name in (count, total, squares))
    games = pl.col(count).cast(pl.Float64).round().cast(pl.Int64)
    return frame.filter(n > 0).select(*by, n=n, games=games, x=x, w=n, xx=xx, xw=x, ww=n)


def count_shares(
    keys: pl.DataFrame, hits: ArrayLike, tries: ArrayLike, repeats: int = 1, together: bool = False
) -> pl.DataFrame:
    """`shares`, from counts. Rows with no tries are left out."""
    frame = keys.with_columns(_hits=np.asarray(hits, float), _tries=np.asarray(tries, float))
    return shares(tally_sums(frame, keys.columns, "_tries", "_hits", "_hits", repeats), together)


def _expr(value: pl.Expr | str) -> pl.Expr:
    return pl.col(value) if isinstance(value, str) else value


def _moments(totals: pl.LazyFrame | pl.DataFrame) -> tuple[pl.DataFrame, Any, Any, Any]:
    """The keys with `games`, and each group's count of units, mean, and variance of that mean (delta method)."""
    frame = totals.lazy().collect()
    moments = ("n", "x", "w", "xx", "xw", "ww")
    if keys := [column for column in frame.columns if column not in (*moments, "games")]:
        frame = frame.sort(keys)
    n, x, w, xx, xw, ww = (frame[column].to_numpy().astype(float) for column in moments)
    mean = x / w
    return frame.drop(moments), n, mean, np.maximum(xx - 2 * mean * xw + mean**2 * ww, 0) / w**2


def with_estimates(keys: pl.DataFrame, estimate: ArrayLike, se: ArrayLike, bounds: Any = None) -> pl.DataFrame:
    """An estimate frame from keys that include `games`. The interval is normal unless `bounds` gives (low, high)."""
    estimate = np.asarray(estimate, float)
    se = np.asarray(se, float)
    low, high = (estimate - Z * se, estimate + Z * se) if bounds is None else bounds
    columns = [
        pl.Series(name, values, pl.Float64) for name, values in zip(COLUMNS, (estimate, low, high, se), strict=False)
    ]
    return keys.with_columns(columns).select(pl.exclude(COLUMNS), *COLUMNS)


def means(totals: pl.LazyFrame | pl.DataFrame) -> pl.DataFrame:
    """Means with Student's intervals, from `sums`. One unit gives an unbounded interval."""
    keys, n, mean, variance = _moments(totals)
    freedom = np.maximum(n - 1, 1)
    se = np.where(n > 1, np.sqrt(variance * n / freedom), np.inf)
    reach = _student(freedom) * se
    return with_estimates(keys, mean, se, (mean - reach, mean + reach))


def _student(freedom: NDArray[np.float64]) -> NDArray[np.float64]:
    from scipy.special import stdtrit

    return stdtrit(freedom, 1 - ALPHA / 2)


def _critical(rows: int) -> float:
    """`Z` for so many intervals that must all hold at once (Bonferroni)."""
    return NormalDist().inv_cdf(1 - ALPHA / 2 / max(rows, 1))


def shares(totals: pl.LazyFrame | pl.DataFrame, together: bool = False) -> pl.DataFrame:
    """Means of values from 0 to 1, such as win shares, with Wilson's intervals on the effective sample size.

    With `together` they all hold at once. For shares of few games, `simultaneous` would make them too narrow.
    """
    keys, n, mean, variance = _moments(totals)
    # The 1s keep a few units that happen to agree from passing for certainty. For 0-or-1 values this is exactly n.
    size = n * (n * mean * (1 - mean) + 1) / (n * n * variance + 1)
    z = _critical(len(keys)) if together else Z
    centre = (mean + z**2 / (2 * size)) / (1 + z**2 / size)
    reach = z * np.sqrt(np.maximum(mean * (1 - mean), 0) / size + z**2 / (4 * size**2)) / (1 + z**2 / size)
    bounds = np.clip(centre - reach, 0, mean), np.clip(centre + reach, mean, 1)
    return with_estimates(keys, mean, np.sqrt(centre * (1 - centre) / size), bounds)


def rescaled(frame: pl.DataFrame, minus: pl.Expr | float = 0.0, times: pl.Expr | float = 1.0) -> pl.DataFrame:
    """The estimates of (value - minus) * times, for a positive `times`."""
    return frame.with_columns((pl.col("estimate", "low", "high") - minus) * times, pl.col("se") * times)


def difference(first: pl.DataFrame, second: pl.DataFrame, on: Sequence[str]) -> pl.DataFrame:
    """`first` less `second`, for estimates from different games. For the same deals, use `paired_difference`."""
    both = first.join(second.select(*on, *COLUMNS), on=on, suffix="_2", maintain_order="left")
    keys = both.with_columns(pl.col("games") + pl.col("games_2")).select(first.columns)
    return with_estimates(keys, both["estimate"] - both["estimate_2"], np.hypot(both["se"], both["se_2"]))


def paired_difference(
    after: pl.LazyFrame, before: pl.LazyFrame, value: str, by: Sequence[str], unit: pl.Expr | str | None = "game_id"
) -> pl.LazyFrame:
    """`sums` of the change in a seat's `value` between two runs on the same deals, where both games finished."""
    both = after.join(before.select("game_id", "seat", _before=value), on=["game_id", "seat"])
    return sums(both, pl.col(value) - pl.col("_before"), by, unit)


def flagged(
    frame: pl.DataFrame, null: pl.Expr | float = 0.0, matters: float = MATTERS, within: Sequence[str] = ()
) -> pl.DataFrame:
    """Add `flag`: 1 or -1 where an estimate is above or below `null` both surely and by `matters`, otherwise 0.

    Holm's correction keeps the chance of any false flag to 5% among the rows that share the keys in `within`.
    """
    from scipy.special import stdtr

    def flag(family: pl.DataFrame) -> pl.DataFrame:
        effect = family.select(pl.col("estimate") - null).to_series().to_numpy()
        z = np.abs(effect) / np.maximum(family["se"].to_numpy(), 1e-12)
        p = 2 * stdtr(np.maximum(family["games"].to_numpy() - 1, 1), -z)
        # An interval can be wider than its `se` says, as where games were capped.
        apart = family.select((pl.col("low") > null) | (pl.col("high") < null)).to_series().to_numpy()
        shown = _holm(p) & apart & (np.abs(effect) >= matters)
        return family.with_columns(flag=pl.Series(np.where(shown, np.sign(effect), 0)).cast(pl.Int8))

    if frame.is_empty():
        return frame.with_columns(flag=pl.lit(0, pl.Int8))
    families = frame.with_row_index("_row").partition_by(list(within)) if within else [frame.with_row_index("_row")]
    return pl.concat(flag(family) for family in families).sort("_row").drop("_row")


def _holm(p: NDArray[np.float64]) -> NDArray[np.bool_]:
    # statsmodels has this, but runs the garbage collector on every call, which took longer than a whole analysis.
    order = np.argsort(p)
    sure = np.empty(len(p), bool)
    sure[order] = np.logical_and.accumulate(p[order] * np.arange(len(p), 0, -1) <= ALPHA)
    return sure


def simultaneous(frame: pl.DataFrame, within: Sequence[str] = ()) -> pl.DataFrame:
    """Widen intervals so that they all hold at once with 95% confidence (Bonferroni): for the best or worst of many.

    With `within`, they hold at once among the rows that share those keys.
    """
    sizes = frame.select(pl.len().over(within)).to_series() if within else [len(frame)] * len(frame)
    stretch = pl.Series([_critical(size) / Z for size in sizes], dtype=pl.Float64)
    estimate = pl.col("estimate")
    return frame.with_columns(**{bound: estimate + (pl.col(bound) - estimate) * stretch for bound in ("low", "high")})


def simultaneous_shares(frame: pl.DataFrame) -> pl.DataFrame:
    """`simultaneous`, for values that lie from 0 to 1."""
    return simultaneous(frame).with_columns(pl.col("low", "high").clip(0, 1))


def games_needed(games: int, half_width: float, wanted: float) -> int:
    """How many games narrow an interval to ±`wanted`, when `games` gave ±`half_width`. Rounded up to two digits."""
    needed = max(games, 1) * (min(half_width, 1e6) / wanted) ** 2
    step = 10 ** max(0, math.floor(math.log10(max(needed, 1))) - 1)
    return max(1, math.ceil(round(needed / step, 6)) * step)


def until_precise(
    measure: Callable[[int], pl.DataFrame], wanted: float, *, first: int = 1000, most: int = 10**9, played: int = 0
) -> pl.DataFrame:
    """Call `measure(games)` with a growing total until every interval is within ±`wanted`, or `most` is reached.

    Stopping depends on the width alone, never on where an interval lies, and `first` games come before any look, so
    the intervals keep their coverage. `played` is the total that there is already.
    """
    games = min(max(first, played), most)
    while True:
        frame = measure(games)
        reach = float(np.max(frame.select(REACH).to_numpy(), initial=0))
        if reach <= wanted or games >= most:
            return frame
        games = min(most, 8 * games, max(games_needed(games, reach, wanted), games + first))
