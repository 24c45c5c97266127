"""How a base and the game stand for one seat, now or after some power comes or goes."""

from typing import NamedTuple

from simcore.jit.compiler import inlined, kernel
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.learned.inputs import Ending
from simcore.smash_up.kernels.rules.basics import base_name
from simcore.smash_up.kernels.rules.scoring import PAID_PLACES, scoring_total
from simcore.smash_up.kernels.rules.winning import standing


class Contest(NamedTuple):
    """A base, as if it scored now. Seats with no power there count as absent."""

    left: int  # The power that it needs to be ready.
    lead: int  # In power, over the best rival there,
    second_lead: int  # and over the next.
    vp: int
    vp_lead: int  # Over the rival that is paid most,
    vp_on_leader: int  # and over the one with the highest score.
    ending: int


@inlined
def nearness(left: int) -> int:
    return int(left > 0) + (left > 2) + (left > 4) + (left > 7) + (left > 11)


@inlined
def _power(s: State, base: int, seat: int, changed: int, change: int) -> int:
    return max(s.totals[base, seat] + (change if seat == changed else 0), 0)


@kernel
def contest(s: State, cx: Context, base: int, me: int, changed: int, change: int) -> Contest:
    """With the power of the seat `changed` moved by `change`."""
    prizes = cx.cards[base_name(s, base)].vp
    left = scoring_total(s, cx, base)
    best = second = own_vp = best_vp = leader_vp = 0
    leader_score = best_score = -cx.target_vp
    for seat in range(s.players):
        power = _power(s, base, seat, changed, change)
        left -= power
        place = 0
        for rival in range(s.players):
            place += _power(s, base, rival, changed, change) > power
        vp = prizes[place] if power > 0 and place < PAID_PLACES else 0
        if seat == me:
            own_vp = vp
            continue
        best, second = max(best, power), max(second, min(best, power))
        best_vp = max(best_vp, vp)
        best_score = max(best_score, standing(s, seat) + vp)
        if standing(s, seat) > leader_score:
            leader_score, leader_vp = standing(s, seat), vp
    own = _power(s, base, me, changed, change)
    ending = ending_of(cx, standing(s, me) + own_vp, best_score)
    return Contest(left, own - best, own - second, own_vp, own_vp - best_vp, own_vp - leader_vp, ending)


@inlined
def ending_of(cx: Context, own_score: int, best_rival_score: int) -> int:
    if max(own_score, best_rival_score) < cx.target_vp or own_score == best_rival_score:
        return Ending.NONE
    return Ending.WON if own_score > best_rival_score else Ending.LOST
