"""The plays that the current player's grants allow, as options."""

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import inlined, kernel, rare
from simcore.smash_up.kernels.codes import EVERY_SLOT, MAX_AMOUNT, NO_BASE, NO_NAME, NO_TAG, Choice, Manner
from simcore.smash_up.kernels.layout import Context, Grant, State
from simcore.smash_up.kernels.rules.abilities import sources
from simcore.smash_up.kernels.rules.bans import find_blocked, is_watched, scope_for, unbanned, unblocked
from simcore.smash_up.kernels.rules.basics import every_base, has, needs
from simcore.smash_up.kernels.rules.frames import stand_at
from simcore.smash_up.kernels.rules.grants import grant_ongoing, narrower, open_grants
from simcore.smash_up.kernels.rules.meanings import bases_holding
from simcore.smash_up.kernels.rules.options import offer_at_each
from simcore.smash_up.kernels.rules.permits import discard_bases, finds_host, may_play_discards
from simcore.smash_up.kernels.rules.piles import distinct
from simcore.smash_up.kernels.rules.select import matching
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.rows import Need
from simcore.smash_up.mechanics.words import Type


@inlined
def _offer_at(s: State, index: int, kind: int, bases: int, grant: int) -> None:
    """Offer a minion at each of some bases, or an action once."""
    offer_at_each(s, Choice.PLAY, s.current, index, bases if kind == Type.MINION else 1 << NO_BASE, grant)


@kernel
def _fits_selector(s: State, cx: Context, grant: Grant, index: int) -> bool:
    f = scope_for(s, cx, s.current, s.current, index)
    stand_at(s, grant.here)
    found = matching(s, cx, f, cx.selectors[grant.cards], s.current, 1 << index)
    stand_at(s, NO_BASE)
    return found != 0


@kernel
def _allows(s: State, cx: Context, grant: Grant, index: int) -> bool:
    card = cx.cards[s.printed[s.current, index]]
    if card.power > grant.max_power or (grant.tag != NO_TAG and not has(card.tags, grant.tag)):
        return False
    return not (grant.particular or has(s.discards[s.current], index)) or _suits(s, cx, grant, index)


@rare
def _suits(s: State, cx: Context, grant: Grant, index: int) -> bool:
    card = cx.cards[s.printed[s.current, index]]
    if grant.name != NO_NAME and card.name != grant.name:
        return False
    if grant.cards and not _fits_selector(s, cx, grant, index):
        return False
    return card.type == Type.MINION or finds_host(s, cx, s.current, index, grant.hosts or EVERY_SLOT)


@kernel
def _is_cheaper(s: State, rival: int, number: int) -> bool:
    """Whether one grant is plainly better spent than another. Of two that are alike, the first is."""
    a, b = s.grants[rival], s.grants[number]
    if b.regular and needs(s, Need.EXTRA_BANS):
        return False  # The player may want to be allowed another extra instead.
    return narrower(a, b) and (rival < number or not narrower(b, a))


@kernel
def _compare(s: State, cx: Context, grants: int) -> None:
    """Fill `cx.cheaper` for some grants of one type."""
    for number in members(grants):
        cx.cheaper[number] = 0
        for rival in members(grants ^ (1 << number)):
            if _is_cheaper(s, rival, number):
                cx.cheaper[number] |= 1 << rival


@kernel
def _offer_card(s: State, cx: Context, index: int, grants: int, as_regular: int, as_extra: int) -> None:
    """Offer each way to play a card, at the bases that are open to it as a regular play and as an extra."""
    kind = cx.cards[s.printed[s.current, index]].type
    for number in members(grants):
        grant = s.grants[number]
        bases = grant.bases & (as_regular if grant.regular else as_extra)
        fits = bases != 0 and _allows(s, cx, grant, index)
        cx.open_bases[number] = bases_holding(s, s.current, bases, grant.holding) if fits else 0
    for number in members(grants):
        places = cx.open_bases[number]
        for rival in members(cx.cheaper[number]):
            places &= ~cx.open_bases[rival]
        if places:
            s.could_play[s.current] |= 1 << index
            _offer_at(s, index, kind, places, number)


@kernel
def _offer_unbanned(s: State, cx: Context, index: int, grants: int, bases: int) -> None:
    seat = s.current
    as_regular = as_extra = unbanned(s, cx, seat, seat, index, bases, Manner.REGULAR)
    if needs(s, Need.EXTRA_BANS):
        as_extra = unbanned(s, cx, seat, seat, index, bases, Manner.EXTRA)
    _offer_card(s, cx, index, grants, as_regular, as_extra)


@kernel
def _any_for_a_host(s: State, grants: int) -> bool:
    """Finding a host overwrites `cx.blocked`."""
    for number in members(grants):
        if s.grants[number].hosts:
            return True
    return False


@kernel
def _offer_from_hand(s: State, cx: Context, kind: int, grants: int, cards: int) -> None:
    first = s.grants[lowest(grants)]
    any_blocked = is_watched(s, s.current, cards) and find_blocked(s, cx, s.current, s.current, cards, Manner.REGULAR)
    is_limited = first.max_power != MAX_AMOUNT or first.tag != NO_TAG or first.particular != 0
    if any_blocked and (needs(s, Need.EXTRA_BANS) or _any_for_a_host(s, grants)):
        for index in members(cards):
            _offer_unbanned(s, cx, index, grants, every_base(s))
    elif any_blocked or is_limited or count(grants) > 1:
        for index in members(cards):
            bases = unblocked(cx, index, every_base(s)) if any_blocked else every_base(s)
            _offer_card(s, cx, index, grants, bases, bases)
    else:  # The usual case: one grant, for any card.
        bases = bases_holding(s, s.current, first.bases, first.holding)
        if bases:
            s.could_play[s.current] |= cards
            for index in members(cards):
                _offer_at(s, index, kind, bases, lowest(grants))


@kernel
def offer_plays(s: State, cx: Context) -> None:
    """Offer the current player every play that a grant allows."""
    seat = s.current
    yet_to_grant = sources(s, Effect.EXTRA) & ~s.granted
    if yet_to_grant:
        grant_ongoing(s, cx, yet_to_grant)
    discards = may_play_discards(s, seat)
    for kind in (Type.MINION, Type.ACTION):
        grants = open_grants(s, kind)
        if not grants:
            continue
        _compare(s, cx, grants)
        playable = s.of_type[seat, kind] & s.playable[seat]
        _offer_from_hand(s, cx, kind, grants, distinct(s, seat, s.hand[seat] & playable))
        if discards:
            for index in members(distinct(s, seat, discards & playable)):
                _offer_unbanned(s, cx, index, grants, discard_bases(s, cx, seat, index))
