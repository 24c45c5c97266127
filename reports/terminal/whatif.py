"""What a change of rules moved, and the figures of a sweep."""

from collections.abc import Sequence

import polars as pl

from analysis.workbench.measures import KEYS, MEANS
from analysis.workbench.plans import Sweep
from analysis.workbench.whatif import WhatIf
from reports.terminal.output import say, show_table
from reports.wording.about import setting
from reports.wording.changes import (
    CARD_GROUPS,
    FIRST_OF_ITS_GROUP,
    SURENESS,
    figure_name,
    headlines,
    liveliest,
    moved_rows,
    stacked,
    units,
)
from reports.wording.whatif import capped_notes, edits, pairing, roughly, sweep_notes
from reports.wording.words import count, interval, number
from simcore.registry import definition


def _explain_units(shown: pl.DataFrame) -> None:
    if (shown["group"] != MEANS).any():
        say("Changes in rates and chances are in percentage points.")
    if shown["group"].is_in(CARD_GROUPS).any():
        say(
            "A card's value is what being handed it adds to a seat's chance to win, by rescoring, in percentage points."
        )


def print_whatif(result: WhatIf) -> None:
    say()
    say(f"{definition(result.after.game).title}: {count(result.games, 'game')} each, {setting(result.after)}", "bold")
    for line in edits(result.before, result.after):
        say(f"  {line}")
    for note in capped_notes(result):
        say(note)
    changes = headlines(result.changes)
    moved = moved_rows(changes)
    shown = moved.filter(FIRST_OF_ITS_GROUP)
    if moved.is_empty():
        shown = changes.filter(pl.col("group") != "pair").sort(SURENESS, descending=True, maintain_order=True)
        shown = shown.head(5)
    rows = []
    for row in shown.to_dicts():
        level, unit = units(row["group"])
        figures = number(row["before"], level), number(row["after"], level), number(row["estimate"], unit)
        rows.append((figure_name(row), *figures, interval(row, unit)))
    title = f"{len(moved)} of {len(changes)} figures moved" if len(moved) else "Nothing surely moved. The nearest"
    show_table(title, ["figure", "before", "after", "change", "95% interval"], rows)
    say()
    if moved.is_empty() and result.before != result.after:
        say(f"Among {len(changes)} figures, a few intervals miss zero by chance. More --games would tell.")
    _explain_units(shown)
    say(pairing(result))


def print_sweep(sweep: Sweep, results: Sequence[WhatIf], all_asked: bool = False) -> None:
    """The three figures that moved most surely, or every one if they are `all_asked` for."""
    title = definition(sweep.before.game).title
    say(f"{title}: {count(results[0].games, 'game')} for each value, {setting(sweep.before)}", "bold")
    for note in sweep_notes(sweep, results):
        say(note)
    shown = stacked(sweep, results)
    if not all_asked:
        shown = liveliest(headlines(shown).filter(pl.col("group") != "pair"), 3)
    for (group, _), part in shown.group_by(KEYS, maintain_order=True):
        level, unit = units(group)
        rows = [
            (
                row["value"],
                number(row["after"], level),
                number(row["estimate"], unit),
                interval(row, unit),
                "*" if row["flag"] else "",
            )
            for row in part.to_dicts()
        ]
        show_table(figure_name(part.row(0, named=True)), [sweep.name, "figure", "change", "95% interval", ""], rows)
    say()
    _explain_units(shown)
    if shown["flag"].cast(pl.Boolean).any():
        say("* Surely not chance.")
    say("Changes are from the present rules.")
    if not all_asked:
        say("These are the three figures that moved most surely. --measure chooses others.")
    if saved := sum(result.games_saved or 0 for result in results):
        say(f"Pairing saved about {roughly(saved)} against a pair of runs for each value.")
