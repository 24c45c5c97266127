"""What one step is worth to the heuristic. It reads verbs, selectors and amounts, and never a card's name."""

from simcore.kernels.bits import count, lowest, members
from simcore.kernels.compiler import kernel
from simcore.kernels.records import Floats
from simcore.smash_up.kernels.board import NOT_YET, WIN, is_spent, life_left, shift, swap_worth, weigh
from simcore.smash_up.kernels.codes import (
    BASES,
    NO_BASE,
    NO_SEAT,
    NO_SLOT,
    PLAY,
    TRIAL_SLOT,
    Do,
    Effect,
    Phase,
    Ref,
    Same,
    Type,
    Until,
    W,
    When,
    Zone,
)
from simcore.smash_up.kernels.events import answers, causes_of, describe_event, listeners
from simcore.smash_up.kernels.guard import shields
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.picking import candidates, destinations, prepare, step_spaces
from simcore.smash_up.kernels.piles import copies, distinct
from simcore.smash_up.kernels.plays import open_grants
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.select import aim, amount_of, seats_meant
from simcore.smash_up.kernels.standing import exempt, guarded_cards, immune, sources
from simcore.smash_up.kernels.table import attachments, every_seat

NOTHING = -1e9
FREE = 63  # In place of a slot or a choice: there is none.


@kernel
def sides(cx: Context, seats: int) -> float:
    total = 0.0
    for seat in members(seats):
        total += cx.rivalry[seat]
    return total


@kernel
def scarcity(s: State, cx: Context, w: Floats, seat: int) -> float:
    """How much one card more or less matters to a hand: less as it nears the limit."""
    spare = cx.hand_limit - cx.draw - count(s.hand[seat])
    return w[W.GLUT] + (1.0 - w[W.GLUT]) * max(0.0, min(spare / 5.0, 1.0))


@kernel
def quality(s: State, cx: Context, w: Floats, owner: int, index: int) -> float:
    """How much better than an ordinary card one is to hold."""
    card = cx.cards[s.printed[owner, index]]
    if card.type == Type.BLANK:
        return -w[W.CARD]
    worth = w[W.CARD_ABILITY] * (card.worth + card.presence - 0.35)
    if card.type == Type.MINION:
        worth += w[W.CARD_POWER] * (card.power - 1.0)
    return worth


@kernel
def keep_worth(s: State, cx: Context, w: Floats, owner: int, index: int) -> float:
    """What a card is worth in its owner's hand, to its owner."""
    worth = w[W.CARD] * scarcity(s, cx, w, owner) + quality(s, cx, w, owner, index)
    if owner == cx.me and (s.of_type[owner, Type.MINION] >> index) & 1:
        worth += w[W.NEED_MINION] / (1.0 + count(s.hand[owner] & s.of_type[owner, Type.MINION] & ~(1 << index)))
    return worth


@kernel
def grave_worth(s: State, cx: Context, w: Floats, owner: int, index: int) -> float:
    """What a card is worth in its owner's discard pile."""
    worth = w[W.GRAVE] * cx.cards[s.printed[owner, index]].afterlife
    worth /= 1.0 + count(copies(s, owner, index) & s.discards[owner] & ~(1 << index))
    if (s.of_type[owner, Type.MINION] >> index) & 1:
        worth += w[W.GRAVE_MINION] * s.digging[owner] / (2.0 + count(s.discards[owner] & s.of_type[owner, Type.MINION]))
    return worth


@kernel
def price(s: State, cx: Context, w: Floats, owner: int, index: int) -> float:
    """What its owner gives up by using a card now."""
    card = cx.cards[s.printed[owner, index]]
    if (s.discards[owner] >> index) & 1:
        return grave_worth(s, cx, w, owner, index) * w[W.DIG_COST]
    if not (s.hand[owner] >> index) & 1:
        return 0.0
    if card.type == Type.MINION:
        asked = w[W.MINION_COST] + w[W.HOLD_POWER] * card.power + w[W.HOLD_MINION] * card.worth
    else:
        asked = w[W.ACTION_COST] + w[W.HOLD_ACTION] * (card.worth + card.presence)
    return asked * scarcity(s, cx, w, owner)


@kernel
def pile_worth(s: State, cx: Context, w: Floats, h: Frame, do: int, owner: int, index: int) -> float:
    """What it is worth to send a card that is not in play, and that `me` knows, from its pile to another."""
    if do == Do.REPLACE_BASE:
        return swap_worth(s, cx, w, h.chosen_base, s.printed[owner, index])
    if owner == BASES:
        card = cx.cards[s.printed[owner, index]]
        return 0.1 * card.vp[0] / max(card.breakpoint, 1)
    good = quality(s, cx, w, owner, index)
    if do == Do.ARRANGE:
        return cx.rivalry[owner] * good
    if (s.hand[owner] >> index) & 1:
        worth = -keep_worth(s, cx, w, owner, index)
    elif (s.discards[owner] >> index) & 1:
        worth = -grave_worth(s, cx, w, owner, index)
    else:
        worth = -(1.0 if (s.seen[cx.me, owner] >> index) & 1 else w[W.DECK]) * (good - w[W.USUAL])
    if do == Do.TAKE:
        worth += keep_worth(s, cx, w, owner, index)
    elif do == Do.DISCARD:
        worth += grave_worth(s, cx, w, owner, index)
    else:
        worth += (1.0 if do == Do.DECK_TOP else w[W.DECK]) * (good - w[W.USUAL])
    return cx.rivalry[owner] * worth


@kernel
def _winning(s: State, cx: Context, seat: int, vp: int) -> float:
    return 0.5 * WIN if s.score[seat] < cx.target_vp <= s.score[seat] + vp else 0.0


@kernel
def _reactions(s: State, cx: Context, h: Frame, when: int, slot: int) -> tuple[float, int]:
    """The rough worth of what cards in play would do about an event, and how many would answer."""
    worth, found, f = 0.0, 0, cx.trigger_scope
    describe_event(cx, when, h.user, PLAY, slot, s.base_of[slot], causes_of(cx, h))
    for source in members(listeners(s, when, PLAY, slot)):
        card = cx.cards[s.slot_printed[source]]
        aim(f, s, source)
        f.viewer = cx.me
        for row in range(card.first_ability, card.last_ability if exempt(s, source) != every_seat(s) else 0):
            ability = cx.abilities[row]
            if ability.zone == Zone.PLAY and answers(s, cx, f, ability, cx.event):
                for seat in members(seats_meant(s, f, ability.who)):
                    worth += cx.rivalry[seat] * (ability.worth + _winning(s, cx, seat, ability.vp))
                found += 1
    return worth, found


@kernel
def _standing_worth(s: State, cx: Context, w: Floats, slot: int) -> float:
    """What a card's abilities in play, and those of its attachments, are worth."""
    worth = 0.0
    for member in members(1 << slot | attachments(s, 1 << slot)):
        worth += cx.rivalry[s.controller[member]] * cx.cards[s.slot_printed[member]].presence
    return worth and worth * w[W.ONGOING] * life_left(s, cx, s.base_of[slot])


@kernel
def _base_ability_vp(s: State, cx: Context, base: int) -> float:
    """What the VP are worth that a base's ability would give as it stands."""
    card, board, worth = cx.cards[cx.board.printed[base]], cx.board, 0.0
    for seat in range(s.players):
        leads = True
        for rival in range(s.players):
            leads &= board.power[base, rival] <= board.power[base, seat]
        vp = card.per_minion * board.minions[base, seat] + card.per_power * board.power[base, seat] * leads
        worth += cx.rivalry[seat] * vp
    return worth


@kernel
def stopper(s: State, cx: Context, h: Frame, step: Step, slot: int) -> int:
    """The card that would be spent to save another from a step, NO_SLOT if that is immune, or else FREE."""
    if cx.guarded == NOT_YET:
        cx.guarded = guarded_cards(s, cx) | 1 << TRIAL_SLOT
    if not ((cx.guarded | h.shielded) >> slot) & 1:
        return FREE
    if ((immune(s, cx, step.harm, cx.cards[h.printed].type, h.user) | h.shielded) >> slot) & 1:
        return NO_SLOT
    for shield in members(sources(s, Effect.PROTECT)):
        if (shields(s, cx, h, step, shield) >> slot) & 1:
            return shield
    return FREE


@kernel
def note_target(s: State, cx: Context, w: Floats, h: Frame, step: Step, slot: int, base: int, amount: int) -> float:
    """Add a step's effect on one card in play to the change being weighed, and return the rest of its worth."""
    do, at, seat, worth = step.do, s.base_of[slot], s.controller[slot], 0.0
    minion = (s.minions >> slot) & 1
    power, owner, index = s.power[slot] * minion, s.slot_owner[slot], s.slot_index[slot]
    if sources(s, Effect.PROTECT):
        shield = stopper(s, cx, h, step, slot)
        if shield != FREE:
            return -0.5 * _standing_worth(s, cx, w, shield) if s.controller[shield] != NO_SEAT else 0.0
    if listeners(s, When.AFFECTED, PLAY, slot):
        worth += _reactions(s, cx, h, When.AFFECTED, slot)[0]
    if do == Do.DESTROY:
        if listeners(s, When.WOULD_BE_DESTROYED, PLAY, slot) and _reactions(s, cx, h, When.WOULD_BE_DESTROYED, slot)[1]:
            return worth
        if listeners(s, When.DESTROYED, PLAY, slot):
            worth += _reactions(s, cx, h, When.DESTROYED, slot)[0]
    if (s.hosted >> slot) & 1 and do != Do.TAKE_CONTROL:
        lent, receiver = cx.cards[s.slot_printed[slot]].host_power, h.chosen[PLAY] & s.minions
        shift(cx, at, s.controller[s.host[slot]], -lent, 0, 0)
        if do == Do.REATTACH and receiver:
            shift(cx, s.base_of[lowest(receiver)], s.controller[lowest(receiver)], lent, 0, 0)
    if do <= Do.SHUFFLE_IN or do == Do.PLAY:
        shift(cx, at, seat, -power, -minion, 0)
        if (sources(s, Effect.IGNORE_BASE) >> slot) & 1 and at != NO_BASE and not is_spent(s, at):
            worth += _base_ability_vp(s, cx, at)
        if do == Do.RETURN or do == Do.PLAY:
            keep = keep_worth(s, cx, w, owner, index) + w[W.REPLAY] * cx.cards[s.slot_printed[slot]].worth
            worth += cx.rivalry[owner] * keep
        elif do == Do.DESTROY and not is_spent(s, at):
            worth += cx.rivalry[owner] * grave_worth(s, cx, w, owner, index)
        return worth - _standing_worth(s, cx, w, slot)
    if do == Do.MOVE or do == Do.TAKE_CONTROL:
        shift(cx, at, seat, -power, -minion, 0)
        if do == Do.MOVE:
            shift(cx, base, seat, power, minion, 0)
        elif step.until <= Until.END_OF_YOUR_TURN:
            shift(cx, at, seat, 0, 0, -power)
            shift(cx, at, h.you, power, minion, power)
        else:
            shift(cx, at, h.you, power, minion, 0)
    elif do == Do.BOOST or do == Do.ADD_COUNTERS:
        gain = max(amount, -power if do == Do.BOOST else -s.counters[slot])
        shift(cx, at, seat, gain, 0, gain if do == Do.BOOST and step.until <= Until.END_OF_YOUR_TURN else 0)
    elif do == Do.MOVE_COUNTERS and h.chosen[PLAY] & s.minions:
        receiver, moved = lowest(h.chosen[PLAY] & s.minions), max(min(amount, s.counters[slot]), 0)
        shift(cx, at, seat, -moved, 0, 0)
        shift(cx, s.base_of[receiver], s.controller[receiver], moved, 0, 0)
    elif do == Do.CANCEL:
        worth -= 0.5 * _standing_worth(s, cx, w, slot)
    return worth


@kernel
def _every_in_play(s: State, cx: Context, w: Floats, h: Frame, step: Step, slots: int, amount: int) -> float:
    best, side = NOTHING, 1.0 if h.you == cx.me else -1.0
    for base in members(h.bases if step.do == Do.MOVE else 1 << NO_BASE):
        if slots & ~s.at[base] or base == NO_BASE:
            worth = 0.0
            for slot in members(slots if base == NO_BASE else slots & ~s.at[base]):
                worth += note_target(s, cx, w, h, step, slot, base, amount)
            best = max(best, side * (worth + weigh(s, cx, w)))
    return 0.0 if best == NOTHING else side * best


@kernel
def _rough_play(s: State, cx: Context, w: Floats, h: Frame, step: Step, owner: int, index: int) -> float:
    """What it is worth to its player to play a card at once, judging its abilities by their rough worth."""
    card = cx.cards[s.printed[owner, index]]
    worth = w[W.NESTED] * cx.abilities[card.on_play].worth
    if (s.hand[owner] >> index) & 1:
        worth -= price(s, cx, w, owner, index) + w[W.HOLD_SPECIAL] * card.ambush
    best = NOTHING if card.type == Type.MINION else w[W.NESTED] * card.presence
    for base in members(destinations(s, cx, h, step, owner, index) if card.type == Type.MINION else 0):
        shift(cx, base, h.you, card.power, 1, 0)
        staying = w[W.NESTED] * card.presence * life_left(s, cx, base)
        best = max(best, staying + weigh(s, cx, w) * (1.0 if h.you == cx.me else -1.0))
    return worth + best


@kernel
def extra_worth(s: State, cx: Context, w: Floats, kind: int, cards: int, times: int) -> float:
    """What extra plays of some cards in `me`'s hand are worth, given the plays that it has already."""
    me, best = cx.me, 0.0
    spare = count(s.hand[me] & s.of_type[me, kind] & s.playable[me])
    for number in members(open_grants(s, kind) if s.phase == Phase.PLAY and s.current == me else 0):
        spare -= s.grants[number].left
    for index in members(cards):
        card = cx.cards[s.printed[me, index]]
        if kind == Type.MINION:
            best = max(best, w[W.EXTRA_POWER] * card.power + w[W.EXTRA_ABILITY] * (card.worth + card.presence))
        else:
            best = max(best, w[W.EXTRA_ACTION] * (card.worth + card.presence))
    usable = max(min(times, count(cards), spare), 0)
    return best * (usable if usable <= 1 else 1.0 + 0.7 * (usable - 1))


@kernel
def _best_picks(cx: Context, h: Frame, step: Step, found: int, most: int) -> float:
    """The best sum of `cx.worths[:found]` that a step's limits allow."""
    total = 0.0
    for picks in range(min(found, most)):
        best = picks
        for other in range(picks + 1, found):
            best = other if cx.worths[other] > cx.worths[best] else best
        worth, cx.worths[best] = cx.worths[best], cx.worths[picks]
        if worth <= 0.0 and picks >= step.least:
            break
        total += worth
        h.doing = picks + 1
    return total


@kernel
def _cards_worth(s: State, cx: Context, w: Floats, h: Frame, step: Step, space: int) -> float:
    """What a step does in one space, for `me`. Whoever does it picks what is best for them."""
    cards, amount, found = candidates(s, cx, h, step, space), amount_of(s, cx, h, step.amount), 0
    side = 1.0 if h.you == cx.me else -1.0
    h.doing = count(cards) if step.every else min(count(cards), 1)
    if not cards:
        return 0.0
    if step.do == Do.EXTRA:
        return extra_worth(s, cx, w, cx.selectors[step.cards].type, cards, h.most)
    if space == PLAY and step.every:
        return _every_in_play(s, cx, w, h, step, cards, amount)
    single = h.most == 1 or step.same == Same.NAME
    for index in members(distinct(s, space, cards) if single and space != PLAY else cards):
        best = NOTHING
        if space == PLAY:
            for base in members(destinations(s, cx, h, step, space, index) if step.do == Do.MOVE else 1 << NO_BASE):
                best = max(best, side * (note_target(s, cx, w, h, step, index, base, amount) + weigh(s, cx, w)))
        elif step.do == Do.PLAY:
            best = _rough_play(s, cx, w, h, step, space, index)
        else:
            best = side * pile_worth(s, cx, w, h, step.do, space, index)
            if step.same == Same.NAME:
                best *= min(count(copies(s, space, index) & cards), h.most)
        cx.worths[found] = best
        found += 1
    if step.every or step.random:
        total = 0.0
        for number in range(found):
            total += cx.worths[number]
        return side * total * (1.0 if step.every else min(h.most / found, 1.0))
    most = 1 if step.same == Same.NAME else h.most
    if step.one_per_base:
        spread = 0
        for slot in members(cards if space == PLAY else 0):
            spread |= 1 << s.base_of[slot]
        most = min(most, count(spread if space == PLAY else h.bases))
    return side * _best_picks(cx, h, step, found, most)


@kernel
def _plain_worth(s: State, cx: Context, w: Floats, h: Frame, step: Step) -> float:
    do, you, amount = step.do, h.you, amount_of(s, cx, h, step.amount)
    if do == Do.DRAW or do == Do.DRAW_UP_TO:
        amount = max(amount - (count(s.hand[you]) if do == Do.DRAW_UP_TO else 0), 0)
        useful = min(amount, max(cx.hand_limit - cx.draw - count(s.hand[you]), 0) + 1)
        each = w[W.CARD] * scarcity(s, cx, w, you) + w[W.DRAW]
        if you == cx.me and s.phase == Phase.PLAY and s.current == you and open_grants(s, Type.MINION):
            each += w[W.DRAW_FIRST] / (1.0 + count(s.hand[you] & s.of_type[you, Type.MINION]))
        return cx.rivalry[you] * each * (useful + w[W.GLUT] * (amount - useful))
    if do == Do.GAIN_VP:
        return cx.rivalry[you] * (amount * w[W.VP] + _winning(s, cx, you, amount))
    if do == Do.BREAKPOINT or do == Do.SET_BREAKPOINT:
        for base in members(h.bases):
            cx.change.limit[base] += amount if do == Do.BREAKPOINT else amount - s.breakpoints[base]
            cx.change.touched |= 1 << base
        return weigh(s, cx, w)
    if do == Do.BAN:
        return -w[W.BAN] * sides(cx, seats_meant(s, h, step.whom))
    return cx.rivalry[you] * step.guess


@kernel
def _best_swap(s: State, cx: Context, w: Floats, base: int) -> float:
    """Of the bases in the deck, whose names are no secret, this tries the easiest, the richest and the poorest."""
    easiest, richest, poorest = 0, 0, 0
    for index in members(s.in_deck[BASES] or s.discards[BASES]):
        printed = s.printed[BASES, index]
        card = cx.cards[printed]
        easiest = printed if not easiest or card.breakpoint < cx.cards[easiest].breakpoint else easiest
        richest = printed if not richest or card.vp[0] > cx.cards[richest].vp[0] else richest
        poorest = printed if not poorest or card.vp[0] < cx.cards[poorest].vp[0] else poorest
    best = NOTHING
    for printed in (easiest, richest, poorest):
        best = max(best, swap_worth(s, cx, w, base, printed) if printed else 0.0)
    return best


@kernel
def actor_worth(s: State, cx: Context, w: Floats, h: Frame, step: Step) -> float:
    """What one player's go at a step is worth."""
    prepare(s, cx, h, step)
    if step.do > Do.REPLACE_BASE:
        worth = _plain_worth(s, cx, w, h, step)
    else:
        worth, selector = 0.0, cx.selectors[step.cards]
        for space in members(step_spaces(s, cx, h, step)):
            hidden = space < BASES and space != cx.me and selector.zone != Zone.DISCARD and selector.ref == Ref.NONE
            if hidden and selector.zone == Zone.HAND and step.do != Do.PLAY and step.do != Do.EXTRA:
                lost = count(s.hand[space]) if step.every else min(h.most, count(s.hand[space]))
                picked = w[W.PICKED_CARD] * (h.you == cx.me)
                worth -= cx.rivalry[space] * lost * (w[W.CARD] * scarcity(s, cx, w, space) + w[W.DRAW] + picked)
            elif hidden:
                worth += cx.rivalry[h.you] * step.guess
            elif step.do == Do.REPLACE_BASE and h.chosen_base != NO_BASE:
                worth += _best_swap(s, cx, w, h.chosen_base)
            else:
                worth += _cards_worth(s, cx, w, h, step, space)
        if selector.ref == Ref.REVEALED and h.imagined:
            worth = cx.rivalry[h.you] * step.guess
    return 0.0 if step.confirm and (worth < 0.0) == (h.you == cx.me) else worth


@kernel
def step_worth(s: State, cx: Context, w: Floats, h: Frame, step: Step) -> float:
    worth, h.doing = 0.0, 1
    for seat in members(seats_meant(s, h, step.who) & ~h.ignoring):
        h.you = seat
        worth += actor_worth(s, cx, w, h, step)
    h.you = h.user
    h.imagined |= step.do == Do.REVEAL or step.do == Do.LOOK
    h.done = h.doing
    return worth
