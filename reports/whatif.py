"""What a change of rules moved, and the curve of a sweep: in the terminal, as JSON and as a page."""

import json
import reprlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl

from analysis.measures import KEYS, MEANS, WIN_GROUPS
from analysis.stats import COLUMNS, with_estimates
from analysis.whatif import WhatIf
from reports import charts
from reports.advice import json_rows
from reports.page import write_page
from reports.parts import Chapter, Chart, Finding, Section, Table
from reports.terminal import say, show_table
from reports.words import Unit, count, figure, interval, listing, number
from simcore.experiments import Sweep, differences
from simcore.game import definition
from simcore.plan import Plan

_GROUPS = {
    "faction": "Each faction's win rate",
    "pair": "Each pair's win rate",
    "round winner": "How often a round's winner wins the game",
    "games": "How games go",
    "seat": "Each seat's win rate",
    "agent": "Each agent's win rate",
    MEANS: "Averages",
}
_MOST_DRAWN, _MOST_PRINTED, _MOST_CURVES = 30, 15, 8
_FLAGS = (
    "A change is flagged if it is surely not chance, allowing for the number of figures, and large enough to matter."
)
_SURENESS = (pl.col("estimate") / pl.col("se")).abs().fill_nan(0)


def setting(plan: Plan) -> str:
    """Such as "2 players, played by heuristic, seed 1"."""
    return f"{listing(plan.players)} players, played by {listing(a.name for a in plan.agents)}, seed {plan.seed}"


def edits(before: Plan, after: Plan) -> list[str]:
    """What differs between the rules of two plans, in words."""
    return [
        f"{where}: removed" if new is None
        else f"{where}: added" if old is None and isinstance(new, dict | list)
        else f"{where}: {'not set' if old is None else _value(old)} → {_value(new)}"
        for where, old, new in differences(before.rules, after.rules)
    ]  # fmt: skip


def _value(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) < 80 else reprlib.repr(value)


def _units(group: str) -> tuple[Unit, Unit]:
    """Of a figure, and of a change in it."""
    return ("number", "change") if group == MEANS else ("share", "points")


def _name(row: dict[str, Any]) -> str:
    return f"{row['measure']} (win rate)" if row["group"] in WIN_GROUPS else row["measure"]


def _moved(changes: pl.DataFrame) -> pl.DataFrame:
    """The flagged rows by group, the largest first."""
    order = pl.col("group").cast(pl.Enum(list(_GROUPS)))
    return changes.filter(pl.col("flag") != 0).sort(order, -pl.col("estimate").abs(), maintain_order=True)


def _level(changes: pl.DataFrame, side: str) -> pl.DataFrame:
    """The figures under one of the two sets of rules."""
    return with_estimates(changes, changes[side], changes[f"{side}_se"])


def pairing(result: WhatIf) -> str:
    if result.before == result.after:
        return "The rules are the same, so every game is, and every difference is exactly zero."
    if result.gain is None or not result.games_saved:
        return f"{result.unchanged:.0%} of the deals ended with the same scores. " + (
            "No win rate differs, so there is no saving to measure."
            if result.gain is None
            else "Pairing saved no games."
        )
    return (
        f"{result.unchanged:.0%} of the deals ended with the same scores. Pairing saved about "
        f"{count(int(float(f'{result.games_saved:.2g}')), 'game')}: on unrelated deals, a typical win rate would need "
        f"{result.gain:.1f} times as many to be as sharp."
    )


def change_sections(result: WhatIf) -> list[Section]:
    sections = []
    for group, title in _GROUPS.items():
        part, (level, unit), stem = result.changes.filter(group=group), _units(group), group.replace(" ", "-")
        if part.is_empty():
            continue
        drawn = part.sort(_SURENESS, descending=True, maintain_order=True).head(_MOST_DRAWN)
        drawn = drawn.sort("before", descending=True) if group in ("faction", "pair") else drawn.sort("measure")
        note = f"The {_MOST_DRAWN} that moved most surely are drawn." if len(part) > _MOST_DRAWN else ""
        sides = pl.concat(_level(drawn, side).with_columns(rules=pl.lit(side)) for side in ("before", "after"))
        moved = _moved(part)
        found = f"{listing(moved['measure'], 3)} moved" if len(moved) else "no sure change"
        table = part.select("measure", "before", "after", *COLUMNS, "flag")
        items: list[Chart | Table] = [
            charts.dots(
                f"{stem}-levels", f"{title}, before and after", sides, row="measure", series="rules",
                axis="share" if group == "games" else "win rate", unit=level,
                note=f"The next chart is sharper, since it compares deal by deal. {note}",
            ),
            charts.dots(stem, f"{title}: {found}", drawn, row="measure", axis="change", unit=unit, fair=0, note=note),
            Table(stem, f"{title}: the change", table, unit, _FLAGS, () if group == MEANS else ("before", "after")),
        ]  # fmt: skip
        sections.append(
            Section(title, items=items if group in ("faction", "pair", "round winner", "games") else items[1:])
        )
    return sections


def _findings(changes: pl.DataFrame, link: str = "") -> list[Finding]:
    findings = []
    for row in _moved(changes).head(_MOST_PRINTED).to_dicts():
        level, unit = _units(row["group"])
        lead = f"At {row['value']}, " if "value" in row else ""
        sentence = (
            f"{lead}{_name(row)} goes from {number(row['before'], level)} to {number(row['after'], level)}: "
            f"{figure(row, unit)}."
        )
        size = abs(row["estimate"]) * (0.01 if row["group"] == MEANS else 1)
        findings.append(Finding(sentence[0].upper() + sentence[1:], size, link or row["group"].replace(" ", "-")))
    return findings


def write_whatif(results: Sequence[WhatIf], folder: Path) -> Path:
    chapters = []
    for result in results:
        game, changed = definition(result.after.game), edits(result.before, result.after)
        about = (
            f"Changed: {'; '.join(changed[:40]) or 'nothing'}. {count(result.games, 'game')} under each set of rules, "
            f"on the same deals: {setting(result.after)}. {pairing(result)}"
        )
        findings, sections = _findings(result.changes), change_sections(result)
        chapters.append(Chapter(game.name, game.title, about, findings=findings, sections=sections))
    return write_page(folder, "What if", chapters)


def print_whatif(result: WhatIf) -> None:
    say()
    say(f"{definition(result.after.game).title}: {count(result.games, 'game')} each, {setting(result.after)}", "bold")
    for line in edits(result.before, result.after):
        say(f"  {line}")
    moved = _moved(result.changes)
    shown = moved.filter(pl.int_range(pl.len()).over("group") < 8)
    if moved.is_empty():
        shown = result.changes.filter(pl.col("group") != "pair").sort(_SURENESS, descending=True, maintain_order=True)
        shown = shown.head(5)
    rows = []
    for row in shown.to_dicts():
        level, unit = _units(row["group"])
        figures = number(row["before"], level), number(row["after"], level), number(row["estimate"], unit)
        rows.append((_name(row), *figures, interval(row, unit)))
    title = (
        f"{len(moved)} of {len(result.changes)} figures moved" if len(moved) else "Nothing surely moved. The nearest"
    )
    show_table(title, ["figure", "before", "after", "change", "95% interval"], rows)
    say()
    say(pairing(result))


def _as_data(result: WhatIf) -> dict[str, Any]:
    return {
        "game": result.after.game,
        "seed": result.after.seed,
        "games": result.games,
        "edits": edits(result.before, result.after),
        "unchanged": result.unchanged,
        "games_saved": result.games_saved,
        "changes": json_rows(result.changes.select(*KEYS, "before", "after", *COLUMNS, "flag")),
    }


def whatif_json(result: WhatIf) -> str:
    return json.dumps(_as_data(result), ensure_ascii=False)


def sweep_json(sweep: Sweep, results: Sequence[WhatIf]) -> str:
    values = [{"value": value, **_as_data(result)} for value, result in zip(sweep.values, results, strict=True)]
    return json.dumps({"name": sweep.name, "values": values}, ensure_ascii=False)


def _stacked(sweep: Sweep, results: Sequence[WhatIf]) -> pl.DataFrame:
    """All the changes, with `value` as text, and as a number `at` if every value is one."""
    numeric = all(type(value) is int for value in sweep.values)
    return pl.concat(
        result.changes.with_columns(value=pl.lit(_value(value)), at=pl.lit(value if numeric else None, pl.Int64))
        for value, result in zip(sweep.values, results, strict=True)
    )


def _liveliest(changes: pl.DataFrame, most: int) -> pl.DataFrame:
    """The rows of the figures that moved most surely at some value, the liveliest first."""
    ranked = changes.group_by(KEYS, maintain_order=True).agg(_sure=_SURENESS.max())
    ranked = ranked.sort("_sure", descending=True, maintain_order=True).head(most).drop("_sure")
    return ranked.join(changes, on=KEYS, maintain_order="left_right")


def _curve(stem: str, title: str, sweep: Sweep, frame: pl.DataFrame, **look: Any) -> Chart:
    if frame["at"].null_count():
        return charts.dots(stem, title, frame, row="value", series="measure", **look)
    return charts.lines(stem, title, frame, x="at", x_axis=sweep.name, series="measure", **look)


def write_sweep(sweep: Sweep, results: Sequence[WhatIf], folder: Path) -> Path:
    changes, sections = _stacked(sweep, results), []
    for group, title in _GROUPS.items():
        part, (level, unit), stem = changes.filter(group=group), _units(group), group.replace(" ", "-")
        if part.is_empty():
            continue
        drawn = _liveliest(part, _MOST_CURVES)
        note = f"The {_MOST_CURVES} that moved most surely are drawn." if len(drawn) < len(part) else ""
        table = part.select("value", "measure", "before", "after", *COLUMNS, "flag")
        axis = "mean" if group == MEANS else "share" if group == "games" else "win rate"
        items: list[Chart | Table] = [
            _curve(f"{stem}-levels", f"{title}, by {sweep.name}", sweep, _level(drawn, "after"), axis=axis, unit=level),
            _curve(
                stem,
                f"{title}: the change from the present rules",
                sweep,
                drawn,
                axis="change",
                unit=unit,
                fair=0,
                note=note,
            ),
            Table(stem, f"{title}: the change", table, unit, _FLAGS, () if group == MEANS else ("before", "after")),
        ]
        sections.append(Section(title, items=items))
    game = definition(sweep.before.game)
    about = f"{count(results[0].games, 'game')} for each value, on the same deals: {setting(sweep.before)}."
    largest = changes.filter(pl.col("estimate").abs() == pl.col("estimate").abs().max().over(KEYS))
    findings = _findings(largest.unique(KEYS, keep="first", maintain_order=True))
    return write_page(
        folder, f"Sweep of {sweep.name}", [Chapter(game.name, game.title, about, findings=findings, sections=sections)]
    )


def print_sweep(sweep: Sweep, results: Sequence[WhatIf]) -> None:
    title = definition(sweep.before.game).title
    say(f"{title}: {count(results[0].games, 'game')} for each value, {setting(sweep.before)}", "bold")
    changes = _stacked(sweep, results).filter(pl.col("group") != "pair")
    for (group, _), part in _liveliest(changes, 3).group_by(KEYS, maintain_order=True):
        level, unit = _units(group)
        rows = [
            (
                row["value"],
                number(row["after"], level),
                number(row["estimate"], unit),
                interval(row, unit),
                "*" * abs(row["flag"]),
            )
            for row in part.to_dicts()
        ]
        show_table(_name(part.row(0, named=True)), [sweep.name, "figure", "change", "95% interval", ""], rows)
    say()
    say("* Surely not chance. Changes are from the present rules, for the three figures that moved most surely.")
    if saved := sum(result.games_saved or 0 for result in results):
        say(f"Pairing saved about {count(int(float(f'{saved:.2g}')), 'game')} against a pair of runs for each value.")
