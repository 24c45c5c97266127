"""Reading the tables of a position, with each value checked."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Iterator
from typing import Any

from simcore.errors import InputError, read_each
from simcore.inputs.names import match
from simcore.jit.records import code_names
from simcore.smash_up.kernels.codes import MAX_PILE

UNKNOWN = "?"
BASE_DECK = "bases"  # Stands for the base deck where a seat's number stands for its deck.


def members(cards: Any) -> list[int]:
    cards = int(cards) & (2**63 - 1)
    return [index for index in range(cards.bit_length()) if cards >> index & 1]


def bits(indexes: Iterable[int]) -> int:
    return sum({1 << int(index) for index in indexes})


class Given:
    """One table of a position. `place` says which, for messages."""

    def __init__(self, table: Any, keys: Iterable[str], place: str) -> None:
        if not isinstance(table, dict):
            raise InputError(f"{place} must be a table of keys and values, not {reprlib.repr(table)}.")
        keys = list(keys)
        known = read_each(lambda key: match(str(key), keys, "key", place), table)
        self.place, self.table = place, dict(zip(known, table.values(), strict=True))
        if len(self.table) < len(table):
            raise InputError(f"{place} gives a key twice, in different spellings. Remove one.")

    def __contains__(self, key: str) -> bool:
        return key in self.table

    def error(self, key: str, problem: str) -> InputError:
        return InputError(f"{self.place}, {key}: {problem}")

    def _get(self, key: str, default: Any) -> Any:
        if default is None and key not in self:
            raise InputError(f"{self.place} needs the key '{key}'.")
        return self.table.get(key, default)

    def _whole(self, key: str, value: Any, least: int, most: int) -> int:
        if isinstance(value, str) and value.removeprefix("-").isdecimal() and len(value) < 21:
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most or value % 1:
            raise self.error(key, f"write a whole number from {least} to {most}, not {reprlib.repr(value)}.")
        return int(value)

    def _text(self, key: str, value: Any) -> str:
        if not isinstance(value, str):
            raise self.error(key, f"write a name in quotes, not {reprlib.repr(value)}.")
        return value.strip()

    def number(self, key: str, least: int, most: int, default: int | None = None) -> int:
        return self._whole(key, self._get(key, default), least, most)

    def switch(self, key: str) -> bool:
        if not isinstance(value := self._get(key, False), bool):
            raise self.error(key, f"write true or false, not {reprlib.repr(value)}.")
        return value

    def text(self, key: str) -> str:
        return self._text(key, self._get(key, None))

    def word(self, key: str, choices: Iterable[str], default: str | None = None) -> str:
        return match(self._text(key, self._get(key, default)), choices, "choice", f"{self.place}, {key}")

    def code(self, key: str, namespace: type, default: str) -> int:
        code: int = getattr(namespace, self.word(key, code_names(namespace).values(), default).upper())
        return code

    def entries(self, key: str) -> list[Any]:
        """A list. One name or table stands for a list of one."""
        value = self._get(key, [])
        value = [value] if isinstance(value, str | dict) else value
        if not isinstance(value, list | tuple) or len(value) > MAX_PILE:
            raise self.error(key, f"write a list in brackets, of at most {MAX_PILE} entries.")
        return list(value)

    def numbers(self, key: str, least: int, most: int) -> list[int]:
        return [self._whole(key, value, least, most) for value in self.entries(key)]

    def names(self, key: str) -> list[str]:
        return [self._text(key, value) for value in self.entries(key)]

    def pile(self, key: str) -> list[str]:
        """Names of cards, or a count of unknown ones."""
        value = self.table.get(key)
        counted = isinstance(value, int | float) or (isinstance(value, str) and value.isdecimal())
        return [UNKNOWN] * self.number(key, 0, MAX_PILE) if counted else self.names(key)

    def inner(self, key: str, keys: Iterable[str]) -> Given:
        return Given(self._get(key, {}), keys, f"{self.place}, {key}")

    def tables(self, key: str, keys: Iterable[str], short: str = "") -> Iterator[Given]:
        """Each table of a list. A bare name stands for a table with only the key `short`."""
        for number, entry in enumerate(self.entries(key), 1):
            table = {short: entry} if short and isinstance(entry, str) else entry
            yield Given(table, keys, f"{self.place}, entry {number} of {key}")
