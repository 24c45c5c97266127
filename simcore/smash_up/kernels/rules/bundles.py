"""What a seat still knows of cards that it has seen, once another has put them in a deck in a secret order.

A seat that has glimpsed a card of a bundle knows its places in the deck, and how many of its cards are in the hand.
Where it could no longer tell that without learning a secret, it forgets the bundle.
"""

from simcore.jit.bits import count, members
from simcore.jit.compiler import kernel, rare
from simcore.smash_up.kernels.codes import MAX_BUNDLES
from simcore.smash_up.kernels.layout import State
from simcore.smash_up.kernels.rules.basics import every_seat, has
from simcore.smash_up.kernels.rules.piles import bundle_of, copies, learn, recognise, unbundle


@kernel
def _forget(s: State, owner: int, cards: int, viewers: int) -> None:
    for viewer in members(viewers & ~(1 << owner)):
        s.glimpsed[viewer, owner] &= ~cards


@kernel
def _close_if_drawn(s: State, owner: int, bundle: int, deck: int) -> None:
    """With no card of a bundle left in the deck, those that were glimpsed are known to be in the hand."""
    if not bundle & deck:
        for viewer in range(s.players):
            for card in members(s.glimpsed[viewer, owner] & bundle):
                learn(s, viewer, owner, card)
        unbundle(s, owner, bundle)


@kernel
def _loosen(s: State, owner: int, cards: int) -> None:
    """Before some cards form a bundle, make the old bundles that they overlap lie at places that everybody knows."""
    public = cards
    for viewer in range(s.players):
        public &= s.seen[viewer, owner]
    for number in range(MAX_BUNDLES):
        bundle = s.bundles[owner, number]
        if bundle & public:
            unbundle(s, owner, bundle & public)
            _close_if_drawn(s, owner, bundle & ~public, s.in_deck[owner])
        bundle = s.bundles[owner, number]
        if bundle & cards and bundle & s.hand[owner]:
            _forget(s, owner, bundle, every_seat(s))
            unbundle(s, owner, bundle & s.hand[owner])


@rare
def hide_order(s: State, owner: int, cards: int, viewers: int) -> None:
    """Some seats no longer know which of some cards of a deck lies where, only which places they fill together."""
    matters = s.bundled[owner] & cards
    for viewer in members(viewers):
        matters |= s.seen[viewer, owner] & cards
    if count(cards) < 2 or not matters:
        return
    _loosen(s, owner, cards)
    for viewer in members(viewers):
        s.glimpsed[viewer, owner] |= s.seen[viewer, owner] & cards
        s.seen[viewer, owner] &= ~cards
    free = MAX_BUNDLES - 1
    for number in range(MAX_BUNDLES - 1, -1, -1):
        if s.bundles[owner, number] & cards:
            cards |= s.bundles[owner, number]
            s.bundles[owner, number] = 0
        if not s.bundles[owner, number]:
            free = number
    unbundle(s, owner, s.bundles[owner, free])  # With no room left, the last is forgotten.
    s.bundles[owner, free] = cards
    s.bundled[owner] |= cards


@rare
def note_leaving_deck(s: State, owner: int, index: int, face_down: bool) -> None:
    """A card of a bundle is about to leave the deck. Face down, it goes into its owner's hand."""
    bundle, knowing = bundle_of(s, owner, index), 0
    for viewer in range(s.players):
        if has(s.seen[viewer, owner], index):
            knowing |= 1 << viewer
        if viewer == owner or not face_down:
            recognise(s, viewer, owner, 1 << index)
    if not face_down or knowing | 1 << owner == every_seat(s):
        unbundle(s, owner, 1 << index)
        bundle ^= 1 << index
    else:
        _forget(s, owner, bundle, knowing)  # Or that card would count twice.
    deck = s.in_deck[owner] & ~(1 << index)
    if face_down or knowing:
        _close_if_drawn(s, owner, bundle, deck)
    elif not bundle & deck:  # A search does not show where the card lay.
        unbundle(s, owner, bundle)


@kernel
def _can_tell(s: State, viewer: int, owner: int, bundle: int, index: int) -> bool:
    """Whether a seat that sees a card leave a hand knows if it was one of a bundle."""
    alike = copies(s, owner, index) & (s.hand[owner] | s.in_deck[owner]) & ~s.seen[viewer, owner]
    glimpsed = s.glimpsed[viewer, owner] & bundle
    surely_was = not alike & ~glimpsed
    surely_was_not = not alike & glimpsed and not bundle & ~glimpsed & ~s.seen[viewer, owner]
    return surely_was or surely_was_not


@rare
def note_leaving_hand(s: State, owner: int, index: int, face_up: bool) -> None:
    """A card is about to leave a hand into which some bundles reach."""
    for number in range(MAX_BUNDLES):
        bundle = s.bundles[owner, number]
        if bundle & s.hand[owner]:
            for viewer in range(s.players):
                if not face_up or not _can_tell(s, viewer, owner, bundle, index):
                    _forget(s, owner, bundle, 1 << viewer)
    unbundle(s, owner, 1 << index)
