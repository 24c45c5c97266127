"""Seats, bases and sets of them, and ending a game that cannot go on."""

from simcore.jit.bits import lowest, members
from simcore.jit.compiler import kernel
from simcore.kernels.layout import NOBODY, Outcome
from simcore.kernels.log import emit
from simcore.smash_up.kernels.codes import MAX_AMOUNT, NO_BASE
from simcore.smash_up.kernels.layout import Context, State


@kernel
def has(group: int, member: int) -> bool:
    return (group >> member) & 1 != 0


@kernel
def needs(s: State, need: int) -> bool:
    return has(s.needs, need)


@kernel
def bounded(amount: int) -> int:
    return max(-MAX_AMOUNT, min(amount, MAX_AMOUNT))


@kernel
def cap(s: State) -> None:
    """End a game that has gone on too long or outgrown the state."""
    s.outcome = Outcome.CAPPED


@kernel
def no_kernel(s: State) -> int:
    """The last case of every dispatch. `resume` raises the error, which here would cost every caller a test."""
    s.failed = True
    cap(s)
    return 0


@kernel
def every_seat(s: State) -> int:
    return (1 << s.players) - 1


@kernel
def every_base(s: State) -> int:
    return ((1 << s.n_bases) - 1) ^ s.closed


@kernel
def next_seat(s: State, seat: int) -> int:
    return seat + 1 if seat + 1 < s.players else 0


@kernel
def first_in_turn(s: State, seats: int) -> int:
    """The first of some seats, clockwise from the current player."""
    later = seats >> s.current
    return s.current + lowest(later) if later else lowest(seats)


@kernel
def base_name(s: State, base: int) -> int:
    """For events: the printed base at a place on the table."""
    return NOBODY if base == NO_BASE else s.slot_printed[s.base_slot[base]]


@kernel
def log_cards(s: State, cx: Context, verb: int, actor: int, source: int, slots: int, amount: int) -> None:
    """Log an event for each of some cards in play."""
    if s.logging:
        for slot in members(slots):
            place = base_name(s, s.base_of[slot])
            emit(s, cx, verb, actor, source, s.slot_printed[slot], place, s.controller[slot], amount)
