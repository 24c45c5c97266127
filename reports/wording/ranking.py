"""Speaking of the best and the worst rows of an estimate frame."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import polars as pl

from analysis.statistics.ranking import overlapping
from reports.wording.words import listing

Row = dict[str, Any]


def extremes(frame: pl.DataFrame) -> Iterator[Row]:
    """The highest row that is flagged as above, and the lowest that is flagged as below."""
    for flag in (1, -1):
        yield from frame.filter(flag=flag).sort("estimate", descending=flag > 0).head(1).iter_rows(named=True)


def too_close(frame: pl.DataFrame, row: Row, name: pl.Expr, subject: str = "it") -> str:
    """A sentence to follow a "best" or "worst", which names the other rows whose intervals overlap its own."""
    names = overlapping(frame, row, name.meta.root_names()).select(name).to_series()
    return f" Too close to tell from {subject}: {listing(names, 3)}." if len(names) else ""


def leading(frame: pl.DataFrame, row: Row, name: pl.Expr, subject: str = "it") -> tuple[str, str]:
    """For "the best ... is": the verb, and `too_close`. It is "is" only where the intervals set the row apart."""
    close = too_close(frame, row, name, subject)
    verb = "may be" if close else "is"
    return verb, close


def ends(frame: pl.DataFrame, most: int) -> pl.DataFrame:
    """The first and last rows of a frame that is too long to draw."""
    return frame if len(frame) <= most else pl.concat([frame.head(most // 2), frame.tail(most // 2)])
