"""The verbs: what a step does. Their numbers are public, as the `verb` of an option's features."""

from dataclasses import dataclass
from typing import Any

from simcore.jit.records import codes
from simcore.smash_up.mechanics import checks
from simcore.smash_up.mechanics.checks import Data, Fact, Use
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.events import UNLOGGED, Log
from simcore.smash_up.mechanics.rows import English, Mechanic, Need, by_word, flag
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.words import Harm


@codes
class Picks:
    """What the player who does a step picks."""

    NOTHING, CARDS, BASE, PLAYER, FACTION, BRANCH, ROUND = range(7)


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
    HOSTS = 8  # Minions to which the card that is being played may be attached.
    SUPPLIED = 9  # Cards from the shared supply.
    TALENTED = 10  # Cards that have used a talent this turn.


@codes
class To:
    """Where a card is sent. A pile is always its owner's."""

    NOWHERE, TABLE, HAND, DECK_TOP, DECK_BOTTOM, DISCARD, SUPPLY = range(7)


@dataclass(frozen=True, eq=False, kw_only=True)
class Verb(Mechanic):
    """Its English finds the bases of `at` under `to`, and the players of `whose` under `whom`."""

    option: str  # What an option says before the card or base that it picks.
    lessening: str = ""  # The same for a negative amount, if that reads otherwise.
    culprit: str = "the cause"  # What the player is called whom abilities and protections see behind it.
    done: str = "in the step before"  # What the next step calls the cards that it has acted on.

    # What a file may say.
    zones: tuple[str, ...] = ("play",)  # Where its cards may be. The first is the default.
    optional: bool = False  # It is always the player's choice.
    cards: Any = None  # The defaults of these five keys.
    pick: int | str = 1
    at: str = "any"
    whom: str = "others"
    until: str = "end_of_turn"

    # What it picks.
    picks: int = flag(Picks.CARDS)
    fits: int = flag(Fit.ANY)
    moves: bool = flag(False)  # Each card is picked with another base to go to.
    plays: bool = flag(False)  # Each card is picked with a base to be played on, and played.
    ordered: bool = flag(False)  # The order of its picks matters, so even all the cards are picked one by one.
    harm: int | None = None  # The kind of protection that stops it. Without one, it does not affect a card in play.

    # What it does. A verb that only sends cards, or only makes an effect last on them, needs no kernel of its own.
    sends: int = flag(To.NOWHERE)
    shuffles: bool = flag(False)  # The decks that it sends cards to are then shuffled.
    lasts: int | None = None  # The effect that it has `until` a time.
    has_kernel: bool = False  # It does more to its cards than that.
    raises: int = flag(When.NEVER)  # The event that it raises for each card,
    instead: int = flag(When.NEVER)  # and the one whose abilities take its place.
    logs: int = flag(UNLOGGED)

    @property
    def reaches(self) -> bool:
        """Whether it can send away an action that is still resolving."""
        return self.sends != To.NOWHERE and not self.plays and self.harm != Harm.DESTROY and "play" in self.zones


PICKING = ("who", "cards", "pick", "at_least", "random", "cost", "one_per_base")
_GROUPING = (*PICKING, "same", "one_per_player", "total_power")
_ANYWHERE = ("play", "hand", "deck", "discard", "hand_or_discard")
_SHOWING = ("who", "zone", "whose", "amount", "counting", "bottom")
_COUNTERS = "a +1 power counter|# +1 power counters"


def _move(step: Data) -> str:
    text = "move {cards} to {to:another}"
    if step.get("one_per_base") or step["to"]["place"] not in ("any", "elsewhere"):
        return text
    return text + ("{cards:|, all to the same one}" if step["pick"] == "all" else "{cards:|, picking a base for each}")


def _either(step: Data) -> str:
    if len(step["options"]) == 1:
        return "do this, even if it does nothing: {options}" if step.get("idle") else "do this: {options}"
    return "choose one, even one that does nothing: {options}" if step.get("idle") else "choose one: {options}"


def _gain_vp(step: Data) -> str:
    is_loss = isinstance(step["amount"], int) and step["amount"] < 0
    return "lose {amount:1|#} VP" if is_loss else "gain {amount} VP"


def _add_counters(step: Data) -> str:
    if isinstance(step["amount"], int) and step["amount"] < 0:
        return f"remove {{amount:{_COUNTERS}}} from {{cards}}"
    return f"put {{amount:{_COUNTERS}}} on {{cards}}"


def _showing(verb: str) -> English:
    def english(step: Data) -> str:
        if "counting" in step:
            return f"{verb} cards from the top of {{whom:deck}} until {{counting:many}} {{amount:turns|turn}} up"
        end = f"the {'bottom' if step.get('bottom') else 'top'} {{amount:card|# cards}} of"
        shown = {"deck": f"{end} {{whom:deck}}", "hand": "{whom:hand}", "base_deck": f"{end} the base deck"}
        return f"{verb} {shown[step.get('zone', 'deck')]}"

    return english


def _protect(step: Data) -> str:
    harms = "{against}" if "against" in step else "affected"
    return f"keep {{cards}} from being {harms} {{from}} {{until}}"


def _repeat(step: Data) -> str:
    if "times" not in step:
        return "do this again and again: {steps}"
    return f"do this {'up to ' if step['may'] else ''}{{times:once|# times}}: {{steps}}"


def _replace_base(step: Data) -> str:
    pile = "in the base discard pile" if step.get("discarding") else "on top of the base deck"
    return f"replace the chosen base with {{cards}}, and put the old one {pile}"


class _Verbs:
    DESTROY = Verb(
        0,
        english="destroy {cards}",
        manual="From play to the discard pile.",
        example="cards = { max_power = 3 }",
        option="destroy",
        done="just destroyed",
        culprit="the destroyer",
        keys=_GROUPING,
        harm=Harm.DESTROY,
        sends=To.DISCARD,
        raises=When.DESTROYED,
        instead=When.WOULD_BE_DESTROYED,
        logs=Log.DESTROY,
    )
    RETURN = Verb(
        1,
        english="return {cards} to {cards:owners} hand",
        manual="From play to the hand.",
        example="may = true",
        option="return",
        done="just returned",
        keys=_GROUPING,
        harm=Harm.RETURN,
        sends=To.HAND,
        raises=When.RETURNED,
        instead=When.WOULD_BE_RETURNED,
        logs=Log.RETURN,
    )
    DECK_TOP = Verb(
        2,
        english="put {cards} on top of {cards:owners} deck",
        manual="Onto the deck. With `in_order`, the last pick ends on top.",
        example='cards = "this"',
        option="put on top of the deck",
        done="just put on top",
        keys=(*_GROUPING, "in_order"),
        zones=(*_ANYWHERE, "base_discard"),
        harm=Harm.DECK,
        sends=To.DECK_TOP,
        logs=Log.DECK_TOP,
    )
    DECK_BOTTOM = Verb(
        3,
        english="put {cards} on the bottom of {cards:owners} deck",
        manual="Under the deck.",
        example='cards = "revealed"',
        option="put under the deck",
        done="just put on the bottom",
        keys=(*_GROUPING, "in_order"),
        zones=(*_ANYWHERE, "base_discard"),
        harm=Harm.DECK,
        sends=To.DECK_BOTTOM,
        logs=Log.DECK_BOTTOM,
    )
    SHUFFLE_IN = Verb(
        4,
        english="shuffle {cards} into {cards:owners} deck",
        manual="Into the deck.",
        example='cards = { zone = "discard" }',
        option="shuffle in",
        done="just shuffled in",
        keys=_GROUPING,
        zones=_ANYWHERE,
        harm=Harm.DECK,
        sends=To.DECK_BOTTOM,
        shuffles=True,
        logs=Log.SHUFFLE_IN,
    )
    MOVE = Verb(
        5,
        english=_move,
        manual="A minion, or an action on a base, goes to another base. With `all`, all go to one. "
        "Otherwise each gets its own, so `choose` several first to move them together.",
        example='to = "here"',
        option="move",
        done="just moved",
        keys=(*PICKING, "to"),
        fits=Fit.UNHOSTED,
        moves=True,
        harm=Harm.MOVE,
        raises=When.MOVED,
        logs=Log.MOVE,
    )
    ATTACH = Verb(6, written=False, option="attach to", fits=Fit.HOSTS, harm=Harm.ATTACH, logs=Log.ATTACH)
    BOOST = Verb(
        7,
        english="give {cards} {amount:signed} power {until}",
        manual="More power for a time.",
        example="amount = -2",
        option="boost",
        keys=(*_GROUPING, "amount", "until"),
        signed=True,
        per_card=True,
        checks=(checks.only_minions,),
        fits=Fit.MINIONS,
        harm=Harm.POWER,
        lasts=Effect.POWER,
        logs=Log.BOOST,
    )
    ADD_COUNTERS = Verb(
        8,
        english=_add_counters,
        manual="+1 power counters, which stay while it is in play. A negative amount removes them. "
        "On an action they only count.",
        example="amount = 2",
        option="put counters on",
        lessening="put -1 counters on",
        keys=(*_GROUPING, "amount"),
        signed=True,
        per_card=True,
        harm=Harm.POWER,
        logs=Log.COUNTERS,
    )
    MOVE_COUNTERS = Verb(
        9,
        english=f"move {{amount:{_COUNTERS}}} from {{cards}} to the chosen minion",
        manual="Up to `amount` counters go to the chosen minion.",
        example="amount = 2",
        option="move counters from",
        keys=(*_GROUPING, "amount"),
        needs=(Fact.CARDS,),
        checks=(checks.only_minions,),
        fits=Fit.MINIONS,
        harm=Harm.POWER,
        logs=Log.COUNTERS,
    )
    REATTACH = Verb(
        10,
        english="move {cards} to the chosen minion",
        manual="An action on a minion goes to the chosen one, and keeps its controller. "
        "If that is protected from it, it is discarded.",
        example="",
        option="reattach",
        keys=_GROUPING,
        cards={"attached_to": "minion"},
        needs=(Fact.CARDS,),
        checks=(checks.only_hosted_actions,),
        fits=Fit.HOSTED,
        harm=Harm.MOVE,
        logs=Log.ATTACH,
    )
    TAKE_CONTROL = Verb(
        11,
        english="take control of {cards} {until}",
        manual="This ends any earlier loan.",
        example='until = "end_of_turn"',
        option="take control of",
        keys=(*_GROUPING, "until"),
        until="forever",
        harm=Harm.CONTROL,
        lasts=Effect.LOAN,
        has_kernel=True,
        logs=Log.TAKE_CONTROL,
    )
    CANCEL = Verb(
        12,
        english="cancel the abilities of {cards} {until}",
        manual="It has no abilities or ongoing effects.",
        example="",
        option="cancel",
        keys=(*_GROUPING, "until"),
        harm=Harm.CANCEL,
        lasts=Effect.CANCEL,
        logs=Log.CANCEL,
    )
    PLAY = Verb(
        13,
        english="play {cards} {to:on} as {cards:an extra card|extra cards}, at once",
        manual="At once, as an extra card. One that is in play is returned first.",
        example='cards = "revealed"',
        option="play",
        done="just played",
        culprit="the cause of the return",
        keys=(*PICKING, "to", "onto", "choose"),
        zones=("hand", "play", "deck", "discard", "hand_or_discard"),
        checks=(checks.not_again, checks.actions_go_anywhere, checks.onto_a_minion),
        fits=Fit.UNBLANKED,
        plays=True,
        ordered=True,
        harm=Harm.RETURN,
        sends=To.HAND,
        raises=When.RETURNED,
        logs=Log.RETURN,
    )
    EXTRA = Verb(
        14,
        english="play {cards:extra} {to:on}",
        manual="You may play extra cards, by default minions: later in your Play phase, "
        "or at once outside it or from a special.",
        example="cards = { max_power = 2 }",
        option="play",
        keys=("who", "cards", "pick", "to", "same", "onto", "now", "choose"),
        zones=("hand",),
        optional=True,
        selects=Use.EXTRA,
        card_type="minion",
        checks=(checks.extra_play, checks.onto_a_minion),
        fits=Fit.PLAYABLE,
        plays=True,
        ordered=True,
    )
    TAKE = Verb(
        15,
        english="put {cards} into {cards:owners} hand",
        manual="Into the hand, face up.",
        example='cards = { zone = "deck" }',
        option="take",
        done="just taken",
        keys=_GROUPING,
        zones=("discard", "deck"),
        sends=To.HAND,
        logs=Log.TAKE,
    )
    DISCARD = Verb(
        16,
        english="discard {cards}",
        manual="To the discard pile. From play it is no destruction, and no protection stops it.",
        example="pick = 2, cost = true",
        option="discard",
        done="just discarded",
        keys=_GROUPING,
        zones=("hand", "deck", "play"),
        sends=To.DISCARD,
        raises=When.DISCARDED,
        logs=Log.DISCARD,
    )
    CHOOSE = Verb(
        17,
        english="choose {cards}",
        manual="They become the `chosen` cards. For a card in play, its base and controller are chosen too. "
        "This replaces any chosen base and player. The chosen base does not follow a card that moves.",
        example='cards = { whose = "you" }',
        option="choose",
        done="just chosen",
        keys=_GROUPING,
        zones=_ANYWHERE,
        finds=(Fact.CARDS,),
    )
    ARRANGE = Verb(
        18,
        english="put what is left of {cards} back on top of {cards:owners} deck, in any order",
        manual="You put the revealed cards that are still in a deck on top of it, the first pick uppermost. "
        "The others forget them, as they do not with `in_order`.",
        example="",
        option="put next",
        keys=("who",),
        zones=("deck", "base_deck"),
        cards="revealed",
        pick="all",
        needs=(Fact.REVEALED,),
        fits=Fit.IN_DECK,
        ordered=True,
    )
    REPLACE_BASE = Verb(
        19,
        english=_replace_base,
        manual='You swap the chosen base for one of `cards`: `"revealed"` bases, `{ zone = "base_discard" }` or by '
        "default any in the base deck. The old base goes on top of that deck, which is then shuffled if it was "
        "searched. Actions on the old base are discarded.",
        example="",
        option="bring in",
        keys=("who", "cards", "discarding"),
        zones=("base_deck", "base_discard"),
        needs=(Fact.BASE,),
        checks=(checks.only_bases,),
        fits=Fit.FOR_CHOSEN_BASE,
        logs=Log.REPLACE_BASE,
    )
    CHOOSE_BASE = Verb(
        20,
        english="choose {to}",
        manual="It becomes the `chosen` base.",
        example='at = { holding = "your_minion" }',
        option="choose",
        keys=("who", "at", "cost"),
        finds=(Fact.BASE,),
        picks=Picks.BASE,
    )
    ATTACH_TO_BASE = Verb(21, written=False, option="attach to", picks=Picks.BASE, logs=Log.ATTACH)
    CHOOSE_PLAYER = Verb(
        22,
        english="choose {whom:any}",
        manual="They become the `chosen` player.",
        example='whom = "everyone"',
        option="choose player",
        keys=("who", "whom", "cost"),
        finds=(Fact.PLAYER,),
        picks=Picks.PLAYER,
    )
    CHOOSE_FACTION = Verb(
        23,
        english="choose a faction",
        manual="One in the game. A card in play remembers it.",
        example="",
        option="choose faction",
        keys=("who",),
        finds=(Fact.FACTION,),
        picks=Picks.FACTION,
        logs=Log.NAME,
    )
    EITHER = Verb(
        24,
        english=_either,
        manual="You pick an option. One whose first step has nothing to pick is not offered.",
        example='options = [[{ do = "draw" }], [{ do = "boost" }]]',
        option="either",
        keys=("options", "idle"),
        requires={"options": 'either needs options, as in options = [[{ do = "draw" }], [...]].'},
        refuses={"who": "to have others choose, put 'who' on the ability."},
        picks=Picks.BRANCH,
    )
    DRAW = Verb(
        25,
        english="draw {amount:1 card|# cards}",
        manual="Draw cards.",
        example="amount = 2",
        option="draw",
        keys=("who", "amount"),
        picks=Picks.NOTHING,
    )
    DRAW_UP_TO = Verb(
        26,
        english="draw until you hold {amount:1 card|# cards}",
        manual="Draw until the hand has so many.",
        example="amount = 5",
        option="draw up to",
        keys=("who", "amount"),
        picks=Picks.NOTHING,
    )
    GAIN_VP = Verb(
        27,
        english=_gain_vp,
        manual="A negative amount loses VP, down to 0.",
        example='who = "others", amount = -1',
        option="gain vp",
        keys=("who", "amount"),
        signed=True,
        picks=Picks.NOTHING,
    )
    REVEAL = Verb(
        28,
        english=_showing("reveal"),
        manual="Shows everybody the top of a deck, or a whole hand. The `revealed` cards stay there.",
        example="amount = 3",
        option="reveal",
        keys=_SHOWING,
        whom="you",
        checks=(checks.shown_pile,),
        finds=(Fact.REVEALED,),
        picks=Picks.NOTHING,
        logs=Log.REVEAL,
    )
    LOOK = Verb(
        29,
        english=_showing("look at"),
        manual="As `reveal`, but shows only you.",
        example='zone = "hand", whose = "others"',
        option="look",
        keys=_SHOWING,
        whom="you",
        checks=(checks.shown_pile,),
        finds=(Fact.REVEALED,),
        picks=Picks.NOTHING,
        logs=Log.LOOK,
    )
    BREAKPOINT = Verb(
        30,
        english="give the breakpoint of {to:each} {amount:signed} {until}",
        manual="Changes the bases' breakpoints.",
        example="amount = -5",
        option="breakpoint",
        keys=("who", "at", "amount", "until"),
        signed=True,
        at="here",
        picks=Picks.NOTHING,
        lasts=Effect.BREAKPOINT,
        logs=Log.BREAKPOINT,
    )
    SET_BREAKPOINT = Verb(
        31,
        english="set the breakpoint of {to:each} to {amount} {until}",
        manual="Sets them.",
        example="amount = 12",
        option="set breakpoint",
        keys=("who", "at", "amount", "until"),
        at="here",
        picks=Picks.NOTHING,
        lasts=Effect.SET_BREAKPOINT,
        logs=Log.SET_BREAKPOINT,
    )
    BAN = Verb(
        32,
        english="stop {whom} from playing {cards:kind} {until}",
        manual="They cannot play such cards.",
        example='until = "their_next_turn"',
        option="ban",
        keys=("who", "whom", "cards", "until"),
        zones=("hand",),
        selects=Use.LASTING_BAN,
        checks=(checks.constant_limits,),
        picks=Picks.NOTHING,
        lasts=Effect.BAN,
        logs=Log.BAN,
    )
    MAY_IGNORE_BASE = Verb(
        33,
        english="choose whether to ignore this base's ability {until}",
        manual="You may ignore this card's base.",
        example="",
        option="may ignore base",
        keys=("who", "until"),
        until="your_next_turn",
        needs=(Fact.THIS, Fact.PLACE),
        picks=Picks.NOTHING,
        lasts=Effect.MAY_IGNORE_BASE,
    )
    JUMP = Verb(34, written=False, option="jump", picks=Picks.NOTHING)  # Into a branch of `either`, or out of one.
    REPEAT = Verb(
        35,
        english=_repeat,
        manual="Does its `steps` again until `times` is reached, a `cost` is not paid or, with `may`, you stop.",
        example='may = true, times = 3, steps = [{ do = "draw" }]',
        option="repeat",
        keys=("steps", "times"),
        requires={"steps": 'repeat needs steps, as in steps = [{ do = "draw" }].'},
        refuses={"who": "to have others repeat, put 'who' on the ability."},
        checks=(checks.repeats,),
        picks=Picks.ROUND,
    )
    DRAW_SUPPLY = Verb(
        36,
        english="draw {amount} {supply} {amount:card|cards}",
        manual="Draw cards from the [shared supply](../factions.md#the-madness-deck), face up, while it has any.",
        example="amount = 2",
        option="draw from the shared deck",
        keys=("who", "amount", "cost"),
        work=(Need.SUPPLY,),
        picks=Picks.NOTHING,
    )
    RETURN_SUPPLY = Verb(
        37,
        english="send {cards} back to the {supply} deck",
        manual="Cards from the supply go back to it.",
        example='cards = { zone = "hand_or_discard" }',
        option="send back",
        done="just sent back",
        keys=("who", "cards", "pick", "at_least", "cost"),
        zones=("hand", "discard", "hand_or_discard", "deck", "play"),
        fits=Fit.SUPPLIED,
        sends=To.SUPPLY,
        logs=Log.RETURN_SUPPLY,
    )
    GIVE_SUPPLY = Verb(
        38,
        english="give {cards} to the chosen player",
        manual="Your cards from the supply go to the chosen player's hand, and are theirs.",
        example="",
        option="give",
        keys=("who", "cards", "pick", "at_least", "cost"),
        zones=("hand", "discard", "hand_or_discard"),
        needs=(Fact.PLAYER,),
        fits=Fit.SUPPLIED,
    )
    COPY = Verb(
        39,
        english="give this card, in place of its own, the abilities of {cards} {until}",
        manual="This card has that card's abilities in place of its own. One for being played happens now.",
        example='until = "end_of_turn"',
        option="copy",
        done="just copied",
        keys=("cards", "random", "cost", "until"),
        until="forever",
        needs=(Fact.THIS, Fact.PLACE),
        lasts=Effect.COPY,
        has_kernel=True,
        logs=Log.COPY,
    )
    USE_TALENT = Verb(
        40,
        english="use again the talent of {cards}, if it has been used this turn",
        manual="You use a talent that has had its use this turn.",
        example='cards = { whose = "you" }',
        option="use the talent of",
        keys=("who", "cards", "cost"),
        fits=Fit.TALENTED,
    )
    SET_POWER = Verb(
        41,
        english="set the starting power of {cards} to {amount} {until}",
        manual="In place of printed power, for a time.",
        example="amount = 1",
        option="set the power of",
        keys=(*_GROUPING, "amount", "until"),
        per_card=True,
        checks=(checks.only_minions,),
        fits=Fit.MINIONS,
        harm=Harm.POWER,
        lasts=Effect.SET_POWER,
        logs=Log.SET_POWER,
    )
    PROTECT = Verb(
        42,
        english=_protect,
        manual="As the ongoing effect, for a time.",
        example='against = ["destroy"], until = "your_next_turn"',
        option="protect",
        keys=(*_GROUPING, "against", "from", "until"),
        lasts=Effect.PROTECT,
        logs=Log.SHIELD,
    )
    SHUFFLE = Verb(
        43,
        english="shuffle your deck",
        manual="Your deck.",
        example="",
        option="shuffle",
        keys=("who",),
        picks=Picks.NOTHING,
        logs=Log.SHUFFLE,
    )
    NOTE = Verb(
        44,
        english="note the number {amount} on this card",
        manual='This card remembers a number while it is in play, for `stat = "noted"`.',
        example="amount = -1",
        option="note",
        keys=("amount",),
        signed=True,
        needs=(Fact.IN_PLAY,),
        picks=Picks.NOTHING,
        logs=Log.NOTE,
    )
    EXTRA_TURN = Verb(
        45,
        english="take an extra turn after this one",
        manual="A whole turn after this one, unless the game ends first.",
        example="",
        option="extra turn",
        keys=("who",),
        picks=Picks.NOTHING,
        logs=Log.EXTRA_TURN,
    )
    NEXT_BASE = Verb(
        46,
        english="make a base from the base discard pile the next to come out",
        manual="A discarded base is the next replacement, and none is taken from the base deck.",
        example="",
        option="bring back",
        keys=("who", "cost"),
        zones=("base_discard",),
        logs=Log.NEXT_BASE,
    )


VERBS = by_word(_Verbs, Verb)
Do = codes(_Verbs)
