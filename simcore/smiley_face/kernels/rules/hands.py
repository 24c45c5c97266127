"""Hands, and what each seat remembers of the others'."""

from simcore.jit.bits import members
from simcore.jit.compiler import inlined, kernel
from simcore.kernels.layout import NOBODY
from simcore.smiley_face.kernels.codes import CARDS, EVERYBODY
from simcore.smiley_face.kernels.layout import State


@inlined
def add_card(s: State, seat: int, card: int) -> None:
    s.hand[seat, card] += 1
    s.hand_set[seat] |= 1 << card
    s.hand_size[seat] += 1


@inlined
def remove_card(s: State, seat: int, card: int) -> None:
    s.hand[seat, card] -= 1
    was_last = s.hand[seat, card] == 0
    s.hand_set[seat] ^= 1 << card if was_last else 0
    s.hand_size[seat] -= 1


@kernel
def nth_card(s: State, seat: int, place: int) -> int:
    """The card at a place, from 0, in a sorted hand."""
    for card in members(s.hand_set[seat]):
        place -= s.hand[seat, card]
        if place < 0:
            return card
    return NOBODY


@kernel
def _forget(s: State, holder: int, card: int, viewers: int) -> None:
    """For a set of viewers, one copy of a card may have left a hand."""
    left = 0
    for viewer in range(s.players):
        if viewers >> viewer & 1 and s.known[viewer, holder, card]:
            s.known[viewer, holder, card] -= 1
        left |= s.known[viewer, holder, card]
    if not left:
        s.watched[holder] &= ~(1 << card)


@kernel
def _learn(s: State, viewer: int, holder: int, card: int) -> None:
    s.known[viewer, holder, card] += 1
    s.watched[holder] |= 1 << card


@inlined
def play_from_hand(s: State, seat: int, card: int) -> None:
    """A card leaves a hand for all to see."""
    remove_card(s, seat, card)
    s.played[card] += 1
    if s.watched[seat] >> card & 1:
        _forget(s, seat, card, EVERYBODY)


@kernel
def return_to_hand(s: State, seat: int, card: int) -> None:
    """A played card enters a hand for all to see."""
    add_card(s, seat, card)
    s.played[card] -= 1
    for viewer in range(s.players):
        _learn(s, viewer, seat, card)


@kernel
def hand_over(s: State, giver: int, taker: int, card: int) -> None:
    """A card changes hands face down. To the onlookers it could be any of the giver's."""
    remove_card(s, giver, card)
    add_card(s, taker, card)
    for watched in members(s.watched[giver]):
        doubters = EVERYBODY if watched == card else ~(1 << taker)  # The taker sees which card it was.
        _forget(s, giver, watched, doubters)
    _learn(s, giver, taker, card)


@kernel
def show_hand(s: State, viewer: int, holder: int) -> None:
    for card in range(CARDS):
        s.known[viewer, holder, card] = s.hand[holder, card]
    s.watched[holder] |= s.hand_set[holder]


@kernel
def index_hands(s: State) -> None:
    """Work out the hands' sizes and sets afresh from `hand` and `known`."""
    for seat in range(s.players):
        s.hand_size[seat] = s.hand_set[seat] = s.watched[seat] = 0
        for card in range(CARDS):
            s.hand_size[seat] += s.hand[seat, card]
            if s.hand[seat, card]:
                s.hand_set[seat] |= 1 << card
            for viewer in range(s.players):
                if s.known[viewer, seat, card]:
                    s.watched[seat] |= 1 << card
