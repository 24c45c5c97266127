"""What a whole ability or play is worth to the heuristic, with the best of its choices."""

from simcore.jit.bits import clear_record, count, lowest, members
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import NO_BASE, NO_SLOT, PLAY, SPACES
from simcore.smash_up.kernels.heuristic.board import (
    base_worth,
    ignoring_worth,
    life_left,
    life_with,
    promise,
    room_at,
    shift,
    weigh,
)
from simcore.smash_up.kernels.heuristic.layout import TRIAL_SLOT, Mind, W
from simcore.smash_up.kernels.heuristic.worth import (
    FREE,
    MOST_GAIN,
    NOTHING,
    extra_worth,
    note_target,
    over_life,
    step_worth,
    stopper,
)
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.abilities import sources, toggle_index, watchers
from simcore.smash_up.kernels.rules.acting import choose_cards
from simcore.smash_up.kernels.rules.basics import every_seat
from simcore.smash_up.kernels.rules.events import BY_PLAY, answers, describe_event
from simcore.smash_up.kernels.rules.filters import narrow, spaces_meant
from simcore.smash_up.kernels.rules.frames import aim, aim_off_table
from simcore.smash_up.kernels.rules.layers import refresh
from simcore.smash_up.kernels.rules.meanings import bases_meant, seats_meant
from simcore.smash_up.kernels.rules.modifiers import covered, exempt
from simcore.smash_up.kernels.rules.picking import candidates, choices, possible, prepare, step_spaces
from simcore.smash_up.kernels.rules.piles import distinct
from simcore.smash_up.kernels.rules.table import attach, fill_slot, under_aura
from simcore.smash_up.kernels.rules.values import holds
from simcore.smash_up.mechanics.effects import LAYERED, Effect
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.verbs import Do
from simcore.smash_up.mechanics.words import Type, Who, Zone

NO_CHOICE = 62
MOST_PLANS = 48  # Combinations of choices tried for one ability.
STRONG_PLAY, MOST_AT_STAKE = 5, 6.0  # A ban is worth what so much power would do at its base, up to so many VP.


@kernel
def note_refresh(s: State, cx: Context, m: Mind) -> None:
    """After a change to the state itself, add the difference in power and breakpoints to the change being weighed."""
    s.stale = True
    refresh(s, cx)
    for base in range(s.n_bases):
        for seat in range(s.players):
            if s.totals[base, seat] != m.board.power[base, seat]:
                shift(m, base, seat, s.totals[base, seat] - m.board.power[base, seat], 0, 0)
        m.change.limit[base] = max(s.breakpoints[base], 0) + cx.score_above_breakpoint - m.board.limit[base]
        m.change.touched |= (m.change.limit[base] != 0) << base


@kernel
def _demand(s: State, cx: Context, m: Mind, base: int, user: int) -> float:
    """From -1 up: how much more than usual the other players would like to play at a base."""
    most = 0.0
    for seat in members(every_seat(s) & ~(1 << user)):
        shift(m, base, seat, STRONG_PLAY - 1, 1, 0)
        most = max(most, abs(weigh(s, cx, m)))
    return min(most, MOST_GAIN) - 1.0


@kernel
def _ongoing_worth(s: State, cx: Context, m: Mind, h: Frame) -> float:
    """What the abilities that a card has in play are worth where it has just arrived, but for changes of power."""
    card, base = m.cards[h.printed], s.base_of[h.slot]
    life, side = life_left(s, m, base), m.rivalry[h.user]
    worth = m.w[W.ONGOING] * side * over_life(card, card.watching, life)
    if card.toll and life > 0:
        worth += m.w[W.TOLL] * side * card.toll * _demand(s, cx, m, base, h.user)
    if card.feeds:
        promise(m, base, h.user, 1)
        worth += weigh(s, cx, m)
    for row in range(card.first_modifier, card.last_modifier):
        modifier = cx.modifiers[row]
        selector, effect = cx.selectors[modifier.cards], modifier.effect
        if effect == Effect.PROTECT:
            for slot in members(covered(s, cx, h, modifier) & s.minions):
                worth += m.w[W.PROTECT] * m.rivalry[s.controller[slot]] * s.power[slot] * (life > 0)
        elif effect == Effect.BAN:
            for seat in members(seats_meant(s, h, modifier.who)):
                share = 0.0
                for index in members(
                    narrow(s, cx, h, selector, seat, distinct(s, seat, s.of_type[seat, selector.type]))
                ):
                    share += 2.0 * s.n_copies[seat, index] / s.n_cards[seat]
                for at in members(bases_meant(s, h, modifier.at)):
                    shift(m, at, seat, STRONG_PLAY, 1, 0)
                    stake = 0.3 + 2.0 * min(abs(weigh(s, cx, m)), MOST_AT_STAKE)
                    worth -= m.w[W.BLOCK] * m.rivalry[seat] * share * stake * (life_left(s, m, at) > 0)
        elif effect == Effect.EXTRA and h.user == m.me:
            cards = narrow(s, cx, h, selector, m.me, s.hand[m.me] & s.playable[m.me])
            worth += extra_worth(s, cx, m, selector.type, cards, 1, bases_meant(s, h, modifier.at))
            worth += m.w[W.ONGOING] * m.modifier_guesses[row] * life
        elif effect == Effect.PLAY_FROM_DISCARD:
            buried = count(narrow(s, cx, h, selector, h.user, s.discards[h.user]))
            worth += m.w[W.ONGOING] * side * m.modifier_guesses[row] * life * min(buried / 2.0, 1.5)
        elif effect == Effect.IGNORE_BASE and base != NO_BASE:
            worth += ignoring_worth(s, cx, m, base, m.board.ignoring[base] | seats_meant(s, h, modifier.who))
        elif effect != Effect.POWER or card.type == Type.MINION:
            worth += m.w[W.ONGOING] * side * m.modifier_guesses[row] * life
    for row in range(card.first_ability, card.last_ability if (card.triggers >> When.TURN_END) & 1 else 0):
        ability = cx.abilities[row]
        for number in range(ability.first_step, ability.last_step if ability.when == When.TURN_END else 0):
            if life > 0 and cx.steps[number].do != Do.JUMP:
                worth += m.w[W.DELAYED] * step_worth(s, cx, m, h, cx.steps[number])
    return worth


@kernel
def _alternatives(s: State, cx: Context, m: Mind, h: Frame, step: Step) -> int:
    """The set of things among which a step chooses, if it is one whose choice shapes the later steps. Else -1."""
    do = step.do
    if step.who != Who.YOU or not m.steps[step.row].shapes:
        return -1
    if do == Do.EITHER:
        return (1 << step.branches) - 1 | (step.least == 0) << NO_CHOICE
    prepare(s, cx, h, step)
    if do != Do.CHOOSE and do != Do.ATTACH:
        return choices(s, cx, h, step) or 1 << NO_CHOICE
    space = lowest(step_spaces(h) | 1 << PLAY)
    cards = candidates(s, cx, h, step, space) if space == PLAY or space == m.me else 0
    if step.every:
        h.picked[space] = cards
        return 1 << NO_CHOICE
    return cards | (cards == 0 or step.least == 0) << NO_CHOICE


@kernel
def _choose(s: State, cx: Context, m: Mind, h: Frame, step: Step, member: int) -> float:
    """Make a choice in imagination. An attachment is made in the state itself, and `plan_worth` undoes it."""
    do, worth = step.do, 0.0
    if do == Do.CHOOSE:
        spaces = spaces_meant(s, h, cx.selectors[step.cards]) & step.spaces  # The frame may hold a later step's terms.
        h.picked[lowest(spaces | 1 << PLAY)] |= (member != NO_CHOICE) << member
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
    else:
        worth = note_target(s, cx, m, h, step, member, NO_BASE, 0)
        if not (sources(s, Effect.PROTECT) and stopper(s, cx, m, h, step, member) != FREE):
            attach(s, h.slot, s.base_of[member], member)
    return worth


@kernel
def plan_worth(s: State, cx: Context, m: Mind, h: Frame, first: int, made: int) -> float:
    """The worth of an ability from one step on. Tries combinations of its first choices, like an odometer."""
    last, best, dials, tried = cx.abilities[h.ability].last_step, NOTHING, 0, 0
    side = 1.0 if h.user == m.me else -1.0
    loose = h.played and not ((s.minions | s.actions) >> h.slot) & 1
    while tried < MOST_PLANS:
        tried += 1
        worth, row, dial, turnable, m.imagined = 0.0, first, 0, -1, False
        while row < last:
            step = cx.steps[row]
            applies, guarded = holds(s, cx, h, step), step.first_condition < step.last_condition
            row = row + 1 if step.do == Do.JUMP and applies and guarded else step.target
            if step.do == Do.JUMP or not applies:
                continue
            member = made if dial == 0 else FREE
            if member == FREE:
                options = _alternatives(s, cx, m, h, step)
                if options == -1:
                    if step.cost and not _affordable(s, cx, m, h, step):
                        break
                    worth += step_worth(s, cx, m, h, step)
                    continue
                for _ in range((dials >> 6 * dial) & 63):
                    options &= options - 1
                member = lowest(options) if options else NO_CHOICE  # The last try may have left fewer to choose from.
                turnable = dial if options & (options - 1) and dial < 9 else turnable
            dial = min(dial + 1, 9)
            if step.do != Do.EITHER:
                worth += _choose(s, cx, m, h, step, member)
            elif member != NO_CHOICE:
                row = cx.steps[step.first_jump + member].target
        if h.played and (s.actions >> h.slot) & 1:
            worth += _ongoing_worth(s, cx, m, h)
            if loose:
                worth += _detach(s, cx, m, h)
        best = max(best, side * worth)
        if turnable < 0:
            break
        dials = (dials & ((1 << 6 * turnable + 6) - 1)) + (1 << 6 * turnable)
    return side * best


@kernel
def _affordable(s: State, cx: Context, m: Mind, h: Frame, step: Step) -> bool:
    prepare(s, cx, h, step)
    return step.who != Who.YOU or h.you != m.me or possible(s, cx, h, step)


@kernel
def _detach(s: State, cx: Context, m: Mind, h: Frame) -> float:
    """Undo an imagined attachment, and return what it did to the power on the table."""
    card, host = m.cards[h.printed], s.host[h.slot]
    worth, bit, powers = 0.0, 1 << h.slot, card.effects & LAYERED
    if card.host_power and card.last_modifier == card.first_modifier + 1 and host != NO_SLOT:
        shift(m, s.base_of[host], s.controller[host], max(card.host_power, -s.power[host]), 0, 0)
        worth, powers = weigh(s, cx, m), 0
    elif powers:
        note_refresh(s, cx, m)
        worth = weigh(s, cx, m)
    s.at[s.base_of[h.slot]] &= ~bit
    s.actions &= ~bit
    s.hosted &= ~bit
    s.base_of[h.slot], s.host[h.slot], s.stale = NO_BASE, NO_SLOT, powers != 0
    return worth


@kernel
def _flip_trial(s: State, cx: Context, m: Mind, owner: int, index: int, base: int) -> None:
    """Bring an imagined card into play, or take it away again."""
    bit, card = 1 << TRIAL_SLOT, m.cards[s.printed[owner, index]]
    s.live ^= bit
    s.active = s.active & ~bit | s.live & bit
    s.controlled[m.me] ^= bit
    toggle_index(s, cx, TRIAL_SLOT)
    if card.type == Type.MINION:
        s.minion_slots ^= bit
        s.minions ^= bit
        s.at[base] ^= bit


@kernel
def _welcome(s: State, cx: Context, m: Mind, base: int) -> float:
    """What the cards that wait for a minion to be played would do about the imagined one."""
    worth, r = 0.0, m.reaction
    for slot in members(watchers(s, When.PLAYED) & ~(1 << TRIAL_SLOT)):
        card = m.cards[s.slot_printed[slot]]
        for row in range(card.first_ability, card.last_ability if exempt(s, slot) != every_seat(s) else 0):
            ability = cx.abilities[row]
            aim(r, s, slot)
            r.viewer, r.ability = m.me, row
            describe_event(cx, When.PLAYED, m.me, PLAY, TRIAL_SLOT, base, BY_PLAY)
            if ability.zone == Zone.PLAY and answers(s, cx, r, ability, cx.event) and holds(s, cx, r, ability):
                for seat in members(seats_meant(s, r, ability.who)):
                    r.user = r.you = seat
                    for space in range(SPACES):
                        r.chosen[space] = 0
                    worth += plan_worth(s, cx, m, r, ability.first_step, FREE)
    return worth


@kernel
def _finish_worth(s: State, cx: Context, m: Mind, base: int, power: int, worth: float, reach: int) -> float:
    """The gain if the rest of this turn's plays can finish a base, or take a better place at one that is ready.

    `power` and `worth` are those of a minion that comes first, unless the board includes it already.
    """
    room = room_at(s, m, base) - power
    if not reach or room > reach:
        return 0.0
    shift(m, base, m.me, power + reach, 1, 0)
    return m.w[W.COMBO if room > 0 else W.OVERTAKE] * max(weigh(s, cx, m) - worth, 0.0)


@kernel
def _arrival_worth(s: State, cx: Context, m: Mind, h: Frame, base: int, reach: int) -> float:
    """What the imagined minion is worth. Its abilities are judged on a board that includes it."""
    card, me, board = m.cards[h.printed], m.me, m.board
    powers = card.effects & LAYERED != 0 or under_aura(s, base)
    if powers:
        note_refresh(s, cx, m)
    else:
        shift(m, base, me, card.power, 0, 0)
    shift(m, base, me, 0, 1, 0)
    added, before = m.change.power[base, me], m.base_worth[base]
    after = base_worth(s, cx, m, base)
    m.change.touched ^= 1 << base
    worth = after - before + weigh(s, cx, m)
    for seat in range(s.players):
        m.change.power[base, seat] = m.change.minions[base, seat] = 0
    m.change.limit[base] = 0
    board.power[base, me] += added
    board.minions[base, me] += 1
    m.base_worth[base] = after
    s.minions_played[me] += 1
    if h.ability and holds(s, cx, h, cx.abilities[h.ability]):
        worth += plan_worth(s, cx, m, h, cx.abilities[h.ability].first_step, FREE)
    if card.presence or card.first_modifier < card.last_modifier:
        worth += _ongoing_worth(s, cx, m, h)
    m.doomed = 0
    if watchers(s, When.PLAYED):
        worth += _welcome(s, cx, m, base)
    if m.doomed:  # It starts no finish. Its own power is counted as lost, and what it lends to others goes too.
        shift(m, base, me, -s.power[TRIAL_SLOT], -1, 0)
        worth += before - after - weigh(s, cx, m)
    else:
        worth += _finish_worth(s, cx, m, base, 0, 0.0, reach)
    s.minions_played[me] -= 1
    board.power[base, me] -= added
    board.minions[base, me] -= 1
    m.base_worth[base] = before
    s.stale = powers != 0
    return worth


@kernel
def play_worth(s: State, cx: Context, m: Mind, owner: int, index: int, base: int, ability: int, reach: int) -> float:
    """What it is worth to `me` to play a card. `reach` is the power that could still follow it in this turn."""
    h, held = m.plan, s.hand[owner] & (1 << index)
    if base == NO_BASE or not (m.cards[s.printed[owner, index]].effects & LAYERED or under_aura(s, base)):
        refresh(s, cx)  # The last imagined card may have left its mark. One that changes power refreshes anyway.
    fill_slot(s, TRIAL_SLOT, owner, index, m.me)
    s.base_of[TRIAL_SLOT], s.power[TRIAL_SLOT] = base, m.cards[s.printed[owner, index]].power
    s.gained_tags[TRIAL_SLOT] = 0
    s.hand[owner] ^= held
    _flip_trial(s, cx, m, owner, index, base)
    clear_record(h)
    aim(h, s, TRIAL_SLOT)
    m.imagined = False
    h.viewer, h.ability, h.played, h.event_base = m.me, ability, True, s.scoring
    if base != NO_BASE:
        worth = _arrival_worth(s, cx, m, h, base, reach)
    elif holds(s, cx, h, cx.abilities[ability]):
        worth = 0.0
        for seat in members(seats_meant(s, h, cx.abilities[ability].who)):
            h.user = h.you = seat
            worth += plan_worth(s, cx, m, h, cx.abilities[ability].first_step, FREE)
    else:
        worth = 0.0
    _flip_trial(s, cx, m, owner, index, base)
    s.hand[owner] ^= held
    return worth


@kernel
def fixed_worth(s: State, cx: Context, m: Mind, owner: int, index: int) -> float:
    """The worth of a minion's ability when played, where that is the same at every base."""
    card, h, held = m.cards[s.printed[owner, index]], m.plan, s.hand[owner] & (1 << index)
    if card.local or not card.on_play:
        return 0.0
    clear_record(h)
    aim_off_table(h, s, owner, index)
    h.user, h.you, h.viewer, h.ability = m.me, m.me, m.me, card.on_play
    s.hand[owner] ^= held
    s.minions_played[m.me] += 1
    ability = cx.abilities[card.on_play]
    worth = plan_worth(s, cx, m, h, ability.first_step, FREE) if holds(s, cx, h, ability) else 0.0
    s.minions_played[m.me] -= 1
    s.hand[owner] ^= held
    return worth


@kernel
def placing_worth(s: State, cx: Context, m: Mind, owner: int, index: int, base: int, reach: int) -> float:
    """The rest of what a minion is worth at a base. Most need no imagined card on the table."""
    card = m.cards[s.printed[owner, index]]
    ongoing = card.first_modifier < card.last_modifier or card.toll != 0 or (card.triggers >> When.TURN_END) & 1
    if card.local or ongoing or under_aura(s, base) or watchers(s, When.PLAYED):
        return play_worth(s, cx, m, owner, index, base, card.on_play if card.local else 0, reach)
    shift(m, base, m.me, card.power, 1, 0)
    worth = weigh(s, cx, m)
    worth += _finish_worth(s, cx, m, base, card.power, worth, reach)
    life = 0.0 if base == s.scoring else life_with(room_at(s, m, base) - card.power)
    return worth + m.w[W.ONGOING] * over_life(card, card.watching, life)
