"""The house style of every chart, and saving a chart under it."""

import textwrap
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import matplotlib as mpl
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

from reports.page.parts import Chart
from reports.wording.words import printable

WIDTH = 8.0  # Inches.
INK, FAINT = "#222222", "#777777"
# Okabe and Ito's colours, which stay apart under every common kind of colour blindness. Markers differ too.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999")
MARKERS = "osD^vPX*"
DIVERGING = mpl.colors.LinearSegmentedColormap.from_list(
    "fair", ["#8c3b00", "#e08a3c", "#f7f7f7", "#5aa5d2", "#08457e"]
).with_extremes(bad="none")
_MISSING_GLYPH = "Glyph .* missing from|Matplotlib currently does not support"
_WIDE_FONTS = ("Noto Sans CJK SC", "Noto Sans CJK JP", "Microsoft YaHei", "PingFang SC", "Arial Unicode MS")


def _settings(more_fonts: list[str]) -> Any:
    return cast(Any, mpl.rcParamsDefault) | {
        "backend": "agg",
        "font.family": ["sans-serif", *more_fonts],
        "font.sans-serif": ["DejaVu Sans"],
        "font.size": 9,
        "text.parse_math": False,  # A user's name may hold dollar signs.
        "text.color": INK,
        "axes.titlesize": 9.5,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": FAINT,
        "axes.axisbelow": True,
        "figure.constrained_layout.w_pad": 0.1,
        "figure.constrained_layout.h_pad": 0.06,
        "hatch.linewidth": 0.5,
        "grid.color": "#e6e6e6",
        "legend.frameon": False,
        "svg.fonttype": "none",  # Text stays text, so a browser can draw any script.
        "svg.hashsalt": "evenhand",
        "savefig.dpi": 130,
    }


def new_figure(height: float, width: float = WIDTH) -> Figure:
    figure = Figure(figsize=(width, height), layout="constrained")
    FigureCanvasAgg(figure)
    return figure


def label(text: object, most: int = 34) -> str:
    """A name that is short enough for an axis or a legend."""
    plain = printable(str(text))
    return plain if len(plain) <= most else f"{plain[: most // 2]}…{plain[1 - most // 2 :]}"


def save(chart: Chart, stem: Path) -> Figure:
    """Draw a chart and write it as `stem`.png and `stem`.svg."""
    with warnings.catch_warnings():
        # Every further font slows all text down, so those for other scripts are added only when a glyph is missing.
        warnings.filterwarnings("error", _MISSING_GLYPH)
        with suppress(UserWarning):
            return _save(chart, stem, [])
        warnings.filterwarnings("ignore", _MISSING_GLYPH)
        installed = {font.name for font in fontManager.ttflist}
        return _save(chart, stem, [name for name in _WIDE_FONTS if name in installed])


def _save(chart: Chart, stem: Path, more_fonts: list[str]) -> Figure:
    with mpl.rc_context(_settings(more_fonts)):
        figure = chart.draw()
        title = textwrap.fill(printable(chart.title), int(figure.get_figwidth() * 9.5))
        figure.suptitle(title, x=0.01, ha="left", fontsize=11, fontweight="bold")
        cast(Any, figure.get_layout_engine()).execute(figure)
        figure.set_layout_engine(None)  # Or each file would lay the chart out and draw it twice more.
        figure.savefig(f"{stem}.png")
        figure.savefig(f"{stem}.svg", metadata={"Date": None, "Creator": None})
    return figure
