"""When the end of the game may be within this turn."""

from simcore.jit.compiler import kernel
from simcore.kernels.layout import NOBODY
from simcore.smash_up.kernels.codes import Phase
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.basics import base_name
from simcore.smash_up.kernels.rules.scoring import scoring_total
from simcore.smash_up.kernels.rules.winning import standing

ONE_PLAY = 8  # The power that a play is supposed to bring at most,
BY_CARDS = 1  # and the VP.


@kernel
def contenders(s: State, cx: Context) -> int:
    reach = ONE_PLAY if s.phase <= Phase.PLAY else 0
    prizes = BY_CARDS
    for base in range(s.n_bases):
        left = scoring_total(s, cx, base)
        for seat in range(s.players):
            left -= s.totals[base, seat]
        if left <= reach or base == s.scoring:
            vp = cx.cards[base_name(s, base)].vp
            prizes += max(vp[0], vp[1])
    seats = 0
    for seat in range(s.players):
        if standing(s, seat) + prizes >= cx.target_vp:
            seats |= 1 << seat
    return seats


@kernel
def resting(s: State) -> int:
    """The last option of the Play phase ends it."""
    return s.n_options - 1 if s.phase == Phase.PLAY and not s.depth else NOBODY
