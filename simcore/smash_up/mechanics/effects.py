"""The effects that a modifier can have: while its card is in play, or, if a step made it, until a set time."""

from dataclasses import dataclass

from simcore.jit.records import codes
from simcore.smash_up.mechanics import checks
from simcore.smash_up.mechanics.checks import Data, Fact, Use
from simcore.smash_up.mechanics.rows import Mechanic, Need, by_word
from simcore.smash_up.mechanics.words import Harm

POWER_SUMMED = 50  # The layer at which the minions' powers become final.


@dataclass(frozen=True, eq=False, kw_only=True)
class Influence(Mechanic):
    who: str = "you"  # The defaults of these two keys.
    at: str = "here"
    # Its place in the order in which `layers.py` works the table out. Without one, it is looked up where it matters.
    layer: int | None = None
    harm: int | None = None  # The kind of protection that keeps it off a card.
    about_plays: bool = False  # It says what may be played, so its `cards` are those in a hand or a pile.
    about_rules: bool = False  # It decides whose abilities work.


_PLAYS = ("who", "at", "cards")


def _player_power(effect: Data) -> str:
    text = "{who} {who:have|has} {amount:signed} total power at {at:each}"
    is_relative = effect["who"] != "you" and isinstance(effect["amount"], dict)
    return f'{text} (where "you" is that player)' if is_relative else text


def _protect(effect: Data) -> str:
    harms = "{against}" if "against" in effect else "affected"
    is_for_you = effect.get("rivals_of") == "you" and effect["from"] != "anything"
    source = f"by {effect['from'].removeprefix('others_')} that are not yours" if is_for_you else "{from}"
    return f"{{cards:each}} cannot be {harms} {source}"


def _ban(effect: Data) -> str:
    text = "{who:cannot} play {cards:kind} {as}" if "as" in effect else "{who:cannot} play {cards:kind}"
    attaches = effect["cards"].get("attaches")
    if not attaches or effect["at"] == {"place": "any", "holding": "anything"}:
        return f"{text} {{at:on}}"
    covers_minions = attaches in ("minion", "anything") and effect.get("as", "any") == "any"
    return f"{{at:on}}{' and on the minions there' if covers_minions else ''}, {text}"


class _Effects:
    POWER = Influence(
        0,
        english="{cards:each} has {amount:signed} power",
        manual="More power, which is never below 0.",
        example='cards = "this", amount = 2',
        keys=("cards", "amount"),
        signed=True,
        per_card=True,
        checks=(checks.only_minions,),
        layer=40,
        harm=Harm.POWER,
    )
    PLAYER_POWER = Influence(
        1,
        english=_player_power,
        manual='More total power, even with no minion. The amount is read for each player as "you".',
        example="amount = 3",
        keys=("who", "at", "amount"),
        signed=True,
        layer=60,
    )
    BREAKPOINT = Influence(
        2,
        english="the breakpoint of {at:each} gets {amount:signed}",
        manual="Changes the breakpoint. An amount or condition that reads breakpoints sees those worked out so far.",
        example="amount = -4",
        keys=("at", "amount"),
        signed=True,
        layer=80,
    )
    SET_BREAKPOINT = Influence(
        3,
        english="the breakpoint of {at:each} is {amount:bare}",
        manual="Sets it, before any change.",
        example="amount = 12",
        keys=("at", "amount"),
        layer=70,
    )
    PROTECT = Influence(
        4,
        english=_protect,
        manual="The cards can be picked, but nothing happens to them.",
        example='cards = "this", against = ["destroy", "move"]',
        keys=("cards", "against", "from", "rivals_of", "spent", "sheds"),
        checks=(checks.protection,),
    )
    BAN = Influence(
        5,
        english=_ban,
        manual="They cannot be played. An action that is banned at only some bases just cannot be attached to those, "
        "or with `attaches` to their minions.",
        example='at = "here", cards = { type = "minion" }',
        keys=(*_PLAYS, "as"),
        who="others",
        at="any",
        selects=Use.UNPLAYED,
        about_plays=True,
    )
    EXTRA = Influence(
        6,
        english="{who} may play {cards:extra} {at:on} in each of {who:your|their} turns",
        manual="Extra plays in each of their turns.",
        example='cards = { type = "action" }',
        keys=(*_PLAYS, "amount"),
        at="any",
        selects=Use.ONGOING_EXTRA,
        card_type="minion",
        checks=(checks.extra_play,),
        about_plays=True,
    )
    PLAY_FROM_DISCARD = Influence(
        7,
        english="{who} may play {cards:kind} {at:on} from the discard pile as if from the hand",
        manual='Plays may be used on cards in the discard pile. With `cards = "this"` it works from there.',
        example='at = "here"',
        keys=(*_PLAYS, "onto", "any_time"),
        at="any",
        checks=(checks.own_permit, checks.constant_limits, checks.actions_go_anywhere, checks.onto_a_minion),
        about_plays=True,
    )
    TAG = Influence(
        8,
        english="{cards:each} has the tag {tag}",
        manual="The cards also have a tag.",
        example='tag = "Crew"',
        keys=("cards", "tag"),
        requires={"tag": 'say which tag to give, as in tag = "Microbot".'},
        layer=30,
    )
    IGNORE_BASE = Influence(
        9,
        english="{who} {who:ignore|ignores} the ability of {at:each}",
        manual="They ignore the bases' abilities. For `everyone`, that cancels them.",
        example='who = "you"',
        keys=("who", "at"),
        who="everyone",
        layer=20,
        about_rules=True,
    )
    CANCEL = Influence(
        10,
        english="the abilities of {cards:each} are cancelled",
        manual="The cards, except this one, have no abilities, not even when played.",
        example='cards = { at = "here" }',
        keys=("cards",),
        layer=10,
        harm=Harm.CANCEL,
        about_rules=True,
    )
    # A player may ignore the base of a card. Its amount is 1 if they have chosen to ignore its ongoing effects.
    MAY_IGNORE_BASE = Influence(11, written=False, layer=15)
    # When it ends, its card goes back to the seat that is its amount.
    LOAN = Influence(12, written=False)
    SET_POWER = Influence(
        13,
        english="the starting power of {cards:each} is {amount:bare}",
        manual="In place of printed power. Counters and changes are added to it.",
        example='cards = "this", amount = 4',
        keys=("cards", "amount"),
        per_card=True,
        checks=(checks.only_minions,),
        layer=35,
        harm=Harm.POWER,
    )
    CONTROL = Influence(
        14,
        english="you control this card's host",
        manual="You control the minion that this action is on. A new one takes it from an earlier one.",
        example="",
        needs=(Fact.HOST,),
        work=(Need.SETTLING,),
    )
    NO_SCORING = Influence(
        15,
        english="{at:each} is never ready to score",
        manual="The bases cannot be picked to score.",
        example="",
        keys=("at",),
        layer=90,
    )
    # When it ends, its card has its own abilities again.
    COPY = Influence(16, written=False)


EFFECTS = by_word(_Effects, Influence)
Effect = codes(_Effects)

_LAYERS = sorted((row.layer, row.code) for row in EFFECTS.values() if row.layer is not None)
CARD_LAYERS = tuple(code for layer, code in _LAYERS if layer < POWER_SUMMED)
BASE_LAYERS = tuple(code for layer, code in _LAYERS if layer > POWER_SUMMED)
LAYERED = sum(1 << code for _, code in _LAYERS)  # The set of effects that can change power or breakpoints.
