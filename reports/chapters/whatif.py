"""What a change of rules moved, and the curve of a sweep: in the terminal, as JSON and as a page."""

import json
import reprlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl

from analysis.statistics.estimates import COLUMNS
from analysis.workbench.differences import differences
from analysis.workbench.measures import CARD_EFFECTS, CARD_VALUES, KEYS, MEANS, ROUND_WINNERS, WIN_GROUPS
from analysis.workbench.plans import Sweep
from analysis.workbench.whatif import Swamp, WhatIf
from reports.chapters.capped import capped_answer
from reports.commands.advice import json_rows
from reports.page import charts
from reports.page.parts import Chapter, Chart, Finding, Section, Table
from reports.page.writing import write_page
from reports.terminal import say, show_table
from reports.words import Unit, count, figure, interval, listing, number
from simcore.registry import definition
from simcore.runs.plan import Plan

_GROUPS = {
    "faction": "Each faction's win rate",
    "pair": "Each pair's win rate",
    CARD_VALUES: "What being handed a round's card adds to a seat's chance to win, by rescoring",
    CARD_EFFECTS: "What a round's card added to the chance of the player who took it",
    "games": "How games go",
    "seat": "Each seat's win rate",
    "agent": "Each agent's win rate",
    MEANS: "Averages over finished games",
    ROUND_WINNERS: "How often a round's winner wins the game, which is only a correlation",
}
_CARD_GROUPS = (CARD_VALUES, CARD_EFFECTS)
_AXES = {MEANS: "mean", "games": "share"} | dict.fromkeys(_CARD_GROUPS, "added chance to win")
_RULES = {"before": "the old rules", "after": "the new rules"}
_MOST_DRAWN, _MOST_PRINTED, _MOST_CURVES, _MOST_OF_A_GROUP = 35, 15, 8, 8
_FLAGS = (
    "A change is flagged if it is surely not chance, allowing for the number of figures, and large enough to matter."
)
_SURENESS = (pl.col("assured") / pl.col("assured_se")).abs().fill_nan(0)
_FIRST_OF_ITS_GROUP = pl.int_range(pl.len()).over("group") < _MOST_OF_A_GROUP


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
    if group == MEANS:
        return "number", "change"
    return "points" if group in _CARD_GROUPS else "share", "points"


def _name(row: dict[str, Any]) -> str:
    if row["group"] == CARD_VALUES:
        return f"value of {row['measure']}"
    return f"{row['measure']} (win rate)" if row["group"] in WIN_GROUPS else row["measure"]


def _moved(changes: pl.DataFrame) -> pl.DataFrame:
    """The flagged rows by group, the largest first."""
    order = pl.col("group").cast(pl.Enum(list(_GROUPS)))
    return changes.filter(pl.col("flag") != 0).sort(order, -pl.col("estimate").abs(), maintain_order=True)


def _level(changes: pl.DataFrame, side: str) -> pl.DataFrame:
    """The figures under one of the two sets of rules."""
    return changes.with_columns(estimate=side, low=f"{side}_low", high=f"{side}_high")


def _table(group: str, changes: pl.DataFrame, *keys: str) -> Table:
    (level, unit), sides = _units(group), ("before", "after")
    return Table(
        group.replace(" ", "-"), f"{_GROUPS[group]}: the change", changes.select(*keys, *sides, *COLUMNS, "flag"), unit,
        _FLAGS, percent=sides if level == "share" else (), points=sides if level == "points" else (),
    )  # fmt: skip


def _headlines(changes: pl.DataFrame) -> pl.DataFrame:
    """The rows that may be quoted as an answer, which a correlation is not."""
    return changes.filter(pl.col("group") != ROUND_WINNERS)


def _swamp_words(swamp: Swamp, rules: str) -> str:
    whose = f", for {swamp.measure}" if swamp.measure else ""
    return f"Under {rules}{whose}: {capped_answer(swamp.capped, swamp.games, swamp.loops)}"


def capped_notes(result: WhatIf) -> list[str]:
    """What a reader should know first, if games were capped."""
    if result.before == result.after:
        notes = [_swamp_words(swamp, "these rules") for swamp in result.swamps[:1]]
    else:
        notes = [_swamp_words(swamp, _RULES[swamp.side]) for swamp in result.swamps]
    return notes + _capped_limits([result])


def _capped_limits(results: Sequence[WhatIf]) -> list[str]:
    notes, changes = [], pl.concat(result.changes for result in results)
    if len(withheld := pl.concat(result.withheld for result in results)["measure"].unique(maintain_order=True)):
        notes.append(f"Left out where too many of their games were capped: {listing(withheld, 5)}.")
    if changes["before_capped"].sum() or changes["after_capped"].sum():
        notes.append(
            "Some games were capped. Figures are of the finished games, and the intervals of win rates and shares "
            "cover whatever the capped ones might have done."
        )
    return notes


def pairing(result: WhatIf) -> str:
    if result.before == result.after:
        return "The rules are the same, so every game is, and every difference is exactly zero."
    if not result.changes["group"].is_in(WIN_GROUPS).any():
        return "No win rate is left to show what pairing saved."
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
        named = 2 if len(result.after.players) > 1 else 3  # A name with a player count is long, and has a comma.
        found = f"{listing(moved['measure'], named)} moved" if len(moved) else "no sure change"
        items: list[Chart | Table] = [
            charts.dots(
                f"{stem}-levels", f"{title}, before and after", sides, row="measure", series="rules",
                axis=_AXES.get(group, "win rate"), unit=level,
                note=f"The next chart is sharper, since it compares deal by deal. {note}",
            ),
            charts.dots(stem, f"{title}: {found}", drawn, row="measure", axis="change", unit=unit, fair=0, note=note),
            _table(group, part, "measure"),
        ]  # fmt: skip
        sections.append(Section(title, items=items[1:] if group in ("seat", "agent", MEANS) else items))
    return sections


def _findings(changes: pl.DataFrame, link: str = "") -> list[Finding]:
    findings = []
    quoted = _moved(_headlines(changes)).filter(pl.col("group") != CARD_EFFECTS, _FIRST_OF_ITS_GROUP)
    for row in quoted.head(_MOST_PRINTED).to_dicts():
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
        chapters.append(Chapter(game.name, game.title, about, capped_notes(result), findings, sections=sections))
    return write_page(folder, "What if", chapters)


def _explain_cards(shown: pl.DataFrame) -> None:
    if shown["group"].is_in(_CARD_GROUPS).any():
        say("A card's value is the points that being handed it adds to a seat's chance to win, by rescoring.")


def print_whatif(result: WhatIf) -> None:
    say()
    say(f"{definition(result.after.game).title}: {count(result.games, 'game')} each, {setting(result.after)}", "bold")
    for line in edits(result.before, result.after):
        say(f"  {line}")
    for note in capped_notes(result):
        say(note)
    changes = _headlines(result.changes)
    moved = _moved(changes)
    shown = moved.filter(_FIRST_OF_ITS_GROUP)
    if moved.is_empty():
        shown = changes.filter(pl.col("group") != "pair").sort(_SURENESS, descending=True, maintain_order=True)
        shown = shown.head(5)
    rows = []
    for row in shown.to_dicts():
        level, unit = _units(row["group"])
        figures = number(row["before"], level), number(row["after"], level), number(row["estimate"], unit)
        rows.append((_name(row), *figures, interval(row, unit)))
    title = f"{len(moved)} of {len(changes)} figures moved" if len(moved) else "Nothing surely moved. The nearest"
    show_table(title, ["figure", "before", "after", "change", "95% interval"], rows)
    say()
    _explain_cards(shown)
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
        "withheld": json_rows(result.withheld),
        "swamped": [swamp._asdict() for swamp in result.swamps],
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


def _sweep_notes(sweep: Sweep, results: Sequence[WhatIf]) -> list[str]:
    """`capped_notes` for all the values."""
    notes = [_swamp_words(swamp, "the present rules") for swamp in results[0].swamps if swamp.side == "before"]
    for value, result in zip(sweep.values, results, strict=True):
        if result.after != result.before:
            rules = f"{sweep.name} = {_value(value)}"
            notes += [_swamp_words(swamp, rules) for swamp in result.swamps if swamp.side == "after"]
    return notes + _capped_limits(results)


def write_sweep(sweep: Sweep, results: Sequence[WhatIf], folder: Path) -> Path:
    changes, sections = _stacked(sweep, results), []
    for group, title in _GROUPS.items():
        part, (level, unit), stem = changes.filter(group=group), _units(group), group.replace(" ", "-")
        if part.is_empty():
            continue
        drawn = _liveliest(part, _MOST_CURVES)
        note = f"The {_MOST_CURVES} that moved most surely are drawn." if len(drawn) < len(part) else ""
        axis = _AXES.get(group, "win rate")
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
            _table(group, part, "value", "measure"),
        ]
        sections.append(Section(title, items=items))
    game = definition(sweep.before.game)
    about = f"{count(results[0].games, 'game')} for each value, on the same deals: {setting(sweep.before)}."
    largest = changes.filter(pl.col("estimate").abs() == pl.col("estimate").abs().max().over(KEYS))
    findings = _findings(largest.unique(KEYS, keep="first", maintain_order=True))
    chapter = Chapter(game.name, game.title, about, _sweep_notes(sweep, results), findings, sections=sections)
    return write_page(folder, f"Sweep of {sweep.name}", [chapter])


def print_sweep(sweep: Sweep, results: Sequence[WhatIf]) -> None:
    title = definition(sweep.before.game).title
    say(f"{title}: {count(results[0].games, 'game')} for each value, {setting(sweep.before)}", "bold")
    for note in _sweep_notes(sweep, results):
        say(note)
    changes = _headlines(_stacked(sweep, results)).filter(pl.col("group") != "pair")
    shown = _liveliest(changes, 3)
    for (group, _), part in shown.group_by(KEYS, maintain_order=True):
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
    _explain_cards(shown)
    say("* Surely not chance. Changes are from the present rules, for the three figures that moved most surely.")
    if saved := sum(result.games_saved or 0 for result in results):
        say(f"Pairing saved about {count(int(float(f'{saved:.2g}')), 'game')} against a pair of runs for each value.")
