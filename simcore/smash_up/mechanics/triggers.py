"""The triggers: when an ability happens. Each but the first four is raised by one `announce` in the kernels."""

from dataclasses import dataclass

from simcore.jit.records import codes
from simcore.smash_up.mechanics.rows import Row, by_word


@dataclass(frozen=True, eq=False, kw_only=True)
class Moment(Row):
    keys: tuple[str, ...] = ()  # Those that it takes, beyond the ones that every ability does.
    limit: str = "none"  # The default of that key.
    zone: str = "play"  # Where the card is that the event is about, for a trigger that takes `of`.
    by_choice: bool = False  # The player uses it in the Play phase, and no event raises it.
    instead: bool = False  # Its abilities take the place of the event.
    outlasts: bool = False  # A card may still answer after it has left, since the event itself may have removed it.


_ANSWERING = ("may", "from", "limit", "by")
_AT_A_BASE = (*_ANSWERING, "at")
_DONE_TO_A_CARD = (*_AT_A_BASE, "of", "cause")


class _Triggers:
    NEVER = Moment(0, written=False)  # In place of an event: none is raised.
    PLAY = Moment(1, keys=("may",))
    YOUR_TURN = Moment(2, keys=("may", "from", "limit"), by_choice=True)
    TALENT = Moment(3, keys=("may", "limit"), limit="turn", by_choice=True)
    TURN_START = Moment(4, keys=_ANSWERING)
    TURN_END = Moment(5, keys=_ANSWERING)
    BEFORE_SCORING = Moment(6, keys=_AT_A_BASE)
    ON_SCORING = Moment(7, keys=_AT_A_BASE)
    AFTER_SCORING = Moment(8, keys=_AT_A_BASE)
    BASE_REPLACED = Moment(9, keys=_AT_A_BASE, outlasts=True)
    PLAYED = Moment(10, keys=(*_AT_A_BASE, "of"))
    DESTROYED = Moment(11, keys=_DONE_TO_A_CARD, outlasts=True)
    MOVED = Moment(12, keys=_DONE_TO_A_CARD, outlasts=True)
    RETURNED = Moment(13, keys=_DONE_TO_A_CARD, outlasts=True)
    DISCARDED = Moment(14, keys=(*_ANSWERING, "of", "cause"), zone="discard", outlasts=True)
    AFFECTED = Moment(15, keys=_DONE_TO_A_CARD, outlasts=True)
    WOULD_BE_DESTROYED = Moment(16, keys=("limit", "by", "at", "of", "cause"), instead=True, outlasts=True)


TRIGGERS = by_word(_Triggers, Moment)
When = codes(_Triggers)
