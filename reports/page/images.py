"""A chart as a matplotlib figure under the house style, and as files."""

import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, cast

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

from reports.page.drawing import draw
from reports.page.parts import Chart
from reports.page.style import FAINT, GRID, INK
from reports.wording.words import printable
from simcore.errands import Errand

_LEAST_SHARE = 6  # Charts. For fewer, starting a process is not worth it.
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
        "grid.color": GRID,
        "legend.frameon": False,
        "svg.fonttype": "none",  # Text stays text, so a browser can draw any script.
        "svg.hashsalt": "evenhand",
        "savefig.dpi": 130,
    }


def _wide_fonts() -> list[str]:
    installed = {font.name for font in fontManager.ttflist}
    return [name for name in _WIDE_FONTS if name in installed]


def save(chart: Chart, stem: Path) -> Figure:
    """Draw a chart and write it as `stem`.png and `stem`.svg."""
    with warnings.catch_warnings():
        # Every further font slows all text down, so those for other scripts are added only when a glyph is missing.
        warnings.filterwarnings("error", _MISSING_GLYPH)
        with suppress(UserWarning):
            return _save(chart, stem, [])
        warnings.filterwarnings("ignore", _MISSING_GLYPH)
        return _save(chart, stem, _wide_fonts())


def _save_each(charts: Sequence[tuple[Chart, Path]]) -> None:
    for chart, stem in charts:
        save(chart, stem)


@contextmanager
def saving(charts: Sequence[tuple[Chart, Path]], processes: int) -> Iterator[None]:
    """Save charts under their stems by the end of the block. Meanwhile, any further processes draw their shares."""
    count = max(1, min(processes, len(charts) // _LEAST_SHARE))
    own, *shares = (charts[first::count] for first in range(count))
    with ExitStack() as begun:
        errands = [begun.enter_context(Errand(_save_each, share)) for share in shares]
        yield
        _save_each(own)
        for share, errand in zip(shares, errands, strict=True):
            if not errand.succeeds():
                _save_each(share)


def _titled(chart: Chart) -> Figure:
    figure = draw(chart)
    title = textwrap.fill(printable(chart.title), int(figure.get_figwidth() * 9.5))
    figure.suptitle(title, x=0.01, ha="left", fontsize=11, fontweight="bold")
    cast(Any, figure.get_layout_engine()).execute(figure)
    return figure


def _save(chart: Chart, stem: Path, more_fonts: list[str]) -> Figure:
    with mpl.rc_context(_settings(more_fonts)):
        figure = _titled(chart)
        figure.set_layout_engine(None)  # Or each file would lay the chart out and draw it twice more.
        figure.savefig(f"{stem}.png")
        figure.savefig(f"{stem}.svg", metadata={"Date": None, "Creator": None})
    return figure


def figure_of(chart: Chart) -> Figure:
    """A chart with its title, for a user to show, change or save."""
    with mpl.rc_context(_settings(_wide_fonts())):
        return _titled(chart)
