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


def faction_name(path: str | Path) -> str | None:
    """The name in a faction file, or None for another kind of file."""
    data = read_toml(path).data
    keys = [candidates(key, data) for key in ("name", "card")]
    return str(data[keys[0][0]]) if all(keys) else None
