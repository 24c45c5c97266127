"""The numbers that `balance` may turn, and a patch of them in words and as a rules file. Loads no numba."""

import json
import re
from collections.abc import Sequence
from typing import Any

from simcore.errors import InputError
from simcore.game import Dial, Patch, Rules
from simcore.inputs.names import candidates, fold, match
from simcore.inputs.options import Request
from simcore.registry import definition


def steps(patch: Patch) -> int:
    """How many one-step edits a patch makes."""
    return sum(abs(value - dial.value) for dial, value in patch.items())


def labels(dial: Dial) -> list[str]:
    """The names by which an option can mean a number."""
    owners = [dial.card, dial.name] if dial.faction else [dial.card, dial.card.removeprefix("round ")]
    return [*filter(None, [dial.faction]), *owners, *(f"{owner}.{dial.setting}" for owner in owners)]


def dials(game: str, rules: Rules, *, focus: str = "", locks: Sequence[str] = (), bases: bool = False) -> list[Dial]:
    """What may be edited: with `focus`, only that faction. A lock names a faction, a card, a number or a round."""
    every = definition(game).dials(rules)
    # A card without a number needs no lock, but naming it is no mistake.
    cards = [(faction["name"], card["name"]) for faction in rules.get("factions", ()) for card in faction["card"]]
    plain = [name for faction, card in cards for name in (card, f"{faction}/{card}")]
    known = [*(label for dial in every for label in labels(dial)), *plain]
    locked = set()
    for lock in locks:
        is_one_name = candidates(lock, known)  # A card's name may hold a comma.
        words = [lock] if is_one_name else filter(str.strip, lock.split(","))
        for word in words:
            locked |= set(candidates(word, known) or [match(word, known, "card, faction, number or round", "--lock")])
    free = [
        dial
        for dial in every
        if locked.isdisjoint(labels(dial)) and (bases or not dial.on_base) and focus in ("", dial.faction)
    ]
    if not free:
        raise InputError("No number is left to edit. Lock less.")
    return free


def patched(game: str, rules: Rules, patch: Patch) -> Rules:
    return definition(game).amend(rules, definition(game).patch_changes(rules, patch))


def patch_notes(patch: Patch) -> list[str]:
    """Such as "Zapbot (Robots): power 2 → 1"."""
    notes = []
    for dial, value in sorted(patch.items()):
        owner = f"{dial.card} ({dial.faction})" if dial.faction else dial.card.capitalize()
        notes.append(f"{owner}: {dial.setting.replace('_', ' ')} {dial.value} → {value}")
    return notes


def patch_rows(patch: Patch) -> list[dict[str, Any]]:
    return [
        {"faction": dial.faction, "card": dial.card, "setting": dial.setting, "old": dial.value, "new": value}
        for dial, value in sorted(patch.items())
    ]


def _toml(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")  # TOML reads these JSON values.


def rules_text(game: str, rules: Rules, patch: Patch, earlier: Sequence[Request], comments: Sequence[str]) -> str:
    """A rules file that holds the changes that the search started from, and then the patch."""
    kept = [request.change for request in earlier if request.game in (None, game)]
    tables: dict[str, dict[str, Any]] = {}
    meant: dict[str, str] = {}  # One card can be written in several ways, and two cards in almost one.
    for change in (*kept, *definition(game).patch_changes(rules, dict(sorted(patch.items())))):
        name = game if fold(change.owner) == "game" else change.owner
        full_name = None if name == game else definition(game).full_owner(rules, change)
        meant[name] = full_name or fold(name)
        for owner, table in tables.items():
            if meant[owner] == meant[name]:
                for setting in candidates(change.setting, table):
                    del table[setting]
        tables.setdefault(name, {})[change.setting] = change.value
    lines = [re.sub(r"[\x00-\x1f\x7f]", " ", f"# {comment}").rstrip() for comment in comments]
    for owner, table in tables.items():
        if table:
            keys = {setting: setting if re.fullmatch(r"[a-z0-9_]+", setting) else _toml(setting) for setting in table}
            lines += ["", f"[{_toml(owner)}]", *(f"{keys[key]} = {_toml(value)}" for key, value in table.items())]
    return "\n".join(lines) + "\n"
