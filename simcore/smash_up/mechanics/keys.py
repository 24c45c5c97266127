"""The keys of selectors, values, steps, abilities and ongoing effects.

A key's form says how it is read, checked, compiled and put into English, so a new key needs only its row here, its
field in `kernels/printed.py` and its kernel. A verb, trigger or effect takes it once it is among that row's `keys`.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import Any

from simcore.smash_up.mechanics import words
from simcore.smash_up.mechanics.checks import Data, Use
from simcore.smash_up.mechanics.rows import English, Row, written


class Form(Enum):
    """What a key holds."""

    FLAG = auto()
    COUNT = auto()  # A plain number, from 0,
    DIVISOR = auto()  # from 1,
    SIGNED = auto()  # or of either sign.
    QUANTITY = auto()  # A number from 0, or a value.
    AMOUNT = auto()  # A number of either sign, or a value.
    PICKS = auto()  # A quantity, "any" or "all".
    TAG = auto()
    WORD = auto()
    WORDS = auto()
    BASES = auto()
    CARDS = auto()
    CONDITIONS = auto()
    STEPS = auto()
    OPTIONS = auto()


@dataclass(frozen=True)
class Key:
    form: Form
    manual: str
    _: KW_ONLY
    words: Mapping[str, Row] | None = None  # The table of its words,
    only: tuple[str, ...] = ()  # and those that it takes, if not all the written ones.
    default: Any = None  # What is compiled where it is left out. None compiles to 0, or to all of a list of words.
    # What it adds to its table's English, unless that names the key itself.
    english: English | None = None
    field: str = ""  # Its field in the table's record, if that has another name.
    by_hand: bool = False  # `cards/tables.py` works it into other fields, and it has none of its own.
    excludes: tuple[str, ...] = ()  # Keys that it does not go with,
    requires: str = ""  # and one that it needs.

    @property
    def choices(self) -> tuple[str, ...]:
        return self.only or tuple(written(self.words or {}))

    def row(self, word: str) -> Row:
        assert self.words is not None
        return self.words[word]


@dataclass(frozen=True, kw_only=True)
class Filter(Key):
    """A key of a selector."""

    uses: tuple[Use, ...] = ()  # The narrower selectors that take it too.
    in_play: bool = False  # It says something only of cards in play,
    of_type: str = "any"  # or only of minions, or of actions.
    computed: bool = False  # Ongoing effects can change what it reads.
    detail: bool = True  # It is tested card by card, in `filters._fits`.


_PLACED = (Use.EVENT, Use.HOST)
_UNPLACED = (Use.EVENT, Use.UNPLAYED)
_EXTRAS = (Use.EXTRA, Use.ONGOING_EXTRA)
_PRINTED = (Use.LASTING_BAN, *_UNPLACED)


def _power_limit(manual: str, english: English, *uses: Use, excludes: tuple[str, ...] = ()) -> Filter:
    return Filter(
        Form.QUANTITY,
        manual,
        english=english,
        by_hand=True,
        excludes=excludes,
        uses=(*_PRINTED, Use.HOST, *uses),
        of_type="minion",
        computed=True,
        detail=False,
    )


def _least_power(cards: Data) -> str:
    if "max_power" not in cards:
        return "of power {min_power} or more"
    return (
        "of power exactly {min_power}"
        if cards["min_power"] == cards["max_power"]
        else "of power {min_power} to {max_power}"
    )


def _most_power(cards: Data) -> str:
    return "" if "min_power" in cards else "of power {max_power} or less"


def _power_below(cards: Data) -> str:
    return "and less than {power_below}" if "min_power" in cards else "of power less than {power_below}"


def _attached_to(cards: Data) -> str:
    return "that is not attached" if cards["attached_to"] == "nothing" else "attached to {attached_to}"


def _controller(cards: Data) -> str:
    """The owner of a pile is told with the pile."""
    if cards["whose"] == "everyone" or cards["zone"] not in ("play", "wherever"):
        return ""
    if cards["whose"] in ("you", "others", "chosen"):
        return "that {whose:any} {whose:control|controls}"
    return "(controlled by {whose:any})" if "at" in cards else "controlled by {whose:any}"


# In the order of their English.
SELECTOR_KEYS = {
    "is": Filter(
        Form.WORD,
        "Particular cards.",
        words=words.REFERENCES,
        default="none",
        field="ref",
        uses=(Use.EVENT,),
        detail=False,
    ),
    "zone": Filter(
        Form.WORD,
        "The verb gives the default. With `is`, it follows a card that has left play.",
        words=words.ZONES,
        detail=False,
    ),
    "type": Filter(
        Form.WORD,
        "Default: `minion` in play; `any` elsewhere, or with `is`.",
        words=words.TYPES,
        uses=(*_PRINTED, *_EXTRAS),
        detail=False,
    ),
    "other": Filter(Form.FLAG, "Not this card.", uses=(Use.EVENT,)),
    "min_power": _power_limit("Current power in play, printed power elsewhere. An action counts as 0.", _least_power),
    "max_power": _power_limit("This power or less.", _most_power, *_EXTRAS),
    "power_below": _power_limit("Less than this power.", _power_below, *_EXTRAS, excludes=("max_power",)),
    "tag": Filter(
        Form.TAG,
        "With this tag.",
        english="with the tag {tag}",
        uses=(*_PRINTED, *_EXTRAS, Use.HOST),
        computed=True,
    ),
    "name": Filter(Form.WORD, "Their name.", words=words.NAMES, english="{name}", uses=(*_UNPLACED, Use.EXTRA)),
    "faction": Filter(
        Form.WORD, "Their faction.", words=words.FACTIONS, english="{faction}", field="chosen_faction", uses=_UNPLACED
    ),
    "having": Filter(
        Form.WORD,
        "Minions that carry this.",
        words=words.HAVINGS,
        english="{having}",
        uses=_PLACED,
        in_play=True,
        of_type="minion",
    ),
    "whose": Filter(
        Form.WORD,
        "Their controller (default `everyone`), or a pile's owner (default `you`).",
        words=words.PLAYERS,
        english=_controller,
        uses=_PLACED,
        detail=False,
    ),
    "owner": Filter(
        Form.WORD,
        "Their owner, for cards in play.",
        words=words.PLAYERS,
        default="everyone",
        english="owned by {owner:any}",
        uses=_PLACED,
        in_play=True,
    ),
    "not": Filter(
        Form.WORD,
        "Leaves out the cards that a word of `is` means.",
        words=words.REFERENCES,
        english="other than {not}",
        field="but",
        uses=(Use.EVENT,),
    ),
    "attaches": Filter(
        Form.WORD,
        "Actions that are played on this, wherever they are now.",
        words=words.ATTACHINGS,
        english="of the kind that {attaches}",
        uses=(*_PRINTED, Use.EXTRA),
        of_type="action",
    ),
    "played": Filter(
        Form.WORD, "When they were played.", words=words.ARRIVALS, english="{played}", uses=_PLACED, in_play=True
    ),
    "attached_to": Filter(
        Form.WORD,
        "Actions on this.",
        words=words.HOSTS,
        english=_attached_to,
        uses=(Use.EVENT,),
        in_play=True,
        of_type="action",
    ),
    "at": Filter(Form.BASES, "Their bases.", english="{at:at}", uses=_PLACED, in_play=True, detail=False),
    "boosting": Filter(
        Form.FLAG,
        "Cards with a step or an ongoing effect that raises power or adds counters.",
        english="that can raise power",
        uses=(*_PRINTED, Use.EXTRA),
    ),
    "rank": Filter(
        Form.WORD,
        "In power, ties included.",
        words=words.RANKS,
        english="{rank}",
        uses=(Use.HOST,),
        of_type="minion",
        computed=True,
        detail=False,
    ),
    "per": Filter(
        Form.WORD,
        "Ranks each group apart.",
        words=words.GROUPS,
        english="{per}",
        requires="rank",
        uses=(Use.HOST,),
        in_play=True,
        detail=False,
    ),
    "unless_all_equal": Filter(
        Form.FLAG,
        "With `rank`: none where all tie.",
        english="(unless all are equal)",
        requires="rank",
        uses=(Use.HOST,),
        detail=False,
    ),
    "where": Filter(
        Form.CONDITIONS,
        "Conditions that are read for `each` card. Not within a value.",
        english="(if {where})",
        by_hand=True,
        uses=(*_UNPLACED, Use.EXTRA, Use.HOST),
        detail=False,
    ),
}

POWER_LIMITS = ("min_power", "max_power", "power_below")

_UNMEASURED = tuple(word for word in written(words.STATS) if word not in words.MEASURES)
VALUE_KEYS = {
    **{word: Key(Form.CARDS, words.STATS[word].manual) for word in words.MEASURES},
    "stat": Key(Form.WORD, "Another fact of the game.", words=words.STATS, only=_UNMEASURED),
    "whose": Key(Form.WORD, "The players whose stat is added up. Default: `you`.", words=words.PLAYERS),
    "at": Key(Form.WORD, "The bases at which it is. Default: `here`; `any` for `minions_played`.", words=words.PLACES),
    "highest": Key(
        Form.WORDS,
        "Splits the cards into groups that share all of these, and takes the highest total. A stat takes `player`.",
        words=words.GROUPINGS,
    ),
    "per": Key(Form.DIVISOR, "Divide by this, rounding down."),
    "times": Key(Form.SIGNED, "Then multiply by this."),
    "plus": Key(Form.SIGNED, "Then add this."),
}

COMPARISONS = {
    "equals": Key(Form.QUANTITY, "Exactly this.", english="{equals}", excludes=("at_least", "at_most")),
    "at_least": Key(Form.QUANTITY, "This or more.", english="{at_least} or more"),
    "at_most": Key(Form.QUANTITY, "This or less.", english="{at_most} or less"),
}


def _one_per_base(step: Data) -> str:
    return "{do:at|one to} each base" if step["pick"] == "all" else "at most one {do:at|to} each base"


STEP_KEYS = {
    "who": Key(Form.WORD, 'Who does it, each in turn and as "you".', words=words.PLAYERS),
    "who_if": Key(
        Form.CONDITIONS, 'Only those of `who` do it for whom, as "you", these hold.', by_hand=True, requires="who"
    ),
    "may": Key(
        Form.FLAG,
        "Optional: any number up to `pick`, but with `all`, `random` or `cost` everything or nothing.",
        by_hand=True,
    ),
    "if": Key(Form.CONDITIONS, "It is skipped unless these conditions hold.", by_hand=True),
    "cards": Key(Form.CARDS, "A selector. A deck that is picked from is searched, then shuffled.", by_hand=True),
    "pick": Key(Form.PICKS, 'A number, a value, `any` or `all`. Default: 1, or all of `"chosen"`.', by_hand=True),
    "at_least": Key(Form.COUNT, "The player may stop after this many.", by_hand=True),
    "random": Key(Form.FLAG, "Chance picks.", english="at random"),
    "cost": Key(
        Form.FLAG,
        "If it cannot be done in full, or is declined, it is not done, and the ability or `repeat` ends. "
        "That also ends if protection stops a card.",
    ),
    "same": Key(Form.WORD, "What the cards must share.", words=words.LIKENESSES, english="{same}"),
    "one_per_base": Key(
        Form.FLAG,
        "At most one card at each base, or with `all` exactly one. For `move` and `play`, to each base.",
        english=_one_per_base,
    ),
    "one_per_player": Key(
        Form.FLAG,
        "At most one card of each player, or with `all` exactly one.",
        english=lambda step: "for each player" if step["pick"] == "all" else "at most one for each player",
    ),
    "total_power": Key(
        Form.QUANTITY,
        "The most power that the cards may have together.",
        english="with at most {total_power} power in all",
        field="budget",
    ),
    "in_order": Key(
        Form.FLAG,
        "The cards go one by one, in an order that only the player sees.",
        english="one by one in any order",
    ),
    "to": Key(Form.BASES, "The bases that the cards may go to."),
    "onto": Key(
        Form.WORD,
        "The minion to which the action must be attached.",
        words=words.REFERENCES,
        only=("this", "it", "host", "chosen"),
        english="attaching {cards:it|them} to {onto}",
    ),
    "now": Key(Form.FLAG, "The extras cannot be kept for later.", english="at once or not at all", by_hand=True),
    "choose": Key(
        Form.FLAG,
        "The cards played become the `chosen` ones, with their base.",
        english="making {cards:it the chosen one|them the chosen ones}",
        field="chooses",
    ),
    "at": Key(Form.BASES, "The bases that it is about.", by_hand=True),
    "amount": Key(Form.AMOUNT, "A number or a value. Default: 1."),
    "until": Key(Form.WORD, "When it ends.", words=words.DURATIONS),
    "whom": Key(Form.WORD, "The players that it is done to.", words=words.PLAYERS),
    "whose": Key(Form.WORD, "Whose cards are shown. Default: `you`.", words=words.PLAYERS, by_hand=True),
    "zone": Key(Form.WORD, "What is shown.", words=words.ZONES, only=("deck", "hand", "base_deck"), default="deck"),
    "bottom": Key(
        Form.FLAG,
        "The cards come from the bottom of the deck.",
        excludes=("counting",),
    ),
    "discarding": Key(Form.FLAG, "The old base goes to the base discard pile."),
    "counting": Key(Form.CARDS, "Cards are shown until `amount` of them fit this selector.", by_hand=True),
    "against": Key(Form.WORDS, "A list of what is stopped. Default: all.", words=words.HARMS, by_hand=True),
    "from": Key(Form.WORD, "Whose cards are stopped.", words=words.SOURCES, default="anything", by_hand=True),
    "options": Key(Form.OPTIONS, "Lists of steps.", by_hand=True),
    "idle": Key(Form.FLAG, "Even an option with nothing to pick is offered."),
    "steps": Key(Form.STEPS, "What is repeated.", by_hand=True),
    "times": Key(Form.QUANTITY, "The most rounds. Default: no limit.", by_hand=True),
}

NARROWING = ("same", "one_per_base", "one_per_player", "total_power")  # With these, each pick limits the later ones.

ABILITY_KEYS = {
    "steps": Key(Form.STEPS, "What happens, in order.", by_hand=True),
    "who": Key(Form.WORD, 'Who gets the whole ability, each in turn and as "you".', words=words.PLAYERS),
    "may": Key(Form.FLAG, "The player can decline. From a pile, they always can.", field="optional"),
    "if": Key(Form.CONDITIONS, "Conditions, checked when it would resolve.", by_hand=True),
    "from": Key(
        Form.WORD,
        "Where the card must be. An action in a pile is played for this ability alone, then discarded: "
        "it is never attached.",
        words=words.ZONES,
        only=("play", "hand", "discard"),
        field="zone",
    ),
    "limit": Key(Form.WORD, "How often it can be used.", words=words.LIMITS),
    "of": Key(Form.CARDS, "A selector for the event's card. Default: any minion."),
    "by": Key(
        Form.WORD,
        "Whose ability caused the event; for turns and scoring, whose turn it is. Default: `everyone`.",
        words=words.PLAYERS,
    ),
    "at": Key(Form.WORD, "Where the event happens. Default: `here` on a base, `any` on a card.", words=words.PLACES),
    "cause": Key(Form.WORD, "What caused the event.", words=words.CAUSES),
    "to": Key(Form.WORDS, "A list of where the card goes. Default: all.", words=words.DESTINATIONS, field="goes"),
    "grouped": Key(
        Form.FLAG,
        "It answers once for all the events that one player causes through one ability. `it` is the first.",
        english="once for all that one ability does",
    ),
    "special": Key(
        Form.FLAG,
        "What it plays counts as a special, and its extras cannot be kept.",
        english="as a special",
        by_hand=True,
    ),
}

# Those that are not compiled by hand are also read from a step that makes an effect last, if it has them.
ONGOING_KEYS = {
    "if": Key(Form.CONDITIONS, "It holds only while these conditions do.", by_hand=True),
    "cards": Key(Form.CARDS, "A selector.", by_hand=True),
    "amount": Key(Form.AMOUNT, "A number or a value. Default: 1.", by_hand=True),
    "who": Key(Form.WORD, "The players that it is about.", words=words.PLAYERS, by_hand=True),
    "at": Key(Form.BASES, "The bases that it is about.", by_hand=True),
    "against": Key(Form.WORDS, "A list of what is stopped. Default: all.", words=words.HARMS),
    "from": Key(
        Form.WORD,
        "Whose cards are stopped.",
        words=words.SOURCES,
        field="source",
    ),
    "rivals_of": Key(
        Form.WORD,
        "To whom the others are others. Default: the protected card's controller.",
        words=words.PROTECTORS,
        english="{rivals_of}",
        field="for_holder",
        requires="from",
    ),
    "spent": Key(
        Form.FLAG,
        "It works once, and destroys its own card.",
        english="but this card is destroyed the first time that matters",
    ),
    "sheds": Key(
        Form.FLAG,
        "It also destroys attached actions that it would have stopped.",
        english="and any such action that is already attached is destroyed",
    ),
    "tag": Key(Form.TAG, "The tag to give."),
    "as": Key(Form.WORD, "Which plays are banned. Default: `any`.", words=words.PLAYS, english="{as}", by_hand=True),
    "onto": Key(
        Form.WORD,
        "The minion to which the action must be attached.",
        words=words.REFERENCES,
        only=("this", "host"),
        english="attaching them to {onto}",
    ),
    "any_time": Key(
        Form.FLAG,
        "Also with an extra play outside the player's own Play phase.",
        english="even outside {who:your|their} own Play phase",
    ),
}
