"""The page of a sweep: each figure's curve over the values."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl

from analysis.workbench.measures import KEYS
from analysis.workbench.plans import Sweep
from analysis.workbench.whatif import WhatIf
from reports.chapters.changes import add_answer, axis_of, change_findings, change_table, levels, stem_of
from reports.page import charts
from reports.page.parts import Chapter, Chart, Section
from reports.page.writing import write_page
from reports.wording.about import setting
from reports.wording.changes import (
    GROUPS,
    liveliest,
    stacked,
    units,
)
from reports.wording.whatif import sweep_notes
from reports.wording.words import count
from simcore.registry import definition

_MOST_CURVES = 8


def _curve(stem: str, title: str, sweep: Sweep, frame: pl.DataFrame, **look: Any) -> Chart:
    if frame["at"].null_count():
        return charts.dots(stem, title, frame, row="value", series="measure", **look)
    return charts.lines(stem, title, frame, x="at", x_axis=sweep.name, series="measure", **look)


def _section(sweep: Sweep, group: str, part: pl.DataFrame) -> Section:
    title, stem = GROUPS[group], stem_of(group)
    level, unit = units(group)
    drawn = liveliest(part, _MOST_CURVES)
    note = f"The {_MOST_CURVES} that moved most surely are drawn." if len(drawn) < len(part) else ""
    after = levels(drawn, "after")
    figures = _curve(f"{stem}-levels", f"{title}, by {sweep.name}", sweep, after, axis=axis_of(group), unit=level)
    change_title = f"{title}: the change from the present rules"
    changes = _curve(stem, change_title, sweep, drawn, axis="change", unit=unit, fair=0, note=note)
    return Section(title, items=[figures, changes, change_table(group, part, "value", "measure")])


def write_sweep(sweep: Sweep, results: Sequence[WhatIf], folder: Path) -> Path:
    changes = stacked(sweep, results)
    parts = {group: changes.filter(group=group) for group in GROUPS}
    sections = [_section(sweep, group, part) for group, part in parts.items() if len(part)]
    game = definition(sweep.before.game)
    about = f"{count(results[0].games, 'game')} for each value, on the same deals: {setting(sweep.before)}."
    size = pl.col("estimate").abs()
    largest = changes.filter(size == size.max().over(KEYS))
    findings = change_findings(largest.unique(KEYS, keep="first", maintain_order=True))
    chapter = Chapter(game.name, game.title, about, sweep_notes(sweep, results), findings=findings, sections=sections)
    add_answer(chapter, "-levels")
    return write_page(folder, f"Sweep of {sweep.name}", [chapter])
