"""A rating for each option of a decision, from estimates of its effects."""

from simcore.jit.bits import clear_record, count, members
from simcore.jit.compiler import kernel
from simcore.jit.records import Floats
from simcore.smash_up.kernels.codes import MAX_AMOUNT, NO_BASE, PLAY, Choice
from simcore.smash_up.kernels.heuristic.choices import choice_worth
from simcore.smash_up.kernels.heuristic.codes import FREE, NOT_YET, POINTS_PER_VP
from simcore.smash_up.kernels.heuristic.holdings import price
from simcore.smash_up.kernels.heuristic.known import OVERUSED, drags_on, is_overused, knows_choice
from simcore.smash_up.kernels.heuristic.layout import Mind, W
from simcore.smash_up.kernels.heuristic.plans import plan_worth
from simcore.smash_up.kernels.heuristic.plays import fixed_worth, placing_worth, play_at_once, play_worth
from simcore.smash_up.kernels.heuristic.reach import note_actions, reach_after
from simcore.smash_up.kernels.heuristic.survey import held_reserve, survey, take_sides
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.abilities import sources, watchers
from simcore.smash_up.kernels.rules.basics import has
from simcore.smash_up.kernels.rules.frames import aim, aim_at_trigger, aim_off_table, is_answering, witness
from simcore.smash_up.kernels.rules.layers import refresh
from simcore.smash_up.kernels.rules.options import unpack
from simcore.smash_up.kernels.rules.picking import candidates, destinations, prepare
from simcore.smash_up.kernels.rules.piles import distinct
from simcore.smash_up.kernels.rules.values import is_conditional
from simcore.smash_up.kernels.rules.windows import NO_TRIGGER, unpack_use
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.verbs import Do
from simcore.smash_up.mechanics.words import Type

# Some cards can be replayed for ever. After a long turn, each further play must gain more, so such a loop ends.
LONG_TURN = 15
WEARINESS = 0.05
ENDLESS_TURN = 40  # From here the bar rises by a VP a play, which soon outweighs a mistaken hope of winning.


@kernel
def _minion_worth(s: State, cx: Context, m: Mind, index: int, base: int, fixed: float) -> float:
    """Of playing a minion at a base, given the part that is the same at all. A special is then no longer in reserve."""
    me, lost = m.me, 0
    if m.cards[s.printed[me, index]].ambush:
        rest = s.hand[me] & ~(1 << index)
        lost = held_reserve(s, m, s.hand[me]) - held_reserve(s, m, rest)
    reach = reach_after(s, m, index, base)
    m.board.reserve[base, me] -= lost
    placing = placing_worth(s, cx, m, me, index, base, reach)
    m.board.reserve[base, me] += lost
    return fixed + placing - m.w[W.HOLD_SPECIAL] * lost


@kernel
def _rate_plays(s: State, cx: Context, m: Mind, ratings: Floats) -> None:
    """Rate the regular plays and general extras, of which the minions come first."""
    me = m.me
    fixed, fixed_index, fixed_grant = 0.0, NOT_YET, NOT_YET  # A minion's options at each base are neighbours.
    best_minion = 0.0
    open_table = not watchers(s, When.PLAYED) and not sources(s, Effect.BAN)
    for number in range(s.n_options):
        kind, _, index, base, extra = unpack(s.options[number])
        if kind != Choice.PLAY:
            continue
        grant, card = s.grants[extra], m.cards[s.printed[me, index]]
        grant.left -= 1
        if base != NO_BASE:
            if index != fixed_index or extra != fixed_grant:
                fixed_index, fixed_grant = index, extra
                fixed = fixed_worth(s, cx, m, me, index) - price(s, cx, m, me, index)
            worth = _minion_worth(s, cx, m, index, base, fixed)
        elif best_minion > 0 and open_table and not card.enables:
            worth = 0.5 * min(card.worth + card.presence, best_minion)  # It is weighed after the minion is down.
        else:
            worth = play_at_once(s, cx, m, me, index, base)
        grant.left += 1
        is_narrow = grant.max_power < MAX_AMOUNT or count(grant.bases) < s.n_bases
        if worth > 0 and is_narrow:
            worth += m.w[W.NARROW_FIRST]
        if base != NO_BASE:
            best_minion = max(best_minion, worth)
        ratings[number] = POINTS_PER_VP * worth


@kernel
def _best_ambush(s: State, cx: Context, m: Mind, index: int, step: Step) -> float:
    """The best of the minions that a special could play at the scoring base, with their abilities."""
    h, me = m.plan, m.me
    clear_record(h)
    aim_off_table(h, s, me, index)
    h.viewer = me
    h.event_base = s.scoring
    prepare(s, cx, h, step)
    cards = 0  # They are all found first, since weighing one uses the same frame.
    for card in members(distinct(s, me, candidates(s, cx, h, step, me))):
        if has(destinations(s, cx, h, step, me, card), s.scoring):
            cards |= 1 << card
    best = 0.0
    for minion in members(cards & s.of_type[me, Type.MINION]):
        best = max(best, play_at_once(s, cx, m, me, minion, s.scoring))
    return best


@kernel
def _use_worth(s: State, cx: Context, m: Mind, space: int, index: int, extra: int) -> float:
    number, row = unpack_use(s, cx, space, index, extra)
    if is_overused(s, cx, m, row):
        return OVERUSED
    ability = cx.abilities[row]
    if space != PLAY and m.cards[s.printed[space, index]].type == Type.ACTION:
        worth = play_worth(s, cx, m, space, index, NO_BASE, row, 0)
        step = cx.steps[ability.first_step]
        if step.do == Do.PLAY and m.steps[step.row].known and s.scoring != NO_BASE:
            worth = max(worth, _best_ambush(s, cx, m, index, step))
        return worth - price(s, cx, m, space, index)
    h = m.plan
    clear_record(h)
    if space == PLAY:
        aim(h, s, index)
    else:
        aim_off_table(h, s, space, index)
    if number != NO_TRIGGER:
        witness(h, s.triggers[number])
    h.user = h.you = h.viewer = m.me
    h.ability = row
    worth = plan_worth(s, cx, m, h, ability.first_step, FREE)
    if worth > 0 and is_conditional(ability):  # It takes none of the turn's plays, and one might end its chance.
        worth += m.w[W.SPECIAL_FIRST]
    return worth


@kernel
def _trigger_worth(s: State, cx: Context, m: Mind, number: int) -> float:
    h, trigger = m.plan, s.triggers[number]
    clear_record(h)
    aim_at_trigger(h, s, trigger)
    h.viewer, h.ability = m.me, trigger.ability
    return plan_worth(s, cx, m, h, cx.abilities[trigger.ability].first_step, FREE)


@kernel
def rate_all(s: State, cx: Context, m: Mind, ratings: Floats) -> int:
    """Rate every option, and return the best."""
    take_sides(s, cx, m, s.seat)
    survey(s, cx, m)
    note_actions(s, m)
    _rate_plays(s, cx, m, ratings)
    plays = s.minions_played[s.seat] + s.actions_played[s.seat]
    weariness = WEARINESS * max(plays - LONG_TURN, 0) + max(plays - ENDLESS_TURN, 0)
    best = 0
    for number in range(s.n_options):
        kind, space, index, base, extra = unpack(s.options[number])
        refresh(s, cx)
        if kind == Choice.PLAY:
            worth = ratings[number] / POINTS_PER_VP
        elif kind == Choice.USE:
            worth = _use_worth(s, cx, m, space, index, extra)
        elif kind == Choice.TRIGGER:
            worth = _trigger_worth(s, cx, m, extra)
        elif kind == Choice.SCORE:
            worth = m.base_worth[base]
        elif kind == Choice.MULLIGAN:
            worth = m.w[W.MULLIGAN]
        elif not knows_choice(kind):
            worth = OVERUSED if drags_on(s, cx) else 0.0
        elif s.depth and not is_answering(s.frames[s.depth - 1]):
            worth = choice_worth(s, cx, m, s.options[number])
        else:
            worth = 0.0
        if kind == Choice.STOP:
            worth += weariness
        ratings[number] = POINTS_PER_VP * worth
        if ratings[number] > ratings[best]:
            best = number
    refresh(s, cx)
    return best
