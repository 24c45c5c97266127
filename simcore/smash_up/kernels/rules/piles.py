"""Hands, decks and discard piles, and what each seat knows of them. `moving.py` takes cards between them."""

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import kernel, rare
from simcore.kernels.layout import NOBODY
from simcore.kernels.log import emit
from simcore.kernels.rng import below, shuffle
from simcore.smash_up.kernels.codes import BASES, MAX_BUNDLES
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.basics import has
from simcore.smash_up.mechanics.events import Log


@kernel
def copies(s: State, owner: int, index: int) -> int:
    """All the owner's copies of one card."""
    return ((1 << s.n_copies[owner, index]) - 1) << s.first_copy[owner, index]


@kernel
def distinct(s: State, owner: int, cards: int) -> int:
    """One copy of each of the cards: the lowest. Taking 1 from each card's copies changes them up to that one."""
    no_group_empty = cards | s.lasts[owner]
    return cards & ~(no_group_empty - s.firsts[owner])


@kernel
def random_member(s: State, stream: int, cards: int) -> int:
    for _ in range(below(s.streams, stream, count(cards))):
        cards &= cards - 1
    return lowest(cards)


@kernel
def top_card(s: State, owner: int) -> int:
    return s.deck[owner, s.deck_size[owner] - 1]


@kernel
def learn(s: State, viewer: int, owner: int, index: int) -> None:
    """The viewer knows of one more copy of a card in the owner's hand."""
    unknown = copies(s, owner, index) & ~s.known[viewer, owner]
    s.known[viewer, owner] |= unknown & -unknown


@kernel
def bundle_of(s: State, owner: int, index: int) -> int:
    for number in range(MAX_BUNDLES):
        if has(s.bundles[owner, number], index):
            return s.bundles[owner, number]
    return 0


@rare
def recognise(s: State, viewer: int, owner: int, cards: int) -> None:
    """The viewer is shown some cards of a deck. It takes each for a copy that it has glimpsed in the same bundle."""
    strangers = cards & s.bundled[owner] & ~s.glimpsed[viewer, owner] & ~s.seen[viewer, owner]
    s.glimpsed[viewer, owner] &= ~cards
    for index in members(strangers):
        alike = s.glimpsed[viewer, owner] & bundle_of(s, owner, index) & copies(s, owner, index)
        s.glimpsed[viewer, owner] ^= alike & -alike


@kernel
def _partly_drawn(s: State, owner: int) -> int:
    """The cards of the bundles that reach into a hand."""
    cards = 0
    for number in range(MAX_BUNDLES):
        if s.bundles[owner, number] & s.hand[owner]:
            cards |= s.bundles[owner, number]
    return cards


@kernel
def unbundle(s: State, owner: int, cards: int) -> None:
    if s.bundled[owner] & cards:
        s.bundled[owner] &= ~cards
        for number in range(MAX_BUNDLES):
            s.bundles[owner, number] &= ~cards
        for viewer in range(s.players):
            s.glimpsed[viewer, owner] &= ~cards


@kernel
def show_hand(s: State, viewer: int, owner: int) -> None:
    s.known[viewer, owner] = 0
    if s.bundled[owner] and viewer != owner:
        s.glimpsed[viewer, owner] &= ~_partly_drawn(s, owner)  # Or the cards in the hand would count twice.
    for index in members(s.hand[owner]):
        learn(s, viewer, owner, index)


@kernel
def _unlearn(s: State, viewer: int, owner: int, index: int) -> None:
    """The viewer knows of one copy fewer of a card in the owner's hand."""
    known = s.known[viewer, owner] & copies(s, owner, index)
    last_known = known & ~(known >> 1)
    s.known[viewer, owner] ^= last_known


@kernel
def lift_from_hand(s: State, owner: int, index: int, face_up: bool) -> None:
    s.hand[owner] ^= 1 << index
    for viewer in range(s.players):
        if face_up:
            _unlearn(s, viewer, owner, index)
        else:  # Any of the known cards may have gone.
            for known in members(distinct(s, owner, s.known[viewer, owner])):
                _unlearn(s, viewer, owner, known)


@kernel
def lift_from_deck(s: State, owner: int, index: int) -> int:
    """Take a card out, and return the seats that knew which it was."""
    s.in_deck[owner] ^= 1 << index
    s.deck_size[owner] -= 1
    place = s.deck_size[owner]
    carried = s.deck[owner, place]
    while carried != index:
        place -= 1
        carried, s.deck[owner, place] = s.deck[owner, place], carried
    viewers = 0
    for viewer in range(s.players):
        if has(s.seen[viewer, owner], index):
            s.seen[viewer, owner] ^= 1 << index
            viewers |= 1 << viewer
    return viewers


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
    unbundle(s, owner, s.bundled[owner])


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
    emit(s, cx, Log.RESHUFFLE, seat_of(owner), NOBODY, NOBODY, NOBODY, NOBODY, added)


@kernel
def seat_of(owner: int) -> int:
    """For events: the seat that owns a pile."""
    return NOBODY if owner == BASES else owner


@kernel
def show_in_deck(s: State, owner: int, cards: int, viewers: int) -> None:
    for viewer in members(viewers):
        if s.bundled[owner]:
            recognise(s, viewer, owner, cards)
        s.seen[viewer, owner] |= cards


@kernel
def show_top(s: State, cx: Context, owner: int, wanted: int, viewers: int) -> int:
    """Show the top cards of a deck, which stay where they are, and return them."""
    top_up(s, cx, owner, wanted)
    shown = 0
    for place in range(max(s.deck_size[owner] - wanted, 0), s.deck_size[owner]):
        shown |= 1 << s.deck[owner, place]
    show_in_deck(s, owner, shown, viewers)
    return shown
