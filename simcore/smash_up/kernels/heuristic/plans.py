"""What a whole ability is worth, with the best of the choices that shape its later steps.

A plan is one combination of those choices. They are tried like an odometer: each choice has a dial, which holds how
many of its alternatives to skip, and `dials` packs them all.
"""

from simcore.jit.bits import count, lowest
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import NO_BASE, NO_SLOT, PLAY
from simcore.smash_up.kernels.heuristic.changes import note_refresh, shift, side_of, weigh
from simcore.smash_up.kernels.heuristic.codes import FREE, NO_CHOICE, NOTHING
from simcore.smash_up.kernels.heuristic.layout import Mind
from simcore.smash_up.kernels.heuristic.ongoing import ongoing_worth
from simcore.smash_up.kernels.heuristic.steps import step_worth
from simcore.smash_up.kernels.heuristic.targets import note_target, stopper
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.acting import choose_cards
from simcore.smash_up.kernels.rules.basics import has
from simcore.smash_up.kernels.rules.filters import spaces_meant
from simcore.smash_up.kernels.rules.picking import candidates, choices, possible, prepare, step_spaces
from simcore.smash_up.kernels.rules.table import attach
from simcore.smash_up.kernels.rules.values import holds
from simcore.smash_up.mechanics.effects import LAYERED
from simcore.smash_up.mechanics.verbs import Do
from simcore.smash_up.mechanics.words import Who

MOST_PLANS = 48  # For one ability.
DIAL_BITS = 6
DIAL_MASK = (1 << DIAL_BITS) - 1
FIXED_DIAL = 9  # The choices from this one on always take their first alternative.
NO_DIAL = -1
NONE_OF_THEM = 1 << NO_CHOICE  # As a set of alternatives.


@kernel
def _alternatives(s: State, cx: Context, m: Mind, h: Frame, step: Step) -> int:
    """The set of things among which a shaping step chooses. It is never empty."""
    declining = NONE_OF_THEM if step.least == 0 else 0
    if step.do == Do.EITHER:
        branches = (1 << step.branches) - 1
        return branches | declining
    prepare(s, cx, h, step)
    if step.do != Do.CHOOSE and step.do != Do.ATTACH:
        return choices(s, cx, h, step) or NONE_OF_THEM
    space = lowest(step_spaces(h) | 1 << PLAY)
    visible = space == PLAY or space == m.me
    cards = candidates(s, cx, h, step, space) if visible else 0
    if step.every:
        h.picked[space] = cards
        return NONE_OF_THEM
    return cards | declining if cards else NONE_OF_THEM


@kernel
def _choose(s: State, cx: Context, m: Mind, h: Frame, step: Step, member: int) -> float:
    """Make a choice in imagination. An attachment is made in the state itself, and `_detach` undoes it."""
    do, worth = step.do, 0.0
    if do == Do.CHOOSE:
        spaces = spaces_meant(s, h, cx.selectors[step.cards]) & step.spaces  # The frame may hold a later step's terms.
        if member != NO_CHOICE:
            h.picked[lowest(spaces | 1 << PLAY)] |= 1 << member
        choose_cards(s, h)
    elif member == NO_CHOICE:
        return 0.0
    elif do == Do.CHOOSE_PLAYER:
        h.chosen_seat = member
    elif do == Do.CHOOSE_FACTION:
        h.chosen_faction = member
    elif do == Do.CHOOSE_BASE:
        h.chosen_base = member
    elif do == Do.ATTACH_TO_BASE:
        h.chosen_base = member
        attach(s, h.slot, member, NO_SLOT)
    elif do == Do.ATTACH:
        worth = note_target(s, cx, m, h, step, member, NO_BASE, 0)
        if stopper(s, cx, m, h, step, member) == FREE:
            attach(s, h.slot, s.base_of[member], member)
    return worth


@kernel
def _detach(s: State, cx: Context, m: Mind, h: Frame) -> float:
    """Undo an imagined attachment, and return what it did to the power on the table."""
    card, host = m.cards[h.printed], s.host[h.slot]
    one_effect = card.last_modifier == card.first_modifier + 1
    worth, refreshed = 0.0, False
    if card.host_power and one_effect and host != NO_SLOT:
        gain = max(card.host_power, -s.power[host])
        shift(m, s.base_of[host], s.controller[host], gain, 0, 0)
        worth = weigh(s, cx, m)
    elif card.effects & LAYERED:
        note_refresh(s, cx, m)
        worth = weigh(s, cx, m)
        refreshed = True
    others = ~(1 << h.slot)
    s.at[s.base_of[h.slot]] &= others
    s.actions &= others
    s.hosted &= others
    s.base_of[h.slot], s.host[h.slot] = NO_BASE, NO_SLOT
    s.stale = refreshed
    return worth


@kernel
def _affordable(s: State, cx: Context, m: Mind, h: Frame, step: Step) -> bool:
    prepare(s, cx, h, step)
    return step.who != Who.YOU or h.you != m.me or possible(s, cx, h, step)


@kernel
def _follow(s: State, cx: Context, m: Mind, h: Frame, row: int, made: int, dials: int) -> tuple[float, int]:
    """The worth of one plan's steps from `row` on, and the last dial that has a further alternative."""
    worth, dial, turnable = 0.0, 0, NO_DIAL
    m.imagined = False
    while row < cx.abilities[h.ability].last_step:
        step = cx.steps[row]
        row = max(step.target, row + 1)  # A step that leads back is not followed round again.
        if step.do == Do.JUMP or not holds(s, cx, h, step):
            continue
        if dial == 0 and made != FREE:
            member = made
        elif step.who == Who.YOU and m.steps[step.row].shapes:
            left = _alternatives(s, cx, m, h, step)
            skipped = (dials >> (DIAL_BITS * dial)) & DIAL_MASK
            for _ in range(skipped):
                left &= left - 1  # This drops the lowest.
            member = lowest(left) if left else NO_CHOICE  # The last plan may have left fewer to choose from.
            if count(left) > 1 and dial < FIXED_DIAL:
                turnable = dial
        elif step.cost and not _affordable(s, cx, m, h, step):
            break
        else:
            worth += step_worth(s, cx, m, h, step)
            continue
        dial = min(dial + 1, FIXED_DIAL)
        if step.do != Do.EITHER:
            worth += _choose(s, cx, m, h, step, member)
        elif member != NO_CHOICE:
            row = cx.steps[step.first_jump + member].target
    return worth, turnable


@kernel
def plan_worth(s: State, cx: Context, m: Mind, h: Frame, first: int, made: int) -> float:
    """The worth of an ability from one step on. `made` is the choice of that step, or FREE."""
    best, side = NOTHING, side_of(m, h.user)
    was_placed = has(s.minions | s.actions, h.slot)
    dials = 0
    for _ in range(MOST_PLANS):
        worth, turnable = _follow(s, cx, m, h, first, made, dials)
        if h.played and has(s.actions, h.slot):
            worth += ongoing_worth(s, cx, m, h)
            if not was_placed:
                worth += _detach(s, cx, m, h)
        best = max(best, side * worth)
        if turnable == NO_DIAL:
            break
        notch = 1 << (DIAL_BITS * turnable)
        dials &= (notch << DIAL_BITS) - 1  # The later dials start again.
        dials += notch
    return side * best
