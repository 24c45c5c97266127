"""The shape of a faction file: its tables, keys, words and ranges. `combinations.py` checks what goes with what.

`python -m simcore.smash_up.cards.schema` rewrites faction.schema.json.
"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import Discriminator, Tag
from pydantic.json_schema import GenerateJsonSchema

from simcore.inputs.names import fold
from simcore.smash_up.cards import vocabulary as words
from simcore.smash_up.cards.changes import MAX_FACTION_SIZE, MAX_NUMBER
from simcore.smash_up.cards.parts import BY_FORM, LONG, SHORT, TO_BASE, Several, Table, Text, Truth, Whole, Word
from simcore.smash_up.kernels.codes import MAX_ABILITIES

SCHEMA_FILE = Path(__file__).with_name("faction.schema.json")

Name = Annotated[str, Text()]
Flag = Annotated[bool, Truth()]
Count = Annotated[int, Whole(0, MAX_NUMBER)]
Signed = Annotated[int, Whole(-MAX_NUMBER, MAX_NUMBER)]
Players = Annotated[str, Word(words.PLAYERS)]
Place = Annotated[str, Word(words.PLACES)]
Holding = Annotated[str, Word(words.HOLDINGS)]


class Where(Table):
    """Picks out bases."""

    example = '{ holding = "your_minion" }'

    place: Place | None = None
    """Which bases. Default: any."""
    holding: Holding | None = None
    """Only those that hold this."""


class Selector(Table):
    """Picks out cards. Every key that is given must fit."""

    example = '{ whose = "you", at = "here" }'
    hints: ClassVar = {"power": "Use min_power, max_power or both.", "who": "Did you mean 'whose'?"}

    is_: Annotated[str, Word(words.REFERENCES)] | None = None
    """Only this card, the event's card, this card's host, or what an earlier step chose or revealed."""
    zone: Annotated[str, Word(words.ZONES)] | None = None
    """Where the cards are."""
    type: Annotated[str, Word(words.TYPES)] | None = None
    """Default: minion in play, any elsewhere."""
    whose: Players | None = None
    """Their controller in play, or else their owner. Default: everyone in play, you elsewhere."""
    at: Bases | None = None
    """The bases that they are at."""
    min_power: Quantity | None = None
    """This power or more."""
    max_power: Quantity | None = None
    """This power or less."""
    power_below: Quantity | None = None
    """Less than this power."""
    other: Flag | None = None
    """Not this card."""
    name: Annotated[str, Word(words.NAMES)] | None = None
    """Their name, compared with this card's or the chosen card's."""
    tag: Name | None = None
    """Only cards with this tag."""
    faction: Annotated[str, Word(("chosen",))] | None = None
    """Only cards of the faction that this card chose."""
    attached_to: Annotated[str, Word(words.HOSTS)] | None = None
    """Only actions attached to this."""
    having: Annotated[str, Word(words.HAVINGS)] | None = None
    """Only minions that carry counters, or an action."""
    rank: Annotated[str, Word(words.RANKS)] | None = None
    """Only those with the highest or lowest power. Ties all count."""
    per: Annotated[str, Word(words.GROUPS)] | None = None
    """Rank each base's or each player's cards apart."""
    unless_all_equal: Flag | None = None
    """With rank: none, where all have equal power."""


class Value(Table):
    """A number read from the game: one of count, power, counters or stat, divided by per, times times, plus plus."""

    example = '{ count = { zone = "hand" } }'

    count: Cards | None = None
    """How many of these cards there are."""
    power: Cards | None = None
    """The total power of these cards."""
    counters: Cards | None = None
    """The total of +1 power counters on these minions."""
    stat: Annotated[str, Word(words.STATS)] | None = None
    """Another fact of the game."""
    per: Annotated[int, Whole(1, MAX_NUMBER)] | None = None
    """Divide by this, rounding down."""
    times: Signed | None = None
    """Then multiply by this."""
    plus: Signed | None = None
    """Then add this."""


class Condition(Value):
    """A value, and what it must come to."""

    example = '{ count = { zone = "hand" }, at_most = 2 }'

    equals: Quantity | None = None
    at_least: Quantity | None = None
    at_most: Quantity | None = None


class Step(Table):
    """One thing that an ability does."""

    example = '{ do = "draw", amount = 1 }'
    hints: ClassVar = dict.fromkeys(
        ("type", "tag", *words.POWER_LIMITS), 'It belongs in cards, as in cards = { type = "minion", max_power = 2 }.'
    )

    do: Annotated[str, Word(tuple(words.VERB_KEYS))]
    """The verb."""
    who: Players | None = None
    """Who does it, each in turn and as "you". Default: you."""
    may: Flag | None = None
    """The player may decline."""
    if_: Conditions | None = None
    """The step is skipped unless all these hold."""
    cards: Cards | None = None
    """The cards to pick from."""
    pick: Picks | None = None
    """How many to pick: a number, "any" or "all". Default: 1."""
    at_least: Count | None = None
    """The player may stop after this many."""
    random: Flag | None = None
    """Chance picks, not the player."""
    cost: Flag | None = None
    """The ability ends here unless this is done in full."""
    same: Annotated[str, Word(words.LIKENESSES)] | None = None
    """The picked cards must share this."""
    one_per_base: Flag | None = None
    """At most one card at each base; for move and play, to each base."""
    to: Bases | None = None
    """Where the cards may go."""
    at: Bases | None = None
    """The bases that the step is about."""
    amount: Amount | None = None
    """Default: 1."""
    until: Annotated[str, Word(words.DURATIONS)] | None = None
    """When it ends."""
    whom: Players | None = None
    """The players to choose from, or to ban. Default: others."""
    whose: Players | None = None
    """Whose cards to reveal or look at. Default: you."""
    zone: Annotated[str, Word(("deck", "hand", "base_deck"))] | None = None
    """What to reveal or look at. Default: deck."""
    options: Annotated[list[Steps], Several(words.MAX_BRANCHES, 1)] | None = None
    """For either: lists of steps, of which the player picks one."""


class Ability(Table):
    """Steps, and when they happen."""

    example = '{ when = "play", steps = [{ do = "draw" }] }'
    hints: ClassVar = {
        "do": 'It belongs in a step, as in steps = [{ do = "draw" }].',
        **dict.fromkeys(("ongoing", "attach"), "It belongs to the card: move it above the card's first ability."),
    }

    when: Annotated[str, Word(tuple(words.TRIGGER_KEYS))]
    """The trigger."""
    steps: Steps
    """What happens, in order."""
    who: Players | None = None
    """Who gets the ability, each in turn and as "you". Default: you."""
    may: Flag | None = None
    """The player may decline."""
    if_: Conditions | None = None
    """Nothing happens unless all these hold."""
    from_: Annotated[str, Word(("play", "hand", "discard"))] | None = None
    """Where the card must be. Default: play."""
    limit: Annotated[str, Word(words.LIMITS)] | None = None
    """How often it can be used."""
    of: Cards | None = None
    """What the event's card must be."""
    by: Players | None = None
    """Who must have caused the event, or whose turn it must be."""
    at: Place | None = None
    """Where the event must happen. Default: here on a base, any on a card."""
    cause: Annotated[str, Word(words.CAUSES)] | None = None
    """What must have caused the event."""


class Ongoing(Table):
    """An effect that holds while the card is in play."""

    example = '{ effect = "power", cards = "this", amount = 1 }'

    effect: Annotated[str, Word(tuple(words.EFFECT_KEYS))]
    if_: Conditions | None = None
    """It holds only while all these do."""
    cards: Cards | None = None
    """The cards that it is about."""
    amount: Amount | None = None
    """Default: 1."""
    who: Players | None = None
    """The players that it is about."""
    at: Bases | None = None
    """The bases that it is about."""
    against: Annotated[list[Annotated[str, Word(words.HARMS)]], Several(len(words.HARMS), 1)] | None = None
    """What a protection stops. Default: everything."""
    from_: Annotated[str, Word(words.SOURCES)] | None = None
    """Whose cards a protection stops. Default: anything."""
    spent: Flag | None = None
    """The protection works once, and destroys this card."""
    sheds: Flag | None = None
    """The protection also destroys attached actions that it would have stopped."""
    tag: Name | None = None
    """The tag to give."""


class Site(Table):
    """The bases to which an action may be attached."""

    example = '{ holding = "your_minion" }'

    holding: Holding


class Entry(Table):
    hints: ClassVar = dict.fromkeys(("banned", "blanks"), "That belongs in a rules file, or in --set.")

    name: Name
    ability: Annotated[list[Ability], Several(MAX_ABILITIES)] | None = None
    ongoing: Annotated[list[Ongoing], Several(words.MAX_ONGOING)] | None = None


class Card(Entry):
    """A minion or an action."""

    example = '{ name = "Scout", type = "minion", copies = 3, power = 2 }'

    type: Annotated[str, Word(("minion", "action"))]
    copies: Annotated[int, Whole(0, MAX_FACTION_SIZE)] | None = None
    """Default: 1."""
    power: Count | None = None
    """A minion's printed power."""
    tags: Annotated[list[Name], Several(words.MAX_CARD_TAGS)] | None = None
    """Words by which selectors can find the card."""
    attach: Host | None = None
    """What an action is played on, to stay in play."""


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
    card: Annotated[list[Card], Several(words.MAX_CARDS, 1)]
    base: Annotated[list[Base], Several(words.MAX_BASES)] | None = None


def _host_form(value: Any) -> str:
    return SHORT if not isinstance(value, dict) else TO_BASE if "holding" in map(fold, value) else LONG


Bases = Annotated[Annotated[Place, Tag(SHORT)] | Annotated[Where, Tag(LONG)], BY_FORM]
Cards = Annotated[Annotated[str, Word(words.REFERENCES), Tag(SHORT)] | Annotated[Selector, Tag(LONG)], BY_FORM]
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
Conditions = Annotated[list[Condition], Several(words.MAX_CONDITIONS, 1)]
Steps = Annotated[list[Step], Several(words.MAX_STEPS, 1)]


class _ForToml(GenerateJsonSchema):
    """TOML has no null, so a key is either given or left out."""

    def nullable_schema(self, schema: Any) -> dict[str, Any]:
        return self.generate_inner(schema["schema"])

    default_schema = nullable_schema

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def json_schema() -> str:
    """The JSON Schema for editors. It asks for the usual spellings, and knows the keys that each word takes."""
    schema = Faction.model_json_schema(schema_generator=_ForToml)
    for table, head, keys in (
        ("Step", "do", words.VERB_KEYS),
        ("Ability", "when", words.TRIGGER_KEYS),
        ("Ongoing", "effect", words.EFFECT_KEYS),
    ):
        schema["$defs"][table]["allOf"] = [
            {
                "if": {"properties": {head: {"enum": [word for word in keys if keys[word] == own]}}},
                "then": {"propertyNames": {"enum": [head, *words.COMMON_KEYS[head], *own]}},
            }
            for own in dict.fromkeys(keys.values())
        ]
    return json.dumps({"$schema": _ForToml.schema_dialect, **schema}, indent=1) + "\n"


if __name__ == "__main__":
    SCHEMA_FILE.write_text(json_schema(), "utf-8")
