"""The kinds of field in a faction file. Each takes ordinary variations, and says in plain words what it wants."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from pydantic import (
    BaseModel,
    ConfigDict,
    Discriminator,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from pydantic_core import CoreSchema, core_schema

from simcore.errors import MOST_CHOICES, MOST_PROBLEMS, did_you_mean
from simcore.inputs.names import candidates, fold
from simcore.smash_up.cards.faults import Fault, Faults, each_fault, noted, shown
from simcore.smash_up.cards.vocabulary import MAX_NAME

SHORT, LONG = "(short)", "(long)"  # The two forms of a field that may be a table.
TO_BASE = "(base)"  # A third form, of `attach`.


def spelled(word: str, choices: Iterable[str]) -> str | None:
    """The one of some keys or words that is meant, if any."""
    found = candidates(word[: 2 * MAX_NAME], choices)
    return found[0] if len(found) == 1 else None


def _advice(word: str, choices: Collection[str]) -> str:
    advice = did_you_mean(word[:MAX_NAME], choices)
    is_cut_short = len(choices) > MOST_CHOICES and not advice.endswith("?")
    return f"{advice} See docs/reference/cards.md for the rest." if is_cut_short else advice


class _Leaf:
    """A field that holds no other."""

    def read(self, value: Any) -> Any:
        raise NotImplementedError

    def json_schema(self) -> dict[str, Any]:
        raise NotImplementedError

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(self.read)

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return self.json_schema()


@dataclass(frozen=True)
class Word(_Leaf):
    choices: tuple[str, ...]

    def read(self, value: Any) -> str:
        if not isinstance(value, str):
            raise Fault(f"this must be a word in quotes, not {shown(value)}. {_advice('', self.choices)}")
        if word := spelled(value, self.choices):
            return word
        raise Fault(f"{shown(value)} is not known here. {_advice(value, self.choices)}")

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string", "enum": list(self.choices)}


@dataclass(frozen=True)
class Whole(_Leaf):
    least: int
    most: int
    words: tuple[str, ...] = ()  # That may stand in for a number.

    def read(self, value: Any) -> int | str:
        if isinstance(value, str) and (word := spelled(value, self.words)):
            return word
        if isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,9}", value):
            value = int(value)
        is_whole = type(value) in (int, float) and value % 1 == 0
        if not is_whole or not self.least <= value <= self.most:
            words = "".join(f' or "{word}"' for word in self.words)
            raise Fault(f"this must be a whole number from {self.least} to {self.most}{words}, not {shown(value)}.")
        return int(value)

    def json_schema(self) -> dict[str, Any]:
        number = {"type": "integer", "minimum": self.least, "maximum": self.most}
        return {"anyOf": [number, Word(self.words).json_schema()]} if self.words else number


class Truth(_Leaf):
    def read(self, value: Any) -> bool:
        word = fold(str(value)) if isinstance(value, bool | str) else ""
        if word not in ("true", "false", "yes", "no"):
            raise Fault(f"this must be true or false, not {shown(value)}.")
        return word in ("true", "yes")

    def json_schema(self) -> dict[str, Any]:
        return {"type": "boolean"}


class Text(_Leaf):
    """A name. Any signs are allowed, but nothing that would steer a terminal or reorder a line."""

    def read(self, value: Any) -> str:
        if not isinstance(value, str):
            raise Fault(f"this must be a name in quotes, not {shown(value)}.")
        name = " ".join(value.split())
        if not fold(name) or len(name) > MAX_NAME:
            raise Fault(f"a name needs from 1 to {MAX_NAME} characters, and more than hyphens.")
        for char in name:
            if unicodedata.category(char) == "Cc" or re.match("[\u202a-\u202e\u2066-\u2069\ufffe\uffff]", char):
                raise Fault(f"this name holds the control character U+{ord(char):04X}. Remove it.")
        return name

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string", "minLength": 1, "maxLength": MAX_NAME}


@dataclass(frozen=True)
class Several:
    """A list. A single item may stand for a list of one."""

    most: int
    least: int = 0

    def _listed(self, value: Any) -> list[Any]:
        items = value if isinstance(value, list) else [value]
        if not self.least <= len(items) <= self.most:
            wanted = self.most if self.least == self.most else f"from {self.least} to {self.most}"
            raise Fault(f"this list must have {wanted} entries, not {len(items)}.")
        return items

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(self._listed, handler(source))

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return {**handler(schema), "minItems": self.least, "maxItems": self.most}


BY_FORM = Discriminator(lambda value: LONG if isinstance(value, dict) else SHORT)


class Table(BaseModel):
    """A TOML table. Validating one gives a plain dict of the keys that were given, in their order."""

    model_config = ConfigDict(
        extra="forbid", alias_generator=lambda name: name.rstrip("_"), use_attribute_docstrings=True, defer_build=True
    )
    example: ClassVar[str]
    hints: ClassVar[dict[str, str]] = {}  # For keys that people try here, and that belong elsewhere.

    @classmethod
    def _key(cls, written: str, keys: Collection[str]) -> str:
        if key := spelled(written, keys):
            return key
        hint = cls.hints.get(fold(written).replace(" ", "_")) or _advice(written, keys)
        raise Fault(f"there is no key {shown(written)} here. {hint}", written)

    @classmethod
    def _respelled(cls, given: dict[str, Any], faults: list[Fault]) -> dict[str, Any]:
        """The known keys of a table, as we spell them."""
        keys = [name.rstrip("_") for name in cls.model_fields]
        table = {}
        for written, value in given.items():
            with noted(faults):
                key = cls._key(written, keys)
                if key in table:
                    raise Fault(f"'{key}' is given twice, in two spellings. Keep to one.", written)
                table[key] = value
            if len(faults) > MOST_PROBLEMS:
                break
        return table

    @classmethod
    def _explained(cls, table: dict[str, Any], faults: list[Fault]) -> list[Fault]:
        """The faults to report for those in a table's values."""
        return faults

    @model_validator(mode="wrap")
    @classmethod
    def _plain(cls, given: Any, handler: Callable[[Any], Any], info: ValidationInfo) -> Any:
        """The context is a list of the bad keys so far. Each costs a search, so reading stops once there are enough."""
        bad_keys = [] if info.context is None else info.context
        if len(bad_keys) > MOST_PROBLEMS:
            return given
        if not isinstance(given, dict):
            raise Fault(f"this must be a table, as in {cls.example}, not {shown(given)}.")
        faults: list[Fault] = []
        table = cls._respelled(given, faults)
        bad_keys += faults
        fields = {name.rstrip("_"): name for name in cls.model_fields}
        if not faults:  # Otherwise a missing key is probably the misspelt one.
            missing = [key for key, name in fields.items() if key not in table and cls.model_fields[name].is_required()]
            faults += [Fault(f"the key '{key}' is missing. Add it, as in {cls.example}.") for key in missing]
        try:
            model = handler(table)
        except ValidationError as error:
            faults += cls._explained(table, faults_in(error))
        if faults:
            raise Faults(faults)
        return {key: getattr(model, fields[key]) for key in table}


def faults_in(invalid: ValidationError) -> list[Fault]:
    """Each fault, with its path from the table that was validated. That table itself tells of its missing keys."""
    faults = []
    for error in invalid.errors(include_input=False, include_url=False):
        if error["type"] != "missing":
            found = error.get("ctx", {}).get("error") or Fault(f"{error['msg']}.")
            path = [key for key in error["loc"] if key not in (SHORT, LONG, TO_BASE)]
            faults += [fault.under(*path) for fault in each_fault(found)]
    return faults
