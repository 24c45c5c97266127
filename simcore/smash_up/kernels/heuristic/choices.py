"""What each option is worth while a step is resolving."""

from simcore.jit.bits import copy_record, count, members
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import NO_BASE, NO_SEAT, PLAY, Choice, Stage
from simcore.smash_up.kernels.heuristic.changes import note_refresh, weigh
from simcore.smash_up.kernels.heuristic.codes import FREE, NO_CHOICE
from simcore.smash_up.kernels.heuristic.holdings import pile_worth
from simcore.smash_up.kernels.heuristic.layout import Mind
from simcore.smash_up.kernels.heuristic.picks import gathering_worth, group_worth
from simcore.smash_up.kernels.heuristic.plans import plan_worth
from simcore.smash_up.kernels.heuristic.plays import play_at_once
from simcore.smash_up.kernels.heuristic.steps import actor_worth
from simcore.smash_up.kernels.heuristic.targets import note_target
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.rules.layers import refresh
from simcore.smash_up.kernels.rules.options import unpack
from simcore.smash_up.kernels.rules.picking import candidates
from simcore.smash_up.kernels.rules.piles import copies
from simcore.smash_up.kernels.rules.values import amount_of
from simcore.smash_up.mechanics.verbs import Do
from simcore.smash_up.mechanics.words import Same

TOGETHER = 0.9  # Several moves to one base must gain a little more than one move.


@kernel
def _pick_worth(s: State, cx: Context, m: Mind, h: Frame, space: int, index: int, base: int) -> float:
    step = cx.steps[h.step]
    if not m.steps[step.row].known:
        return 0.0
    if space != PLAY:
        if step.plays:
            return play_at_once(s, cx, m, space, index, base)
        worth = pile_worth(s, cx, m, h, step.do, space, index)
        if step.same == Same.NAME:
            worth *= count(candidates(s, cx, h, step, space) & copies(s, space, index))
        return worth
    # The gain over the cards that are picked already, since they go together.
    amount = amount_of(s, cx, h, step.amount)
    worth = -group_worth(s, cx, m, h, step, h.picked[PLAY], base, amount)
    for slot in members(h.picked[PLAY] | 1 << index):
        worth += note_target(s, cx, m, h, step, slot, base, amount)
    worth += weigh(s, cx, m)
    if step.do == Do.MOVE and step.singly and base != NO_BASE and s.controller[index] == m.me:
        others = candidates(s, cx, h, step, PLAY)
        worth = max(worth, TOGETHER * gathering_worth(s, cx, m, h, step, others, 1 << index, base))
    return worth


@kernel
def _following_worth(s: State, cx: Context, m: Mind, h: Frame) -> float:
    """What it is worth not to ignore a base."""
    step = cx.steps[h.step]
    if h.stage == Stage.GUARD:
        own = h.picked[PLAY] & s.controlled[m.me]
        return group_worth(s, cx, m, h, step, own, h.destination, amount_of(s, cx, h, step.amount))
    if step.do != Do.MAY_IGNORE_BASE:
        h.you = m.me
        return actor_worth(s, cx, m, h, step)
    permission = s.lasting[s.n_lasting - 1]  # The step has just made it. Its amount is 1 if the base is ignored.
    permission.amount = 1
    note_refresh(s, cx, m)
    permission.amount = 0
    s.stale = True
    refresh(s, cx)
    return -weigh(s, cx, m)


@kernel
def _member(option: int) -> int:
    """An option of a shaping step, as one of that step's alternatives."""
    kind, _, index, base, extra = unpack(option)
    if kind == Choice.STOP:
        return NO_CHOICE
    if kind == Choice.CARD:
        return index
    return base if kind == Choice.BASE else extra


@kernel
def choice_worth(s: State, cx: Context, m: Mind, option: int) -> float:
    kind, space, index, base, _ = unpack(option)
    h = m.plan
    copy_record(h, s.frames[s.depth - 1])
    h.viewer = m.me
    m.imagined = False
    step = cx.steps[h.step]
    if kind == Choice.FOLLOW:
        return _following_worth(s, cx, m, h)
    if kind == Choice.SPEND:
        seat = s.controller[index]
        return 0.0 if seat == NO_SEAT else -m.rivalry[seat] * m.cards[s.slot_printed[index]].presence
    if kind == Choice.YES:
        worth = actor_worth(s, cx, m, h, step)
        if step.cost:
            worth += plan_worth(s, cx, m, h, step.target, FREE)
        return worth
    if kind == Choice.BASE and step.do == Do.MOVE:
        return group_worth(s, cx, m, h, step, h.picked[PLAY] & ~s.at[base], base, 0)
    if m.steps[step.row].shapes and kind != Choice.IGNORE and h.stage != Stage.CONFIRM:
        h.user = h.you
        return plan_worth(s, cx, m, h, h.step, _member(option))
    return _pick_worth(s, cx, m, h, space, index, base) if kind == Choice.CARD else 0.0
