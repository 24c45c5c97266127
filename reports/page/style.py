"""What a chart looks like, both in its files and on the page."""

from typing import Any

import numpy as np

from reports.page.parts import Chart
from reports.wording.words import Unit, printable, scale

INK, FAINT, GRID = "#222222", "#777777", "#e6e6e6"
# Okabe and Ito's colours, which stay apart under every common kind of colour blindness. Markers differ too.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999")
DIVERGING = ("#8c3b00", "#e08a3c", "#f7f7f7", "#5aa5d2", "#08457e")
DARK = 0.7  # Beyond this part of the colours' span, a cell's figure is white.
_MOST_WRITTEN = 12
_SUFFIXES = {"share": " (%)", "pp": " (percentage points)"}


def label(text: object, most: int = 34) -> str:
    """A name that is short enough for an axis or a legend."""
    plain = printable(str(text))
    return plain if len(plain) <= most else f"{plain[: most // 2]}…{plain[1 - most // 2 :]}"


def named(column: str | None, value: Any) -> str:
    """What to call a series or a panel."""
    if column == "players":
        return f"{value} players"
    if column in ("round", "seat"):
        return f"{column} {value}"
    return printable(str(value))


def axis_title(axis: str, unit: Unit) -> str:
    return axis + _SUFFIXES.get(unit, "")


def has_written_cells(chart: Chart) -> bool:
    """Whether a grid's cells have room for their figures."""
    return len(chart.series) <= _MOST_WRITTEN


def half_widths(chart: Chart) -> Any:
    """Half of each interval, in the units shown."""
    return (chart.frame["high"] - chart.frame["low"]).to_numpy() / 2 * scale(chart.encoding.unit)


def decimals(unit: Unit) -> int:
    return 1 if scale(unit) > 1 else 2


def colour_span(chart: Chart) -> tuple[float, float]:
    """A grid's centre, and how far its colours run from there, in the units shown.

    That is never less than the noise, or chance would get the strongest colours.
    """
    times = scale(chart.encoding.unit)
    fair = chart.encoding.fair
    centre = fair * times if isinstance(fair, int | float) else 0.0
    furthest = np.nanmax(np.abs(chart.frame["estimate"].to_numpy() * times - centre), initial=0)
    reach = half_widths(chart)
    bounded = reach[np.isfinite(reach)]
    noise = 2 * np.median(bounded) if len(bounded) else 0
    return centre, float(max(furthest, min(noise, 50), 1e-9))
