"""The heuristic: a rating for each option of a decision."""

from simcore.jit.bits import clear_record, copy_record, count, members
from simcore.jit.compiler import kernel
from simcore.jit.records import Floats
from simcore.smash_up.kernels.codes import MAX_AMOUNT, NO_BASE, PLAY, Choice, Stage
from simcore.smash_up.kernels.heuristic.board import held_reserve, survey, take_sides, weigh
from simcore.smash_up.kernels.heuristic.holdings import pile_worth, price
from simcore.smash_up.kernels.heuristic.layout import Mind, W
from simcore.smash_up.kernels.heuristic.plans import (
    NO_CHOICE,
    fixed_worth,
    note_refresh,
    placing_worth,
    plan_worth,
    play_worth,
)
from simcore.smash_up.kernels.heuristic.reach import note_actions, reach_after
from simcore.smash_up.kernels.heuristic.worth import FREE, actor_worth, gathering_worth, note_target
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.abilities import sources, watchers
from simcore.smash_up.kernels.rules.frames import aim, aim_at_trigger, aim_off_table, is_answering, witness
from simcore.smash_up.kernels.rules.layers import refresh
from simcore.smash_up.kernels.rules.meanings import printed_of
from simcore.smash_up.kernels.rules.options import unpack
from simcore.smash_up.kernels.rules.picking import candidates, destinations, prepare
from simcore.smash_up.kernels.rules.piles import copies, distinct
from simcore.smash_up.kernels.rules.values import amount_of
from simcore.smash_up.kernels.rules.windows import NO_TRIGGER, unpack_use
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.verbs import Do
from simcore.smash_up.mechanics.words import Same, Type

POINTS_PER_VP = 15.0
# Some cards can be replayed for ever. After a long turn, each further play must gain more, so such a loop ends.
LONG_TURN = 15
WEARINESS = 0.05
ENDLESS_TURN = 40  # From here the bar rises by a VP a play, which soon outweighs a mistaken hope of winning.
TOGETHER = 0.9  # Several moves to one base must gain a little more than one move.


@kernel
def _play_at_once(s: State, cx: Context, m: Mind, owner: int, index: int, base: int) -> float:
    if base == NO_BASE:
        worth = play_worth(s, cx, m, owner, index, base, m.cards[s.printed[owner, index]].on_play, 0)
    else:
        reach = reach_after(s, m, index, base) if owner == m.me else 0
        worth = fixed_worth(s, cx, m, owner, index) + placing_worth(s, cx, m, owner, index, base, reach)
    return worth - price(s, cx, m, owner, index)


@kernel
def _rate_plays(s: State, cx: Context, m: Mind, ratings: Floats) -> None:
    """Rate the regular plays and general extras, of which the minions come first."""
    me, last, fixed, best_minion = m.me, NO_CHOICE, 0.0, 0.0
    open_table = watchers(s, When.PLAYED) | sources(s, Effect.BAN) == 0
    for number in range(s.n_options):
        kind, _, index, base, extra = unpack(s.options[number])
        if kind != Choice.PLAY:
            return
        grant, card = s.grants[extra], m.cards[s.printed[me, index]]
        grant.left -= 1
        # A special that is played now is no longer in reserve.
        lost = card.ambush and held_reserve(s, m, s.hand[me]) - held_reserve(s, m, s.hand[me] & ~(1 << index))
        if base != NO_BASE:
            if last != index | extra << 6:
                last = index | extra << 6
                fixed = fixed_worth(s, cx, m, me, index) - price(s, cx, m, me, index)
            reach = reach_after(s, m, index, base)
            m.board.reserve[base, me] -= lost
            worth = fixed + placing_worth(s, cx, m, me, index, base, reach) - m.w[W.HOLD_SPECIAL] * lost
            m.board.reserve[base, me] += lost
        elif best_minion > 0 and open_table and not card.enables:
            worth = 0.5 * min(card.worth + card.presence, best_minion)  # It is weighed after the minion is down.
        else:
            worth = _play_at_once(s, cx, m, me, index, base)
        grant.left += 1
        worth += m.w[W.NARROW_FIRST] * (worth > 0 and (grant.max_power < MAX_AMOUNT or count(grant.bases) < s.n_bases))
        best_minion = best_minion if base == NO_BASE else max(best_minion, worth)
        ratings[number] = POINTS_PER_VP * worth


@kernel
def _best_ambush(s: State, cx: Context, m: Mind, index: int, step: Step) -> float:
    """The best of the minions that a special could play at the scoring base, with their abilities."""
    h, best = m.plan, 0.0
    clear_record(h)
    aim_off_table(h, s, m.me, index)
    h.user, h.you, h.viewer, h.event_base = m.me, m.me, m.me, s.scoring
    prepare(s, cx, h, step)
    minions = 0
    for minion in members(distinct(s, m.me, candidates(s, cx, h, step, m.me))):
        minions |= ((destinations(s, cx, h, step, m.me, minion) >> s.scoring) & 1) << minion
    for minion in members(minions & s.of_type[m.me, Type.MINION]):
        best = max(best, _play_at_once(s, cx, m, m.me, minion, s.scoring))
    return best


@kernel
def _rate_use(s: State, cx: Context, m: Mind, space: int, index: int, extra: int) -> float:
    card = m.cards[printed_of(s, space, index)]
    number, row = unpack_use(s, cx, space, index, extra)
    h = m.plan
    if space != PLAY and card.type == Type.ACTION:
        worth, step = play_worth(s, cx, m, space, index, NO_BASE, row, 0), cx.steps[cx.abilities[row].first_step]
        if step.do == Do.PLAY and s.scoring != NO_BASE:
            worth = max(worth, _best_ambush(s, cx, m, index, step))
        return worth - price(s, cx, m, space, index)
    clear_record(h)
    if space == PLAY:
        aim(h, s, index)
    else:
        aim_off_table(h, s, space, index)
    if number != NO_TRIGGER:
        witness(h, s.triggers[number])
    h.user, h.you, h.viewer, h.ability = m.me, m.me, m.me, row
    ability = cx.abilities[row]
    worth = plan_worth(s, cx, m, h, ability.first_step, FREE)
    # It takes none of the turn's plays, and one of those might end its chance.
    return worth + m.w[W.SPECIAL_FIRST] if worth > 0 and ability.first_condition < ability.last_condition else worth


@kernel
def _rate_trigger(s: State, cx: Context, m: Mind, number: int) -> float:
    h, trigger = m.plan, s.triggers[number]
    clear_record(h)
    aim_at_trigger(h, s, trigger)
    h.viewer, h.ability = m.me, trigger.ability
    return plan_worth(s, cx, m, h, cx.abilities[trigger.ability].first_step, FREE)


@kernel
def _rate_card(s: State, cx: Context, m: Mind, h: Frame, space: int, index: int, base: int) -> float:
    step = cx.steps[h.step]
    if not m.steps[step.row].known:
        return 0.0
    if step.plays and space != PLAY:
        return _play_at_once(s, cx, m, space, index, base)
    if space != PLAY:
        together = count(candidates(s, cx, h, step, space) & copies(s, space, index)) if step.same == Same.NAME else 1
        return pile_worth(s, cx, m, h, step.do, space, index) * together
    # The gain over the cards that are picked already, since they go together.
    amount, worth = amount_of(s, cx, h, step.amount), 0.0
    for slot in members(h.picked[PLAY]):
        worth -= note_target(s, cx, m, h, step, slot, base, amount)
    worth -= weigh(s, cx, m)
    for slot in members(h.picked[PLAY] | 1 << index):
        worth += note_target(s, cx, m, h, step, slot, base, amount)
    worth += weigh(s, cx, m)
    if step.do == Do.MOVE and step.singly and base != NO_BASE and s.controller[index] == m.me:
        others = candidates(s, cx, h, step, PLAY)
        worth = max(worth, TOGETHER * gathering_worth(s, cx, m, h, step, others, 1 << index, base))
    return worth


@kernel
def _rate_following(s: State, cx: Context, m: Mind, h: Frame) -> float:
    """What it is worth not to ignore a base."""
    step, worth = cx.steps[h.step], 0.0
    if h.stage == Stage.GUARD:
        for slot in members(h.picked[PLAY] & s.controlled[m.me]):
            worth += note_target(s, cx, m, h, step, slot, h.destination, amount_of(s, cx, h, step.amount))
        return worth + weigh(s, cx, m)
    if step.do != Do.MAY_IGNORE_BASE:
        h.you = m.me
        return actor_worth(s, cx, m, h, step)
    s.lasting[s.n_lasting - 1].amount = True
    note_refresh(s, cx, m)
    s.lasting[s.n_lasting - 1].amount, s.stale = False, True
    refresh(s, cx)
    return -weigh(s, cx, m)


@kernel
def _rate_in_step(s: State, cx: Context, m: Mind, option: int) -> float:
    kind, space, index, base, extra = unpack(option)
    h = m.plan
    copy_record(h, s.frames[s.depth - 1])
    h.viewer, m.imagined = m.me, False
    step = cx.steps[h.step]
    if kind == Choice.FOLLOW:
        return _rate_following(s, cx, m, h)
    if kind == Choice.SPEND:
        return -m.rivalry[s.controller[index] & 3] * m.cards[s.slot_printed[index]].presence
    if kind == Choice.YES:
        worth = actor_worth(s, cx, m, h, step)
        return worth + plan_worth(s, cx, m, h, step.target, FREE) if step.cost else worth
    if kind == Choice.BASE and step.do == Do.MOVE:
        worth = 0.0
        for slot in members(h.picked[PLAY] & ~s.at[base]):
            worth += note_target(s, cx, m, h, step, slot, base, 0)
        return worth + weigh(s, cx, m)
    if m.steps[step.row].shapes and kind != Choice.IGNORE and h.stage != Stage.CONFIRM:
        member = (
            NO_CHOICE
            if kind == Choice.STOP
            else index
            if kind == Choice.CARD
            else base
            if kind == Choice.BASE
            else extra
        )
        h.user = h.you
        return plan_worth(s, cx, m, h, h.step, member)
    return _rate_card(s, cx, m, h, space, index, base) if kind == Choice.CARD else 0.0


@kernel
def rate_all(s: State, cx: Context, m: Mind, ratings: Floats) -> int:
    """Rate every option by its effects, and return the best."""
    take_sides(s, cx, m, s.seat)
    survey(s, cx, m)
    note_actions(s, m)
    _rate_plays(s, cx, m, ratings)
    best, plays = 0, s.minions_played[s.seat] + s.actions_played[s.seat]
    weariness = WEARINESS * max(plays - LONG_TURN, 0) + max(plays - ENDLESS_TURN, 0)
    for number in range(s.n_options):
        kind, space, index, base, extra = unpack(s.options[number])
        refresh(s, cx)
        if kind == Choice.PLAY:
            worth = ratings[number] / POINTS_PER_VP
        elif kind == Choice.USE:
            worth = _rate_use(s, cx, m, space, index, extra)
        elif kind == Choice.TRIGGER:
            worth = _rate_trigger(s, cx, m, extra)
        elif kind == Choice.SCORE:
            worth = m.base_worth[base]
        elif kind == Choice.MULLIGAN:
            worth = m.w[W.MULLIGAN]
        elif s.depth and not is_answering(s.frames[s.depth - 1]):
            worth = _rate_in_step(s, cx, m, s.options[number])
        else:
            worth = 0.0
        ratings[number] = POINTS_PER_VP * (worth + weariness * (kind == Choice.STOP))
        best = number if ratings[number] > ratings[best] else best
    refresh(s, cx)
    return best
