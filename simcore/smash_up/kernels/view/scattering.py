"""The part of a reshuffle that keeps what a seat knows of cards that were put in a deck in a secret order."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import kernel
from simcore.kernels.rng import shuffle
from simcore.smash_up.kernels.codes import MAX_BUNDLES
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.basics import has

IN_HAND = 63  # In place of a card's place in a deck.


@kernel
def _scatter(s: State, cx: Context, owner: int, cards: int, glimpsed: int) -> None:
    """Deal some cards of a hand and deck among their own places. Those that are `glimpsed` go first."""
    left = 0
    for place in range(s.deck_size[owner]):
        if has(cards, s.deck[owner, place]):
            cx.pool[left] = place
            left += 1
    for _ in range(count(cards & s.hand[owner])):
        cx.pool[left] = IN_HAND
        left += 1
    shuffle(cx.pool, 0, left, s.streams, owner)
    s.hand[owner] &= ~cards
    s.in_deck[owner] &= ~cards
    for part in (cards & glimpsed, cards & ~glimpsed):
        for index in members(part):
            left -= 1
            if cx.pool[left] == IN_HAND:
                s.hand[owner] |= 1 << index
            else:
                s.in_deck[owner] |= 1 << index
                s.deck[owner, cx.pool[left]] = index


@kernel
def scatter_bundles(s: State, cx: Context, seat: int, owner: int) -> int:
    """Give the cards that a seat has glimpsed random places within their bundles, and return them.

    The other cards are about to be redealt, so their places are noted for `gather_bundles`.
    """
    seen = s.seen[seat, owner]
    glimpsed = s.glimpsed[seat, owner] & ~seen
    certain = seen | (s.hand[owner] if owner == seat else 0)
    for viewer in range(s.players):
        s.glimpsed[viewer, owner] = glimpsed if viewer == seat else 0
    for number in range(MAX_BUNDLES):
        bundle = s.bundles[owner, number] if s.bundles[owner, number] & glimpsed else 0
        _scatter(s, cx, owner, bundle & ~certain, glimpsed)
        unknown = bundle & ~certain & ~glimpsed
        s.bundles[owner, number] = bundle & ~unknown
        cx.bundle_held[number] = count(unknown & s.hand[owner])
        cx.bundle_places[number] = 0
        for place in range(s.deck_size[owner]):
            if has(unknown, s.deck[owner, place]):
                cx.bundle_places[number] |= 1 << place
    return glimpsed


@kernel
def gather_bundles(s: State, cx: Context, owner: int, dealt_to_hand: int) -> None:
    """Put the cards that have been dealt to a bundle's places into that bundle."""
    s.bundled[owner] = 0
    for number in range(MAX_BUNDLES):
        for place in members(cx.bundle_places[number]):
            s.bundles[owner, number] |= 1 << s.deck[owner, place]
        for _ in range(cx.bundle_held[number]):
            s.bundles[owner, number] |= dealt_to_hand & -dealt_to_hand
            dealt_to_hand &= dealt_to_hand - 1
        s.bundled[owner] |= s.bundles[owner, number]
