"""Playing a card, and the regular plays and general extras that allow it."""

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import kernel
from simcore.kernels.layout import NOBODY
from simcore.kernels.log import emit
from simcore.smash_up.kernels.codes import (
    MAX_AMOUNT,
    MAX_GRANTS,
    NO_BASE,
    NO_SLOT,
    NO_TAG,
    PLAY,
    Cause,
    Choice,
    Effect,
    Holding,
    Log,
    Type,
    When,
)
from simcore.smash_up.kernels.layout import Context, Frame, Grant, State
from simcore.smash_up.kernels.printed import Selector, Where
from simcore.smash_up.kernels.rules.events import UNCAUSED, announce, push
from simcore.smash_up.kernels.rules.options import offer
from simcore.smash_up.kernels.rules.piles import distinct, lift
from simcore.smash_up.kernels.rules.select import (
    amount_of,
    bases_holding,
    bases_meant,
    narrow,
    places_meant,
    seats_meant,
)
from simcore.smash_up.kernels.rules.standing import exempt, find_blocked, in_force, sources, unblocked
from simcore.smash_up.kernels.rules.table import base_name, cap, enter, every_base

BY_PLAY = UNCAUSED | 1 << Cause.PLAYED_CARD


@kernel
def play_card(s: State, cx: Context, seat: int, owner: int, index: int, base: int, ability: int, source: int) -> None:
    """Put a card into play and start an ability of it. An action always gets a frame, which ends by discarding it."""
    witnesses, first_trigger, printed = s.live, s.n_triggers, s.printed[owner, index]
    lift(s, owner, index, True)
    s.could_play[owner] |= (seat == owner) << index
    slot = enter(s, cx, owner, index, seat, base)
    emit(s, cx, Log.PLAY, seat, source, printed, base_name(s, base), owner, cx.cards[printed].power)
    if cx.cards[printed].type == Type.MINION:
        s.minions_played[seat] += 1
        announce(s, cx, When.PLAYED, seat, PLAY, slot, base, BY_PLAY, witnesses)
        if not ability and s.n_triggers == first_trigger:
            return
    else:
        s.actions_played[seat] += 1
    f = push(s, cx, ability, slot, first_trigger)
    f.played, f.witnesses = True, witnesses
    if ability:
        f.users = seats_meant(s, f, cx.abilities[ability].who)


@kernel
def legal_bases(s: State, cx: Context, seat: int, owner: int, index: int, bases: int) -> int:
    """Those of some bases on which a seat may play a minion. For an action that it may play, the set of NO_BASE."""
    is_minion = (s.of_type[owner, Type.MINION] >> index) & 1
    if not is_minion:
        bases = every_base(s)
    if find_blocked(s, cx, seat, owner, 1 << index):
        bases = unblocked(s, cx, index, bases)
    return bases if is_minion else (bases != 0) << NO_BASE


@kernel
def add_grant(s: State, kind: int, times: int, max_power: int, tag: int, bases: int, holding: int, slot: int) -> None:
    if times <= 0:
        return
    free = s.n_grants
    for number in range(s.n_grants):
        grant = s.grants[number]
        if grant.left == 0:
            free = min(free, number)
        elif (grant.type, grant.max_power, grant.tag) == (kind, max_power, tag):  # noqa: SIM102
            if (grant.bases, grant.holding, grant.slot) == (bases, holding, slot):
                grant.left = min(grant.left + times, MAX_AMOUNT)
                return
    if free == MAX_GRANTS:
        cap(s)
        return
    s.n_grants = max(s.n_grants, free + 1)
    grant = s.grants[free]
    grant.type, grant.left, grant.max_power, grant.tag = kind, times, max_power, tag
    grant.bases, grant.holding, grant.slot = bases, holding, slot


@kernel
def grant_regular(s: State, kind: int, times: int) -> None:
    add_grant(s, kind, times, MAX_AMOUNT, NO_TAG, every_base(s), Holding.ANYTHING, NO_SLOT)


@kernel
def grant_extra(s: State, cx: Context, f: Frame, cards: Selector, where: Where, times: int, slot: int) -> None:
    max_power = amount_of(s, cx, f, cards.max_value) if cards.max_value else min(cards.max_power, MAX_AMOUNT)
    add_grant(s, cards.type, times, max_power, cards.tag, places_meant(s, f, where.place), where.holding, slot)


@kernel
def _grant_standing(s: State, cx: Context) -> None:
    f = cx.modifier_scope
    for slot in members(sources(s, Effect.EXTRA) & ~s.granted):
        card = cx.cards[s.slot_printed[slot]]
        for row in range(card.first_modifier, card.last_modifier):
            modifier = cx.modifiers[row]
            if in_force(s, cx, f, slot, modifier, Effect.EXTRA):  # noqa: SIM102
                if ((seats_meant(s, f, modifier.who) & ~exempt(s, slot)) >> s.current) & 1:
                    times = amount_of(s, cx, f, modifier.amount)
                    grant_extra(s, cx, f, cx.selectors[modifier.cards], modifier.at, times, slot)
                    s.granted |= 1 << slot


@kernel
def _narrower(a: Grant, b: Grant) -> bool:
    """Whether every play that `a` allows, now or later, `b` allows too."""
    return (
        a.max_power <= b.max_power
        and (b.tag == NO_TAG or a.tag == b.tag)
        and a.bases & ~b.bases == 0
        and (b.holding == Holding.ANYTHING or a.holding == b.holding)
        and (b.slot == NO_SLOT or a.slot == b.slot)
    )


@kernel
def open_grants(s: State, kind: int) -> int:
    """The grants for one type of card that can still be used."""
    found = 0
    for number in range(s.n_grants):
        grant = s.grants[number]
        if grant.left and grant.type == kind and (grant.slot == NO_SLOT or (s.active >> grant.slot) & 1):
            found |= 1 << number
    return found


@kernel
def _offer_card(s: State, cx: Context, index: int, grants: int, bases: int) -> None:
    """Offer each way to play a card. Where one grant is plainly the cheapest, the others are not offered."""
    card = cx.cards[s.printed[s.current, index]]
    for number in members(grants):
        grant = s.grants[number]
        fits = card.power <= grant.max_power and (grant.tag == NO_TAG or (card.tags >> grant.tag) & 1 != 0)
        cx.open_bases[number] = bases_holding(s, s.current, bases & grant.bases, grant.holding) if fits else 0
    for number in members(grants):
        places = cx.open_bases[number]
        for rival in members(grants ^ (1 << number)):
            if _narrower(s.grants[rival], s.grants[number]):
                places &= ~cx.open_bases[rival]
        if places:
            s.could_play[s.current] |= 1 << index
            for base in members(places if card.type == Type.MINION else 1 << NO_BASE):
                offer(s, Choice.PLAY, s.current, index, base, number)


@kernel
def _offer_from_discards(s: State, cx: Context, kind: int, grants: int) -> None:
    seat, f = s.current, cx.protection_scope
    for index in members(distinct(s, seat, s.discards[seat] & s.of_type[seat, kind] & s.playable[seat])):
        bases = 0
        for slot in members(sources(s, Effect.PLAY_FROM_DISCARD)):
            card = cx.cards[s.slot_printed[slot]]
            for row in range(card.first_modifier, card.last_modifier):
                modifier = cx.modifiers[row]
                if in_force(s, cx, f, slot, modifier, Effect.PLAY_FROM_DISCARD):
                    allowed = ((seats_meant(s, f, modifier.who) & ~exempt(s, slot)) >> seat) & 1
                    if allowed and narrow(s, cx, f, cx.selectors[modifier.cards], seat, 1 << index):
                        bases |= bases_meant(s, f, modifier.at)
        if bases and find_blocked(s, cx, seat, seat, 1 << index):
            bases = unblocked(s, cx, index, bases)
        if bases:
            _offer_card(s, cx, index, grants, bases)


@kernel
def offer_plays(s: State, cx: Context) -> None:
    """Offer the current player every play that a grant allows."""
    seat = s.current
    if sources(s, Effect.EXTRA) & ~s.granted:
        _grant_standing(s, cx)
    for kind in range(Type.ACTION + 1):
        grants = open_grants(s, kind)
        if not grants:
            continue
        cards = distinct(s, seat, s.hand[seat] & s.of_type[seat, kind] & s.playable[seat])
        any_blocked, only = find_blocked(s, cx, seat, seat, cards), s.grants[lowest(grants)]
        if count(grants) == 1 and not any_blocked and only.max_power == MAX_AMOUNT and only.tag == NO_TAG:
            # The usual case: one grant, for any card.
            bases = bases_holding(s, seat, only.bases, only.holding)
            s.could_play[seat] |= cards if bases else 0
            for index in members(cards):
                for base in members(bases if kind == Type.MINION else (bases != 0) << NO_BASE):
                    offer(s, Choice.PLAY, seat, index, base, lowest(grants))
        else:
            for index in members(cards):
                bases = unblocked(s, cx, index, every_base(s)) if any_blocked else every_base(s)
                _offer_card(s, cx, index, grants, bases)
        if sources(s, Effect.PLAY_FROM_DISCARD):
            _offer_from_discards(s, cx, kind, grants)


@kernel
def take_play(s: State, cx: Context, index: int, base: int, grant: int) -> None:
    s.grants[grant].left -= 1
    play_card(s, cx, s.current, s.current, index, base, cx.cards[s.printed[s.current, index]].on_play, NOBODY)
