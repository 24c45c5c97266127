"""Where two sets of rules differ."""

from collections.abc import Iterator
from typing import Any

# How a key reads in a place such as "Robots Zapbot power", where that is not as it is written.
_WORDS = {"factions": "", "card": "", "base": "", "settings": "game"}


def differences(old: Any, new: Any, where: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Each value that differs between two sets of rules: where it is, and what it was and is. None means absent."""
    if old == new:
        return
    if all(isinstance(one, list) and one and all(isinstance(x, dict) for x in one) for one in (old, new)):
        old, new = ({str(x.get("name", at)): x for at, x in enumerate(one, 1)} for one in (old, new))
    if not (isinstance(old, dict) and isinstance(new, dict)):
        yield where, old, new
        return
    for key in old | new:
        word = _WORDS.get(key, key)
        yield from differences(old.get(key), new.get(key), f"{where} {word}".strip())
