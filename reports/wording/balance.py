"""What a search for edits found, in words."""

import math
from typing import Any, NamedTuple

import polars as pl

from analysis.workbench.balance.confirmation import overall
from analysis.workbench.balance.dials import patch_notes, steps
from analysis.workbench.balance.search import Balance, Check
from reports.wording.about import setting
from reports.wording.capped import capped_answer
from reports.wording.words import Unit, count, number, with_unit

_SHOWN = 15

SINGLES = (
    "Each effect is measured among other random edits, and the intervals hold for all the edits at once. "
    "`evenhand whatif` measures one alone."
)

_VERDICTS = {
    "met": "The target is met",
    "likely met": "The target is likely met, though an interval reaches past it",
    "undecided": "Games that ended at a cap leave it open whether the target is met",
    "likely missed": "The target is likely missed, though an interval reaches it",
    "missed": "The target is missed",
}

_OF_FACTION = pl.when(pl.col("faction") != "").then(pl.format(" ({})", "faction")).otherwise(pl.lit(""))
EDIT = pl.format("{}{}: {} {} → {}", "card", _OF_FACTION, "setting", "old", "new")


def best_singles(singles: pl.DataFrame) -> pl.DataFrame:
    return singles.filter(stalls=False).head(_SHOWN)


class CheckFigure(NamedTuple):
    """One figure of a check, as text."""

    name: str
    estimate: str
    interval: str
    wanted: str
    verdict: str


def _wanted(row: dict[str, Any], unit: Unit) -> str:
    if not row["verdict"]:
        return ""
    most = number(row["most"], unit)
    if math.isinf(row["least"]):
        return f"at most {most}"
    return f"{number(row['least'], unit)} to {most}"


def check_figures(check: Check) -> list[CheckFigure]:
    """There are none if capped games swamp them."""
    if check.swamped:
        return []
    figures = []
    for row in check.figures.to_dicts():
        unit: Unit = "pp" if row["signed"] else "share"
        estimate = with_unit(row["estimate"], unit)
        bounds = f"{number(row['low'], unit)} to {number(row['high'], unit)}"
        figures.append(CheckFigure(row["figure"], estimate, bounds, _wanted(row, unit), row["verdict"]))
    return figures


def how_checked(check: Check) -> str:
    played = f"{count(check.games, 'fresh game')} without the patch and with it: {setting(check.plan)}."
    if check.swamped:
        return f"{played} {capped_answer(sum(check.capped), 2 * check.games, check.loops)}"
    if any(check.capped):
        return (
            f"{played} Capped: {check.capped[0]:,} without and {check.capped[1]:,} with it. "
            "The intervals cover whatever those might have done."
        )
    return played


def notes_of(result: Balance) -> list[str]:
    return patch_notes(result.chosen.patch) or ["No edit brings the rules nearer to the target than they are."]


def outcome_of(result: Balance) -> str:
    edits = count(steps(result.chosen.patch), "one-step edit")
    return f"{_VERDICTS[overall(result.confirmation.figures)]}, with {edits}."


def verdict_of(result: Balance) -> str:
    """The outcome, and what to try after a miss."""
    sentence = outcome_of(result)
    if overall(result.confirmation.figures) in ("missed", "likely missed"):
        lacking = "--max-edits" if steps(result.chosen.patch) >= result.most_steps else "--games"
        sentence += f" More {lacking} or fewer locks may reach it."
    return sentence
