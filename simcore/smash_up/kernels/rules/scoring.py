"""Scoring a base."""

from simcore.jit.compiler import kernel
from simcore.kernels.layout import NOBODY
from simcore.kernels.log import emit
from simcore.smash_up.kernels.codes import MAX_PLAYERS, NO_BASE, NO_SLOT, PLAY, Phase
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.basics import base_name
from simcore.smash_up.kernels.rules.dealing import deal_base
from simcore.smash_up.kernels.rules.events import EVERYBODY, UNCAUSED, announce, announce_moment, is_awaited
from simcore.smash_up.kernels.rules.frames import answer
from simcore.smash_up.kernels.rules.moving import clear_away
from simcore.smash_up.kernels.rules.plain import gain_vp
from simcore.smash_up.mechanics.events import Log
from simcore.smash_up.mechanics.triggers import When

PLACE_LOGS = (Log.FIRST, Log.SECOND, Log.THIRD, Log.UNPLACED)
PAID_PLACES = 3


@kernel
def scoring_total(s: State, cx: Context, base: int) -> int:
    """The least total power at which a base is ready."""
    return max(s.breakpoints[base], 0) + cx.score_above_breakpoint


@kernel
def ready_bases(s: State, cx: Context) -> int:
    ready = 0
    for base in range(s.n_bases):
        total = 0
        for seat in range(MAX_PLAYERS):
            total += max(s.totals[base, seat], 0)
        ready |= (total >= scoring_total(s, cx, base)) << base
    return ready & ~s.frozen


@kernel
def take_scoring(s: State, cx: Context, base: int) -> None:
    s.scoring, s.phase = base, Phase.RANK
    turns_out = s.turn - s.base_since[base]
    emit(s, cx, Log.SCORE, s.current, NOBODY, NOBODY, base_name(s, base), NOBODY, turns_out)
    announce_moment(s, cx, When.BEFORE_SCORING, base)


@kernel
def _place_at(s: State, base: int, seat: int) -> int:
    """A seat's place at a base, from 0, or NOBODY if it is not ranked. Tied seats share the best place."""
    if s.totals[base, seat] < 1 and s.at[base] & s.minions & s.controlled[seat] == 0:
        return NOBODY
    place = 0
    for rival in range(s.players):
        if s.totals[base, rival] > max(s.totals[base, seat], 0):
            place += 1
    return place


@kernel
def pay_places(s: State, cx: Context) -> None:
    base = s.scoring
    printed = base_name(s, base)
    s.winners = s.runners_up = 0
    for seat in range(s.players):
        place = _place_at(s, base, seat)
        if place == NOBODY:
            continue
        if place == 0:
            s.winners |= 1 << seat
        if place == 1:
            s.runners_up |= 1 << seat
        emit(s, cx, PLACE_LOGS[place], seat, NOBODY, NOBODY, printed, NOBODY, s.totals[base, seat])
        if place < PAID_PLACES:
            gain_vp(s, cx, seat, cx.cards[printed].vp[place], NOBODY, printed)
    announce_moment(s, cx, When.ON_SCORING, base)


@kernel
def replace_scored(s: State, cx: Context) -> None:
    base = s.scoring
    s.closed = 0
    clear_away(s, cx, s.at[base] | 1 << s.base_slot[base])
    deal_base(s, cx, base)
    s.scoring = NO_BASE
    answer(s, cx, 0)


@kernel
def clear_base(s: State, cx: Context) -> None:
    """What answers the cards' leaving resolves before the next base arrives, and can put nothing on the old one."""
    base = s.scoring
    announce(s, cx, When.BASE_REPLACED, s.current, PLAY, NO_SLOT, base, UNCAUSED, EVERYBODY)
    first = s.n_triggers
    if is_awaited(s, When.LEFT_BASE) or is_awaited(s, When.LEAVING_BASE):
        clear_away(s, cx, s.at[base])
    if s.n_triggers == first:
        replace_scored(s, cx)
    else:
        s.phase, s.closed = Phase.NEW_BASE, 1 << base
        answer(s, cx, first)
