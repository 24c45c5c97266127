"""A game told move by move, with the table at each turn."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from reports.terminal.messages import plain
from simcore.registry import definition
from simcore.stepping.boards import Board, Place
from simcore.stepping.replay import Replay

_MARGIN = 5


def _place_lines(place: Place) -> Iterator[str]:
    totals = [side.total for side in place.sides if side.total is not None]
    filled = ""
    if place.breakpoint is not None:
        filled = f"power {sum(totals)} of {place.breakpoint}, " if totals else f"breakpoint {place.breakpoint}, "
    on_it = f"; on it: {', '.join(place.cards)}" if place.cards else ""
    yield f"{place.name}: {filled}{place.about}{on_it}"
    for seat, side in enumerate(place.sides):
        if side.cards or side.total:
            total = "" if side.total is None else f" has {side.total}"
            yield f"  seat {seat}{total}: {', '.join(side.cards)}"


def _board_lines(board: Board) -> Iterator[str]:
    for place in board.places:
        yield from _place_lines(place)
    for seat, player in enumerate(board.players):
        hand = "" if player.hand is None else f"; hand: {', '.join(player.hand) or 'empty'}"
        yield f"Seat {seat}: score {player.score}{hand}"


def print_replay(replay: Replay, boards: Sequence[Board]) -> None:
    """Each line after its step, which is shown once. The first board of each turn follows its lines."""
    print(f"{definition(replay.game).title}, game {replay.game_id}")
    waiting = [next(alike) for turn, alike in groupby(boards, lambda board: board.turn) if turn]
    shown = None
    for step, text in replay.lines():
        while waiting and waiting[0].step < step:
            for line in _board_lines(waiting.pop(0)):
                print(f"{'':{_MARGIN}}  | {plain(line)}")
        for line in text.split("\n"):
            margin = ""
            if line.strip() and step != shown:
                margin = str(step)
                shown = step
            print(f"{margin:>{_MARGIN}}  {plain(line)}".rstrip())
