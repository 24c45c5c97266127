"""Compiled rows as words, such as `do 0 cards whose 1`. No name of a card, tag or faction gets into one."""

import hashlib
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.cards.tables import Tables
from simcore.smash_up.kernels.codes import NO_LIMIT, NO_TAG
from simcore.smash_up.mechanics.verbs import VERBS, Do
from simcore.smash_up.mechanics.words import Stat

_LINKS = {
    "cards": "selectors",
    "of": "selectors",
    "modifier": "modifiers",
    **dict.fromkeys(("amount", "most", "budget", "min_value", "max_value"), "values"),
}
_NUMBERS = {"min_power", "max_power", "least", "plus", "times", "per"}
_CONDITIONS = ("condition", "who_if", "play_if")

# Places in tables, names, and what follows from other fields.
_IGNORED = {
    *(f"{end}_{kind}" for end in ("first", "last") for kind in (*_CONDITIONS, "step")),
    *("row", "target", "first_jump", "number", "own_name", "banked", "do", "when", "effect", "stat"),
    *("reads_power", "singly", "once_each", "narrows", "reaches", "only_lasts", "spaces", "affects", "harm", "manner"),
    *("bare", "bounded", "computed", "detailed", "intricate", "host_ref", "in_hand", "in_deck", "in_discards"),
    *("by_choice", "outlasts", "rescues", *VERBS["destroy"].flags),
}
# What a field holds when a card does not mention it, where that is not 0.
_USUAL: dict[str, Data] = {
    "steps": {"whom": 1, "zone": 2},
    "selectors": {"max_power": NO_LIMIT, "tag": NO_TAG, "owner": 2, "rank": 1, "per": 2},
    "values": {"per": 1, "times": 1},
    "abilities": {"by": 2, "goes": 15},
    "modifiers": {"tag": NO_TAG, "against": 255, "source": 2, "manners": 15},
}


class Word(NamedTuple):
    text: str
    number: int | None = None  # One that an edit may change. The text gives its sign.


Words = tuple[Word, ...]


def _number(text: str, number: int) -> Word:
    if abs(number) == NO_LIMIT:
        return Word(f"{text} unlimited")
    return Word(f"{text} {'below 0' if number < 0 else 'above 0' if number else '0'}", abs(number))


def _within(prefix: str, words: Words) -> Iterator[Word]:
    return (Word(f"{prefix} {text}", number) for text, number in words)


def structure(words: Words) -> str:
    """A digest of what some words do, apart from their numbers."""
    return hashlib.sha256("\n".join(word.text for word in words).encode()).hexdigest()[:12]


class Reader:
    """Reads the rows of one set of rules."""

    def __init__(self, tables: Tables) -> None:
        self.rows = tables.rows
        self.row, self.ability = cache(self._row), cache(self._ability)

    def _row(self, table: str, number: int) -> Words:
        """A row's own words, and those of the rows that it links to."""
        row = self.rows[table][number]
        if table == "values" and row.get("stat", Stat.NUMBER) == Stat.NUMBER:
            return (_number("is", row["plus"]),) if row.get("plus") else ()
        words = [word for field in sorted(row.keys() - _IGNORED) for word in self._field(table, field, row[field])]
        words += self._conditions(row)
        for head in ("do", "when", "effect", "stat"):
            if head in row:
                return (Word(f"{head} {row[head]:d}"), *_within(f"{head} {row[head]:d}", tuple(words)))
        return tuple(words)

    def _field(self, table: str, field: str, given: Any) -> Iterator[Word]:
        if isinstance(given, tuple):
            yield from (Word(f"{field} {part} {code:d}") for part, code in enumerate(given) if code)
        elif given == _USUAL[table].get(field, 0):
            return
        elif field in _LINKS:
            yield from _within(field, self.row(_LINKS[field], given))
        elif field in _NUMBERS and (table, field) != ("selectors", "per"):
            yield _number(field, given)
        else:
            yield Word(field if field == "tag" else f"{field} {given:d}")

    def _conditions(self, row: Data) -> Iterator[Word]:
        for kind in _CONDITIONS:
            for condition in self.rows["conditions"][row.get(f"first_{kind}", 0) : row.get(f"last_{kind}", 0)]:
                measured = self.row("values", condition["value"])
                yield from _within(kind, measured)
                for limit in ("at_least", "at_most"):
                    about = f"{kind} {measured[0].text if measured else ''} {limit}"
                    yield from _within(about, self.row("values", condition[limit]))

    def steps_of(self, ability: int) -> range:
        row = self.rows["abilities"][ability]
        return range(row.get("first_step", 0), row.get("last_step", 0))

    def abilities_of(self, card: int) -> range:
        row = self.rows["cards"][card]
        return range(row.get("first_ability", 0), row.get("last_ability", 0))

    def _ability(self, number: int) -> Words:
        words = list(self.row("abilities", number))
        for step in self.steps_of(number):
            if self.rows["steps"][step]["do"] != Do.JUMP:
                own = self.row("steps", step)
                words += [Word(f"{words[0].text} {own[0].text}"), *own]
        return tuple(words)

    def card(self, number: int) -> Words:
        row = self.rows["cards"][number]
        words = [Word(f"type {row['type']:d}"), Word("power", row.get("power", 0)), *self._conditions(row)]
        for ability in self.abilities_of(number):
            words += self.ability(ability)
        for modifier in range(row.get("first_modifier", 0), row.get("last_modifier", 0)):
            words += self.row("modifiers", modifier)
        return tuple(words)
