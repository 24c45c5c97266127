"""What a search for edits found: in the terminal, as JSON, as a rules file and as a page."""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl

from analysis.workbench.balance.confirmation import overall
from analysis.workbench.balance.dials import patch_notes, rules_text, steps
from analysis.workbench.balance.search import Balance, Check
from analysis.workbench.balance.targets import Target
from reports.chapters.capped import capped_answer
from reports.chapters.whatif import setting
from reports.commands.advice import json_rows
from reports.page import charts
from reports.page.parts import Chapter, Chart, Finding, Section, Table
from reports.page.writing import write_page
from reports.terminal import say, show_table
from reports.words import Unit, count, interval, listing, number
from simcore.inputs.options import Request
from simcore.registry import definition
from simcore.saving import write_over

_SHOWN = 15
_SINGLES = (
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
_EDIT = pl.format(
    "{}{}: {} {} → {}",
    "card",
    pl.when(pl.col("faction") != "").then(pl.format(" ({})", "faction")).otherwise(pl.lit("")),
    *("setting", "old", "new"),
)


def _best(singles: pl.DataFrame) -> pl.DataFrame:
    return singles.filter(stalls=False).head(_SHOWN)


def print_singles(target: Target, singles: pl.DataFrame) -> None:
    say(f"Target: {target.wish}.", "bold")
    best = _best(singles).with_columns(edit=_EDIT).to_dicts()
    rows = [(row["edit"], number(row["estimate"], "points"), interval(row, "points")) for row in best]
    title = f"The best of {len(singles)} single edits, by their effect on {target.headline}"
    show_table(title, ["edit", "points", "95% interval"], rows)
    say(_SINGLES)
    if len(stalling := singles.filter("stalls").select(_EDIT).to_series()):
        say(f"Left out, since more games then end at a cap: {listing(stalling)}.")


def _figures(check: Check) -> list[tuple[str, ...]]:
    """Name, estimate, interval, what was wanted, and verdict. There are none if capped games swamp them."""
    rows: list[tuple[str, ...]] = []
    for row in [] if check.swamped else check.figures.to_dicts():
        unit: Unit = "points" if row["signed"] else "share"
        estimate, low, high, least, most = (
            number(row[key], unit) for key in ("estimate", "low", "high", "least", "most")
        )
        wanted = "" if not row["verdict"] else f"at most {most}" if math.isinf(row["least"]) else f"{least} to {most}"
        rows.append((row["figure"], estimate, f"{low} to {high}", wanted, row["verdict"]))
    return rows


def _how(check: Check) -> str:
    played = f"{count(check.games, 'fresh game')} without the patch and with it: {setting(check.plan)}."
    if check.swamped:
        return f"{played} {capped_answer(sum(check.capped), 2 * check.games, check.loops)}"
    if any(check.capped):
        return (
            f"{played} Capped: {check.capped[0]:,} without and {check.capped[1]:,} with it. "
            "The intervals cover whatever those might have done."
        )
    return played


def _notes(result: Balance) -> list[str]:
    return patch_notes(result.chosen.patch) or ["No edit brings the rules nearer to the target than they are."]


def _verdict(result: Balance) -> str:
    verdict, edits = overall(result.confirmation.figures), count(steps(result.chosen.patch), "one-step edit")
    hint = " More --max-edits, fewer locks or more --games may reach it." if verdict.endswith("missed") else ""
    return f"{_VERDICTS[verdict]}, with {edits}.{hint}"


def write_rules(result: Balance, earlier: Sequence[Request], folder: Path) -> Path:
    """The patch as a rules file, after the changes that the search started from."""
    plan, check = result.target.plan, result.confirmation
    added = [faction["name"] for faction in plan.rules.get("factions", ()) if not faction.get("core")]
    comments = [
        f"Patch notes. Target: {result.target.wish}.",
        _verdict(result),
        "",
        *(f"  {note}" for note in _notes(result)),
        "",
        _how(check),
        *(f"  {name}: {estimate} ({spread})" for name, estimate, spread, *_ in _figures(check)),
        *(["", f"Use it together with the --faction file of {', '.join(added)}."] if added else []),
    ]
    text = rules_text(plan.game, plan.rules, result.chosen.patch, earlier, comments)
    write_over(folder / "rules.toml", text.encode())
    return folder / "rules.toml"


def print_check(title: str, check: Check) -> None:
    if check.swamped:
        say()
        say(title, "bold")
    else:
        show_table(title, ["figure", "estimate", "95% interval", "target", ""], _figures(check))
    say(_how(check))


def print_balance(result: Balance, rules: Path) -> None:
    say()
    say("Patch notes", "bold")
    for note in _notes(result):
        say(f"  {note}")
    print_check("Confirmation", result.confirmation)
    say()
    say(f"{_verdict(result)} The search took {count(result.games, 'game')} in all (seed {result.target.plan.seed}).")
    say(f"Rules: {rules}")


def _check_data(check: Check) -> dict[str, Any]:
    return {
        "agents": [agent.name for agent in check.plan.agents],
        "seed": check.plan.seed,
        "games": check.games,
        "verdict": overall(check.figures),
        "figures": json_rows(check.figures.drop("signed")),
        "capped": dict(zip(("before", "after"), check.capped, strict=True)),
        "loops": check.loops,
    }


def balance_json(result: Balance, stronger: Check | None, rules: Path) -> str:
    patch = [
        {"faction": dial.faction, "card": dial.card, "setting": dial.setting, "old": dial.value, "new": value}
        for dial, value in sorted(result.chosen.patch.items())
    ]
    data = {
        "game": result.target.plan.game,
        "target": result.target.wish,
        "seed": result.target.plan.seed,
        "games": result.games,
        "edits": steps(result.chosen.patch),
        "patch": patch,
        "rules_file": str(rules),
        "confirmation": _check_data(result.confirmation),
        "check": stronger and _check_data(stronger),
        "singles": json_rows(result.singles),
    }
    return json.dumps(data, ensure_ascii=False)


def _check_section(name: str, title: str, target: Target, check: Check) -> Section:
    if check.swamped:
        return Section(title, _how(check))
    figures = pl.DataFrame(_figures(check), ["figure", "value", "95% interval", "target", "verdict"], orient="row")
    watched = [rate for rate, kept in zip(target.names, target.watched(), strict=True) if kept]
    rates = check.rates.filter(pl.col("rate").is_in(watched))
    order = rates.filter(rules="before").sort("estimate", descending=True).select("rate")
    order = order if len(order) <= 40 else pl.concat([order.head(20), order.tail(20)])
    drawn = order.join(rates, on="rate", maintain_order="left_right")
    items: list[Chart | Table] = [
        Table(name, "The target's figures", figures),
        charts.dots(
            f"{name}-rates", "Before and after the patch", drawn, row="rate", series="rules", unit="share",
            axis="win rate" if target.plan.game == "smash-up" else "chance",
            fair=1 / target.plan.players[0] if target.plan.game == "smash-up" else None,
        ),
        Table(f"{name}-rates", "Every rate, before and after", check.rates, "share"),
    ]  # fmt: skip
    return Section(title, _how(check), items)


def write_balance(result: Balance, stronger: Check | None, folder: Path) -> Path:
    target, game = result.target, definition(result.target.plan.game)
    singles = result.singles.with_columns(edit=_EDIT).select(
        "edit", pl.exclude("edit", "faction", "card", "setting", "old", "new")
    )
    tried = pl.DataFrame(
        [
            (steps(one.patch), "; ".join(patch_notes(one.patch)), one.patch == result.chosen.patch)
            for one in result.attempts[1:]
        ],
        {"edits": pl.Int64, "patch": pl.String, "chosen": pl.Boolean},
        orient="row",
    )
    ranked = charts.dots(
        "singles", f"The best single edits, by their effect on {target.headline}", _best(singles),
        row="edit", axis="change", unit="points", fair=0, note=_SINGLES,
    )  # fmt: skip
    sections = [
        Section(
            "The patch", "rules.toml holds it.", [Table("patch", "Patch notes", pl.DataFrame({"edit": _notes(result)}))]
        ),
        _check_section("confirmation", "Confirmation", target, result.confirmation),
        *([_check_section("check", "With another agent", target, stronger)] if stronger else []),
        Section(
            "The search",
            items=[
                ranked,
                Table("singles", "Every single edit", singles, "points"),
                Table("tried", "Patches tried", tried),
            ],
        ),
    ]
    findings = [Finding(_verdict(result), 1, "patch")] + [
        Finding(f"{lead}{name if lead else name[0].upper() + name[1:]}: {estimate} ({spread}).", size, link)
        for check, lead, size, link in (
            (result.confirmation, "", 0.5, "confirmation"),
            *([(stronger, f"With {stronger.plan.agents[0].name}, ", 0.1, "check")] if stronger else []),
        )
        for name, estimate, spread, *_ in _figures(check)
    ]
    about = f"Target: {target.wish}. {count(result.games, 'game')} in all: {setting(target.plan)}."
    return write_page(folder, "Balance", [Chapter(game.name, game.title, about, findings=findings, sections=sections)])
