"""What a step does to one card in play, with the protections and the abilities that would answer it."""

from simcore.jit.bits import lowest, members
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import NO_BASE, NO_SEAT, NO_SLOT, PLAY
from simcore.smash_up.kernels.heuristic.bases import best_rival_score, is_spent
from simcore.smash_up.kernels.heuristic.changes import ignoring_worth, promise, shift
from simcore.smash_up.kernels.heuristic.codes import FREE, NOT_YET, TRIAL_SLOT, WIN
from simcore.smash_up.kernels.heuristic.holdings import grave_worth, keep_worth
from simcore.smash_up.kernels.heuristic.known import is_fleeting
from simcore.smash_up.kernels.heuristic.layout import Mind, W
from simcore.smash_up.kernels.heuristic.outlook import life_left, over_life
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.abilities import sources, text_of
from simcore.smash_up.kernels.rules.basics import every_seat, has
from simcore.smash_up.kernels.rules.events import answers, causes_of, describe_event, listeners
from simcore.smash_up.kernels.rules.frames import aim
from simcore.smash_up.kernels.rules.meanings import seats_meant
from simcore.smash_up.kernels.rules.modifiers import advance, cards_covered, exempt
from simcore.smash_up.kernels.rules.protection import immune, shields, walk_protections
from simcore.smash_up.kernels.rules.table import attachments
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.verbs import Do
from simcore.smash_up.mechanics.words import Zone


@kernel
def winning_worth(s: State, cx: Context, seat: int, vp: int) -> float:
    """What it adds that some VP bring a seat to the target, and past any rival who is there already."""
    needed = max(cx.target_vp, best_rival_score(s, seat) + 1)
    return 0.5 * WIN if s.score[seat] < needed <= s.score[seat] + vp else 0.0


@kernel
def _reactions(s: State, cx: Context, m: Mind, h: Frame, when: int, slot: int) -> tuple[float, bool]:
    """The rough worth of what cards in play would do about an event, and whether any would answer."""
    worth, answered = 0.0, False
    f = cx.trigger_scope
    describe_event(cx, when, h.user, PLAY, slot, s.base_of[slot], causes_of(cx, h))
    for source in members(listeners(s, when, PLAY, slot)):
        if exempt(s, source) == every_seat(s):
            continue
        aim(f, s, source)
        f.viewer = m.me
        text = text_of(s, cx, source)
        for row in range(text.first_ability, text.last_ability):
            ability, sketch = cx.abilities[row], m.abilities[row]
            if ability.zone == Zone.PLAY and answers(s, cx, f, ability, cx.event):
                answered = True
                for seat in members(seats_meant(s, f, ability.who)):
                    worth += m.rivalry[seat] * (sketch.worth + winning_worth(s, cx, seat, sketch.vp))
    return worth, answered


@kernel
def _standing_worth(s: State, m: Mind, slot: int) -> float:
    """What a card's abilities in play, and those of its attachments, are worth."""
    worth, base = 0.0, s.base_of[slot]
    for member in members(1 << slot | attachments(s, 1 << slot)):
        card = m.cards[s.slot_printed[member]]
        if card.presence and not is_spent(s, base):
            worth += m.rivalry[s.controller[member]] * over_life(card, card.presence, life_left(s, m, base))
    return worth * m.w[W.ONGOING]


@kernel
def _guarded_cards(s: State, cx: Context) -> int:
    """The cards that any protection covers."""
    cards = 0
    walk = walk_protections(s, cx)
    while advance(s, cx, walk):
        cards |= cards_covered(s, cx, walk)
    return cards


@kernel
def stopper(s: State, cx: Context, m: Mind, h: Frame, step: Step, slot: int) -> int:
    """The card that would be spent to save another from a step, NO_SLOT if that is immune, or else FREE."""
    if not sources(s, Effect.PROTECT):
        return FREE
    if m.guarded == NOT_YET:
        m.guarded = _guarded_cards(s, cx) | 1 << TRIAL_SLOT
    if not has(m.guarded | h.shielded, slot):
        return FREE
    safe = immune(s, cx, step.harm, m.cards[h.printed].type, h.user) | h.shielded
    if has(safe, slot):
        return NO_SLOT
    for shield in members(sources(s, Effect.PROTECT)):
        if has(shields(s, cx, h, step, shield), slot):
            return shield
    return FREE


@kernel
def _strength(s: State, slot: int) -> tuple[int, int]:
    """The power and the number of minions that a card counts for."""
    if has(s.minions, slot):
        return s.power[slot], 1
    return 0, 0


@kernel
def _note_unhosting(s: State, m: Mind, h: Frame, step: Step, slot: int) -> None:
    """An action's power leaves its host, and may go to the chosen minion."""
    lent = m.cards[s.slot_printed[slot]].host_power
    shift(m, s.base_of[slot], s.controller[s.host[slot]], -lent, 0, 0)
    chosen = h.chosen[PLAY] & s.minions
    if step.do == Do.REATTACH and chosen:
        receiver = lowest(chosen)
        shift(m, s.base_of[receiver], s.controller[receiver], lent, 0, 0)


@kernel
def _note_removal(s: State, cx: Context, m: Mind, step: Step, slot: int, reactions: float) -> float:
    """A card leaves play. The worth that is returned includes that of the `reactions` to it."""
    card = m.cards[s.slot_printed[slot]]
    at, seat = s.base_of[slot], s.controller[slot]
    owner, index = s.slot_owner[slot], s.slot_index[slot]
    power, minions = _strength(s, slot)
    if slot == TRIAL_SLOT:
        m.doomed = True
    shift(m, at, seat, -power, -minions, 0)
    promise(m, at, seat, -card.feeds)
    worth = reactions
    jammers = sources(s, Effect.IGNORE_BASE) & s.at[at]
    if at != NO_BASE and jammers == 1 << slot:
        worth += ignoring_worth(s, cx, m, at, 0)
    if step.do == Do.RETURN or step.do == Do.PLAY:
        keep = keep_worth(s, cx, m, owner, index) + m.w[W.REPLAY] * card.worth
        worth += m.rivalry[owner] * keep
    elif step.do == Do.DESTROY and not is_spent(s, at):
        worth += m.rivalry[owner] * grave_worth(s, m, owner, index)
    return worth - _standing_worth(s, m, slot)


@kernel
def _note_power(s: State, m: Mind, h: Frame, step: Step, slot: int, base: int, amount: int) -> None:
    """What a step does to the power of a card that stays in play."""
    do = step.do
    at, seat = s.base_of[slot], s.controller[slot]
    power, minions = _strength(s, slot)
    chosen = h.chosen[PLAY] & s.minions
    if do == Do.MOVE:
        shift(m, at, seat, -power, -minions, 0)
        shift(m, base, seat, power, minions, 0)
    elif do == Do.TAKE_CONTROL:
        borrowed = power if is_fleeting(step.until) else 0
        shift(m, at, seat, -power, -minions, -borrowed)
        shift(m, at, h.you, power, minions, borrowed)
    elif do == Do.BOOST:
        gain = max(amount, -power)
        shift(m, at, seat, gain, 0, gain if is_fleeting(step.until) else 0)
    elif do == Do.ADD_COUNTERS:
        shift(m, at, seat, max(amount, -s.counters[slot]), 0, 0)
    elif do == Do.MOVE_COUNTERS and chosen:
        receiver = lowest(chosen)
        moved = max(min(amount, s.counters[slot]), 0)
        shift(m, at, seat, -moved, 0, 0)
        shift(m, s.base_of[receiver], s.controller[receiver], moved, 0, 0)


@kernel
def note_target(s: State, cx: Context, m: Mind, h: Frame, step: Step, slot: int, base: int, amount: int) -> float:
    """Add a step's effect on one card in play to the change being weighed, and return the rest of its worth."""
    sketch = m.steps[step.row]
    if not sketch.known:
        return 0.0
    shield = stopper(s, cx, m, h, step, slot)
    if shield != FREE:
        return 0.0 if s.controller[shield] == NO_SEAT else -0.5 * _standing_worth(s, m, shield)
    worth = 0.0
    if listeners(s, When.AFFECTED, PLAY, slot):
        worth += _reactions(s, cx, m, h, When.AFFECTED, slot)[0]
    if step.do == Do.DESTROY:
        if listeners(s, When.WOULD_BE_DESTROYED, PLAY, slot):
            saved = _reactions(s, cx, m, h, When.WOULD_BE_DESTROYED, slot)[1]
            if saved:
                return worth
        if listeners(s, When.DESTROYED, PLAY, slot):
            worth += _reactions(s, cx, m, h, When.DESTROYED, slot)[0]
    if has(s.hosted, slot) and step.do != Do.TAKE_CONTROL:
        _note_unhosting(s, m, h, step, slot)
    if sketch.removes:
        return _note_removal(s, cx, m, step, slot, worth)
    if step.do == Do.CANCEL:
        return worth - 0.5 * _standing_worth(s, m, slot)
    _note_power(s, m, h, step, slot, base, amount)
    return worth
