"""Reading and checking the single values of a position. Each `place` names the value in an error."""

import re
from collections.abc import Iterable
from typing import Any

from simcore.errors import InputError, read_each
from simcore.inputs.names import match
from simcore.smiley_face.cards import CARD_NAMES, EMOTION_NAMES, SUIT_NAMES, Piece
from simcore.smiley_face.kernels import codes
from simcore.smiley_face.settings import whole_number

UNKNOWN = "?"


def read_table(value: Any, keys: Iterable[str], place: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{place} must be a table of keys and values.")
    keys = list(keys)
    known = read_each(lambda key: match(str(key), keys, "key", place), value)
    table = dict(zip(known, value.values(), strict=True))
    if len(table) < len(value):
        raise InputError(f"{place} gives a key twice, in different spellings. Remove one.")
    return table


def read_list(value: Any, place: str) -> list[Any]:
    if not isinstance(value, list | tuple) or len(value) > codes.MAX_DECK:
        raise InputError(f"{place} must be a list in brackets, of at most {codes.MAX_DECK} entries.")
    return list(value)


def read_with_unknowns(value: Any, most: int, place: str) -> list[Any]:
    """The entries of a list, or of a count of unknowns."""
    if isinstance(value, list | tuple):
        return read_list(value, place)
    return [UNKNOWN] * whole_number(value, 0, most, place)


def read_seat_number(value: Any, players: int, place: str) -> int:
    return whole_number(value, 0, int(players) - 1, place)


def read_cards(names: Any, place: str) -> list[int]:
    found = read_each(lambda name: match(str(name), CARD_NAMES, "card", place), read_list(names, place))
    return [CARD_NAMES.index(name) for name in found]


def read_piece(text: Any, seat: int, place: str) -> Piece:
    found = re.fullmatch(r"(.*)\+\s*([0-9]{1,4})", str(text))
    name, boosts = found.groups() if found else (str(text), 0)
    card = EMOTION_NAMES.index(match(name, EMOTION_NAMES, "emotion card", place))
    boosts = whole_number(int(boosts), 0, codes.MAX_MISCHIEF_COPIES, f"{place}: the boosts on {name}")
    return Piece(seat, card, boosts)


def read_ranks(names: Any) -> list[int]:
    ranks = [match(str(suit), SUIT_NAMES, "suit", "ranks") for suit in read_list(names, "ranks")]
    if sorted(ranks) != sorted(SUIT_NAMES):
        raise InputError(f"ranks must list each suit once, from first to last: {', '.join(SUIT_NAMES)}.")
    return [SUIT_NAMES.index(suit) for suit in ranks]
