"""Declaring the common kinds of chart. Each takes an estimate frame, keeps its order of rows, and shows its intervals.

`parts.Encoding` says what the arguments mean.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from reports.page.parts import Chart, Encoding, Fair
from reports.page.style import decimals, half_widths
from reports.wording.words import Unit

INTERVALS = "Bars are 95% intervals."


def dots(
    name: str,
    title: str,
    frame: pl.DataFrame,
    *,
    row: str,
    axis: str,
    unit: Unit,
    series: str | None = None,
    panel: str | None = None,
    fair: Fair = None,
    note: str = "",
) -> Chart:
    """A dot with its interval for each value of `row`, top to bottom."""
    encoding = Encoding("dots", row, axis, unit, series, panel, fair)
    return Chart(name, title, frame, encoding, f"{INTERVALS} {note}".strip())


def lines(
    name: str,
    title: str,
    frame: pl.DataFrame,
    *,
    x: str,
    x_axis: str,
    axis: str,
    unit: Unit,
    series: str | None = None,
    panel: str | None = None,
    fair: Fair = None,
    note: str = "",
) -> Chart:
    """Estimates against a number such as the round, joined by lines."""
    encoding = Encoding("lines", x, axis, unit, series, panel, fair, x_axis)
    return Chart(name, title, frame, encoding, f"{INTERVALS} {note}".strip())


def stacks(
    name: str, title: str, frame: pl.DataFrame, *, row: str, series: str, axis: str, unit: Unit, note: str = ""
) -> Chart:
    """A bar for each value of `row`, made of one part for each value of `series`. Negative parts go left."""
    encoding = Encoding("stacks", row, axis, unit, series)
    return Chart(name, title, frame, encoding, f"Lines are 95% intervals of each part's length. {note}".strip())


def heat_map(
    name: str,
    title: str,
    frame: pl.DataFrame,
    *,
    row: str,
    column: str,
    row_axis: str,
    column_axis: str,
    axis: str,
    unit: Unit,
    fair: float = 0.0,
    order: Sequence[Any] = (),
    column_order: Sequence[Any] = (),
    note: str = "",
) -> Chart:
    """A grid coloured around `fair`. `order` gives the rows and the columns of a square one."""
    encoding = Encoding(
        "cells", row, axis, unit, column, None, fair, row_axis, column_axis, order, order or column_order
    )
    whole = Chart(name, title, frame, encoding)
    drawn = frame.filter(pl.col(row).is_in(whole.keys), pl.col(column).is_in(whole.series))
    chart = replace(whole, frame=drawn)
    if drawn.is_empty():
        return chart
    usual = np.median(half_widths(chart))
    spread = f"A typical cell's 95% interval is ±{usual:.{decimals(unit)}f}."
    return replace(chart, note=f"{spread} Empty cells have no figure. {note}".strip())


def stacked_ends(chart: Chart) -> pl.DataFrame:
    """The frame of a chart of stacks, in the order of its series, with the `end` at which each part stops."""
    series = pl.col(str(chart.encoding.series))
    ordered = chart.frame.sort(series.replace_strict(chart.series, range(len(chart.series))), maintain_order=True)
    goes_left = pl.col("estimate") < 0
    return ordered.with_columns(end=pl.col("estimate").cum_sum().over(chart.encoding.key, goes_left))
