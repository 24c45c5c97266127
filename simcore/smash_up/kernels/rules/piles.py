"""Hands, decks and discard piles, and what each seat knows of them."""

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import kernel
from simcore.kernels.layout import NOBODY
from simcore.kernels.log import emit
from simcore.kernels.rng import below, shuffle
from simcore.smash_up.kernels.codes import BASES, Log
from simcore.smash_up.kernels.layout import Context, State


@kernel
def copies(s: State, owner: int, index: int) -> int:
    """All the owner's copies of one card."""
    return ((1 << s.n_copies[owner, index]) - 1) << s.first_copy[owner, index]


@kernel
def distinct(s: State, owner: int, cards: int) -> int:
    """One copy of each of the cards."""
    kept = 0
    while cards:
        index = lowest(cards)
        kept |= 1 << index
        cards &= ~copies(s, owner, index)
    return kept


@kernel
def random_member(s: State, stream: int, cards: int) -> int:
    for _ in range(below(s.streams, stream, count(cards))):
        cards &= cards - 1
    return lowest(cards)


@kernel
def learn(s: State, viewer: int, owner: int, index: int) -> None:
    """The viewer knows of one more copy of a card in the owner's hand."""
    unknown = copies(s, owner, index) & ~s.known[viewer, owner]
    s.known[viewer, owner] |= unknown & -unknown


@kernel
def show_hand(s: State, viewer: int, owner: int) -> None:
    s.known[viewer, owner] = 0
    for index in members(s.hand[owner]):
        learn(s, viewer, owner, index)


@kernel
def add_to_hand(s: State, owner: int, index: int) -> None:
    """Put a card that everybody has seen in its owner's hand."""
    s.hand[owner] |= 1 << index
    for viewer in range(s.players):
        learn(s, viewer, owner, index)


@kernel
def lift(s: State, owner: int, index: int, openly: bool) -> None:
    """Take a card out of whichever pile it is in."""
    card = 1 << index
    if s.hand[owner] & card:
        s.hand[owner] ^= card
        for viewer in range(s.players):
            known = s.known[viewer, owner] & copies(s, owner, index)
            # Unary counts lose their top bit. After a card leaves face down, any of the known ones may have gone.
            s.known[viewer, owner] = (s.known[viewer, owner] & ~(known & ~(known >> 1))) if openly else 0
    elif s.in_deck[owner] & card:
        s.in_deck[owner] ^= card
        kept = 0
        for place in range(s.deck_size[owner]):
            s.deck[owner, kept] = s.deck[owner, place]
            kept += s.deck[owner, place] != index
        s.deck_size[owner] = kept
        for viewer in range(s.players):
            s.seen[viewer, owner] &= ~card
    else:
        s.discards[owner] &= ~card


@kernel
def put_in_deck(s: State, owner: int, index: int, on_top: bool, viewers: int) -> None:
    place = s.deck_size[owner]
    if not on_top:
        while place > 0:
            s.deck[owner, place] = s.deck[owner, place - 1]
            place -= 1
    s.deck[owner, place] = index
    s.deck_size[owner] += 1
    s.in_deck[owner] |= 1 << index
    for viewer in members(viewers):
        s.seen[viewer, owner] |= 1 << index


@kernel
def shuffle_deck(s: State, owner: int) -> None:
    shuffle(s.deck[owner], 0, s.deck_size[owner], s.streams, owner)
    for viewer in range(s.players):
        s.seen[viewer, owner] = 0


@kernel
def top_up(s: State, cx: Context, owner: int, wanted: int) -> None:
    """If a deck has fewer cards than are wanted from its top, shuffle the discards and put them under it."""
    if s.deck_size[owner] >= wanted or s.discards[owner] == 0:
        return
    added = count(s.discards[owner])
    for place in range(s.deck_size[owner] - 1, -1, -1):
        s.deck[owner, place + added] = s.deck[owner, place]
    place = 0
    for index in members(s.discards[owner]):
        s.deck[owner, place] = index
        place += 1  # noqa: SIM113
    shuffle(s.deck[owner], 0, added, s.streams, owner)
    if owner != BASES and s.deck_size[owner] == 0:
        for viewer in range(s.players):
            show_hand(s, viewer, owner)  # With no deck, the hand is all that is not face up.
    s.deck_size[owner] += added
    s.in_deck[owner] |= s.discards[owner]
    s.discards[owner] = 0
    emit(s, cx, Log.RESHUFFLE, NOBODY if owner == BASES else owner, NOBODY, NOBODY, NOBODY, NOBODY, added)


@kernel
def draw(s: State, cx: Context, seat: int, wanted: int, source: int) -> int:
    """Draw cards, and return how many there were."""
    for drawn in range(wanted):
        if s.deck_size[seat] == 0:
            top_up(s, cx, seat, 1)
            if s.deck_size[seat] == 0:
                return drawn
        s.deck_size[seat] -= 1
        index = s.deck[seat, s.deck_size[seat]]
        card = 1 << index
        s.in_deck[seat] ^= card
        s.hand[seat] |= card
        for viewer in range(s.players):
            if s.seen[viewer, seat] & card:
                s.seen[viewer, seat] ^= card
                learn(s, viewer, seat, index)
        emit(s, cx, Log.DRAW, seat, source, s.printed[seat, index], NOBODY, NOBODY, 1)
    return max(wanted, 0)


@kernel
def show_top(s: State, cx: Context, owner: int, wanted: int, viewers: int) -> int:
    """Show the top cards of a deck, which stay where they are, and return them."""
    top_up(s, cx, owner, wanted)
    shown = 0
    for place in range(max(s.deck_size[owner] - wanted, 0), s.deck_size[owner]):
        shown |= 1 << s.deck[owner, place]
    for viewer in members(viewers):
        s.seen[viewer, owner] |= shown
    return shown
