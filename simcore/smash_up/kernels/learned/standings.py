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


@inlined
def _prize(s: State, cx: Context, base: int, power: int, place: int) -> int:
    prize = cx.cards[base_name(s, base)].vp[min(place, PAID_PLACES - 1)]
    return prize if (power > 0) & (place < PAID_PLACES) else 0


@inlined
def _duel(s: State, cx: Context, base: int, me: int, changed: int, change: int) -> Contest:
    """With two players, which needs no loops."""
    own, other = _power(s, base, me, changed, change), _power(s, base, 1 - me, changed, change)
    own_vp, other_vp = _prize(s, cx, base, own, int(other > own)), _prize(s, cx, base, other, int(own > other))
    ending = ending_of(cx, standing(s, me) + own_vp, standing(s, 1 - me) + other_vp)
    vp_lead = own_vp - other_vp
    return Contest(scoring_total(s, cx, base) - own - other, own - other, own, own_vp, vp_lead, vp_lead, ending)


@kernel
def _melee(s: State, cx: Context, base: int, me: int, changed: int, change: int) -> Contest:
    left = scoring_total(s, cx, base)
    best = second = own_vp = best_vp = leader_vp = 0
    leader_score = best_score = -cx.target_vp
    for seat in range(s.players):
        power = _power(s, base, seat, changed, change)
        left -= power
        place = 0
        for rival in range(s.players):
            place += _power(s, base, rival, changed, change) > power
        vp = _prize(s, cx, base, power, place)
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
def contest(s: State, cx: Context, base: int, me: int, changed: int, change: int) -> Contest:
    """With the power of the seat `changed` moved by `change`."""
    if s.players == 2:
        return _duel(s, cx, base, me, changed, change)
    return _melee(s, cx, base, me, changed, change)


@inlined
def ending_of(cx: Context, own_score: int, best_rival_score: int) -> int:
    goes_on = (max(own_score, best_rival_score) < cx.target_vp) | (own_score == best_rival_score)
    ending = Ending.WON if own_score > best_rival_score else Ending.LOST
    return Ending.NONE if goes_on else ending
