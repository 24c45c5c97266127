"""Telling what kind of file a user has written. Loads no numba."""

from types import UnionType

from simcore.errors import InputError
from simcore.game import Document
from simcore.inputs.names import candidates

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
