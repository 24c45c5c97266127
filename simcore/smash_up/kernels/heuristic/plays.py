"""What it is worth to play a card, which the heuristic imagines in TRIAL_SLOT."""

from simcore.jit.bits import clear_record, members
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import NO_BASE, PLAY, SPACES
from simcore.smash_up.kernels.heuristic.bases import base_worth
from simcore.smash_up.kernels.heuristic.changes import note_refresh, shift, weigh
from simcore.smash_up.kernels.heuristic.codes import FREE, TRIAL_SLOT
from simcore.smash_up.kernels.heuristic.holdings import price
from simcore.smash_up.kernels.heuristic.layout import Mind, W
from simcore.smash_up.kernels.heuristic.ongoing import ongoing_worth
from simcore.smash_up.kernels.heuristic.outlook import life_with, over_life, room_at
from simcore.smash_up.kernels.heuristic.plans import plan_worth
from simcore.smash_up.kernels.heuristic.reach import reach_after
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.rules.abilities import text_of, toggle_index, watchers
from simcore.smash_up.kernels.rules.basics import every_seat, has
from simcore.smash_up.kernels.rules.events import BY_PLAY, answers, describe_event
from simcore.smash_up.kernels.rules.frames import aim, aim_off_table
from simcore.smash_up.kernels.rules.layers import refresh
from simcore.smash_up.kernels.rules.meanings import seats_meant
from simcore.smash_up.kernels.rules.modifiers import exempt
from simcore.smash_up.kernels.rules.table import fill_slot, under_aura
from simcore.smash_up.kernels.rules.values import holds
from simcore.smash_up.mechanics.effects import LAYERED
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.words import Type, Zone

NO_ABILITY = 0  # The row that has no steps.


@kernel
def _flip_trial(s: State, cx: Context, m: Mind, base: int) -> None:
    """Bring the imagined card into play, or take it away again."""
    bit = 1 << TRIAL_SLOT
    s.live ^= bit
    s.active &= ~bit
    s.active |= s.live & bit
    s.controlled[m.me] ^= bit
    toggle_index(s, cx, TRIAL_SLOT)
    if m.cards[s.slot_printed[TRIAL_SLOT]].type == Type.MINION:
        s.minion_slots ^= bit
        s.minions ^= bit
        s.at[base] ^= bit


@kernel
def _welcome(s: State, cx: Context, m: Mind, base: int) -> float:
    """What the cards that wait for a minion to be played would do about the imagined one."""
    worth, r = 0.0, m.reaction
    for slot in members(watchers(s, When.PLAYED) & ~(1 << TRIAL_SLOT)):
        if exempt(s, slot) == every_seat(s):
            continue
        text = text_of(s, cx, slot)
        for row in range(text.first_ability, text.last_ability):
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
    gain = max(weigh(s, cx, m) - worth, 0.0)
    weight = W.COMBO if room > 0 else W.OVERTAKE
    return m.w[weight] * gain


@kernel
def _weigh_elsewhere(s: State, cx: Context, m: Mind, base: int) -> float:
    """As `weigh`, leaving one base out of the worth."""
    m.change.touched &= ~(1 << base)
    m.change.limit[base] = 0
    for seat in range(s.players):
        m.change.power[base, seat] = m.change.minions[base, seat] = 0
    return weigh(s, cx, m)


@kernel
def _arrival_worth(s: State, cx: Context, m: Mind, h: Frame, base: int, reach: int) -> float:
    """What the imagined minion is worth. Its abilities are judged on a board that includes it."""
    card, me = m.cards[h.printed], m.me
    changes_powers = card.effects & LAYERED != 0 or under_aura(s, base)
    if changes_powers:
        note_refresh(s, cx, m)
    else:
        shift(m, base, me, card.power, 0, 0)
    shift(m, base, me, 0, 1, 0)
    added = m.change.power[base, me]
    before, after = m.base_worth[base], base_worth(s, cx, m, base)
    worth = after - before + _weigh_elsewhere(s, cx, m, base)

    m.board.power[base, me] += added
    m.board.minions[base, me] += 1
    m.base_worth[base] = after
    s.minions_played[me] += 1

    ability = cx.abilities[h.ability]
    if h.ability != NO_ABILITY and holds(s, cx, h, ability):
        worth += plan_worth(s, cx, m, h, ability.first_step, FREE)
    if card.presence or card.first_modifier < card.last_modifier:
        worth += ongoing_worth(s, cx, m, h)
    m.doomed = False
    if watchers(s, When.PLAYED):
        worth += _welcome(s, cx, m, base)
    if m.doomed:  # It starts no finish. Its own power is counted as lost, and what it lends to others goes too.
        shift(m, base, me, -s.power[TRIAL_SLOT], -1, 0)
        worth += before - after - weigh(s, cx, m)
    else:
        worth += _finish_worth(s, cx, m, base, 0, 0.0, reach)

    s.minions_played[me] -= 1
    m.board.power[base, me] -= added
    m.board.minions[base, me] -= 1
    m.base_worth[base] = before
    s.stale = changes_powers
    return worth


@kernel
def play_worth(s: State, cx: Context, m: Mind, owner: int, index: int, base: int, row: int, reach: int) -> float:
    """What it is worth to `me` to play a card with one ability. `reach` is the power that could follow in this turn."""
    card = m.cards[s.printed[owner, index]]
    will_refresh = base != NO_BASE and (card.effects & LAYERED != 0 or under_aura(s, base))
    if not will_refresh:
        refresh(s, cx)  # The last imagined card may have left its mark.
    fill_slot(s, TRIAL_SLOT, owner, index, m.me)
    s.base_of[TRIAL_SLOT] = base
    s.power[TRIAL_SLOT] = card.power
    s.gained_tags[TRIAL_SLOT] = 0
    held = s.hand[owner] & (1 << index)
    s.hand[owner] ^= held
    _flip_trial(s, cx, m, base)

    h, ability = m.plan, cx.abilities[row]
    clear_record(h)
    aim(h, s, TRIAL_SLOT)
    h.viewer, h.ability = m.me, row
    h.played = True
    h.event_base = s.scoring
    m.imagined = False
    worth = 0.0
    if base != NO_BASE:
        worth = _arrival_worth(s, cx, m, h, base, reach)
    elif holds(s, cx, h, ability):
        for seat in members(seats_meant(s, h, ability.who)):
            h.user = h.you = seat
            worth += plan_worth(s, cx, m, h, ability.first_step, FREE)

    _flip_trial(s, cx, m, base)
    s.hand[owner] ^= held
    return worth


@kernel
def fixed_worth(s: State, cx: Context, m: Mind, owner: int, index: int) -> float:
    """The worth of a minion's ability when played, where that is the same at every base."""
    card = m.cards[s.printed[owner, index]]
    if card.local or card.on_play == NO_ABILITY:
        return 0.0
    h, ability = m.plan, cx.abilities[card.on_play]
    clear_record(h)
    aim_off_table(h, s, owner, index)
    h.user = h.you = h.viewer = m.me
    h.ability = card.on_play
    held = s.hand[owner] & (1 << index)
    s.hand[owner] ^= held
    s.minions_played[m.me] += 1
    worth = plan_worth(s, cx, m, h, ability.first_step, FREE) if holds(s, cx, h, ability) else 0.0
    s.minions_played[m.me] -= 1
    s.hand[owner] ^= held
    return worth


@kernel
def placing_worth(s: State, cx: Context, m: Mind, owner: int, index: int, base: int, reach: int) -> float:
    """The rest of what a minion is worth at a base. Most need no imagined card on the table."""
    card = m.cards[s.printed[owner, index]]
    ongoing = card.first_modifier < card.last_modifier or card.toll != 0 or has(card.triggers, When.TURN_END)
    if card.local or ongoing or under_aura(s, base) or watchers(s, When.PLAYED):
        row = card.on_play if card.local else NO_ABILITY
        return play_worth(s, cx, m, owner, index, base, row, reach)
    shift(m, base, m.me, card.power, 1, 0)
    worth = weigh(s, cx, m)
    worth += _finish_worth(s, cx, m, base, card.power, worth, reach)
    life = 0.0 if base == s.scoring else life_with(room_at(s, m, base) - card.power)
    return worth + m.w[W.ONGOING] * over_life(card, card.watching, life)


@kernel
def play_at_once(s: State, cx: Context, m: Mind, owner: int, index: int, base: int) -> float:
    """All that it is worth to play a card now, less its price. An action has NO_BASE."""
    if base == NO_BASE:
        row = m.cards[s.printed[owner, index]].on_play
        worth = play_worth(s, cx, m, owner, index, base, row, 0)
    else:
        reach = reach_after(s, m, index, base) if owner == m.me else 0
        worth = fixed_worth(s, cx, m, owner, index) + placing_worth(s, cx, m, owner, index, base, reach)
    return worth - price(s, cx, m, owner, index)
