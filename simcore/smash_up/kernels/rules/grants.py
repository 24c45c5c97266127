"""The regular plays and general extras that the current player has left, and the plays that these allow."""

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import inlined, kernel
from simcore.smash_up.kernels.codes import MAX_AMOUNT, MAX_GRANTS, NO_BASE, NO_SLOT, NO_TAG, Choice
from simcore.smash_up.kernels.layout import Context, Frame, Grant, State
from simcore.smash_up.kernels.printed import Selector, Where
from simcore.smash_up.kernels.rules.abilities import sources
from simcore.smash_up.kernels.rules.bans import find_blocked, unblocked
from simcore.smash_up.kernels.rules.basics import cap, every_base, has
from simcore.smash_up.kernels.rules.filters import narrow
from simcore.smash_up.kernels.rules.lasting import is_modified, lasting_with
from simcore.smash_up.kernels.rules.meanings import bases_holding, places_meant
from simcore.smash_up.kernels.rules.modifiers import advance, amount_given, bases_covered, begin_walk, seats_covered
from simcore.smash_up.kernels.rules.options import offer
from simcore.smash_up.kernels.rules.piles import distinct
from simcore.smash_up.kernels.rules.values import amount_of
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.words import Holding, Type


@kernel
def _add_grant(s: State, kind: int, times: int, max_power: int, tag: int, bases: int, holding: int, slot: int) -> None:
    if times <= 0:
        return
    free = s.n_grants
    for number in range(s.n_grants):
        grant = s.grants[number]
        same_cards = grant.type == kind and grant.max_power == max_power and grant.tag == tag
        same_bases = grant.bases == bases and grant.holding == holding
        if grant.left == 0:
            free = min(free, number)
        elif same_cards and same_bases and grant.slot == slot:
            grant.left = min(grant.left + times, MAX_AMOUNT)
            return
    if free == MAX_GRANTS:
        cap(s)
        return
    s.n_grants = max(s.n_grants, free + 1)
    grant = s.grants[free]
    grant.type, grant.max_power, grant.tag = kind, max_power, tag
    grant.bases, grant.holding = bases, holding
    grant.left, grant.slot = times, slot


@kernel
def grant_regular(s: State, kind: int, times: int) -> None:
    _add_grant(s, kind, times, MAX_AMOUNT, NO_TAG, every_base(s), Holding.ANYTHING, NO_SLOT)


@kernel
def grant_extra(s: State, cx: Context, f: Frame, cards: Selector, where: Where, times: int, slot: int) -> None:
    max_power = amount_of(s, cx, f, cards.max_value) if cards.max_value else min(cards.max_power, MAX_AMOUNT)
    _add_grant(s, cards.type, times, max_power, cards.tag, places_meant(s, f, where.place), where.holding, slot)


@kernel
def _grant_ongoing(s: State, cx: Context, slots: int) -> None:
    walk = begin_walk(cx.walk, Effect.EXTRA, slots, 0)
    while advance(s, cx, walk):
        if has(seats_covered(s, cx, walk), s.current):
            modifier, times = cx.modifiers[walk.row], amount_given(s, cx, walk)
            grant_extra(s, cx, walk.scope, cx.selectors[modifier.cards], modifier.at, times, walk.slot)
            s.granted |= 1 << walk.slot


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
        if grant.left and grant.type == kind and (grant.slot == NO_SLOT or has(s.active, grant.slot)):
            found |= 1 << number
    return found


@inlined
def _offer_at(s: State, index: int, kind: int, bases: int, grant: int) -> None:
    """Offer a minion at each of some bases, or an action once."""
    for base in members(bases if kind == Type.MINION else 1 << NO_BASE):
        offer(s, Choice.PLAY, s.current, index, base, grant)


@kernel
def _offer_card(s: State, cx: Context, index: int, grants: int, bases: int) -> None:
    """Offer each way to play a card. Where one grant is plainly the cheapest, the others are not offered."""
    card = cx.cards[s.printed[s.current, index]]
    for number in members(grants):
        grant = s.grants[number]
        fits = card.power <= grant.max_power and (grant.tag == NO_TAG or has(card.tags, grant.tag))
        cx.open_bases[number] = bases_holding(s, s.current, bases & grant.bases, grant.holding) if fits else 0
    for number in members(grants):
        places = cx.open_bases[number]
        for rival in members(grants ^ (1 << number)):
            if _narrower(s.grants[rival], s.grants[number]):
                places &= ~cx.open_bases[rival]
        if places:
            s.could_play[s.current] |= 1 << index
            _offer_at(s, index, card.type, places, number)


@kernel
def _bases_from_discards(s: State, cx: Context, index: int) -> int:
    """The bases at which the current player may play one of their discards."""
    seat, effect, bases = s.current, Effect.PLAY_FROM_DISCARD, 0
    walk = begin_walk(cx.walk, effect, sources(s, effect), lasting_with(s, effect))
    while advance(s, cx, walk):
        selector = cx.selectors[cx.modifiers[walk.row].cards]
        if has(seats_covered(s, cx, walk), seat) and narrow(s, cx, walk.scope, selector, seat, 1 << index):
            bases |= bases_covered(s, cx, walk)
    if bases and find_blocked(s, cx, seat, seat, 1 << index):
        bases = unblocked(cx, index, bases)
    return bases


@kernel
def _offer_from_hand(s: State, cx: Context, kind: int, grants: int, cards: int) -> None:
    any_blocked = find_blocked(s, cx, s.current, s.current, cards)
    first = s.grants[lowest(grants)]
    if count(grants) == 1 and not any_blocked and first.max_power == MAX_AMOUNT and first.tag == NO_TAG:
        # The usual case: one grant, for any card.
        bases = bases_holding(s, s.current, first.bases, first.holding)
        if bases:
            s.could_play[s.current] |= cards
            for index in members(cards):
                _offer_at(s, index, kind, bases, lowest(grants))
        return
    for index in members(cards):
        bases = unblocked(cx, index, every_base(s)) if any_blocked else every_base(s)
        _offer_card(s, cx, index, grants, bases)


@kernel
def offer_plays(s: State, cx: Context) -> None:
    """Offer the current player every play that a grant allows."""
    seat = s.current
    yet_to_grant = sources(s, Effect.EXTRA) & ~s.granted
    if yet_to_grant:
        _grant_ongoing(s, cx, yet_to_grant)
    for kind in (Type.MINION, Type.ACTION):
        grants = open_grants(s, kind)
        if not grants:
            continue
        playable = s.of_type[seat, kind] & s.playable[seat]
        _offer_from_hand(s, cx, kind, grants, distinct(s, seat, s.hand[seat] & playable))
        if is_modified(s, Effect.PLAY_FROM_DISCARD):
            for index in members(distinct(s, seat, s.discards[seat] & playable)):
                _offer_card(s, cx, index, grants, _bases_from_discards(s, cx, index))
