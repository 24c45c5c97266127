"""What the heuristic gives search: its guess at hidden cards, and its judgement where a simulation stops."""

import math

from simcore.jit.bits import count, members
from simcore.jit.compiler import kernel
from simcore.kernels.linked import reshuffle
from simcore.kernels.policy import Policy
from simcore.smash_up.kernels.codes import Phase
from simcore.smash_up.kernels.heuristic.board import adopt, survey, vp_worth
from simcore.smash_up.kernels.heuristic.layout import Mind, W
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.basics import next_seat


@kernel
def guess(s: State, cx: Context, m: Mind, seat: int, seed: int) -> None:
    """Every deal is taken to be as likely as any other."""
    reshuffle(s, cx, seat, seed)


@kernel
def evaluate(s: State, cx: Context, m: Mind, policy: Policy) -> None:
    """Each seat's chance to win, from its VP, its share of the bases and its hand."""
    adopt(m, policy)
    top, total = 0, 0.0
    for seat in range(s.players):
        top = max(top, s.score[seat])
    sharpness = m.w[W.SHARPNESS] / math.sqrt(max(cx.target_vp - top, 0) + 3.0)
    fresh = s.phase <= Phase.PLAY and s.minions_played[s.current] + s.actions_played[s.current] == 0
    m.next_up = s.current if fresh else next_seat(s, s.current)
    for me in range(s.players):
        m.me = me
        for seat in range(s.players):
            m.rivalry[seat] = 1.0 if seat == me else 0.0
        survey(s, cx, m)
        standing = vp_worth(cx, m, top, 1.0 * s.score[me] - top) + m.w[W.HAND] * min(count(s.hand[me]), cx.hand_limit)
        standing += m.w[W.TO_MOVE] * (me == s.current)
        for base in range(s.n_bases):
            standing += m.w[W.BOARD] * m.base_worth[base]
        for slot in members((s.minions | s.actions) & s.controlled[me]):
            standing += m.w[W.BOARD] * m.w[W.ONGOING] * m.cards[s.slot_printed[slot]].presence
        policy.chances[me] = math.exp(max(-30.0, min(sharpness * standing, 30.0)))
        total += policy.chances[me]
    for me in range(s.players):
        policy.chances[me] /= total
