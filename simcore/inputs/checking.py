"""Telling what kind of file a user has written, and what the engine makes of it. Loads no numba."""

from collections.abc import Iterator
from types import UnionType

from simcore.errors import InputError
from simcore.game import Document, Rules
from simcore.inputs.names import candidates, fold
from simcore.smash_up.cards.labels import labels
from simcore.smash_up.cards.rulebook import FACTION_SIZE, Data, nested_tables

MAX_TRIAL_GAMES = 20_000  # Each idle ability is tried in all of them, move by move.


def kind_of(document: Document) -> str:
    """One of "faction", "position", "strategy" and "rules"."""
    if not document.data:
        raise InputError(f"{document.place}: the file is empty, or holds only comments. `evenhand new` writes a start.")

    def has(*keys: str, holding: type | UnionType = object) -> bool:
        return any(candidates(key, keys) and isinstance(value, holding) for key, value in document.data.items())

    if has("player", "seat", "choices"):
        return "position"
    if has("name", "card", "base") and not has("game", holding=str):
        return "faction"
    if has("weights") or has("never", "agent", "about", holding=str | list):  # As tables, these are cards in rules.
        return "strategy"
    return "position" if has("game", holding=str) else "rules"


def entries(faction: Data) -> list[Data]:
    return [*faction["card"], *faction.get("base", ())]


def remarks(rules: Rules, faction: Data) -> Iterator[str]:
    """What is valid in a faction, but probably not meant."""
    others = [each for each in rules["factions"] if each is not faction]
    given = {
        tag.casefold()
        for table in nested_tables(rules["factions"])
        for tag in ([table["tag"]] if table.get("effect") == "tag" else table.get("tags", ()))
    }
    for entry in entries(faction):
        for tag in dict.fromkeys(table["tag"] for table in nested_tables(entry) if "tag" in table):
            if tag.casefold() not in given:
                yield f"{entry['name']} looks for the tag {tag}, which no card has."
        for other in others:
            if fold(entry["name"]) in (fold(each["name"]) for each in entries(other)):
                label = f"{faction['name']}/{entry['name']}"
                yield f"{entry['name']} is also a name in {other['name']}. Tables and replays call it {label}."


def changed_settings(old: Rules, new: Rules) -> Iterator[tuple[str, object, object]]:
    """Each setting and faction size that differs, with both values."""
    yield from (
        (name, old["settings"][name], now) for name, now in new["settings"].items() if now != old["settings"][name]
    )
    for before, after in zip(old.get("factions", ()), new.get("factions", ()), strict=True):
        sizes = before.get("size", FACTION_SIZE), after.get("size", FACTION_SIZE)
        if sizes[0] != sizes[1]:
            yield f"{after['name']}.size", *sizes


def changed_entries(old: Rules, new: Rules) -> Iterator[Data]:
    """The cards and bases that differ, as they now are."""
    for before, after in zip(old.get("factions", ()), new.get("factions", ()), strict=True):
        changed = (now for was, now in zip(entries(before), entries(after), strict=True) if now != was)
        yield from (now | {"name": labels(new)[after["name"], now["name"]]} for now in changed)
