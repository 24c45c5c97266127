"""The page on what a change of rules moved."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from analysis.workbench.measures import MEANS
from analysis.workbench.whatif import WhatIf
from reports.chapters.changes import add_answer, axis_of, change_findings, change_table, levels, stem_of
from reports.page import charts
from reports.page.parts import Chapter, Chart, Section, Table
from reports.page.writing import write_page
from reports.wording.about import setting
from reports.wording.changes import (
    GROUPS,
    SURENESS,
    moved_rows,
    units,
)
from reports.wording.whatif import capped_notes, edits, pairing
from reports.wording.words import count, listing
from simcore.registry import definition

_MOST_DRAWN = 35


def _section(group: str, part: pl.DataFrame, several_counts: bool) -> Section:
    title, stem = GROUPS[group], stem_of(group)
    level, unit = units(group)
    drawn = part.sort(SURENESS, descending=True, maintain_order=True).head(_MOST_DRAWN)
    drawn = drawn.sort("before", descending=True) if group in ("faction", "pair") else drawn.sort("measure")
    note = f"The {_MOST_DRAWN} that moved most surely are drawn." if len(part) > _MOST_DRAWN else ""
    items: list[Chart | Table] = []
    if group not in ("seat", "agent", MEANS):
        sides = pl.concat(levels(drawn, side).with_columns(rules=pl.lit(side)) for side in ("before", "after"))
        items.append(
            charts.dots(
                f"{stem}-levels",
                f"{title}, before and after",
                sides,
                row="measure",
                series="rules",
                axis=axis_of(group),
                unit=level,
                note=f"The next chart is sharper, since it compares deal by deal. {note}",
            )
        )
    moved = moved_rows(part)
    named = 2 if several_counts else 3  # A name with a player count is long, and has a comma.
    found = f"{listing(moved['measure'], named)} moved" if len(moved) else "no sure change"
    chart = charts.dots(stem, f"{title}: {found}", drawn, row="measure", axis="change", unit=unit, fair=0, note=note)
    return Section(title, items=[*items, chart, change_table(group, part, "measure")])


def change_sections(result: WhatIf) -> list[Section]:
    several_counts = len(result.after.players) > 1
    parts = {group: result.changes.filter(group=group) for group in GROUPS}
    return [_section(group, part, several_counts) for group, part in parts.items() if len(part)]


def write_whatif(results: Sequence[WhatIf], folder: Path) -> Path:
    chapters = []
    for result in results:
        game = definition(result.after.game)
        changed = edits(result.before, result.after)
        about = (
            f"Changed: {'; '.join(changed[:40]) or 'nothing'}. {count(result.games, 'game')} under each set of rules, "
            f"on the same deals: {setting(result.after)}. {pairing(result)}"
        )
        findings, sections = change_findings(result.changes), change_sections(result)
        chapters.append(
            Chapter(game.name, game.title, about, capped_notes(result), findings=findings, sections=sections)
        )
        add_answer(chapters[-1])
    changed = [edit for result in results for edit in edits(result.before, result.after)]
    return write_page(folder, f"What if: {listing(changed, 3) or 'no change'}", chapters)
