"""Ways to fill lanes that the heuristic needs beyond those of `simcore.jit.lanes`."""

from simcore.jit.compiler import inlined
from simcore.jit.lanes import Lanes, if_below, where
from simcore.jit.records import Floats
from simcore.smiley_face.kernels.codes import VALUES

VALUE_LANES = (1 << VALUES) - 1  # The set of lanes in use when each stands for a value.


@inlined
def only(index: int, amount: float) -> Lanes:
    """An amount in one lane, and 0 in the rest."""
    return where(1 << index, amount, 0.0)


@inlined
def when(condition: bool, lanes: Lanes) -> Lanes:
    """The lanes, or else zeros. It multiplies, so that the processor has no branch to guess."""
    return lanes * int(condition)


@inlined
def at_most(lanes: Lanes, limit: float) -> Lanes:
    return if_below(lanes, limit, lanes, limit)


@inlined
def by_suit(scores: Floats, seat: int) -> Lanes:
    """One seat's entries of an array by suit and seat."""
    low = where(1, scores[0, seat], where(2, scores[1, seat], 0.0))
    return where(4, scores[2, seat], where(8, scores[3, seat], low))


@inlined
def printed_values() -> Lanes:
    """1 to 5, then zeros."""
    return only(0, 1.0) + only(1, 2.0) + only(2, 3.0) + only(3, 4.0) + only(4, 5.0)
