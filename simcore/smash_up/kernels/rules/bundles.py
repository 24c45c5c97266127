"""What a seat still knows of cards that it has seen, once another has put them in a deck in a secret order."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import MAX_BUNDLES
from simcore.smash_up.kernels.layout import State
from simcore.smash_up.kernels.rules.basics import has
from simcore.smash_up.kernels.rules.piles import learn, unbundle


@kernel
def hide_order(s: State, owner: int, cards: int, viewers: int) -> None:
    """Some seats no longer know which of some cards of a deck lies where, only which places they fill together."""
    matters = s.bundled[owner] & cards
    for viewer in members(viewers):
        matters |= s.seen[viewer, owner] & cards
    if count(cards) < 2 or not matters:
        return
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
    s.bundles[owner, free] |= cards
    s.bundled[owner] |= cards


@kernel
def note_drawn(s: State, owner: int, index: int, viewers: int) -> None:
    """A card of a bundle has gone face down into its owner's hand. The `viewers` knew which it was."""
    number = 0
    while not has(s.bundles[owner, number], index):
        number += 1
    bundle = s.bundles[owner, number]
    s.glimpsed[owner, owner] &= ~(1 << index)
    for viewer in members(viewers & ~(1 << owner)):
        s.glimpsed[viewer, owner] &= ~bundle  # Or that card would count twice.
    if not bundle & s.in_deck[owner]:
        for viewer in range(s.players):
            for card in members(s.glimpsed[viewer, owner] & bundle):
                learn(s, viewer, owner, card)
        unbundle(s, owner, bundle)
