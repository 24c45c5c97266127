"""Compiling what abilities refer to: selectors, values and conditions, and any key by its form."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from simcore.errors import InputError
from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.kernels.codes import MAX_ROWS, MAX_TAGS, NO_LIMIT, NO_NAME, NO_TAG
from simcore.smash_up.mechanics.keys import POWER_LIMITS, SELECTOR_KEYS, Form, Key
from simcore.smash_up.mechanics.words import (
    GROUPINGS,
    HOLDINGS,
    MEASURES,
    PLACES,
    PLAYERS,
    REFERENCES,
    ZONES,
    Ref,
    Stat,
)

_OWN_KERNELS = ("other", "not", "tag", "name")  # The details that have a quicker test than card by card.


def set_of(members: Iterable[int]) -> int:
    return sum({1 << member for member in members})


def where_of(given: Any) -> tuple[int, int]:
    full = defaults.where(given)
    return PLACES[full["place"]].code, HOLDINGS[full["holding"]].code


class TermRows:
    """Tables of rows, each a dict of the fields of a record in `kernels/printed.py`."""

    def __init__(self) -> None:
        self.rows: dict[str, list[Data]] = defaultdict(list)
        self.tags: dict[str, int] = {}
        self._shared: dict[tuple[Any, ...], int] = {}
        self._own_name = NO_NAME  # That of the card that is being compiled.

    def _add(self, table: str, /, **fields: Any) -> int:
        if len(self.rows[table]) == MAX_ROWS:
            raise InputError(f"These factions have more than {MAX_ROWS:,} {table} between them. Load fewer at once.")
        self.rows[table].append(fields)
        return len(self.rows[table]) - 1

    def _share(self, table: str, /, **fields: Any) -> int:
        """As `_add`, but equal rows are one, so that those of a game fit in the processor's nearest cache."""
        key = (table, *fields.items())
        if key not in self._shared:
            self._shared[key] = self._add(table, **fields)
        return self._shared[key]

    def _tag(self, name: str) -> int:
        number = self.tags.setdefault(name.casefold(), len(self.tags))
        if number >= MAX_TAGS:
            raise InputError(f"These factions have more than {MAX_TAGS} tags between them. Load fewer at once.")
        return number

    def _fields(self, full: Data, keys: Mapping[str, Key]) -> Data:
        """A field for each of a table's keys that has one."""
        return {
            key.field or name: self._field(key, full.get(name, key.default))
            for name, key in keys.items()
            if not key.by_hand
        }

    def _field(self, key: Key, given: Any) -> Any:
        match key.form:
            case Form.TAG:
                return NO_TAG if given is None else self._tag(given)
            case Form.WORDS:
                return set_of(map(key.row, given or key.choices))
            case Form.BASES:
                return where_of(given)
            case _ if given is None:
                return 0
            case Form.WORD:
                return key.row(given).code
            case Form.FLAG | Form.COUNT | Form.DIVISOR | Form.SIGNED:
                return given
            case Form.QUANTITY | Form.AMOUNT:
                return self._value(given)
            case Form.CARDS:
                return self._selector(defaults.selector(given))
        raise TypeError(f"A key of the form {key.form.name} must be compiled by hand.")

    def _value(self, given: Any, plus: int = 0) -> int:
        if not isinstance(given, dict):
            return self._share("values", stat=Stat.NUMBER, plus=given + plus)
        full = defaults.value(given)
        measure = next((word for word in MEASURES if word in given), None)
        return self._share(
            "values",
            stat=defaults.stat_of(given).code,
            cards=self._selector(defaults.selector(given[measure])) if measure else 0,
            whose=PLAYERS[full["whose"]].code,
            at=PLACES[full["at"]].code,
            highest=set_of(GROUPINGS[word] for word in given.get("highest", ())),
            per=given.get("per", 1),
            times=given.get("times", 1),
            plus=given.get("plus", 0) + plus,
        )

    def _power_limits(self, full: Data) -> Data:
        least: Any = full.get("min_power", 0)
        most: Any = full.get("power_below", full.get("max_power", NO_LIMIT))
        below = -1 if "power_below" in full else 0
        return {
            "min_power": 0 if isinstance(least, dict) else least,
            "max_power": NO_LIMIT if isinstance(most, dict) else most + below,
            "min_value": self._value(least) if isinstance(least, dict) else 0,
            "max_value": self._value(most, below) if isinstance(most, dict) else 0,
            "bounded": any(isinstance(full.get(key), int) for key in POWER_LIMITS),
            "computed": isinstance(least, dict) or isinstance(most, dict) or "where" in full,
        }

    def _selector(self, full: Data) -> int:
        piles = ZONES[full["zone"]].piles
        is_shown = full["zone"] == "wherever" and full["is"] == "revealed"  # It is not followed to the discards.
        return self._share(
            "selectors",
            **self._power_limits(full),
            **self._fields(full, SELECTOR_KEYS),
            **self._conditions(full, "where") if "where" in full else {},
            own_name=self._own_name if full.get("name") in ("same", "different") else NO_NAME,
            in_hand="hand" in piles,
            in_deck="deck" in piles,
            in_discards="discard" in piles and not is_shown,
            bare=full == defaults.selector(full.get("is", "")),
            detailed=any(SELECTOR_KEYS[name].detail for name in full),
            intricate=any(SELECTOR_KEYS[name].detail for name in full if name not in _OWN_KERNELS),
            host_ref=int(REFERENCES.get(full.get("attached_to", ""), Ref.NONE)),
        )

    def _conditions(self, full: Data, key: str = "if") -> Data:
        first = len(self.rows["conditions"])
        for given in full.get(key, ()):
            least = given.get("equals", given.get("at_least", -NO_LIMIT))
            most = given.get("equals", given.get("at_most", NO_LIMIT))
            self._add("conditions", value=self._value(given), at_least=self._value(least), at_most=self._value(most))
        return {"first_condition": first, "last_condition": len(self.rows["conditions"])}

    def _guard(self, full: Data, key: str) -> Data:
        """The same, for a second range of conditions in one record."""
        first, last = self._conditions(full, key).values()
        return {f"first_{key}": first, f"last_{key}": last}
