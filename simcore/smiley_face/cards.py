"""The names of Smiley Face's cards and suits, in the order of their codes."""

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


def piece_name(piece: int) -> str:
    boosts, card = divmod(piece % (1 << SEAT_SHIFT), 1 << BOOST_SHIFT)
    return boosted(CARD_NAMES[card], boosts)
