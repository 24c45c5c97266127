"""Smiley Face's cards, suits and pieces: their names, in the order of their codes."""

from typing import NamedTuple

from simcore.jit.records import code_names
from simcore.smiley_face.kernels.codes import BOOST_SHIFT, SEAT_SHIFT, VALUES, Card, Topic

SUIT_NAMES = ("Happiness", "Sadness", "Surprise", "Anger")
EMOTION_NAMES = tuple(f"{suit} {value}" for suit in SUIT_NAMES for value in range(1, VALUES + 1))
MISCHIEF_NAMES = tuple(code_names(Card).values())
CARD_NAMES = (*EMOTION_NAMES, *MISCHIEF_NAMES)
GROUP_NAMES = (*(f"emotion {value}" for value in range(1, VALUES + 1)), *MISCHIEF_NAMES)
TOPIC_NAMES = (*list(code_names(Topic).values())[: Topic.FIRST_CARD], *CARD_NAMES)


def boosted(name: str, boosts: int) -> str:
    """Such as "Anger 3+1"."""
    return f"{name}+{boosts}" if boosts else name


class Piece(NamedTuple):
    """An emotion card in an area."""

    seat: int
    card: int
    boosts: int = 0

    @property
    def code(self) -> int:
        return self.seat << SEAT_SHIFT | self.boosts << BOOST_SHIFT | self.card

    @property
    def name(self) -> str:
        return boosted(CARD_NAMES[self.card], self.boosts)

    @property
    def suit(self) -> int:
        return self.card // VALUES

    @property
    def value(self) -> int:
        return self.card % VALUES + 1


def decode_piece(code: int) -> Piece:
    seat, rest = divmod(int(code), 1 << SEAT_SHIFT)
    boosts, card = divmod(rest, 1 << BOOST_SHIFT)
    return Piece(seat, card, boosts)
