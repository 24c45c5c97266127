"""Reading the numbers that stand for cards, pieces and a turn's options. `codes` says how they are made up."""

from simcore.jit.compiler import inlined
from simcore.smiley_face.kernels.codes import (
    BOOST_SHIFT,
    CARDS,
    EMOTIONS,
    MAX_PLAYERS,
    SEAT_SHIFT,
    SUITS,
    SUPPORT,
    VALUES,
)

_CARD_BITS = (1 << BOOST_SHIFT) - 1
_CARD_AND_BOOST_BITS = (1 << SEAT_SHIFT) - 1


@inlined
def is_card(choice: int) -> bool:
    return 0 <= choice < CARDS


@inlined
def is_emotion(choice: int) -> bool:
    return 0 <= choice < EMOTIONS


@inlined
def is_mischief(choice: int) -> bool:
    return EMOTIONS <= choice < CARDS


@inlined
def is_support(choice: int) -> bool:
    return SUPPORT <= choice < SUPPORT + MAX_PLAYERS


@inlined
def suit_of(card: int) -> int:
    return (card * 13) >> 6  # card // 5 for every emotion card, without the cost of rounding a negative number.


@inlined
def value_of(card: int) -> int:
    return card - suit_of(card) * VALUES + 1


@inlined
def emotion_card(suit: int, value: int) -> int:
    return suit * VALUES + value - 1


@inlined
def group_of(card: int) -> int:
    suits_before = min(suit_of(card), SUITS - 1)  # The mischief cards follow the last suit, in both numberings.
    return card - VALUES * suits_before


@inlined
def piece_in(seat: int, card: int) -> int:
    """A card without a boost in an area."""
    return seat << SEAT_SHIFT | card


@inlined
def card_of(piece: int) -> int:
    return piece & _CARD_BITS


@inlined
def boosts_of(piece: int) -> int:
    return (piece & _CARD_AND_BOOST_BITS) >> BOOST_SHIFT


@inlined
def seat_of(piece: int) -> int:
    return piece >> SEAT_SHIFT


@inlined
def with_a_boost(piece: int) -> int:
    return piece + (1 << BOOST_SHIFT)


@inlined
def moved_to(piece: int, seat: int) -> int:
    """The same card with its boosts, in another area."""
    return seat << SEAT_SHIFT | piece & _CARD_AND_BOOST_BITS
