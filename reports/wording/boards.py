"""A game's lines, set beside the table that they lead to."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from simcore.stepping.boards import Board
    from simcore.stepping.replay import Replay


def seat_names(game: Replay) -> list[str]:
    """Each seat's number, with its deck if it has one."""
    seats = game.seats.sort("seat").to_dicts()
    decks = [f" ({seat['faction_a']}+{seat['faction_b']})" if "faction_a" in seat else "" for seat in seats]
    return [f"seat {number}{deck}" for number, deck in enumerate(decks)]


def moves(game: Replay, boards: Sequence[Board]) -> list[tuple[list[str], Board]]:
    """Each board, after the lines that tell what happened since the one before."""
    steps = [board.step for board in boards]
    lines: list[list[str]] = [[] for _ in boards]
    for step, text in game.lines():
        lines[bisect_left(steps, step)].append(text)
    return list(zip(lines, boards, strict=True))
