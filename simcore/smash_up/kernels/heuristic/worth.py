"""What one step is worth to the heuristic. It reads verbs, selectors and amounts, and never a card's name."""

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import BASES, NO_BASE, NO_SEAT, NO_SLOT, PLAY, Phase
from simcore.smash_up.kernels.heuristic.board import (
    NOT_YET,
    WIN,
    ignoring_worth,
    is_fleeting,
    is_spent,
    life_left,
    promise,
    shift,
    swap_worth,
    weigh,
)
from simcore.smash_up.kernels.heuristic.holdings import grave_worth, keep_worth, pile_worth, price, scarcity
from simcore.smash_up.kernels.heuristic.layout import TRIAL_SLOT, CardSketch, Mind, W
from simcore.smash_up.kernels.heuristic.reach import strongest
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.abilities import sources
from simcore.smash_up.kernels.rules.basics import every_base, every_seat
from simcore.smash_up.kernels.rules.events import answers, causes_of, describe_event, listeners
from simcore.smash_up.kernels.rules.frames import aim
from simcore.smash_up.kernels.rules.grants import open_grants
from simcore.smash_up.kernels.rules.meanings import seats_meant
from simcore.smash_up.kernels.rules.modifiers import advance, cards_covered, exempt
from simcore.smash_up.kernels.rules.picking import candidates, destinations, prepare, step_spaces
from simcore.smash_up.kernels.rules.piles import copies, distinct
from simcore.smash_up.kernels.rules.protection import immune, shields, walk_protections
from simcore.smash_up.kernels.rules.table import attachments
from simcore.smash_up.kernels.rules.values import amount_of
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.verbs import Do, Picks
from simcore.smash_up.mechanics.words import Ref, Same, Type, Zone

NOTHING = -1e9
USUAL_GAIN, MOST_GAIN = 0.3, 5.0  # In VP: of each power at its best base, and the most that a guess may promise.
FREE = 63  # In place of a slot or a choice: there is none.


@kernel
def sides(m: Mind, seats: int) -> float:
    total = 0.0
    for seat in members(seats):
        total += m.rivalry[seat]
    return total


@kernel
def _winning(s: State, cx: Context, seat: int, vp: int) -> float:
    """What it adds that some VP bring a seat to the target, and past any rival who is there already."""
    needed = cx.target_vp
    for rival in range(s.players):
        if rival != seat:
            needed = max(needed, s.score[rival] + 1)
    return 0.5 * WIN if s.score[seat] < needed <= s.score[seat] + vp else 0.0


@kernel
def _reactions(s: State, cx: Context, m: Mind, h: Frame, when: int, slot: int) -> tuple[float, int]:
    """The rough worth of what cards in play would do about an event, and how many would answer."""
    worth, found, f = 0.0, 0, cx.trigger_scope
    describe_event(cx, when, h.user, PLAY, slot, s.base_of[slot], causes_of(cx, h))
    for source in members(listeners(s, when, PLAY, slot)):
        card = m.cards[s.slot_printed[source]]
        aim(f, s, source)
        f.viewer = m.me
        for row in range(card.first_ability, card.last_ability if exempt(s, source) != every_seat(s) else 0):
            ability, sketch = cx.abilities[row], m.abilities[row]
            if ability.zone == Zone.PLAY and answers(s, cx, f, ability, cx.event):
                for seat in members(seats_meant(s, f, ability.who)):
                    worth += m.rivalry[seat] * (sketch.worth + _winning(s, cx, seat, sketch.vp))
                found += 1
    return worth, found


@kernel
def over_life(card: CardSketch, worth: float, life: float) -> float:
    """What is left of some worth of a card's abilities in a short stay. Those that answer a scoring lose nothing."""
    return worth * life + card.parting * (1.0 - life)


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
    cards, walk = 0, walk_protections(s, cx)
    while advance(s, cx, walk):
        cards |= cards_covered(s, cx, walk)
    return cards


@kernel
def stopper(s: State, cx: Context, m: Mind, h: Frame, step: Step, slot: int) -> int:
    """The card that would be spent to save another from a step, NO_SLOT if that is immune, or else FREE."""
    if m.guarded == NOT_YET:
        m.guarded = _guarded_cards(s, cx) | 1 << TRIAL_SLOT
    if not ((m.guarded | h.shielded) >> slot) & 1:
        return FREE
    if ((immune(s, cx, step.harm, m.cards[h.printed].type, h.user) | h.shielded) >> slot) & 1:
        return NO_SLOT
    for shield in members(sources(s, Effect.PROTECT)):
        if (shields(s, cx, h, step, shield) >> slot) & 1:
            return shield
    return FREE


@kernel
def note_target(s: State, cx: Context, m: Mind, h: Frame, step: Step, slot: int, base: int, amount: int) -> float:
    """Add a step's effect on one card in play to the change being weighed, and return the rest of its worth."""
    do, at, seat, worth = step.do, s.base_of[slot], s.controller[slot], 0.0
    if not m.steps[step.row].known:
        return 0.0
    minion = (s.minions >> slot) & 1
    power, owner, index = s.power[slot] * minion, s.slot_owner[slot], s.slot_index[slot]
    if sources(s, Effect.PROTECT):
        shield = stopper(s, cx, m, h, step, slot)
        if shield != FREE:
            return -0.5 * _standing_worth(s, m, shield) if s.controller[shield] != NO_SEAT else 0.0
    if listeners(s, When.AFFECTED, PLAY, slot):
        worth += _reactions(s, cx, m, h, When.AFFECTED, slot)[0]
    if do == Do.DESTROY:
        if (
            listeners(s, When.WOULD_BE_DESTROYED, PLAY, slot)
            and _reactions(s, cx, m, h, When.WOULD_BE_DESTROYED, slot)[1]
        ):
            return worth
        if listeners(s, When.DESTROYED, PLAY, slot):
            worth += _reactions(s, cx, m, h, When.DESTROYED, slot)[0]
    if (s.hosted >> slot) & 1 and do != Do.TAKE_CONTROL:
        lent, receiver = m.cards[s.slot_printed[slot]].host_power, h.chosen[PLAY] & s.minions
        shift(m, at, s.controller[s.host[slot]], -lent, 0, 0)
        if do == Do.REATTACH and receiver:
            shift(m, s.base_of[lowest(receiver)], s.controller[lowest(receiver)], lent, 0, 0)
    if m.steps[step.row].removes:
        m.doomed |= slot == TRIAL_SLOT
        shift(m, at, seat, -power, -minion, 0)
        promise(m, at, seat, -m.cards[s.slot_printed[slot]].feeds)
        if at != NO_BASE and sources(s, Effect.IGNORE_BASE) & s.at[at] == 1 << slot:
            worth += ignoring_worth(s, cx, m, at, 0)
        if do == Do.RETURN or do == Do.PLAY:
            keep = keep_worth(s, cx, m, owner, index) + m.w[W.REPLAY] * m.cards[s.slot_printed[slot]].worth
            worth += m.rivalry[owner] * keep
        elif do == Do.DESTROY and not is_spent(s, at):
            worth += m.rivalry[owner] * grave_worth(s, m, owner, index)
        return worth - _standing_worth(s, m, slot)
    if do == Do.MOVE or do == Do.TAKE_CONTROL:
        shift(m, at, seat, -power, -minion, 0)
        if do == Do.MOVE:
            shift(m, base, seat, power, minion, 0)
        elif is_fleeting(step.until):
            shift(m, at, seat, 0, 0, -power)
            shift(m, at, h.you, power, minion, power)
        else:
            shift(m, at, h.you, power, minion, 0)
    elif do == Do.BOOST or do == Do.ADD_COUNTERS:
        gain = max(amount, -power if do == Do.BOOST else -s.counters[slot])
        shift(m, at, seat, gain, 0, gain if do == Do.BOOST and is_fleeting(step.until) else 0)
    elif do == Do.MOVE_COUNTERS and h.chosen[PLAY] & s.minions:
        receiver, moved = lowest(h.chosen[PLAY] & s.minions), max(min(amount, s.counters[slot]), 0)
        shift(m, at, seat, -moved, 0, 0)
        shift(m, s.base_of[receiver], s.controller[receiver], moved, 0, 0)
    elif do == Do.CANCEL:
        worth -= 0.5 * _standing_worth(s, m, slot)
    return worth


@kernel
def _every_in_play(s: State, cx: Context, m: Mind, h: Frame, step: Step, slots: int, amount: int) -> float:
    best, side = NOTHING, 1.0 if h.you == m.me else -1.0
    for base in members(h.bases if step.do == Do.MOVE else 1 << NO_BASE):
        if slots & ~s.at[base] or base == NO_BASE:
            worth = 0.0
            for slot in members(slots if base == NO_BASE else slots & ~s.at[base]):
                worth += note_target(s, cx, m, h, step, slot, base, amount)
            best = max(best, side * (worth + weigh(s, cx, m)))
    return 0.0 if best == NOTHING else side * best


@kernel
def _rough_play(s: State, cx: Context, m: Mind, h: Frame, step: Step, owner: int, index: int) -> float:
    """What it is worth to its player to play a card at once, judging its abilities by their rough worth."""
    card = m.cards[s.printed[owner, index]]
    worth = m.w[W.NESTED] * m.abilities[card.on_play].worth
    if (s.hand[owner] >> index) & 1:
        worth -= price(s, cx, m, owner, index) + m.w[W.HOLD_SPECIAL] * card.ambush
    best = NOTHING if card.type == Type.MINION else m.w[W.NESTED] * card.presence
    for base in members(destinations(s, cx, h, step, owner, index) if card.type == Type.MINION else 0):
        shift(m, base, h.you, card.power, 1, 0)
        staying = m.w[W.NESTED] * card.presence * life_left(s, m, base)
        best = max(best, staying + weigh(s, cx, m) * (1.0 if h.you == m.me else -1.0))
    return worth + best


@kernel
def _opening_worth(s: State, cx: Context, m: Mind, power: int, bases: int) -> float:
    """How much more than usual an extra minion would do at the best of some bases."""
    best = NOTHING
    for base in members(bases):
        shift(m, base, m.me, power, 1, 0)
        best = max(best, weigh(s, cx, m))
    return m.w[W.EXTRA_HERE if count(bases) == 1 else W.EXTRA_ANYWHERE] * (min(best, MOST_GAIN) - USUAL_GAIN * power)


@kernel
def extra_worth(s: State, cx: Context, m: Mind, kind: int, cards: int, times: int, bases: int) -> float:
    """What extra plays of some cards in `me`'s hand are worth, given the plays that it has already."""
    me, best, power, bases = m.me, 0.0, 0, bases & every_base(s)
    spare = count(s.hand[me] & s.of_type[me, kind] & s.playable[me])
    for number in members(open_grants(s, kind) if s.phase == Phase.PLAY and s.current == me else 0):
        spare -= s.grants[number].left
    for index in members(cards):
        card = m.cards[s.printed[me, index]]
        if kind == Type.MINION:
            best = max(best, m.w[W.EXTRA_POWER] * card.power + m.w[W.EXTRA_ABILITY] * (card.worth + card.presence))
            power = max(power, card.power)
        else:
            best = max(best, m.w[W.EXTRA_ACTION] * (card.worth + card.presence))
    usable = max(min(times, count(cards), spare), 0)
    if usable and kind == Type.MINION and bases:
        best += _opening_worth(s, cx, m, power, bases)
    best *= 1.0 + m.w[W.EXTRA_SPARE] * min(spare - 2, 2)
    return best * (usable if usable <= 1 else 1.0 + 0.7 * (usable - 1))


@kernel
def _best_picks(m: Mind, h: Frame, step: Step, found: int, most: int) -> float:
    """The best sum of `m.worths[:found]` that a step's limits allow."""
    total = 0.0
    for picks in range(min(found, most)):
        best = picks
        for other in range(picks + 1, found):
            best = other if m.worths[other] > m.worths[best] else best
        worth, m.worths[best] = m.worths[best], m.worths[picks]
        if worth <= 0.0 and picks >= step.least:
            break
        total += worth
        h.doing = picks + 1
    return total


@kernel
def gathering_worth(s: State, cx: Context, m: Mind, h: Frame, step: Step, cards: int, going: int, base: int) -> float:
    """The most that it is worth to move several minions to one base: those `going`, and the strongest of `me`'s."""
    best = NOTHING
    cards &= s.minions & s.controlled[m.me] & ~s.at[base] & ~going
    while cards and count(going) < h.most - h.picks:
        going |= 1 << strongest(s, cards)
        cards &= ~going
        if count(going) > 1:
            worth = 0.0
            for slot in members(going):
                worth += note_target(s, cx, m, h, step, slot, base, 0)
            best = max(best, worth + weigh(s, cx, m))
    return best


@kernel
def _cards_worth(s: State, cx: Context, m: Mind, h: Frame, step: Step, space: int) -> float:
    """What a step does in one space, for `me`. Whoever does it picks what is best for them."""
    cards, amount, found = candidates(s, cx, h, step, space), amount_of(s, cx, h, step.amount), 0
    side = 1.0 if h.you == m.me else -1.0
    h.doing = count(cards) if step.every else min(count(cards), 1)
    if not cards:
        return 0.0
    if step.do == Do.EXTRA:
        return extra_worth(s, cx, m, cx.selectors[step.cards].type, cards, h.most, h.bases)
    if space == PLAY and step.every:
        return _every_in_play(s, cx, m, h, step, cards, amount)
    single = h.most == 1 or step.same == Same.NAME
    for index in members(distinct(s, space, cards) if single and space != PLAY else cards):
        best = NOTHING
        if space == PLAY:
            for base in members(destinations(s, cx, h, step, space, index) if step.do == Do.MOVE else 1 << NO_BASE):
                best = max(best, side * (note_target(s, cx, m, h, step, index, base, amount) + weigh(s, cx, m)))
        elif step.do == Do.PLAY:
            best = _rough_play(s, cx, m, h, step, space, index)
        else:
            best = side * pile_worth(s, cx, m, h, step.do, space, index)
            if step.same == Same.NAME:
                best *= min(count(copies(s, space, index) & cards), h.most)
        m.worths[found] = best
        found += 1
    if step.every or step.random:
        total = 0.0
        for number in range(found):
            total += m.worths[number]
        return side * total * (1.0 if step.every else min(h.most / found, 1.0))
    most = 1 if step.same == Same.NAME else h.most
    if step.one_per_base:
        spread = 0
        for slot in members(cards if space == PLAY else 0):
            spread |= 1 << s.base_of[slot]
        most = min(most, count(spread if space == PLAY else h.bases))
    apart = together = _best_picks(m, h, step, found, most)
    for base in members(h.bases if step.do == Do.MOVE and most > 1 and h.you == m.me and space == PLAY else 0):
        together = max(together, gathering_worth(s, cx, m, h, step, cards, 0, base))
    return side * (apart + m.w[W.GATHER] * (together - apart))


@kernel
def _plain_worth(s: State, cx: Context, m: Mind, h: Frame, step: Step) -> float:
    do, you, amount = step.do, h.you, amount_of(s, cx, h, step.amount)
    if do == Do.DRAW or do == Do.DRAW_UP_TO:
        amount = max(amount - (count(s.hand[you]) if do == Do.DRAW_UP_TO else 0), 0)
        useful = min(amount, max(cx.hand_limit - cx.draw - count(s.hand[you]), 0) + 1)
        each = m.w[W.CARD] * scarcity(s, cx, m, you) + m.w[W.DRAW]
        if you == m.me and s.phase == Phase.PLAY and s.current == you and open_grants(s, Type.MINION):
            each += m.w[W.DRAW_FIRST] / (1.0 + count(s.hand[you] & s.of_type[you, Type.MINION]))
        return m.rivalry[you] * each * (useful + m.w[W.GLUT] * (amount - useful))
    if do == Do.GAIN_VP:
        return m.rivalry[you] * (amount * m.w[W.VP] + _winning(s, cx, you, amount))
    if do == Do.BREAKPOINT or do == Do.SET_BREAKPOINT:
        for base in members(h.bases):
            m.change.limit[base] += amount if do == Do.BREAKPOINT else amount - s.breakpoints[base]
            m.change.touched |= 1 << base
        return weigh(s, cx, m)
    if do == Do.BAN:
        return -m.w[W.BAN] * sides(m, seats_meant(s, h, step.whom))
    return m.rivalry[you] * m.steps[step.row].guess


@kernel
def _best_swap(s: State, cx: Context, m: Mind, base: int) -> float:
    """Of the bases in the deck, whose names are no secret, this tries the easiest, the richest and the poorest."""
    easiest, richest, poorest = 0, 0, 0
    for index in members(s.in_deck[BASES] or s.discards[BASES]):
        printed = s.printed[BASES, index]
        card = m.cards[printed]
        easiest = printed if not easiest or card.breakpoint < m.cards[easiest].breakpoint else easiest
        richest = printed if not richest or card.vp[0] > m.cards[richest].vp[0] else richest
        poorest = printed if not poorest or card.vp[0] < m.cards[poorest].vp[0] else poorest
    best = NOTHING
    for printed in (easiest, richest, poorest):
        best = max(best, swap_worth(s, cx, m, base, printed) if printed else 0.0)
    return best


@kernel
def actor_worth(s: State, cx: Context, m: Mind, h: Frame, step: Step) -> float:
    """What one player's go at a step is worth."""
    prepare(s, cx, h, step)
    if not m.steps[step.row].known:
        return 0.0
    if step.picks != Picks.CARDS:
        worth = _plain_worth(s, cx, m, h, step)
    else:
        worth, selector = 0.0, cx.selectors[step.cards]
        for space in members(step_spaces(h)):
            hidden = space < BASES and space != m.me and selector.zone != Zone.DISCARD and selector.ref == Ref.NONE
            if hidden and selector.zone == Zone.HAND and step.do != Do.PLAY and step.do != Do.EXTRA:
                lost = count(s.hand[space]) if step.every else min(h.most, count(s.hand[space]))
                picked = m.w[W.PICKED_CARD] * (h.you == m.me)
                worth -= m.rivalry[space] * lost * (m.w[W.CARD] * scarcity(s, cx, m, space) + m.w[W.DRAW] + picked)
            elif hidden:
                worth += m.rivalry[h.you] * m.steps[step.row].guess
            elif step.do == Do.REPLACE_BASE and h.chosen_base != NO_BASE:
                worth += _best_swap(s, cx, m, h.chosen_base)
            else:
                worth += _cards_worth(s, cx, m, h, step, space)
        if selector.ref == Ref.REVEALED and m.imagined:
            worth = m.rivalry[h.you] * m.steps[step.row].guess * m.w[W.REVEALED]
    return 0.0 if step.confirm and (worth < 0.0) == (h.you == m.me) else worth


@kernel
def step_worth(s: State, cx: Context, m: Mind, h: Frame, step: Step) -> float:
    worth, h.doing = 0.0, 1
    for seat in members(seats_meant(s, h, step.who) & ~h.ignoring):
        h.you = seat
        worth += actor_worth(s, cx, m, h, step)
    h.you = h.user
    m.imagined |= step.do == Do.REVEAL or step.do == Do.LOOK
    h.done = h.doing
    return worth
