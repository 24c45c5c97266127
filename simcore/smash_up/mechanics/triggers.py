"""The triggers: when an ability happens. Each but the first four is raised by one `announce` in the kernels."""

from dataclasses import dataclass

from simcore.jit.records import codes
from simcore.smash_up.mechanics import checks
from simcore.smash_up.mechanics.checks import Data, Fact
from simcore.smash_up.mechanics.rows import Mechanic, by_word, flag


@dataclass(frozen=True, eq=False, kw_only=True)
class Moment(Mechanic):
    """Its steps know the event's base if it takes `at`, and the event's card if it takes `of`."""

    finds: tuple[Fact, ...] = (Fact.EVENT,)
    limit: str = "none"  # The default of that key.
    zone: str = "play"  # Where the card is that the event is about, for a trigger that takes `of`,
    leaves_for: str = ""  # and the pile that it is in by the time of the steps, if it was in play.
    special: bool = False  # Its abilities count as specials, even in play.
    off_phase: bool = False  # It never happens in a Play phase.
    actor: str = ""  # The English for the player behind the event,
    unpaid: str = ""  # and for what follows a cost, where those say more than the usual words.
    by_choice: bool = flag(False)  # The player uses it in the Play phase, and no event raises it.
    instead: bool = flag(False)  # Its abilities take the place of the event.
    outlasts: bool = flag(False)  # A card may still answer after it has left: the event itself may have removed it.


_ANSWERING = ("may", "from", "limit", "by", "special")
_AT_A_BASE = (*_ANSWERING, "at")
_DONE_TO_A_CARD = (*_AT_A_BASE, "of", "cause", "grouped")
_SCORED = (Fact.EVENT, Fact.SCORING)


def _left_base(ability: Data) -> str:
    destination = "for {to}" if "to" in ability else "by any route"
    return f"After {{of:event}} leaves {{at}} {destination} {{by:by}} {{cause}}"


class _Triggers:
    NEVER = Moment(0, written=False)  # In place of an event: none is raised.
    PLAY = Moment(
        1,
        english="When played",
        manual="When this card is played. One for each card.",
        example="",
        keys=("may", "limit"),
        finds=(),
    )
    YOUR_TURN = Moment(
        2,
        english="In your Play phase",
        manual="Whenever you choose, in your Play phase. It counts as a special.",
        example='from = "discard", limit = "turn"',
        keys=("may", "from", "limit"),
        finds=(),
        special=True,
        by_choice=True,
    )
    TALENT = Moment(
        3,
        english="Talent",
        manual="If you choose, in your Play phase, once a turn.",
        example="",
        keys=("may", "limit"),
        finds=(),
        limit="turn",
        by_choice=True,
    )
    TURN_START = Moment(
        4,
        english="At the start of {by:turn}",
        off_phase=True,
        manual="As anybody's turn starts.",
        example='by = "you"',
        keys=_ANSWERING,
    )
    TURN_END = Moment(
        5,
        english="At the end of {by:turn}",
        off_phase=True,
        manual="As it ends.",
        example="",
        keys=_ANSWERING,
    )
    BEFORE_SCORING = Moment(
        6,
        english="Before {at} scores {by:during}",
        off_phase=True,
        manual="Before a base's places are decided.",
        example='from = "hand"',
        keys=_AT_A_BASE,
    )
    ON_SCORING = Moment(
        7,
        english="When {at} scores {by:during}",
        off_phase=True,
        manual="As its VP are paid.",
        example='who = "winners"',
        keys=_AT_A_BASE,
        finds=_SCORED,
    )
    AFTER_SCORING = Moment(
        8,
        english="After {at} scores {by:during}",
        off_phase=True,
        manual="Then, with the cards still there.",
        example='at = "here"',
        keys=_AT_A_BASE,
        finds=_SCORED,
    )
    BASE_REPLACED = Moment(
        9,
        english="After {at} has scored and been replaced {by:during}",
        off_phase=True,
        manual="Once they are discarded and the next base is out.",
        example="",
        keys=_AT_A_BASE,
        finds=_SCORED,
        outlasts=True,
    )
    PLAYED = Moment(
        10,
        english="After {of:event} is played {at:at} {by:by}",
        actor="the player who played it",
        manual="After another card is played.",
        example='by = "others"',
        keys=(*_AT_A_BASE, "of"),
        checks=(checks.another_card,),
    )
    DESTROYED = Moment(
        11,
        english="After {of:event} is destroyed {at:at} {by:by} {cause}",
        actor="the player who destroyed it",
        manual="After a card in play is destroyed.",
        example='of = "this"',
        keys=_DONE_TO_A_CARD,
        leaves_for="discard",
        outlasts=True,
    )
    MOVED = Moment(
        12,
        english="After {of:event} is moved {at:to} {by:by} {cause}",
        actor="the player who moved it",
        manual="After a card is moved. `at` is its new base.",
        example="",
        keys=_DONE_TO_A_CARD,
        outlasts=True,
    )
    RETURNED = Moment(
        13,
        english="After {of:event} is returned {at:at} {by:by} {cause}",
        actor="the player who returned it",
        manual="After a card in play is returned to a hand.",
        example="",
        keys=_DONE_TO_A_CARD,
        leaves_for="hand",
        outlasts=True,
    )
    DISCARDED = Moment(
        14,
        english="After {of:event} is discarded from {of:hand} {by:by} {cause}",
        manual="After any card is discarded from a hand.",
        example='of = "this", from = "discard"',
        keys=(*_ANSWERING, "of", "cause", "grouped"),
        zone="discard",
        outlasts=True,
    )
    AFFECTED = Moment(
        15,
        english="After {of:event} is affected {at:at} {by:by} {cause}",
        actor="the player who affected it",
        manual="After a step gets past a card's protection and acts on it.",
        example='cause = "action"',
        keys=_DONE_TO_A_CARD,
        outlasts=True,
    )
    WOULD_BE_DESTROYED = Moment(
        16,
        english="When {of:event} would be destroyed {at:at} {by:by} {cause}, instead",
        actor="the player who would destroy it",
        unpaid="If that is not done in full, stop: the card is destroyed after all.",
        manual="Instead of a destruction, which goes ahead if the ability is declined or its `cost` is not paid.",
        example='of = "this"',
        keys=("may", "limit", "by", "at", "of", "cause"),
        instead=True,
        outlasts=True,
    )
    LEFT_BASE = Moment(
        17,
        english=_left_base,
        manual="After a card leaves a base by any route: scoring, destruction, a return, a move or with its host.",
        example='of = "this", to = ["discard"]',
        keys=(*_DONE_TO_A_CARD, "to"),
        outlasts=True,
    )
    PLAYING = Moment(
        18,
        english="After {of:event} is played {by:by}, even if that removes this card",
        actor="the player who played it",
        manual="As `played`, but it happens even if the card played has removed this one. It cannot stop that card.",
        example='of = { type = "action" }',
        keys=(*_ANSWERING, "of"),
        checks=(checks.another_card,),
        outlasts=True,
    )
    LEAVING_BASE = Moment(
        19,
        english=lambda ability: f"{_left_base(ability)}, before anything else",
        manual="As `left_base`, for a card that leaves play, and at once: the ability that removed it waits, "
        "unless that is playing it again.",
        example='of = "this", to = ["discard"]',
        keys=(*_DONE_TO_A_CARD, "to"),
        checks=(checks.leaves_play,),
        outlasts=True,
    )
    WOULD_BE_RETURNED = Moment(
        20,
        english="When {of:event} would be returned {at:at} {by:by} {cause}, instead",
        actor="the player who would return it",
        unpaid="If that is not done in full, stop: the card is returned after all.",
        manual="The same as `would_be_destroyed`, for the verb `return`.",
        example='of = "this"',
        keys=("may", "limit", "by", "at", "of", "cause"),
        instead=True,
        outlasts=True,
    )
    TALENT_USED = Moment(
        21,
        english="After the talent of {of:event} is used {at:at} {by:by}",
        actor="the player who used it",
        manual="After a card's talent has resolved.",
        example='by = "you"',
        keys=(*_AT_A_BASE, "of"),
    )
    GAINED_VP = Moment(
        22,
        english="After {by:any} {by:gain|gains} VP",
        actor="the player who gained them",
        manual="After a player, who is the `actor`, gains VP from a base or an ability.",
        example='by = "others"',
        keys=(*_ANSWERING, "grouped"),
    )


TRIGGERS = by_word(_Triggers, Moment)
When = codes(_Triggers)
