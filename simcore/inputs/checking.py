"""Telling what kind of file a user has written. Loads no numba."""

from collections.abc import Sequence
from pathlib import Path
from types import UnionType

from simcore.errors import InputError
from simcore.game import Document
from simcore.inputs.names import candidates
from simcore.inputs.userfiles import read_toml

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


def faction_name(path: str | Path) -> str | None:
    """The name in a faction file, or None for another kind of file."""
    data = read_toml(path).data
    keys = [candidates(key, data) for key in ("name", "card")]
    return str(data[keys[0][0]]) if all(keys) else None


def check_not_swapped(rules_file: str | Path | None, factions: Sequence[Document]) -> None:
    """Refuse a faction that is given as rules, and rules that are given as a faction."""
    if rules_file is not None and faction_name(rules_file) is not None:
        raise InputError(f"{rules_file} is a faction file. Give it with --faction.")
    for document in factions:
        is_all_tables = all(isinstance(value, dict) for value in document.data.values())
        if document.data and is_all_tables and kind_of(document) == "rules":
            raise InputError(f"{document.place} is a rules file. Give it with --rules.")
