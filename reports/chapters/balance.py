"""The page on what a search for edits found."""

from pathlib import Path

import polars as pl

from analysis.workbench.balance.dials import patch_notes, steps
from analysis.workbench.balance.search import Balance, Check
from reports.page import charts
from reports.page.parts import Answer, Chapter, Chart, Finding, Section, Table
from reports.page.writing import write_page
from reports.wording.about import setting
from reports.wording.balance import (
    EDIT,
    SINGLES,
    best_singles,
    check_figures,
    how_checked,
    notes_of,
    outcome_of,
    verdict_of,
)
from reports.wording.ranking import ends
from reports.wording.words import capitalised, count
from simcore.registry import definition

_MOST_DRAWN = 40


def _rates_chart(name: str, result: Balance, check: Check) -> Chart:
    target = result.target
    # Rates that these same games chose as extreme would seem to draw together under any patch.
    watched = pl.DataFrame({"rate": target.names, "first": result.attempts[0].rates}).filter(target.watched())
    chosen = ends(watched.sort("first"), _MOST_DRAWN).select("rate")
    order = check.rates.filter(rules="before").join(chosen, on="rate").sort("estimate", "rate", descending=True)
    drawn = order.select("rate").join(check.rates, on="rate", maintain_order="left_right")
    axis, fair = "chance", None
    if definition(target.plan.game).factions(target.plan.rules):  # Then the rates are those of decks.
        axis, fair = "win rate", 1 / target.plan.players[0]
    title = "Before and after the patch"
    note = ""
    if len(watched) > _MOST_DRAWN:
        note = f"The highest and lowest {_MOST_DRAWN // 2} of {len(watched)} are drawn, as the search first found them."
    return charts.dots(name, title, drawn, row="rate", series="rules", unit="share", axis=axis, fair=fair, note=note)


def _check_section(name: str, title: str, result: Balance, check: Check) -> Section:
    if check.swamped:
        return Section(title, how_checked(check))
    headings = ["figure", "value", "95% interval", "target", "verdict"]
    figures = pl.DataFrame([tuple(one) for one in check_figures(check)], headings, orient="row")
    items: list[Chart | Table] = [
        Table(name, "The target's figures", figures),
        _rates_chart(f"{name}-rates", result, check),
        Table(f"{name}-rates", "Every rate, before and after", check.rates, "share"),
    ]
    return Section(title, how_checked(check), items)


def _check_findings(check: Check, lead: str, size: float, link: str) -> list[Finding]:
    sentences = (f"{lead}{one.name}: {one.estimate} ({one.interval})." for one in check_figures(check))
    return [Finding(capitalised(sentence), size, link) for sentence in sentences]


def _search_section(result: Balance) -> Section:
    parts_of_edit = "faction", "card", "setting", "old", "new"
    singles = result.singles.select(EDIT.alias("edit"), pl.exclude(parts_of_edit))
    attempts = [
        (steps(one.patch), "; ".join(patch_notes(one.patch)), one.patch == result.chosen.patch)
        for one in result.attempts[1:]
    ]
    tried = pl.DataFrame(attempts, {"edits": pl.Int64, "patch": pl.String, "chosen": pl.Boolean}, orient="row")
    title = f"The best single edits, by their effect on {result.target.headline}"
    items: list[Chart | Table] = [
        charts.dots(
            "singles", title, best_singles(singles), row="edit", axis="change", unit="pp", fair=0, note=SINGLES
        ),
        Table("singles", "Every single edit", singles, "pp"),
        Table("tried", "Patches tried", tried),
    ]
    return Section("The search", items=items)


def write_balance(result: Balance, stronger: Check | None, folder: Path) -> Path:
    target = result.target
    game = definition(target.plan.game)
    about = f"Target: {target.wish}. {count(result.games, 'game')} in all: {setting(target.plan)}."
    chapter = Chapter(game.name, game.title, about)
    patch = Table("patch", "Patch notes", pl.DataFrame({"edit": notes_of(result)}))
    chapter.sections.append(Section("The patch", "rules.toml holds it.", [patch]))
    sentences = [outcome_of(result), f"The aim was to {target.wish}."]
    chapter.answers.append(Answer(sentences, "confirmation-rates"))
    chapter.findings.append(Finding(f"{verdict_of(result)} rules.toml holds the patch.", 1, "patch"))
    chapter.sections.append(_check_section("confirmation", "Confirmation", result, result.confirmation))
    chapter.findings += _check_findings(result.confirmation, "", 0.5, "confirmation")
    if stronger:
        chapter.sections.append(_check_section("check", "With another agent", result, stronger))
        chapter.findings += _check_findings(stronger, f"With {stronger.plan.agents[0].name}, ", 0.1, "check")
    chapter.sections.append(_search_section(result))
    return write_page(folder, "Balance", [chapter])
