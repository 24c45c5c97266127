"""How far each figure moved between two sets of games on the same deals, whatever the capped games might have done."""

from itertools import combinations_with_replacement

import numpy as np
import polars as pl

from analysis.statistics.capped import SWAMPING
from analysis.statistics.estimates import means, shares, with_estimates
from analysis.workbench.measures import KEYS, MEANS

_SIDES = ("x", "w", "x0", "w0")  # After the change, and before it.
_PRODUCTS = {f"{a}*{b}": pl.col(a) * pl.col(b) for a, b in combinations_with_replacement(_SIDES, 2)}
SUMS = (*_SIDES, *_PRODUCTS, "games", "parted")
# What a capped game counts as, before and after: nothing, or whatever makes the change lowest or highest.
_CASES = {"finished": (None, None), "lowest": (1, 0), "highest": (0, 1)}
_IS_MEAN = pl.col("group") == MEANS


def paired_sums(before: pl.DataFrame, after: pl.DataFrame) -> pl.DataFrame:
    """What `paired_changes` needs of two sets of `measure_rows`. The sums of separate batches add up."""
    earlier = before.rename({"x": "x0", "w": "w0"})
    both = after.join(earlier, on=["game_id", *KEYS], how="full", coalesce=True).fill_null(0.0).sort("game_id")
    parted = ((pl.col("x") - pl.col("x0")).abs() > 1e-9) | (pl.col("w") != pl.col("w0"))
    totals = {name: product.sum() for name, product in _PRODUCTS.items()}
    counts = {"games": pl.len().cast(pl.Int64), "parted": parted.cast(pl.Int64).sum()}
    return both.group_by(KEYS).agg(pl.col(_SIDES).sum(), **totals, **counts)


def paired_changes(totals: pl.DataFrame, same_rules: bool) -> pl.DataFrame:
    """The change in each ratio of sums, with errors by the delta method. One deal is one sample."""
    totals = totals.filter(pl.col("w") > 0, pl.col("w0") > 0).sort(KEYS)
    x, w, x0, w0, games, parted = (totals[name].to_numpy() for name in (*_SIDES, "games", "parted"))
    after = x / w
    before = x0 / w0
    none = np.zeros(len(totals))
    moments = np.zeros((len(totals), 4, 4))
    for (a, b), name in zip(combinations_with_replacement(range(4), 2), _PRODUCTS, strict=True):
        moments[:, a, b] = moments[:, b, a] = totals[name]
    new = np.stack([1 / w, -after / w, none, none], 1)
    old = np.stack([none, none, 1 / w0, -before / w0], 1)
    paired, *alone = (np.maximum(np.einsum("ni,nij,nj->n", v, moments, v), 0) for v in (new - old, new, old))
    paired = np.where(parted > 0, paired, 0)
    # Rules that never parted in these games may still differ, so one parting each way is allowed for (Bonett, Price).
    allowance = 0 if same_rules else 2 / (w * w0)
    gain = np.divide(alone[0] + alone[1], paired + allowance, out=none + np.nan, where=parted > 0)
    keys = totals.select(*KEYS, "games").with_columns(
        before=before, after=np.where(parted > 0, after, before), gain=pl.Series(gain, nan_to_null=True)
    )
    se = np.sqrt(paired * games / np.maximum(games - 1, 1) + allowance)
    changes = with_estimates(keys, np.where(parted > 0, after - before, 0), se)
    most = pl.when(_IS_MEAN).then(np.inf).otherwise(1.0)
    return changes.with_columns(pl.col("low", "high").clip(-most, most))


def _counting_capped(rows: pl.DataFrame, value: int | None) -> pl.DataFrame:
    """`measure_rows` with a value for each capped game, or without those games."""
    if value is not None:
        rows = rows.with_columns(pl.col("x") + value * pl.col("unknown"), pl.col("w") + pl.col("unknown"))
    return rows.filter(pl.col("w") > 0).drop("unknown")


def case_sums(before: pl.DataFrame, after: pl.DataFrame) -> pl.DataFrame:
    """What `bounded_changes` needs of two sets of `measure_rows`. The sums of separate batches add up."""
    any_capped = before["unknown"].sum() or after["unknown"].sum()
    found: dict[str, pl.DataFrame] = {}
    for case, (old, new) in _CASES.items():
        if any_capped or case == "finished":
            found[case] = paired_sums(_counting_capped(before, old), _counting_capped(after, new))
    return pl.concat(found.get(case, found["finished"]).with_columns(case=pl.lit(case)) for case in _CASES)


def _levels(totals: pl.DataFrame, x: str, w: str) -> pl.DataFrame:
    """The figures under one set of rules, from its two columns of `paired_sums`."""
    moments = {"x": x, "w": w, "xx": f"{x}*{x}", "xw": f"{x}*{w}", "ww": f"{w}*{w}"}
    own = totals.filter(pl.col(w) > 0).select(*KEYS, "games", n="games", **moments)
    return pl.concat([shares(own.filter(~_IS_MEAN)), means(own.filter(_IS_MEAN))])


def _joined(frames: list[pl.DataFrame]) -> pl.DataFrame:
    """The rows of the first frame, with the columns of all."""
    return pl.concat(frames, how="align_left")


def _capped_counts(finished: pl.DataFrame, every: pl.DataFrame) -> pl.DataFrame:
    """How many games each figure has under each set of rules, and how many of those were capped."""
    played = every.filter(pl.col("w") > 0, pl.col("w0") > 0).select(*KEYS, before_games="w0", after_games="w")
    counts = _joined([played, finished.select(*KEYS, "w", "w0")]).fill_null(0)
    capped = counts.with_columns(
        before_capped=pl.col("before_games") - pl.col("w0"), after_capped=pl.col("after_games") - pl.col("w")
    )
    return capped.drop("w", "w0").cast({pl.Float64: pl.Int64})


def is_swamped(side: str) -> pl.Expr:
    """Whether a row of `bounded_changes` has too many capped games for a figure, `before` or `after`."""
    return pl.col(f"{side}_capped") >= SWAMPING * pl.col(f"{side}_games")


def bounded_changes(totals: pl.DataFrame, same_rules: bool) -> pl.DataFrame:
    """`paired_changes` of the finished games, with intervals that cover whatever the capped ones might have done.

    Each of `before` and `after` has such an interval too, in columns that end in `_low` and `_high`, and counts of
    `_games` and `_capped`. `assured` is the change nearest to 0 that the capped games allow, with error `assured_se`.
    """
    finished, lowest, highest = (totals.filter(case=case).drop("case") for case in _CASES)
    counts = _capped_counts(finished, lowest)
    # An average has no worst case, so it stays one of finished games.
    lowest, highest = (pl.concat([case.filter(~_IS_MEAN), finished.filter(_IS_MEAN)]) for case in (lowest, highest))
    least, most = (paired_changes(case, same_rules=False) for case in (lowest, highest))
    changes = _joined(
        [
            counts,
            paired_changes(finished, same_rules),
            least.select(*KEYS, _low="low", _least="estimate", _least_se="se"),
            most.select(*KEYS, _high="high", _most="estimate", _most_se="se"),
            _levels(highest, "x0", "w0").select(*KEYS, before_low="low"),
            _levels(lowest, "x0", "w0").select(*KEYS, before_high="high"),
            _levels(lowest, "x", "w").select(*KEYS, after_low="low"),
            _levels(highest, "x", "w").select(*KEYS, after_high="high"),
        ]
    )
    if same_rules:  # A capped game would have ended alike on both sides.
        changes = changes.with_columns(_low=0.0, _least=0.0, _high=0.0, _most=0.0)
    return changes.with_columns(
        low=pl.min_horizontal("low", "_low"),
        high=pl.max_horizontal("high", "_high"),
        assured=pl.lit(0.0).clip("_least", "_most"),
        assured_se=pl.when(pl.col("_least") > 0).then("_least_se").otherwise("_most_se"),
    ).drop("^_.*$")
