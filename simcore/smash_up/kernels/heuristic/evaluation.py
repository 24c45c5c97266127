"""What the heuristic gives search: its guess at hidden cards, and its judgement where a simulation stops."""

import math

from simcore.jit.bits import count, members
from simcore.jit.compiler import kernel
from simcore.kernels.linked import reshuffle
from simcore.kernels.policy import Policy
from simcore.smash_up.kernels.codes import Phase
from simcore.smash_up.kernels.heuristic.bases import vp_worth
from simcore.smash_up.kernels.heuristic.layout import Mind, W
from simcore.smash_up.kernels.heuristic.survey import adopt, is_before_play, survey
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.basics import next_seat

MOST_EXPONENT = 30.0


@kernel
def guess(s: State, cx: Context, m: Mind, seat: int, seed: int) -> None:
    """Every deal is taken to be as likely as any other."""
    reshuffle(s, cx, seat, seed)


@kernel
def _standing(s: State, cx: Context, m: Mind, me: int, top: int) -> float:
    """How well a seat stands, in VP: by its score against the `top` one, its hand and its share of the bases."""
    m.me = me
    for seat in range(s.players):
        m.rivalry[seat] = 1.0 if seat == me else 0.0
    survey(s, cx, m)
    standing = vp_worth(cx, m, top, 1.0 * s.score[me] - top)
    standing += m.w[W.HAND] * min(count(s.hand[me]), cx.hand_limit)
    if me == s.current:
        standing += m.w[W.TO_MOVE]
    for base in range(s.n_bases):
        standing += m.w[W.BOARD] * m.base_worth[base]
    for slot in members((s.minions | s.actions) & s.controlled[me]):
        standing += m.w[W.BOARD] * m.w[W.ONGOING] * m.cards[s.slot_printed[slot]].presence
    return standing


@kernel
def evaluate(s: State, cx: Context, m: Mind, policy: Policy) -> None:
    """Each seat's chance to win. A lead counts the more, the nearer the end is."""
    adopt(m, policy)
    top = 0
    for seat in range(s.players):
        top = max(top, s.score[seat])
    sharpness = m.w[W.SHARPNESS] / math.sqrt(max(cx.target_vp - top, 0) + 3.0)
    plays = s.minions_played[s.current] + s.actions_played[s.current]
    yet_to_play = plays == 0 and (is_before_play(s) or s.phase == Phase.PLAY)
    m.next_up = s.current if yet_to_play else next_seat(s, s.current)
    total = 0.0
    for seat in range(s.players):
        exponent = sharpness * _standing(s, cx, m, seat, top)
        policy.chances[seat] = math.exp(max(-MOST_EXPONENT, min(exponent, MOST_EXPONENT)))
        total += policy.chances[seat]
    for seat in range(s.players):
        policy.chances[seat] /= total
