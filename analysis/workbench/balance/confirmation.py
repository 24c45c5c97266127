"""Judging a patch on games that the search never saw."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.special import stdtrit

from analysis.statistics.capped import widened
from analysis.statistics.confidence import ALPHA
from analysis.statistics.estimates import count_shares
from analysis.workbench.balance.targets import Condition, Counts, Floats

BLOCKS = 40
VERDICTS = ("missed", "likely missed", "undecided", "likely met", "met")  # Only capped games leave one undecided.


def _without(counts: Counts, block: int) -> Counts:
    return Counts(*(total - part[block] for total, part in zip(counts.total(), counts, strict=True)))


def _with_one_more(counts: Counts) -> Counts:
    total = counts.total()
    return total._replace(hits=total.hits + 1, tries=total.tries + 1)


def _measured(condition: Condition, before: Counts, after: Counts, alpha: float) -> Floats:
    """(estimate, low, high). The interval comes from leaving out one block of deals at a time (the jackknife)."""
    blocks = len(before.hits)
    estimate = condition.figure(before.total(), after.total())
    others = np.array([condition.figure(_without(before, block), _without(after, block)) for block in range(blocks)])
    # What never happened in any block may still happen, so the effect of one more hit each way is allowed for.
    one_more = condition.figure(_with_one_more(before), _with_one_more(after))
    variance = (blocks - 1) * others.var() + 2 * (one_more - estimate) ** 2
    reach = stdtrit(blocks - 1, 1 - alpha / 2 / condition.among) * np.sqrt(variance)
    figures = np.array([estimate, estimate - reach, estimate + reach])
    return np.sqrt(np.maximum(figures, 0)) if condition.squared else np.clip(figures, -condition.signed, 1)


def _verdict(condition: Condition, estimates: Floats, low: float, high: float) -> str:
    """`estimates` are those of the finished games, and of the two extremes to which capped ones could push them."""
    if (condition.low, condition.high) == (-np.inf, np.inf):
        return ""
    if condition.low <= low and high <= condition.high:
        return "met"
    if high < condition.low or low > condition.high:
        return "missed"
    if condition.low <= estimates.min() and estimates.max() <= condition.high:
        return "likely met"
    return "likely missed" if estimates.max() < condition.low or estimates.min() > condition.high else "undecided"


def _judged(condition: Condition, before: Counts, after: Counts, same_games: bool, alpha: float) -> dict[str, object]:
    cases = [_measured(condition, before, after, alpha)]
    for up in (False, True) if before.capped.any() or after.capped.any() else ():
        won_before, won_after = condition.extreme(before.total(), after.total(), up)
        settled = before.settled(won_after if same_games else won_before), after.settled(won_after)
        cases.append(_measured(condition, *settled, alpha))
    estimates, lows, highs = np.transpose(cases)
    estimate = estimates[0]
    low = lows.min()
    high = highs.max()
    verdict = _verdict(condition, estimates, low, high)
    found = {"figure": condition.name, "estimate": estimate, "low": low, "high": high, "verdict": verdict}
    return found | {
        "least": condition.low,
        "most": condition.high,
        "signed": condition.signed,
        "among": condition.among,
    }


def confirm(
    conditions: Sequence[Condition], before: Counts, after: Counts, same_games: bool = False, alpha: float = ALPHA
) -> pl.DataFrame:
    """A row for each condition, from counts by block: `figure`, `estimate`, `low`, `high` and `verdict`.

    The estimate describes the finished games. The interval and verdict cover whatever the capped ones might have done.
    Without any edit both sides are the `same_games`, so their capped ones cannot have gone different ways.
    Of the conditions that form a family, the one that comes nearest to failing stands for all.
    """
    rows = pl.DataFrame([_judged(condition, before, after, same_games, alpha) for condition in conditions])
    family = rows.filter(pl.col("among") > 1)
    worst = family.sort(pl.col("verdict").cast(pl.Enum(VERDICTS)), -pl.col("high")).head(1)
    return pl.concat([rows.filter(among=1), worst]).drop("among")


def overall(confirmed: pl.DataFrame) -> str:
    """The worst verdict."""
    return next(word for word in VERDICTS if word in confirmed["verdict"])


def is_settled(confirmed: pl.DataFrame) -> bool:
    return overall(confirmed) in ("met", "missed")


def rate_table(names: Sequence[str], before: Counts, after: Counts) -> pl.DataFrame:
    """An estimate frame of each rate, by `rules`."""
    tables = []
    for side, counts in (("before", before.total()), ("after", after.total())):
        keys = pl.DataFrame({"rate": names, "rules": side, "doubt": counts.doubt})
        tables.append(widened(count_shares(keys, counts.hits, counts.tries), pl.col("doubt")).drop("doubt"))
    return pl.concat(tables)
