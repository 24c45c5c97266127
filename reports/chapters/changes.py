"""The tables and findings on changes, which the pages of `whatif` and `sweep` share."""

import polars as pl

from analysis.statistics.estimates import COLUMNS
from analysis.workbench.measures import CARD_EFFECTS, MEANS
from reports.page.parts import Answer, Chapter, Finding, Table
from reports.wording.changes import CARD_GROUPS, FIRST_OF_ITS_GROUP, GROUPS, figure_name, headlines, moved_rows, units
from reports.wording.words import capitalised, figure, number

_MOST_FINDINGS = 15
_AXES = {MEANS: "mean", "games": "share"} | dict.fromkeys(CARD_GROUPS, "added chance to win")

_FLAGS = (
    "A change stands out if it is surely not chance, allowing for the number of figures, and large enough to matter."
)


def axis_of(group: str) -> str:
    return _AXES.get(group, "win rate")


def stem_of(group: str) -> str:
    """The name of a group's chart and table."""
    return group.replace(" ", "-")


def levels(changes: pl.DataFrame, side: str) -> pl.DataFrame:
    """The figures under one of the two sets of rules."""
    return changes.with_columns(estimate=side, low=f"{side}_low", high=f"{side}_high")


def change_table(group: str, changes: pl.DataFrame, *keys: str) -> Table:
    level, unit = units(group)
    shown = changes.select(*keys, "before", "after", *COLUMNS, "flag")
    title = f"{GROUPS[group]}: the change"
    return Table(stem_of(group), title, shown, unit, _FLAGS, {"before": level, "after": level}, "change")


def change_findings(changes: pl.DataFrame) -> list[Finding]:
    findings = []
    quoted = moved_rows(headlines(changes)).filter(pl.col("group") != CARD_EFFECTS, FIRST_OF_ITS_GROUP)
    for row in quoted.head(_MOST_FINDINGS).to_dicts():
        level, unit = units(row["group"])
        lead = f"With the value {row['value']}, " if "value" in row else ""
        sentence = (
            f"{lead}{figure_name(row)} goes from {number(row['before'], level)} to {number(row['after'], level)}: "
            f"{figure(row, unit)}."
        )
        size = abs(row["estimate"]) * (0.01 if row["group"] == MEANS else 1)
        findings.append(Finding(capitalised(sentence), size, stem_of(row["group"])))
    return findings


def add_answer(chapter: Chapter, ending: str = "") -> None:
    """Open on the biggest changes of the first group that moved. `ending` picks another of that group's charts."""
    if not chapter.findings:
        first = next((item.name for item in chapter.items), "")
        chapter.answers.append(Answer(["No main figure surely moved."], first))
        return
    link = chapter.findings[0].link
    told = [finding for finding in chapter.findings if finding.link == link][:3]
    chapter.answers.append(Answer([finding.sentence for finding in told], link + ending))
