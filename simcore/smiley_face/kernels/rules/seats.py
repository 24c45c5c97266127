"""Who sits where, who is still in, and who supports whom."""

from simcore.jit.compiler import inlined
from simcore.kernels.layout import NOBODY
from simcore.smiley_face.kernels.layout import State


@inlined
def left_of(s: State, seat: int) -> int:
    return seat + 1 if seat + 1 < s.players else 0


@inlined
def all_seats(s: State) -> int:
    return (1 << s.players) - 1


@inlined
def others(s: State) -> int:
    """The set of all seats but the deciding one."""
    return all_seats(s) ^ (1 << s.seat)


@inlined
def seats_above(s: State, seat: int) -> int:
    """The set of seats with a higher number."""
    return all_seats(s) & -(2 << seat)


@inlined
def is_in(s: State, seat: int) -> bool:
    return s.active >> seat & 1 != 0


@inlined
def is_supported(s: State, seat: int) -> bool:
    return s.table.supported >> seat & 1 != 0


@inlined
def supporter_of(s: State, seat: int) -> int:
    """The supporter of a seat. NOBODY has, and may be, none."""
    if seat == NOBODY or not is_supported(s, seat):
        return NOBODY
    return s.table.supporter[seat]
