"""Telling what kind of file a user has written. Loads no numba."""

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


def _name_in(document: Document) -> str | None:
    keys = [candidates(key, document.data) for key in ("name", "card")]
    return str(document.data[keys[0][0]]) if all(keys) else None


def faction_name(path: str | Path) -> str | None:
    """The name in a faction file, or None for another kind of file."""
    return _name_in(read_toml(path))


def read_rules_file(path: str | Path) -> Document:
    """Refuses a faction file."""
    document = read_toml(path)
    if _name_in(document) is not None:
        raise InputError(f"{path} is a faction file. Give it with --faction.")
    return document


def read_faction_file(path: str | Path) -> Document:
    """Refuses a rules file."""
    document = read_toml(path)
    is_all_tables = all(isinstance(value, dict) for value in document.data.values())
    if document.data and is_all_tables and kind_of(document) == "rules":
        raise InputError(f"{document.place} is a rules file. Give it with --rules.")
    return document
