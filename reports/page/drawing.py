"""Drawing a declared chart with matplotlib."""

import math
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from reports.page import style
from reports.page.charts import stacked_ends
from reports.page.parts import Chart
from reports.page.style import COLOURS, FAINT, INK, label
from reports.wording.words import Unit, number, scale

_WIDTH = 8.0  # Inches.
_MARKERS = "osD^vPX*"
_CELL_COLOURS = LinearSegmentedColormap.from_list("fair", style.DIVERGING).with_extremes(bad="none")


def draw(chart: Chart) -> Figure:
    """A chart without its title."""
    return {"dots": _dots, "lines": _lines, "stacks": _stacks, "cells": _cells}[chart.encoding.mark](chart)


class _Picture(Figure):
    """A figure that a notebook shows even if pyplot was never loaded."""

    def _repr_png_(self) -> bytes:
        image = BytesIO()
        self.savefig(image, format="png")
        return image.getvalue()


def _new_figure(height: float) -> Figure:
    figure = _Picture(figsize=(_WIDTH, height), layout="constrained")
    FigureCanvasAgg(figure)
    return figure


def _panel_values(chart: Chart) -> list[Any]:
    return chart.values(chart.encoding.panel) or [None]


def _panels(figure: Figure, chart: Chart, across: int) -> Iterator[tuple[Axes, pl.DataFrame]]:
    values, panel = _panel_values(chart), chart.encoding.panel
    down = math.ceil(len(values) / across)
    grid = figure.subplots(down, min(across, len(values)), squeeze=False, sharey=True)
    for spare in grid.flat[len(values) :]:
        spare.remove()
    for axes, value in zip(grid.flat, values, strict=False):
        axes.tick_params(labelbottom=True)
        if value is None:
            yield axes, chart.frame
        else:
            axes.set_title(label(style.named(panel, value)))
            yield axes, chart.frame.filter(pl.col(str(panel)) == value)


def _bars(frame: pl.DataFrame, unit: Unit) -> tuple[Any, Any]:
    """The estimates, and the lengths of their bars. An unbounded interval has no bar."""
    estimate, low, high = (frame[column].to_numpy() * scale(unit) for column in ("estimate", "low", "high"))
    reach = np.maximum([estimate - low, high - estimate], 0)
    return estimate, np.where(np.isfinite(reach), reach, np.nan)


def _series(chart: Chart, part: pl.DataFrame) -> Iterator[tuple[float, pl.DataFrame, Any]]:
    """Each series of a panel: its shift from -0.5 to 0.5, its rows and its look."""
    values, series = chart.series, chart.encoding.series
    for index, value in enumerate(values):
        look = {"color": COLOURS[index % len(COLOURS)], "marker": _MARKERS[index % len(_MARKERS)], "markersize": 4}
        shift = (index + 0.5) / len(values) - 0.5
        rows = part.filter(pl.col(series) == value) if series else part
        yield shift, rows, look


def _legend(figure: Figure, chart: Chart) -> None:
    if chart.encoding.series and len(chart.frame):
        names = [label(style.named(chart.encoding.series, value)) for value in chart.series]
        across = max(1, 85 // (max(map(len, names)) + 7))
        handles: Any = figure.axes[0].containers
        figure.legend(handles, names, loc="outside lower center", ncols=across)


def _fair_line(draw_line: Any, chart: Chart, part: pl.DataFrame) -> None:
    if chart.encoding.fair is not None and len(part):
        level = part.with_columns(_fair=chart.encoding.fair)["_fair"][0]
        draw_line(level * scale(chart.encoding.unit), color=FAINT, linewidth=1, linestyle="--")


def _axis_label(axes: Axes, figure: Figure, text: str, which: str) -> None:
    """Label an axis once for each row or column of panels."""
    spec: Any = axes.get_subplotspec()
    if which == "y" and spec.is_first_col():
        axes.set_ylabel(text if len(text) < 30 else text.replace(" (", "\n("))
    elif which == "x":
        axes.set_xlabel(text if len(figure.axes) == 1 else text.replace(" (", "\n("))


def _value_axis(chart: Chart) -> str:
    return style.axis_title(chart.encoding.axis, chart.encoding.unit)


def _dots(chart: Chart) -> Figure:
    rows = {value: place for place, value in enumerate(chart.keys)}
    down = math.ceil(len(_panel_values(chart)) / 3)
    pitch = 0.14 + 0.06 * len(chart.series)
    figure = _new_figure(0.9 + down * (0.8 + pitch * len(rows)))
    for axes, part in _panels(figure, chart, 3):
        for shift, line, look in _series(chart, part):
            estimate, reach = _bars(line, chart.encoding.unit)
            places = [rows[value] + 0.7 * shift for value in line[chart.encoding.key]]
            axes.errorbar(estimate, places, xerr=reach, linestyle="", **look)
        axes.set_yticks(list(rows.values()), [label(value, 44) for value in rows])
        axes.set_ylim(len(rows) - 0.4, -0.6)
        axes.grid()
        _fair_line(axes.axvline, chart, part)
        _axis_label(axes, figure, _value_axis(chart), "x")
    _legend(figure, chart)
    return figure


def _lines(chart: Chart) -> Figure:
    x, count = chart.encoding.key, len(_panel_values(chart))
    figure = _new_figure(4.2 if count == 1 else 1.0 + 2.3 * math.ceil(count / 3))
    spacing = np.diff(np.unique(chart.frame[x].to_numpy())).min(initial=1)
    for axes, part in _panels(figure, chart, 2 if count == 4 else 3):
        for shift, line, look in _series(chart, part.sort(x)):
            estimate, reach = _bars(line, chart.encoding.unit)
            axes.errorbar(line[x].to_numpy() + 0.25 * shift * spacing, estimate, yerr=reach, linewidth=1.2, **look)
        if chart.frame[x].dtype.is_integer():
            axes.xaxis.set_major_locator(MaxNLocator(10, integer=True, min_n_ticks=1))
        axes.grid(axis="y")
        _fair_line(axes.axhline, chart, part)
        _axis_label(axes, figure, chart.encoding.key_axis, "x")
        _axis_label(axes, figure, _value_axis(chart), "y")
    _legend(figure, chart)
    return figure


def _stacks(chart: Chart) -> Figure:
    rows, unit = chart.keys, chart.encoding.unit
    figure = _new_figure(1.8 + 0.3 * len(rows))
    axes = figure.subplots()
    for _, part, look in _series(chart, stacked_ends(chart)):
        places = np.array([rows.index(value) for value in part[chart.encoding.key]], int)
        estimate, reach = _bars(part, unit)
        end = part["end"].to_numpy() * scale(unit)
        axes.barh(places, estimate, left=end - estimate, color=look["color"], height=0.7)
        axes.hlines(places, end - reach[0], end + reach[1], color=INK, linewidth=1)
    axes.set_yticks(range(len(rows)), [label(value) for value in rows])
    axes.invert_yaxis()
    axes.set_xlabel(_value_axis(chart))
    _legend(figure, chart)
    return figure


def _name_cells(axes: Axes, rows: list[Any], columns: list[Any], written: bool) -> None:
    size = 9 if written else 7
    longest = 34 if written else 44
    names = [label(value, longest) for value in columns]
    slant: dict[str, Any] = {}
    if max(map(len, names), default=0) * len(names) > 60:  # Too crowded to stand level.
        slant = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
        if not written:
            slant |= {"rotation": 90, "va": "center"}
    axes.set_xticks(np.arange(len(columns)) + 0.5, names, fontsize=size, **slant)
    axes.set_yticks(np.arange(len(rows)) + 0.5, [label(value, longest) for value in rows], fontsize=size)


def _cells(chart: Chart) -> Figure:
    encoding, rows, columns = chart.encoding, chart.keys, chart.series
    unit, written = encoding.unit, style.has_written_cells(chart)
    down = [rows.index(value) for value in chart.frame[encoding.key]]
    across = [columns.index(value) for value in chart.frame[str(encoding.series)]]
    grid = np.full((len(rows), len(columns)), np.nan)
    grid[down, across] = chart.frame["estimate"].to_numpy() * scale(unit)
    centre, span = style.colour_span(chart)
    margin, pitch = (2.0, 0.45) if written else (3.5, 0.15)
    figure = _new_figure(margin + pitch * len(rows))
    axes = figure.subplots()
    axes.patch.set(hatch="////", edgecolor="#c4c4c4", linewidth=0)
    image = axes.pcolormesh(grid, cmap=_CELL_COLOURS, vmin=centre - span, vmax=centre + span)
    if written:
        for y, x, half in zip(down, across, style.half_widths(chart), strict=True):
            text = f"{number(grid[y, x] / scale(unit), unit)}\n±{half:.{style.decimals(unit)}f}"
            ink = "white" if abs(grid[y, x] - centre) > style.DARK * span else INK
            axes.text(x + 0.5, y + 0.5, text, ha="center", va="center", fontsize=7.5, color=ink, in_layout=False)
    _name_cells(axes, rows, columns, written)
    axes.set(xlabel=encoding.series_axis, ylabel=encoding.key_axis, ylim=(len(rows), 0))
    bar = figure.colorbar(image, label=_value_axis(chart), aspect=35)
    if unit == "share":
        bar.ax.set_ylim(max(centre - span, 0), min(centre + span, 100))
    return figure
