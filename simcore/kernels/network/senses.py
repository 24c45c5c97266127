"""What a game supplies for its network."""

from collections.abc import Callable
from dataclasses import dataclass

from simcore.jit.compiler import kernel
from simcore.kernels.layout import BaseContext, BaseState
from simcore.kernels.network.forward import judge, rate_options, survey
from simcore.kernels.network.inputs import Inputs
from simcore.kernels.network.layout import Mind


@dataclass(frozen=True, eq=False)
class Senses:
    """Its kernels read only what a seat knows. They may refresh caches in the state, and change nothing else there."""

    package: str  # Where its kernels are.
    inputs: Inputs
    # tell_table(s, cx, m, seat): add the view and then each place.
    tell_table: Callable[..., None]
    # tell_options(s, cx, m): add a part for each option of the deciding seat.
    tell_options: Callable[..., None]
    # contenders(s, cx) -> int: the set of seats that might win the game before `Ops.clock` moves on.
    contenders: Callable[..., int]
    # may_win(s, cx, option) -> bool: whether an option might do that for the deciding seat, if it is one of them.
    may_win: Callable[..., bool]
    # may_end(s, cx, option) -> bool: whether it might do that for anybody.
    may_end: Callable[..., bool]
    # resting(s) -> int: the option by which the deciding seat starts nothing more, or NOBODY if it is within a play.
    resting: Callable[..., int]
    looks_ahead: bool = False  # Whether `Ops.clock` moves soon enough for close choices to be played out that far.


def build_ponder(senses: Senses) -> Callable[..., int]:
    tell_table, tell_options = senses.tell_table, senses.tell_options

    @kernel
    def ponder(s: BaseState, cx: BaseContext, m: Mind) -> int:
        """Add the pending decision to a mind and rate its options, which are the last parts. Count its places."""
        view = m.n_parts
        tell_table(s, cx, m, s.seat)
        places = m.n_parts - view - 1
        tell_options(s, cx, m)
        survey(m, view, places)
        rate_options(m, view, places)
        return places

    return ponder


def build_appraise(senses: Senses) -> Callable[..., float]:
    tell_table = senses.tell_table

    @kernel
    def appraise(s: BaseState, cx: BaseContext, m: Mind, seat: int) -> float:
        """Add a seat's view to a mind, and return its chance to win."""
        view = m.n_parts
        tell_table(s, cx, m, seat)
        survey(m, view, m.n_parts - view - 1)
        return judge(m, view)

    return appraise
