"""A declared chart as Vega-Lite, for the page.

Every specification reads rows of the same few fields. Users' names are only ever values in those rows.
"""

import math
import re
import textwrap
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from reports.page import style
from reports.page.charts import stacked_ends
from reports.page.parts import Chapter, Chart
from reports.page.style import COLOURS, FAINT, GRID, INK
from reports.page.tables import filter_keys
from reports.wording.words import capitalised, figure, number, printable, scale

Spec = dict[str, Any]

_SHAPES = {
    "circle": "●",
    "square": "■",
    "diamond": "◆",
    "triangle-up": "▲",
    "triangle-down": "▼",
    "cross": "✚",
    "triangle-right": "►",
    "triangle-left": "◄",
}
_COLOUR = {"color": {"field": "colour", "type": "nominal", "scale": None}}
_SHAPE = {"shape": {"field": "shape", "type": "nominal", "scale": None}}
_TIP = {"tooltip": {"field": "tip"}, "description": {"field": "tip"}}
_FRAME = {
    "width": "container",
    "background": None,
    "config": {
        "font": "system-ui, sans-serif",
        "view": {"stroke": None},
        "mark": {"aria": False},
        "axis": {"labelFontSize": 12, "titleFontSize": 12, "titleFontWeight": "normal", "gridColor": GRID},
        "axisBand": {"ticks": False, "domain": False, "labelPadding": 6},
    },
}
_LABEL_ROOM = {"expr": "containerSize()[0] * 0.47"}
_EMPTY_CELL = "#cfd3d8"
_CELL_PIXELS = 11  # The least. A grid that needs more than the screen's width scrolls.


class Key(NamedTuple):
    """A line of a legend."""

    name: str
    colour: str
    shape: str
    symbol: str
    players: int | None = None  # If it stands for a player count.


def legend(chart: Chart) -> list[Key]:
    """Empty for a chart whose colours are no series."""
    mark, series = chart.encoding.mark, chart.encoding.series
    if mark == "cells" or not series:
        return []
    keys = [_key(style.named(series, value), place) for place, value in enumerate(chart.series)]
    if series == "players":
        keys = [key._replace(players=players) for key, players in zip(keys, chart.series, strict=True)]
    return [key._replace(symbol="■") for key in keys] if mark == "stacks" else keys


def _key(name: str, place: int) -> Key:
    shape, symbol = list(_SHAPES.items())[place % len(_SHAPES)]
    return Key(name, COLOURS[place % len(COLOURS)], shape, symbol)


def seat_keys(players: int) -> list[Key]:
    return [_key(style.named("seat", seat), seat) for seat in range(players)]


def chance_curve(turn: str) -> Spec:
    """For a replay: a line for each seat through rows of `turn` and `value`, and a mark at the parameter `now`."""
    x: Spec = {"type": "quantitative", "scale": {"zero": False, "nice": False, "padding": 8}}
    x["axis"] = {"title": capitalised(turn), "tickMinStep": 1, "format": "d", "grid": False}
    x["axis"]["labelExpr"] = "datum.value == end ? 'End' : datum.label"
    y = {"field": "value", "type": "quantitative", "scale": {"domain": [0, 100]}}
    place = {"x": x | {"field": "turn"}, "y": y | {"axis": {"title": "Chance to win (%)", "tickCount": 4}}}
    line = {"mark": "line", "encoding": place | _COLOUR | {"detail": {"field": "seat"}}}
    cursor = {
        "mark": {"type": "rule", "color": INK},
        "encoding": {"x": {"value": {"expr": "scale('x', now)"}}},
    }
    once: Spec = {"data": {"values": [{}]}}
    return _FRAME | {
        "height": 130,
        "params": [{"name": "now", "value": 1}, {"name": "end", "value": 0}],
        "layer": [line, cursor | once, *_points(place)],
    }


def chart_data(chart: Chart, chapter: Chapter) -> dict[str, Any]:
    """A specification without data, and each panel's title and rows."""
    encoding = chart.encoding
    panels: dict[Any, list[dict[str, Any]]] = {value: [] for value in chart.values(encoding.panel)}
    for row, shown in _rows(chart):
        panels[row[encoding.panel] if encoding.panel else None].append(shown | filter_keys(row, chapter))
    return {
        "spec": _FRAME | _SPECS[encoding.mark](chart),
        "panels": [
            {"title": "" if value is None else style.named(encoding.panel, value), "rows": rows}
            for value, rows in panels.items()
        ],
        "rowPixels": _row_pixels(chart),
        "cellPixels": _CELL_PIXELS if encoding.mark == "cells" else 0,
    }


def _row_pixels(chart: Chart) -> int:
    """The height of each row that the filters leave. It is 0 for lines, which have a height of their own."""
    dots = max(30 if len(chart.keys) <= 12 else 19, 10 + 7 * len(chart.series))
    cells = 30 if style.has_written_cells(chart) else 16
    return {"dots": dots, "lines": 0, "stacks": 24, "cells": cells}[chart.encoding.mark]


def _scaled(chart: Chart, value: float | None) -> float | None:
    return value * scale(chart.encoding.unit) if value is not None and math.isfinite(value) else None


def _tip(chart: Chart, row: dict[str, Any]) -> str:
    """Such as "Aliens, 2 players: 72.6% (71.0% to 74.1%)"."""
    encoding = chart.encoding
    names = [style.named(column, row[column]) for column in (encoding.key, encoding.series, encoding.panel) if column]
    if encoding.mark == "lines" and encoding.key != "players":
        names[0] = f"{encoding.key_axis} {number(row[encoding.key]) if _is_real(chart) else row[encoding.key]}"
    return f"{', '.join(names)}: {figure(row, encoding.unit)}"


def _is_real(chart: Chart) -> bool:
    return chart.frame[chart.encoding.key].dtype.is_float()


def _rows(chart: Chart) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
    """Each row of the frame, with the fields that the specifications read."""
    encoding = chart.encoding
    frame = stacked_ends(chart) if encoding.mark == "stacks" else chart.frame.with_columns(end="estimate")
    key_places = {value: place for place, value in enumerate(chart.keys)}
    series_places = {value: place for place, value in enumerate(chart.series)}
    for row in frame.with_columns(_fair=encoding.fair).iter_rows(named=True):
        key = row[encoding.key]
        series = row[encoding.series] if encoding.series else None
        look = _key("", series_places[series])
        start = row["end"] - row["estimate"]
        shown = {
            "key": key if encoding.mark == "lines" else printable(str(key)),
            "keyPlace": key_places[key],
            "series": printable(str(series)),
            "seriesPlace": series_places[series],
            "start": _scaled(chart, start),
            "value": _scaled(chart, row["end"]),
            "low": _scaled(chart, start + row["low"]),
            "high": _scaled(chart, start + row["high"]),
            "fair": _scaled(chart, row["_fair"]),
            "text": number(row["estimate"], encoding.unit),
            "tip": _tip(chart, row),
            "colour": look.colour,
            "shape": look.shape,
        }
        yield row, shown


def _amount(chart: Chart, field: str, **more: Any) -> Spec:
    title = capitalised(style.axis_title(chart.encoding.axis, chart.encoding.unit))
    axis = {"tickCount": 5, "title": _wrapped(title)}
    return {"field": field, "type": "quantitative", "axis": axis, "scale": {"zero": False}} | more


def _wrapped(title: str) -> list[str]:
    """An axis title in lines that fit a phone."""
    parts = re.split(r" (?=\(percentage)", printable(title))
    return [line for part in parts for line in textwrap.wrap(part, 30)]


def _names(field: str, **axis: Any) -> Spec:
    order = {"field": f"{field}Place", "op": "min"}
    return {"field": field, "type": "nominal", "sort": order, "axis": {"title": None, "labelLimit": _LABEL_ROOM} | axis}


def _fair_line(chart: Chart, channel: str) -> list[Spec]:
    if chart.encoding.fair is None:
        return []
    distinct = {"aggregate": [], "groupby": ["fair"]}
    mark = {"type": "rule", "color": FAINT, "strokeDash": [4, 3]}
    return [{"transform": [distinct], "mark": mark, "encoding": {channel: _amount(chart, "fair")}}]


def _points(place: Spec) -> list[Spec]:
    """The dots, and a larger unseen one over each that is easy to tap."""
    return [
        {"mark": {"type": "point", "filled": True, "size": 55, "opacity": 1}, "encoding": place | _COLOUR | _SHAPE},
        {"mark": {"type": "circle", "size": 450, "opacity": 0, "aria": True}, "encoding": place | _TIP},
    ]


def _dots(chart: Chart) -> Spec:
    row: Spec = {"y": _names("key", grid=True)}
    if several := len(chart.series) > 1:
        row["yOffset"] = {"field": "seriesPlace", "type": "ordinal"}
    bar = row | {"x": _amount(chart, "low"), "x2": {"field": "high"}} | _COLOUR
    layers = [*_fair_line(chart, "x"), {"mark": {"type": "rule", "strokeWidth": 2}, "encoding": bar}]
    if not several:
        label = {"type": "text", "align": "left", "dx": 8, "fontSize": 12, "color": INK}
        layers.append({"mark": label, "encoding": row | {"x": {"value": "width"}, "text": {"field": "text"}}})
    return {"layer": [*layers, *_points(row | {"x": _amount(chart, "value")})]}


def _shared_range(chart: Chart) -> Spec:
    """The scale of a chart whose panels must be comparable."""
    levels = chart.frame.with_columns(_fair=chart.encoding.fair).select("estimate", "low", "high", "_fair")
    shown = levels.cast(pl.Float64).to_numpy() * scale(chart.encoding.unit)
    finite = shown[np.isfinite(shown)]
    if not chart.encoding.panel or not len(finite):
        return {"zero": False}
    return {"domain": [finite.min(), finite.max()], "nice": True}


def _lines(chart: Chart) -> Spec:
    axis: Spec = {"title": _wrapped(chart.encoding.key_axis), "grid": False, "tickCount": 8}
    if not _is_real(chart):
        axis |= {"tickMinStep": 1, "format": "d"}
    x = {"x": {"field": "key", "type": "quantitative", "axis": axis, "scale": {"zero": False, "padding": 12}}}
    place = x | {"y": _amount(chart, "value", scale=_shared_range(chart))}
    bar = x | {"y": _amount(chart, "low"), "y2": {"field": "high"}} | _COLOUR
    line = place | _COLOUR | {"detail": {"field": "seriesPlace"}}
    layers = [{"mark": {"type": "line", "strokeWidth": 1.5}, "encoding": line}, {"mark": "rule", "encoding": bar}]
    return {
        "height": 170 if chart.encoding.panel else 260,
        "layer": [*layers, *_fair_line(chart, "y"), *_points(place)],
    }


def _stacks(chart: Chart) -> Spec:
    row = {"y": _names("key")}
    part = row | {"x": _amount(chart, "start"), "x2": {"field": "value"}} | _COLOUR | _TIP
    bar = row | {"x": _amount(chart, "low"), "x2": {"field": "high"}}
    layers = [
        {"mark": {"type": "bar", "stroke": "white", "aria": True}, "encoding": part},
        {"mark": {"type": "rule", "color": INK}, "encoding": bar},
    ]
    return {"layer": layers}


def _cells(chart: Chart) -> Spec:
    centre, span = style.colour_span(chart)
    written = style.has_written_cells(chart)
    size = 12 if written else 10
    are_numbers = chart.frame[str(chart.encoding.series)].dtype.is_numeric()
    slant = 0 if are_numbers else -45 if written else -90
    place = {
        "x": _names("series", labelAngle=slant, labelFontSize=size, title=chart.encoding.series_axis),
        "y": _names("key", labelFontSize=size),
    }
    stops = np.linspace(centre - span, centre + span, len(style.DIVERGING)).tolist()
    colour = {
        "field": "value",
        "type": "quantitative",
        "scale": {"domain": stops, "range": style.DIVERGING, "interpolate": "rgb"},
        "legend": {
            "title": style.axis_title(chart.encoding.axis, chart.encoding.unit),
            "titleLimit": 0,
            "titleFontWeight": "normal",
            "orient": "bottom",
            "gradientLength": 170,
        },
    }
    layers = [{"mark": {"type": "rect", "aria": True}, "encoding": place | {"color": colour} | _TIP}]
    if written:
        ink = {"expr": f"abs(datum.value - {centre}) > {style.DARK * span} ? 'white' : '{INK}'"}
        fitting = {"expr": "min(11, bandwidth('x') / 3.3)"}
        mark = {"type": "text", "fontSize": fitting, "color": ink}
        layers.append({"mark": mark, "encoding": place | {"text": {"field": "text"}} | _TIP})
    return {"view": {"fill": _EMPTY_CELL}, "layer": layers}


_SPECS: dict[str, Callable[[Chart], Spec]] = {"dots": _dots, "lines": _lines, "stacks": _stacks, "cells": _cells}
