"""The verbs: what a step does. Their numbers are public, as the `verb` of an option's features."""

from dataclasses import dataclass
from typing import Any

from simcore.jit.records import codes
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.events import UNLOGGED, Log
from simcore.smash_up.mechanics.rows import Row, by_word
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.words import Harm


@codes
class Picks:
    """What the player who does a step picks."""

    NOTHING, CARDS, BASE, PLAYER, FACTION, BRANCH = range(6)


@codes
class Fit:
    """Which of a selector's cards a verb can work on."""

    ANY = 0
    MINIONS = 1
    HOSTED = 2  # Actions on minions.
    UNHOSTED = 3  # Minions, and actions on bases.
    UNBLANKED = 4
    PLAYABLE = 5  # By a regular play.
    IN_DECK = 6
    FOR_CHOSEN_BASE = 7  # Any, once a base has been chosen.


@codes
class To:
    """Where a card is sent. A pile is always its owner's."""

    NOWHERE, TABLE, HAND, DECK_TOP, DECK_BOTTOM, DISCARD = range(6)


@dataclass(frozen=True, eq=False, kw_only=True)
class Verb(Row):
    # What a file may say.
    keys: tuple[str, ...] = ()  # Those that it takes, beyond `may` and `if`.
    zones: tuple[str, ...] = ("play",)  # Where its cards may be. The first is the default.
    signed: bool = False  # Its amount may be negative.
    cards: Any = None  # The defaults of these five keys.
    pick: int | str = 1
    at: str = "any"
    whom: str = "others"
    until: str = "end_of_turn"

    # What it picks.
    picks: int = Picks.CARDS
    fits: int = Fit.ANY
    moves: bool = False  # Each card is picked with another base to go to.
    plays: bool = False  # Each card is picked with a base to be played on, and played.
    ordered: bool = False  # The order of its picks matters, so even all the cards are picked one by one.
    harm: int | None = None  # The kind of protection that stops it. Without one, it does not affect a card in play.

    # What it does. A verb that only sends cards, or only makes an effect last on them, needs no kernel of its own.
    sends: int = To.NOWHERE
    shuffles: bool = False  # The decks that it sends cards to are then shuffled.
    lasts: int | None = None  # The effect that it has `until` a time.
    has_kernel: bool = False  # It does more to its cards than that.
    raises: int = When.NEVER  # The event that it raises for each card,
    instead: int = When.NEVER  # and the one whose abilities take its place.
    logs: int = UNLOGGED


_PICKING = ("who", "cards", "pick", "at_least", "random", "cost", "one_per_base")
_GROUPING = (*_PICKING, "same")
_ANYWHERE = ("play", "hand", "deck", "discard")
_SHOWING = ("who", "zone", "whose", "amount")


class _Verbs:
    DESTROY = Verb(
        0,
        keys=_GROUPING,
        harm=Harm.DESTROY,
        sends=To.DISCARD,
        raises=When.DESTROYED,
        instead=When.WOULD_BE_DESTROYED,
        logs=Log.DESTROY,
    )
    RETURN = Verb(1, keys=_GROUPING, harm=Harm.RETURN, sends=To.HAND, raises=When.RETURNED, logs=Log.RETURN)
    DECK_TOP = Verb(2, keys=_GROUPING, zones=_ANYWHERE, harm=Harm.DECK, sends=To.DECK_TOP, logs=Log.DECK_TOP)
    DECK_BOTTOM = Verb(3, keys=_GROUPING, zones=_ANYWHERE, harm=Harm.DECK, sends=To.DECK_BOTTOM, logs=Log.DECK_BOTTOM)
    SHUFFLE_IN = Verb(
        4, keys=_GROUPING, zones=_ANYWHERE, harm=Harm.DECK, sends=To.DECK_BOTTOM, shuffles=True, logs=Log.SHUFFLE_IN
    )
    MOVE = Verb(
        5, keys=(*_PICKING, "to"), fits=Fit.UNHOSTED, moves=True, harm=Harm.MOVE, raises=When.MOVED, logs=Log.MOVE
    )
    ATTACH = Verb(6, written=False, fits=Fit.MINIONS, harm=Harm.ATTACH, logs=Log.ATTACH)
    BOOST = Verb(
        7,
        keys=(*_GROUPING, "amount", "until"),
        signed=True,
        fits=Fit.MINIONS,
        harm=Harm.POWER,
        lasts=Effect.POWER,
        logs=Log.BOOST,
    )
    ADD_COUNTERS = Verb(
        8, keys=(*_GROUPING, "amount"), signed=True, fits=Fit.MINIONS, harm=Harm.POWER, logs=Log.COUNTERS
    )
    MOVE_COUNTERS = Verb(9, keys=(*_GROUPING, "amount"), fits=Fit.MINIONS, harm=Harm.POWER, logs=Log.COUNTERS)
    REATTACH = Verb(
        10, keys=_GROUPING, cards={"attached_to": "minion"}, fits=Fit.HOSTED, harm=Harm.MOVE, logs=Log.ATTACH
    )
    TAKE_CONTROL = Verb(
        11,
        keys=(*_GROUPING, "until"),
        until="forever",
        harm=Harm.CONTROL,
        lasts=Effect.LOAN,
        has_kernel=True,
        logs=Log.TAKE_CONTROL,
    )
    CANCEL = Verb(12, keys=(*_GROUPING, "until"), harm=Harm.CANCEL, lasts=Effect.CANCEL, logs=Log.CANCEL)
    # A card that is in play is returned first.
    PLAY = Verb(
        13,
        keys=(*_PICKING, "to"),
        zones=("hand", "play", "deck", "discard"),
        fits=Fit.UNBLANKED,
        plays=True,
        ordered=True,
        harm=Harm.RETURN,
        sends=To.HAND,
        raises=When.RETURNED,
        logs=Log.RETURN,
    )
    EXTRA = Verb(14, keys=("who", "cards", "pick", "to"), zones=("hand",), fits=Fit.PLAYABLE, plays=True, ordered=True)
    TAKE = Verb(15, keys=_GROUPING, zones=("discard", "deck"), sends=To.HAND, logs=Log.TAKE)
    DISCARD = Verb(
        16, keys=_GROUPING, zones=("hand", "deck"), sends=To.DISCARD, raises=When.DISCARDED, logs=Log.DISCARD
    )
    CHOOSE = Verb(17, keys=_GROUPING, zones=_ANYWHERE)
    ARRANGE = Verb(
        18, keys=("who",), zones=("deck", "base_deck"), cards="revealed", pick="all", fits=Fit.IN_DECK, ordered=True
    )
    REPLACE_BASE = Verb(19, keys=("who",), zones=("base_deck",), fits=Fit.FOR_CHOSEN_BASE, logs=Log.REPLACE_BASE)
    CHOOSE_BASE = Verb(20, keys=("who", "at", "cost"), picks=Picks.BASE)
    ATTACH_TO_BASE = Verb(21, written=False, picks=Picks.BASE, logs=Log.ATTACH)
    CHOOSE_PLAYER = Verb(22, keys=("who", "whom", "cost"), picks=Picks.PLAYER)
    CHOOSE_FACTION = Verb(23, keys=("who",), picks=Picks.FACTION, logs=Log.NAME)
    EITHER = Verb(24, keys=("options",), picks=Picks.BRANCH)
    DRAW = Verb(25, keys=("who", "amount"), picks=Picks.NOTHING)
    DRAW_UP_TO = Verb(26, keys=("who", "amount"), picks=Picks.NOTHING)
    GAIN_VP = Verb(27, keys=("who", "amount"), signed=True, picks=Picks.NOTHING)
    REVEAL = Verb(28, keys=_SHOWING, whom="you", picks=Picks.NOTHING, logs=Log.REVEAL)
    LOOK = Verb(29, keys=_SHOWING, whom="you", picks=Picks.NOTHING, logs=Log.LOOK)
    BREAKPOINT = Verb(
        30,
        keys=("who", "at", "amount", "until"),
        signed=True,
        at="here",
        picks=Picks.NOTHING,
        lasts=Effect.BREAKPOINT,
        logs=Log.BREAKPOINT,
    )
    SET_BREAKPOINT = Verb(
        31,
        keys=("who", "at", "amount", "until"),
        at="here",
        picks=Picks.NOTHING,
        lasts=Effect.SET_BREAKPOINT,
        logs=Log.SET_BREAKPOINT,
    )
    BAN = Verb(
        32, keys=("who", "whom", "cards", "until"), zones=("hand",), picks=Picks.NOTHING, lasts=Effect.BAN, logs=Log.BAN
    )
    MAY_IGNORE_BASE = Verb(
        33, keys=("who", "until"), until="your_next_turn", picks=Picks.NOTHING, lasts=Effect.MAY_IGNORE_BASE
    )
    JUMP = Verb(34, written=False, picks=Picks.NOTHING)  # Into a branch of `either`, or out of one.


VERBS = by_word(_Verbs, Verb)
Do = codes(_Verbs)
