"""The common kinds of chart. Each takes an estimate frame, keeps its order of rows, and draws its intervals.

`panel` names a column with one small chart for each value, and `series` one with a colour for each value. `fair` is
where to draw the line of no effect: a number, or an expression such as `1 / pl.col("players")`.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from reports.page.parts import Chart
from reports.page.style import COLOURS, DIVERGING, FAINT, INK, MARKERS, label, new_figure
from reports.wording.words import Unit, number, scale

Fair = pl.Expr | float | None
INTERVALS = "Bars are 95% intervals."
_SUFFIXES = {"share": " (%)", "pp": " (percentage points)"}


def _values(frame: pl.DataFrame, column: str | None) -> list[Any]:
    return frame[column].unique(maintain_order=True).to_list() if column else [None]


def _named(column: str | None, value: Any) -> str:
    if column == "players":
        return f"{value} players"
    if column == "round":
        return f"round {value}"
    return label(value)


def _with_unit(axis: str, unit: Unit) -> str:
    return axis + _SUFFIXES.get(unit, "")


def _panels(figure: Figure, frame: pl.DataFrame, panel: str | None, across: int, **shared: Any) -> Iterator[Any]:
    values = _values(frame, panel) or [None]
    down = math.ceil(len(values) / across)
    grid = figure.subplots(down, min(across, len(values)), squeeze=False, **shared)
    for spare in grid.flat[len(values) :]:
        spare.remove()
    for axes, value in zip(grid.flat, values, strict=False):
        axes.tick_params(labelbottom=True)
        if value is None:
            yield axes, frame
        else:
            axes.set_title(_named(panel, value))
            yield axes, frame.filter(pl.col(str(panel)) == value)


def _bars(frame: pl.DataFrame, unit: Unit) -> tuple[Any, Any]:
    """The estimates, and the lengths of their bars. An unbounded interval has no bar."""
    estimate, low, high = (frame[column].to_numpy() * scale(unit) for column in ("estimate", "low", "high"))
    reach = np.maximum([estimate - low, high - estimate], 0)
    return estimate, np.where(np.isfinite(reach), reach, np.nan)


def _series(part: pl.DataFrame, frame: pl.DataFrame, series: str | None) -> Iterator[tuple[float, pl.DataFrame, Any]]:
    """Each series of a panel: its shift from -0.5 to 0.5, its rows and its look."""
    values = _values(frame, series)
    for index, value in enumerate(values):
        look = {"color": COLOURS[index % len(COLOURS)], "marker": MARKERS[index % len(MARKERS)], "markersize": 4}
        shift = (index + 0.5) / len(values) - 0.5
        rows = part.filter(pl.col(series) == value) if series else part
        yield shift, rows, look


def _legend(figure: Figure, frame: pl.DataFrame, series: str | None) -> None:
    if series and len(frame):
        names = [_named(series, value) for value in _values(frame, series)]
        across = max(1, 85 // (max(map(len, names)) + 7))
        handles: Any = figure.axes[0].containers
        figure.legend(handles, names, loc="outside lower center", ncols=across)


def _fair_line(draw: Any, part: pl.DataFrame, fair: Fair, unit: Unit) -> None:
    if fair is not None and len(part):
        level = part.with_columns(_fair=fair)["_fair"][0]
        draw(level * scale(unit), color=FAINT, linewidth=1, linestyle="--")


def _axis_label(axes: Axes, figure: Figure, text: str, which: str) -> None:
    """Label an axis once for each row or column of panels."""
    spec: Any = axes.get_subplotspec()
    if which == "y" and spec.is_first_col():
        axes.set_ylabel(text if len(text) < 30 else text.replace(" (", "\n("))
    elif which == "x":
        axes.set_xlabel(text if len(figure.axes) == 1 else text.replace(" (", "\n("))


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
    """A dot with its interval for each value of `row`, top to bottom. `axis` says what the estimates are."""

    def draw() -> Figure:
        rows = {value: place for place, value in enumerate(_values(frame, row))}
        down = math.ceil(max(len(_values(frame, panel)), 1) / 3)
        pitch = 0.14 + 0.06 * len(_values(frame, series))
        figure = new_figure(0.9 + down * (0.8 + pitch * len(rows)))
        for axes, part in _panels(figure, frame, panel, 3, sharey=True):
            for shift, line, look in _series(part, frame, series):
                estimate, reach = _bars(line, unit)
                places = [rows[value] + 0.7 * shift for value in line[row]]
                axes.errorbar(estimate, places, xerr=reach, linestyle="", **look)
            axes.set_yticks(list(rows.values()), [label(value, 44) for value in rows])
            axes.set_ylim(len(rows) - 0.4, -0.6)
            axes.grid()
            _fair_line(axes.axvline, part, fair, unit)
            _axis_label(axes, figure, _with_unit(axis, unit), "x")
        _legend(figure, frame, series)
        return figure

    return Chart(name, title, draw, f"{INTERVALS} {note}".strip())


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

    def draw() -> Figure:
        count = max(len(_values(frame, panel)), 1)
        figure = new_figure(4.2 if count == 1 else 1.0 + 2.3 * math.ceil(count / 3))
        spacing = np.diff(np.unique(frame[x].to_numpy())).min(initial=1)
        for axes, part in _panels(figure, frame, panel, 2 if count == 4 else 3, sharey=True):
            for shift, line, look in _series(part.sort(x), frame, series):
                estimate, reach = _bars(line, unit)
                axes.errorbar(line[x].to_numpy() + 0.25 * shift * spacing, estimate, yerr=reach, linewidth=1.2, **look)
            if frame[x].dtype.is_integer():
                axes.xaxis.set_major_locator(MaxNLocator(10, integer=True, min_n_ticks=1))
            axes.grid(axis="y")
            _fair_line(axes.axhline, part, fair, unit)
            _axis_label(axes, figure, x_axis, "x")
            _axis_label(axes, figure, _with_unit(axis, unit), "y")
        _legend(figure, frame, series)
        return figure

    return Chart(name, title, draw, f"{INTERVALS} {note}".strip())


def stacks(
    name: str, title: str, frame: pl.DataFrame, *, row: str, series: str, axis: str, unit: Unit, note: str = ""
) -> Chart:
    """A bar for each value of `row`, made of one part for each value of `series`. Negative parts go left."""

    def draw() -> Figure:
        rows = _values(frame, row)
        figure = new_figure(1.8 + 0.3 * len(rows))
        axes = figure.subplots()
        ends = np.zeros((len(rows), 2))  # Each bar's right end and its left.
        for _, part, look in _series(frame, frame, series):
            places = np.array([rows.index(value) for value in part[row]], int)
            estimate, reach = _bars(part, unit)
            growing = places, (estimate < 0).astype(int)
            axes.barh(places, estimate, left=ends[growing], color=look["color"], height=0.7)
            ends[growing] += estimate
            axes.hlines(places, ends[growing] - reach[0], ends[growing] + reach[1], color=INK, linewidth=1)
        axes.set_yticks(range(len(rows)), [label(value) for value in rows])
        axes.invert_yaxis()
        axes.set_xlabel(_with_unit(axis, unit))
        _legend(figure, frame, series)
        return figure

    return Chart(name, title, draw, f"Lines are 95% intervals of each part's length. {note}".strip())


def _colour_span(grid: Any, centre: float, reach: Any) -> float:
    """How far the colours run from the centre: never less than the noise, or chance would get the strongest ones."""
    furthest = np.nanmax(np.abs(grid - centre), initial=0)
    bounded = reach[np.isfinite(reach)]
    noise = 2 * np.median(bounded) if len(bounded) else 0
    return max(furthest, min(noise, 50), 1e-9)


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
    order: list[Any] | None = None,
    column_order: list[Any] | None = None,
    note: str = "",
) -> Chart:
    """A grid coloured around `fair`. `order` gives the rows and the columns of a square one."""
    rows = order or _values(frame, row)
    columns = order or column_order or _values(frame, column)
    frame = frame.filter(pl.col(row).is_in(rows), pl.col(column).is_in(columns))
    written = len(columns) <= 12  # Whether the cells have room for their figures.
    reach = (frame["high"] - frame["low"]).to_numpy() / 2 * scale(unit)
    decimals = 1 if scale(unit) > 1 else 2

    def draw() -> Figure:
        down = [rows.index(value) for value in frame[row]]
        across = [columns.index(value) for value in frame[column]]
        grid = np.full((len(rows), len(columns)), np.nan)
        grid[down, across] = frame["estimate"].to_numpy() * scale(unit)
        centre = fair * scale(unit)
        span = _colour_span(grid, centre, reach)
        margin, pitch = (2.0, 0.45) if written else (3.5, 0.15)
        figure = new_figure(margin + pitch * len(rows))
        axes = figure.subplots()
        axes.patch.set(hatch="////", edgecolor="#c4c4c4", linewidth=0)
        image = axes.pcolormesh(grid, cmap=DIVERGING, vmin=centre - span, vmax=centre + span)
        if written:
            for y, x, half in zip(down, across, reach, strict=True):
                text = f"{number(grid[y, x] / scale(unit), unit)}\n±{half:.{decimals}f}"
                ink = "white" if abs(grid[y, x] - centre) > 0.7 * span else INK
                axes.text(x + 0.5, y + 0.5, text, ha="center", va="center", fontsize=7.5, color=ink, in_layout=False)
        _name_cells(axes, rows, columns, written)
        axes.set(xlabel=column_axis, ylabel=row_axis, ylim=(len(rows), 0))
        bar = figure.colorbar(image, label=_with_unit(axis, unit), aspect=35)
        if unit == "share":
            bar.ax.set_ylim(max(centre - span, 0), min(centre + span, 100))
        return figure

    spread = "± is half the 95% interval."
    if not written and len(reach):
        spread = f"A typical cell's 95% interval is ±{np.median(reach):.{decimals}f}; the table has each one."
    return Chart(name, title, draw, f"{spread} Hatched cells have no figure. {note}".strip())
