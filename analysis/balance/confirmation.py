"""Judging a patch on games that the search never saw."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.special import stdtrit

from analysis.balance.targets import Condition, Counts
from analysis.stats import ALPHA, count_shares

BLOCKS = 40


def _without(counts: Counts, block: int) -> Counts:
    total = counts.total()
    return Counts(total.hits - counts.hits[block], total.tries - counts.tries[block])


def _judged(condition: Condition, before: Counts, after: Counts) -> dict[str, object]:
    """The interval comes from leaving out one block of deals at a time (the jackknife)."""
    blocks = len(before.hits)
    estimate = condition.figure(before.total(), after.total())
    others = np.array([condition.figure(_without(before, block), _without(after, block)) for block in range(blocks)])
    # What never happened in any block may still happen, so the effect of one more hit each way is allowed for.
    one_more = condition.figure(*(Counts(side.total().hits + 1, side.total().tries + 1) for side in (before, after)))
    variance = (blocks - 1) * others.var() + 2 * (one_more - estimate) ** 2
    reach = stdtrit(blocks - 1, 1 - ALPHA / 2 / condition.among) * np.sqrt(variance)
    figures = np.array([estimate, estimate - reach, estimate + reach])
    estimate, low, high = (
        np.sqrt(np.maximum(figures, 0)) if condition.squared else np.clip(figures, -condition.signed, 1)
    )
    if (condition.low, condition.high) == (-np.inf, np.inf):
        verdict = ""
    elif condition.low <= low and high <= condition.high:
        verdict = "met"
    elif high < condition.low or low > condition.high:
        verdict = "missed"
    else:
        verdict = "likely met" if condition.low <= estimate <= condition.high else "likely missed"
    found = {"figure": condition.name, "estimate": estimate, "low": low, "high": high, "verdict": verdict}
    return found | {
        "least": condition.low,
        "most": condition.high,
        "signed": condition.signed,
        "among": condition.among,
    }


def confirm(conditions: Sequence[Condition], before: Counts, after: Counts) -> pl.DataFrame:
    """A row for each condition, from counts by block: `figure`, `estimate`, `low`, `high` and `verdict`.

    Of the conditions that form a family, the one that comes nearest to failing stands for all.
    """
    rows = pl.DataFrame([_judged(condition, before, after) for condition in conditions])
    family = rows.filter(pl.col("among") > 1)
    worst = family.sort(pl.col("verdict") == "missed", pl.col("estimate") > pl.col("most"), "high").tail(1)
    return pl.concat([rows.filter(among=1), worst]).drop("among")


def overall(confirmed: pl.DataFrame) -> str:
    """The worst verdict."""
    return next(word for word in ("missed", "likely missed", "likely met", "met") if word in confirmed["verdict"])


def rate_table(names: Sequence[str], before: Counts, after: Counts) -> pl.DataFrame:
    """An estimate frame of each rate, by `rules`."""
    return pl.concat(
        count_shares(pl.DataFrame({"rate": names}).with_columns(rules=pl.lit(side)), *counts.total())
        for side, counts in (("before", before), ("after", after))
    )
