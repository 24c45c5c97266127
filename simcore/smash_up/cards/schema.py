"""The shape of a faction file: its tables, keys, words and ranges. `combinations.py` checks what goes with what.

The keys of abilities come from `mechanics/keys.py`. `python -m tests.docs.reference` rewrites faction.schema.json.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import Discriminator, Field, Tag, create_model
from pydantic.json_schema import GenerateJsonSchema

from simcore.inputs.names import fold
from simcore.smash_up.cards import vocabulary
from simcore.smash_up.cards.changes import MAX_FACTION_SIZE, MAX_NUMBER, SETTING_RANGES
from simcore.smash_up.cards.faults import Fault, noted
from simcore.smash_up.cards.parts import (
    BY_FORM,
    LONG,
    SHORT,
    TO_BASE,
    Several,
    Table,
    Text,
    Truth,
    Whole,
    Word,
    spelled,
)
from simcore.smash_up.cards.scope import Scope
from simcore.smash_up.cards.vocabulary import ABILITIES, ONGOING, STEPS, Kind
from simcore.smash_up.kernels.codes import MAX_ABILITIES
from simcore.smash_up.mechanics.keys import COMPARISONS, POWER_LIMITS, SELECTOR_KEYS, VALUE_KEYS, Form, Key
from simcore.smash_up.mechanics.rows import written
from simcore.smash_up.mechanics.words import HOLDINGS, PLACES, REFERENCES

SCHEMA_FILE = Path(__file__).with_name("faction.schema.json")

Name = Annotated[str, Text()]
Count = Annotated[int, Whole(0, MAX_NUMBER)]
Signed = Annotated[int, Whole(-MAX_NUMBER, MAX_NUMBER)]
Place = Annotated[str, Word(tuple(written(PLACES)))]
Holding = Annotated[str, Word(tuple(written(HOLDINGS)))]
Reference = Annotated[str, Word(tuple(written(REFERENCES)))]

# Those in quotes hold tables, and are defined after them.
_TYPES: dict[Form, Any] = {
    Form.FLAG: Annotated[bool, Truth()],
    Form.COUNT: Count,
    Form.DIVISOR: Annotated[int, Whole(1, MAX_NUMBER)],
    Form.SIGNED: Signed,
    Form.QUANTITY: "Quantity",
    Form.AMOUNT: "Amount",
    Form.PICKS: "Picks",
    Form.TAG: Name,
    Form.BASES: "Bases",
    Form.CARDS: "Cards",
    Form.CONDITIONS: "Conditions",
    Form.STEPS: "Steps",
    Form.OPTIONS: "Options",
}


def _one_of(words: Iterable[str]) -> Any:
    return Annotated[str, Word(tuple(words))]


def _type_of(key: Key) -> Any:
    if key.form == Form.WORD:
        return _one_of(key.choices)
    if key.form == Form.WORDS:
        return Annotated[list[_one_of(key.choices)], Several(len(key.choices), 1)]  # type: ignore[misc]
    return _TYPES[key.form]


def _table_of(keys: Mapping[str, Key], parent: type[Table] = Table, **fields: Any) -> Any:
    """A table with some keys, of which only an ability's steps must be given."""
    for name, key in keys.items():
        default = ... if key.form == Form.STEPS and keys is ABILITIES.keys else None
        fields[f"{name}_"] = (_type_of(key), Field(default, description=key.manual))
    return create_model("Keys", __base__=parent, __module__=__name__, **fields)


def _keys_first(kind: Kind, table: dict[str, Any], faults: list[Fault]) -> list[Fault]:
    """Where a table's word does not take a key, say that, and nothing of the key's value."""
    word = spelled(str(table.get(kind.head)), kind.rows)
    if word is None:
        return faults
    misplaced: list[Fault] = []
    for key in dict.fromkeys(str(fault.path[0]) for fault in faults):
        with noted(misplaced):
            Scope(()).taken([key], word, kind)
    keys = {fault.path[0] for fault in misplaced}
    return misplaced + [fault for fault in faults if fault.path[0] not in keys]


def _headed(kind: Kind) -> Any:
    class Headed(Table):
        @classmethod
        def _explained(cls, table: dict[str, Any], faults: list[Fault]) -> list[Fault]:
            return _keys_first(kind, table, faults)

    head: dict[str, Any] = {kind.head: (_one_of(kind.rows), ...)}
    return _table_of(kind.keys, Headed, **head)


class Where(Table):
    """Picks out bases."""

    example = '{ holding = "your_minion" }'

    place: Place | None = None
    """Which bases. Default: any."""
    holding: Holding | None = None
    """Only those that hold this."""


class Selector(_table_of(SELECTOR_KEYS)):  # type: ignore[misc]
    """Picks out cards. Every key that is given must fit."""

    example = '{ whose = "you", at = "here" }'
    hints: ClassVar = {"power": "Use min_power, max_power or both.", "who": "Did you mean 'whose'?"}


class Value(_table_of(VALUE_KEYS)):  # type: ignore[misc]
    """A number read from the game: a measure of some cards, or a stat, divided by per, times times, plus plus."""

    example = '{ count = { zone = "hand" } }'


class Condition(_table_of(COMPARISONS, Value)):  # type: ignore[misc]
    """A value, and what it must come to."""

    example = '{ count = { zone = "hand" }, at_most = 2 }'


class Step(_headed(STEPS)):  # type: ignore[misc]
    """One thing that an ability does."""

    example = '{ do = "draw", amount = 1 }'
    hints: ClassVar = dict.fromkeys(
        ("type", "tag", *POWER_LIMITS), 'It belongs in cards, as in cards = { type = "minion", max_power = 2 }.'
    )


class Ability(_headed(ABILITIES)):  # type: ignore[misc]
    """Steps, and when they happen."""

    example = '{ when = "play", steps = [{ do = "draw" }] }'
    hints: ClassVar = {
        "do": 'It belongs in a step, as in steps = [{ do = "draw" }].',
        **dict.fromkeys(("ongoing", "attach"), "It belongs to the card: move it above the card's first ability."),
    }


class Ongoing(_headed(ONGOING)):  # type: ignore[misc]
    """An effect that holds while the card is in play."""

    example = '{ effect = "power", cards = "this", amount = 1 }'


class Site(Table):
    """The bases to which an action may be attached."""

    example = '{ holding = "your_minion" }'

    holding: Holding


class Entry(Table):
    hints: ClassVar = dict.fromkeys(("banned", "blanks"), "That belongs in a rules file, or in --set.")

    name: Name
    ability: Annotated[list[Ability], Several(MAX_ABILITIES)] | None = None
    ongoing: Annotated[list[Ongoing], Several(vocabulary.MAX_ONGOING)] | None = None


class Card(Entry):
    """A minion or an action."""

    example = '{ name = "Scout", type = "minion", copies = 3, power = 2 }'

    type: Annotated[str, Word(("minion", "action"))]
    copies: Annotated[int, Whole(0, MAX_FACTION_SIZE)] | None = None
    """Default: 1."""
    power: Count | None = None
    """A minion's printed power."""
    tags: Annotated[list[Name], Several(vocabulary.MAX_CARD_TAGS)] | None = None
    """Words by which selectors can find the card."""
    attach: Host | None = None
    """What an action is played on, to stay in play."""
    play_if: Conditions | None = None
    """It can be played only if these hold. For a minion, "here" is the base that it would be played on."""


class Base(Entry):
    """A base."""

    example = '{ name = "The Pier", breakpoint = 20, vp = [4, 2, 1] }'

    breakpoint: Annotated[int, Whole(1, MAX_NUMBER)]
    vp: Annotated[list[Count], Several(3, 3)]
    """For first, second and third place."""


class Faction(Table):
    """A Smash Up faction for Evenhand, with its bases."""

    example = 'name = "Beekeepers", followed by a [[card]] table for each card'
    hints: ClassVar = {"core": "An added faction's bases join only the games that it is in. Remove it."}

    name: Name
    size: Annotated[int, Whole(1, MAX_FACTION_SIZE)] | None = None
    """How many cards it has, copies included. Default: 20."""
    target_vp: Annotated[int, Whole(*SETTING_RANGES["target_vp"])] | None = None
    """The VP that its player needs, in place of the game's target."""
    card: Annotated[list[Card], Several(vocabulary.MAX_CARDS, 1)]
    base: Annotated[list[Base], Several(vocabulary.MAX_BASES)] | None = None


def _host_form(value: Any) -> str:
    if not isinstance(value, dict):
        return SHORT
    return TO_BASE if "holding" in map(fold, value) else LONG


Bases = Annotated[Annotated[Place, Tag(SHORT)] | Annotated[Where, Tag(LONG)], BY_FORM]
Cards = Annotated[Annotated[Reference, Tag(SHORT)] | Annotated[Selector, Tag(LONG)], BY_FORM]
Quantity = Annotated[Annotated[Count, Tag(SHORT)] | Annotated[Value, Tag(LONG)], BY_FORM]
Amount = Annotated[Annotated[Signed, Tag(SHORT)] | Annotated[Value, Tag(LONG)], BY_FORM]
Picks = Annotated[
    Annotated[int, Whole(0, MAX_NUMBER, ("any", "all")), Tag(SHORT)] | Annotated[Value, Tag(LONG)], BY_FORM
]
Host = Annotated[
    Annotated[str, Word(("base", "minion")), Tag(SHORT)]
    | Annotated[Site, Tag(TO_BASE)]
    | Annotated[Selector, Tag(LONG)],
    Discriminator(_host_form),
]
Conditions = Annotated[list[Condition], Several(vocabulary.MAX_CONDITIONS, 1)]
Steps = Annotated[list[Step], Several(vocabulary.MAX_STEPS, 1)]
Options = Annotated[list[Steps], Several(vocabulary.MAX_BRANCHES, 1)]


class _ForToml(GenerateJsonSchema):
    """TOML has no null, so a key is either given or left out."""

    def nullable_schema(self, schema: Any) -> dict[str, Any]:
        return self.generate_inner(schema["schema"])

    default_schema = nullable_schema

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def _keys_by_word(kind: Kind) -> list[dict[str, Any]]:
    """Rules that allow each word only its own keys."""
    words = defaultdict(list)
    for word in kind.rows:
        words[kind.keys_of(word)].append(word)
    return [
        {"if": {"properties": {kind.head: {"enum": alike}}}, "then": {"propertyNames": {"enum": [kind.head, *keys]}}}
        for keys, alike in words.items()
    ]


def json_schema() -> str:
    """The JSON Schema for editors. It asks for the usual spellings, and knows the keys that each word takes."""
    schema = Faction.model_json_schema(schema_generator=_ForToml)
    for table, kind in (("Step", STEPS), ("Ability", ABILITIES), ("Ongoing", ONGOING)):
        schema["$defs"][table]["allOf"] = _keys_by_word(kind)
    return json.dumps({"$schema": _ForToml.schema_dialect, **schema}, indent=1) + "\n"
