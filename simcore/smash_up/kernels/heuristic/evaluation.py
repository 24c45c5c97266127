"""How search judges the position at which a simulation stops."""

import math

from simcore.jit.bits import count, members
from simcore.jit.compiler import kernel
from simcore.kernels.layout import Policy
from simcore.smash_up.kernels.codes import Phase, W
from simcore.smash_up.kernels.heuristic.board import survey, vp_worth
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.table import next_seat


@kernel
def evaluate(s: State, cx: Context, policy: Policy) -> None:
    """Each seat's chance to win, from its VP, its share of the bases and its hand."""
    w, top, total = policy.weights, 0, 0.0
    for seat in range(s.players):
        top = max(top, s.score[seat])
    sharpness = w[W.SHARPNESS] / math.sqrt(max(cx.target_vp - top, 0) + 3.0)
    fresh = s.phase <= Phase.PLAY and s.minions_played[s.current] + s.actions_played[s.current] == 0
    cx.next_up = s.current if fresh else next_seat(s, s.current)
    for me in range(s.players):
        cx.me = me
        for seat in range(s.players):
            cx.rivalry[seat] = 1.0 if seat == me else 0.0
        survey(s, cx, w)
        standing = vp_worth(cx, w, top, 1.0 * s.score[me] - top) + w[W.HAND] * min(count(s.hand[me]), cx.hand_limit)
        standing += w[W.TO_MOVE] * (me == s.current)
        for base in range(s.n_bases):
            standing += w[W.BOARD] * cx.base_worth[base]
        for slot in members((s.minions | s.actions) & s.controlled[me]):
            standing += w[W.BOARD] * w[W.ONGOING] * cx.cards[s.slot_printed[slot]].presence
        cx.chances[me] = math.exp(max(-30.0, min(sharpness * standing, 30.0)))
        total += cx.chances[me]
    for me in range(s.players):
        cx.chances[me] /= total
