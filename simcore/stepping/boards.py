"""What is on the table at one moment of a replay, in the same form for every game."""

from typing import NamedTuple


class Side(NamedTuple):
    """What one seat has at a place."""

    total: int | None  # Its power or score there, if that is known.
    cards: list[str]


class Place(NamedTuple):
    """A base, or a round of Smiley Face."""

    name: str
    about: str
    breakpoint: int | None
    sides: list[Side]  # By seat.
    cards: list[str]  # Those that are on the place itself.


class Player(NamedTuple):
    score: int
    hand: list[str] | None  # None if it is not known.
    status: str = ""


class Board(NamedTuple):
    step: int  # That of the last event before this moment.
    turn: int  # Smash Up's turn or Smiley Face's round, from 1. It is 0 before the first.
    players: list[Player]
    places: list[Place]
