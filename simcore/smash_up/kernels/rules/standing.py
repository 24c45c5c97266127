"""Ongoing effects: power, breakpoints, protection and bans."""

from simcore.jit.bits import members
from simcore.jit.compiler import inlined, kernel
from simcore.smash_up.kernels.codes import (
    BASES,
    MAX_AMOUNT,
    MAX_PLAYERS,
    NO_BASE,
    NO_SLOT,
    PLAY,
    VOLATILE,
    WARDS,
    Do,
    Effect,
    Harm,
    Source,
    Type,
    Until,
)
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Modifier
from simcore.smash_up.kernels.rules.select import (
    aim,
    amount_of,
    bases_meant,
    cards_of,
    holds,
    narrow,
    seats_meant,
    select,
    within_limits,
)
from simcore.smash_up.kernels.rules.table import every_seat


@kernel
def sources(s: State, trait: int) -> int:
    """The cards in play whose abilities include a trait."""
    return s.having[trait] & s.active


@kernel
def exempt(s: State, slot: int) -> int:
    """The seats that a card's ongoing effects pass by: for a base, those that ignore it."""
    return s.ignoring[s.base_of[slot]] | s.opted_out[s.base_of[slot]] if s.slot_owner[slot] == BASES else 0


@inlined
def in_force(s: State, cx: Context, f: Frame, slot: int, modifier: Modifier, effect: int) -> bool:
    """Whether a card's modifier has an effect and applies now. If so, the frame speaks for the card."""
    if modifier.effect != effect or s.base_of[slot] == NO_BASE:  # An action does nothing until it is attached.
        return False
    aim(f, s, slot)
    return exempt(s, slot) != every_seat(s) and holds(s, cx, f, modifier)


@kernel
def covered(s: State, cx: Context, f: Frame, modifier: Modifier) -> int:
    """The cards in play to which a modifier applies."""
    return select(s, cx, f, cx.selectors[modifier.cards], PLAY) & ~cards_of(s, exempt(s, f.slot))


@kernel
def stops(modifier: Modifier, protector: int, source_type: int, source_seat: int) -> bool:
    """Whether a protection in the hands of `protector` works against a kind of card and its user."""
    if modifier.source == Source.ANYTHING:
        return True
    if source_type == Type.BASE or source_seat == protector:
        return False
    if modifier.source == Source.OTHERS_CARDS:
        return True
    return (source_type == Type.ACTION) == (modifier.source == Source.OTHERS_ACTIONS)


@kernel
def protected_by(s: State, cx: Context, slot: int, harm: int, source_type: int, source_seat: int, spent: bool) -> int:
    """The cards that one card protects from a harm: lastingly, or with `spent` at the price of itself."""
    card, f, safe = cx.cards[s.slot_printed[slot]], cx.protection_scope, 0
    for row in range(card.first_modifier, card.last_modifier):
        modifier = cx.modifiers[row]
        if (modifier.against >> harm) & 1 and modifier.spent == spent:  # noqa: SIM102
            if in_force(s, cx, f, slot, modifier, Effect.PROTECT):
                cards = covered(s, cx, f, modifier)
                for seat in range(s.players):  # "Other players" are others to the protected card's controller.
                    if stops(modifier, seat, source_type, source_seat):
                        safe |= cards & s.controlled[seat]
    return safe


@kernel
def guarded_cards(s: State, cx: Context) -> int:
    """The cards that any protection covers."""
    cards, f = 0, cx.protection_scope
    for slot in members(sources(s, Effect.PROTECT)):
        card = cx.cards[s.slot_printed[slot]]
        for row in range(card.first_modifier, card.last_modifier):
            if in_force(s, cx, f, slot, cx.modifiers[row], Effect.PROTECT):
                cards |= covered(s, cx, f, cx.modifiers[row])
    return cards


@kernel
def immune(s: State, cx: Context, harm: int, source_type: int, source_seat: int) -> int:
    """The cards with a lasting protection from a harm."""
    safe = 0
    for slot in members(sources(s, Effect.PROTECT)):
        safe |= protected_by(s, cx, slot, harm, source_type, source_seat, False)
    return safe


@kernel
def shed(s: State, cx: Context, slot: int) -> int:
    """The attached actions that one card's protection destroys."""
    doomed, f, card = 0, cx.protection_scope, cx.cards[s.slot_printed[slot]]
    for row in range(card.first_modifier, card.last_modifier):
        modifier = cx.modifiers[row]
        if modifier.sheds and in_force(s, cx, f, slot, modifier, Effect.PROTECT):
            hosts = covered(s, cx, f, modifier)
            for action in members(s.hosted & ~(1 << slot)):
                host = s.host[action]
                if (hosts >> host) & 1 and stops(modifier, s.controller[host], Type.ACTION, s.controller[action]):
                    doomed |= 1 << action
    return doomed


@kernel
def _apply_modifier(s: State, cx: Context, f: Frame, modifier: Modifier) -> None:
    effect = modifier.effect
    if effect == Effect.POWER or effect == Effect.TAG or effect == Effect.CANCEL:
        cards = covered(s, cx, f, modifier)
        if effect != Effect.TAG and sources(s, WARDS):
            harm = Harm.POWER if effect == Effect.POWER else Harm.CANCEL
            cards &= ~immune(s, cx, harm, cx.cards[f.printed].type, f.you)
        amount = amount_of(s, cx, f, modifier.amount)
        for slot in members(cards):
            if effect == Effect.POWER:
                cx.bonus[slot] += amount
            elif effect == Effect.TAG:
                s.gained_tags[slot] |= 1 << modifier.tag
            elif slot != f.slot:
                s.active &= ~(1 << slot)
        return
    seats = seats_meant(s, f, modifier.who) & ~exempt(s, f.slot)
    for base in members(bases_meant(s, f, modifier.at)):
        if effect == Effect.IGNORE_BASE:
            s.ignoring[base] |= seats
        elif effect == Effect.PLAYER_POWER:
            for seat in members(seats):
                f.you = seat
                s.totals[base, seat] += amount_of(s, cx, f, modifier.amount)
            f.you = f.user
        else:
            before = s.breakpoints[base] if effect == Effect.BREAKPOINT else 0
            s.breakpoints[base] = max(-MAX_AMOUNT, min(before + amount_of(s, cx, f, modifier.amount), MAX_AMOUNT))


@kernel
def _apply_all(s: State, cx: Context, effect: int) -> None:
    for slot in members(sources(s, effect)):
        card = cx.cards[s.slot_printed[slot]]
        for row in range(card.first_modifier, card.last_modifier):
            if in_force(s, cx, cx.modifier_scope, slot, cx.modifiers[row], effect):
                _apply_modifier(s, cx, cx.modifier_scope, cx.modifiers[row])


@inlined
def apply_standing(s: State, cx: Context, effect: int) -> None:
    if sources(s, effect):
        _apply_all(s, cx, effect)


@kernel
def _recompute(s: State, cx: Context) -> None:
    """Ongoing effects are layered: cancelling, ignoring, tags, then numbers. They see power before any of them."""
    s.stale = False
    s.active = s.live
    for base in range(s.n_bases):
        s.ignoring[base] = s.opted_out[base] = 0
        s.breakpoints[base] = cx.cards[s.slot_printed[s.base_slot[base]]].breakpoint
        for seat in range(MAX_PLAYERS):
            s.totals[base, seat] = 0
    for slot in members(s.minions):
        s.power[slot] = cx.cards[s.slot_printed[slot]].power + s.counters[slot]
        cx.bonus[slot] = 0
    for number in range(s.n_lasting):
        lasting = s.lasting[number]
        for slot in members(lasting.slots & s.live):
            if lasting.do == Do.BOOST:
                s.power[slot] += lasting.amount
            elif lasting.do == Do.CANCEL:
                s.active &= ~(1 << slot)
            elif lasting.do == Do.MAY_IGNORE_BASE and lasting.amount:
                s.opted_out[s.base_of[slot]] |= lasting.whom
    if s.having[Effect.TAG]:
        for slot in members(s.live):
            s.gained_tags[slot] = 0
    apply_standing(s, cx, Effect.CANCEL)
    apply_standing(s, cx, Effect.IGNORE_BASE)
    apply_standing(s, cx, Effect.TAG)
    apply_standing(s, cx, Effect.POWER)
    for slot in members(s.minions):
        s.power[slot] = max(0, min(s.power[slot] + cx.bonus[slot], MAX_AMOUNT))
        s.totals[s.base_of[slot], s.controller[slot]] += s.power[slot]
    apply_standing(s, cx, Effect.PLAYER_POWER)
    apply_standing(s, cx, Effect.SET_BREAKPOINT)
    for do in (Do.SET_BREAKPOINT, Do.BREAKPOINT):
        for number in range(s.n_lasting):
            lasting = s.lasting[number]
            if lasting.do == do:
                for slot in members(lasting.slots & s.live):
                    before = s.breakpoints[s.base_of[slot]] if do == Do.BREAKPOINT else 0
                    s.breakpoints[s.base_of[slot]] = before + lasting.amount
    apply_standing(s, cx, Effect.BREAKPOINT)


@inlined
def refresh(s: State, cx: Context) -> None:
    """Bring power, totals and breakpoints up to date."""
    if s.stale or s.having[VOLATILE] & s.live:
        _recompute(s, cx)


@kernel
def scoring_total(s: State, cx: Context, base: int) -> int:
    """The least total power at which a base is ready."""
    return max(s.breakpoints[base], 0) + cx.score_above_breakpoint


@kernel
def ready_bases(s: State, cx: Context) -> int:
    ready = 0
    for base in range(s.n_bases):
        total = 0
        for seat in range(MAX_PLAYERS):
            total += max(s.totals[base, seat], 0)
        ready |= (total >= scoring_total(s, cx, base)) << base
    return ready


@kernel
def _block(s: State, cx: Context, f: Frame, selector: int, owner: int, cards: int, bases: int) -> None:
    banned = narrow(s, cx, f, cx.selectors[selector], owner, cards)
    banned = within_limits(s, cx, f, cx.selectors[selector], owner, banned)
    for base in members(bases):
        cx.blocked[base] |= banned


@kernel
def find_blocked(s: State, cx: Context, seat: int, owner: int, cards: int) -> bool:
    """Fill `cx.blocked` with those of an owner's cards that a seat may not play at each base. False if none is."""
    if s.n_lasting == 0 and sources(s, Effect.BAN) == 0:
        return False
    f = cx.modifier_scope
    for base in range(s.n_bases):
        cx.blocked[base] = 0
    for slot in members(sources(s, Effect.BAN)):
        card = cx.cards[s.slot_printed[slot]]
        for row in range(card.first_modifier, card.last_modifier):
            modifier = cx.modifiers[row]
            if in_force(s, cx, f, slot, modifier, Effect.BAN):  # noqa: SIM102
                if ((seats_meant(s, f, modifier.who) & ~exempt(s, slot)) >> seat) & 1:
                    _block(s, cx, f, modifier.cards, owner, cards, bases_meant(s, f, modifier.at))
    for number in range(s.n_lasting):
        lasting = s.lasting[number]
        if lasting.do == Do.BAN and lasting.until != Until.THEIR_NEXT_TURN and (lasting.whom >> seat) & 1:
            aim(f, s, NO_SLOT)
            f.you = seat
            _block(s, cx, f, lasting.amount, owner, cards, (1 << s.n_bases) - 1)
    return True


@kernel
def unblocked(s: State, cx: Context, index: int, bases: int) -> int:
    """After `find_blocked`: those of some bases at which a card may be played."""
    for base in members(bases):
        bases ^= ((cx.blocked[base] >> index) & 1) << base
    return bases


@kernel
def may_ignore(s: State, base: int) -> int:
    """The seats that may choose to ignore a base's ability."""
    seats = 0
    for number in range(s.n_lasting):
        lasting = s.lasting[number]
        if lasting.do == Do.MAY_IGNORE_BASE and lasting.slots & s.active & s.at[base]:
            seats |= lasting.whom
    return seats
