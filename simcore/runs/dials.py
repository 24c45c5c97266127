"""The numbers that `balance` may turn, and a patch of them as changes and as a rules file. Loads no numba."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from simcore.errors import InputError
from simcore.game import Change, Rules, definition
from simcore.inputs.names import candidates, fold, match
from simcore.inputs.options import Request
from simcore.smash_up.cards.changes import full_owner, knows, numbers
from simcore.smiley_face.settings import MAX_POINTS


class Dial(NamedTuple):
    """One number, and how far it may be turned."""

    faction: str  # Empty for a round of Smiley Face.
    card: str  # A card, a base, or "round 3".
    setting: str
    value: int
    least: int
    most: int
    on_base: bool = False

    @property
    def name(self) -> str:
        return f"{self.faction}/{self.card}" if self.faction else self.card


Patch = Mapping[Dial, int]  # The new value of each number that changes.


def steps(patch: Patch) -> int:
    """How many one-step edits a patch makes."""
    return sum(abs(value - dial.value) for dial, value in patch.items())


def _round_dials(rules: Rules) -> list[Dial]:
    points = rules["settings"]["round_points"]
    return [Dial("", f"round {n}", "points", value, min(value, 1), MAX_POINTS) for n, value in enumerate(points, 1)]


def _card_dials(rules: Rules) -> list[Dial]:
    """No number is turned to zero or past it, since that would remove an ability and not adjust it."""
    entries = {
        f"{faction['name']}/{entry['name']}": (faction["name"], entry)
        for faction in rules["factions"]
        for entry in (*faction["card"], *faction.get("base", ()))
    }
    dials = []
    for owner, setting, value, least, most in numbers(rules):
        faction, entry = entries[owner]
        in_game = not entry.get("banned") and entry.get("copies", 1) > entry.get("blanks", 0)
        if in_game and setting != "copies" and not setting.startswith("equals"):
            least, most = (least, -1) if value < 0 else (max(least, min(value, 1)), most)
            dials.append(Dial(faction, entry["name"], setting, value, least, most, "breakpoint" in entry))
    return dials


def _labels(dial: Dial) -> list[str]:
    owners = [dial.card, dial.name] if dial.faction else [dial.card, dial.card.removeprefix("round ")]
    return [*filter(None, [dial.faction]), *owners, *(f"{owner}.{dial.setting}" for owner in owners)]


def dials(game: str, rules: Rules, *, focus: str = "", locks: Sequence[str] = (), bases: bool = False) -> list[Dial]:
    """What may be edited: with `focus`, only that faction. A lock names a faction, a card, a number or a round."""
    every = _card_dials(rules) if game == "smash-up" else _round_dials(rules)
    # A card without a number needs no lock, but naming it is no mistake.
    cards = [(faction["name"], card["name"]) for faction in rules.get("factions", ()) for card in faction["card"]]
    plain = [name for faction, card in cards for name in (card, f"{faction}/{card}")]
    known = [*(label for dial in every for label in _labels(dial)), *plain]
    locked = set()
    for lock in locks:
        for word in [lock] if candidates(lock, known) else filter(str.strip, lock.split(",")):
            locked |= set(candidates(word, known) or [match(word, known, "card, faction, number or round", "--lock")])
    free = [
        dial
        for dial in every
        if locked.isdisjoint(_labels(dial)) and (bases or not dial.on_base) and focus in ("", dial.faction)
    ]
    if not free:
        raise InputError("No number is left to edit. Lock less.")
    return free


def changes(rules: Rules, patch: Patch) -> list[Change]:
    if "factions" in rules:
        return [Change(dial.name, dial.setting, value, "The patch") for dial, value in patch.items()]
    points = [patch.get(dial, dial.value) for dial in _round_dials(rules)]
    return [Change("game", "round_points", points, "The patch")] if patch else []


def patched(game: str, rules: Rules, patch: Patch) -> Rules:
    return definition(game).amend(rules, changes(rules, patch))


def patch_notes(patch: Patch) -> list[str]:
    """Such as "Zapbot (Robots): power 2 → 1"."""
    return [
        f"{f'{dial.card} ({dial.faction})' if dial.faction else dial.card.capitalize()}: "
        f"{dial.setting.replace('_', ' ')} {dial.value} → {value}"
        for dial, value in sorted(patch.items())
    ]


def _toml(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")  # TOML reads these JSON values.


def rules_text(game: str, rules: Rules, patch: Patch, earlier: Sequence[Request], comments: Sequence[str]) -> str:
    """A rules file that holds the changes that the search started from, and then the patch."""
    kept = [request.change for request in earlier if request.game in (None, game)]
    tables: dict[str, dict[str, Any]] = {}
    meant: dict[str, str] = {}  # One card can be written in several ways, and two cards in almost one.
    for change in (*kept, *changes(rules, dict(sorted(patch.items())))):
        name = game if fold(change.owner) == "game" else change.owner
        in_a_faction = name != game and "factions" in rules and knows(rules, change.owner, change.setting)
        meant[name] = full_owner(rules, change) if in_a_faction else fold(name)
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
