"""What was changed in the rules, what capped games leave open, and what pairing saved."""

import json
import reprlib
from collections.abc import Sequence
from typing import Any

import polars as pl

from analysis.workbench.differences import differences
from analysis.workbench.measures import WIN_GROUPS
from analysis.workbench.plans import Sweep
from analysis.workbench.whatif import Swamp, WhatIf
from reports.wording.capped import capped_answer
from reports.wording.words import count, listing
from simcore.runs.plan import Plan

_RULES = {"before": "the old rules", "after": "the new rules"}


def edits(before: Plan, after: Plan) -> list[str]:
    """What differs between the rules of two plans, in words."""
    return [f"{where}: {_edit(old, new)}" for where, old, new in differences(before.rules, after.rules)]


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
    changes = pl.concat(result.changes for result in results)
    withheld = pl.concat(result.withheld for result in results)["measure"].unique(maintain_order=True)
    notes = []
    if len(withheld):
        notes.append(f"Left out where too many of their games were capped: {listing(withheld, 5)}.")
    if changes["before_capped"].sum() or changes["after_capped"].sum():
        notes.append(
            "Some games were capped. Figures are of the finished games, and the intervals of win rates and shares "
            "cover whatever the capped ones might have done."
        )
    return notes


def sweep_notes(sweep: Sweep, results: Sequence[WhatIf]) -> list[str]:
    """`capped_notes` for all the values."""
    notes = [_swamp_words(swamp, "the present rules") for swamp in results[0].swamps if swamp.side == "before"]
    for value, result in zip(sweep.values, results, strict=True):
        if result.after != result.before:
            rules = f"{sweep.name} = {value_text(value)}"
            notes += [_swamp_words(swamp, rules) for swamp in result.swamps if swamp.side == "after"]
    return notes + _capped_limits(results)


def roughly(games: int) -> str:
    """A count of games, to two significant digits."""
    rounded = float(f"{games:.2g}")
    return count(int(rounded), "game")


def pairing(result: WhatIf) -> str:
    if result.before == result.after:
        return "The rules are the same, so every game is, and every difference is exactly zero."
    if not result.changes["group"].is_in(WIN_GROUPS).any():
        return "No win rate is left to show what pairing saved."
    alike = f"{result.unchanged:.0%} of the deals ended with the same scores."
    if result.gain is None:
        return f"{alike} No win rate differs, so there is no saving to measure."
    if not result.games_saved:
        return f"{alike} Pairing saved no games."
    return (
        f"{alike} Pairing saved about {roughly(result.games_saved)}: on unrelated deals, a typical win rate would need "
        f"{result.gain:.1f} times as many to be as sharp."
    )


def _edit(old: Any, new: Any) -> str:
    if new is None:
        return "removed"
    if old is not None:
        return f"{value_text(old)} → {value_text(new)}"
    return "added" if isinstance(new, dict | list) else f"not set → {value_text(new)}"


def value_text(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) < 80 else reprlib.repr(value)
