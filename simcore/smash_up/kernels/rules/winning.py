"""The end of the game. Seats with different targets are compared by how far each is past its own."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import kernel, rare
from simcore.kernels.layout import NOBODY, Outcome
from simcore.kernels.log import emit
from simcore.smash_up.kernels.codes import NO_SEAT
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.basics import every_seat, needs
from simcore.smash_up.kernels.rules.supply import pay_for_supply
from simcore.smash_up.mechanics.events import Log
from simcore.smash_up.mechanics.rows import Need


@kernel
def standing(s: State, seat: int) -> int:
    return s.score[seat] - s.handicap[seat]


@kernel
def sole_leader(s: State, cx: Context) -> int:
    """The seat that would end the game if the turn ended now, or NO_SEAT."""
    leader, best = NO_SEAT, cx.target_vp - 1
    for seat in range(s.players):
        if standing(s, seat) > best:
            leader, best = seat, standing(s, seat)
        elif standing(s, seat) == best:
            leader = NO_SEAT
    return leader


@kernel
def _beats(s: State, seat: int, rival: int) -> bool:
    """A tie goes to the seat with fewer cards from the supply."""
    if standing(s, seat) != standing(s, rival):
        return standing(s, seat) > standing(s, rival)
    return count(s.lent[seat]) < count(s.lent[rival])


@rare
def end_game(s: State, cx: Context) -> None:
    if needs(s, Need.SUPPLY):
        pay_for_supply(s, cx)
    winners = every_seat(s)
    for seat in range(s.players):
        for rival in range(s.players):
            if _beats(s, rival, seat):
                winners &= ~(1 << seat)
    s.outcome = Outcome.FINISHED
    for seat in members(winners):
        s.win[seat] = 1.0 / count(winners)
        emit(s, cx, Log.END, seat, NOBODY, NOBODY, NOBODY, NOBODY, s.score[seat])
