"""The table during a game of Smiley Face, from its events, which tell all of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from simcore.smiley_face.cards import EMOTION_NAMES, boosted
from simcore.stepping.boards import Board, Place, Player, Side

if TYPE_CHECKING:
    from simcore.runs.plan import Plan
    from simcore.runs.pool import Pool
    from simcore.stepping.replay import Replay

Event = dict[str, Any]

_OPENING_VERBS = ("round", "play", "pass", "support", "win_round", "no_winner", "end")  # Each begins a move.
_GOING_OUT = ("take_back", "oust_supporter")


class _Table:
    def __init__(self, players: int) -> None:
        self.seats = range(players)
        self.hands: list[list[str]] = [[] for _ in self.seats]
        self.points = [0] * players
        self._clear(0, 0)

    def _clear(self, number: int, worth: int) -> None:
        self.round, self.worth = number, worth
        self.areas: list[list[str]] = [[] for _ in self.seats]
        self.scores = [0] * len(self.seats)
        self.statuses = [""] * len(self.seats)
        self.ranks: list[str] = []
        self.fives_void = False
        self.swapping: tuple[int, str] | None = None  # The first half of a swap.

    def follow(self, event: Event) -> None:
        actor, other, target, amount = (event[key] for key in ("actor", "other", "target", "amount"))
        piece = boosted(target, amount)
        match event["verb"]:
            case "round":
                self._clear(event["round"], amount)
            case "rank":
                self.ranks.append(target)
            case "promote":
                rank = self.ranks.index(target)
                self.ranks[0], self.ranks[rank] = target, self.ranks[0]
            case "draw":
                self.hands[actor].append(target)
            case "play":
                self._play(actor, event["source"])
            case "pass":
                self.statuses[actor] = "out"
            case "support":
                self.statuses[actor] = f"out, supports seat {other}"
            case "oust":
                self.statuses[other] = "out"
            case "give":
                _move(piece, self.areas[actor], self.areas[other])
            case "steal":
                _move(piece, self.areas[other], self.areas[actor])
            case "boost":
                self.areas[actor][self.areas[actor].index(piece)] = boosted(target, amount + 1)
            case "take_back":
                self.areas[actor].remove(piece)
                self.hands[actor].append(target)
            case "swap":
                self._swap(other, piece)
            case "take":
                _move(target, self.hands[other], self.hands[actor])
            case "return":
                _move(target, self.hands[actor], self.hands[other])
            case "table":
                self.scores[actor] = amount
            case "gain_points" | "gain_token":
                self.points[actor] += amount

    def _play(self, seat: int, card: str) -> None:
        self.hands[seat].remove(card)
        if card in EMOTION_NAMES:
            self.areas[seat].append(card)
        if card in _GOING_OUT:
            self.statuses[seat] = "out"
        self.fives_void |= card == "void_fives"

    def _swap(self, seat: int, piece: str) -> None:
        if self.swapping is None:
            self.swapping = seat, piece
            return
        first_seat, first_piece = self.swapping
        _move(first_piece, self.areas[first_seat], self.areas[seat])
        _move(piece, self.areas[seat], self.areas[first_seat])
        self.swapping = None

    def board(self, step: int) -> Board:
        players = [Player(self.points[seat], sorted(self.hands[seat]), self.statuses[seat]) for seat in self.seats]
        sides = [Side(self.scores[seat], sorted(self.areas[seat])) for seat in self.seats]
        about = f"worth {self.worth}; the suits rank {', '.join(self.ranks)}"
        if self.fives_void:
            about += "; 5s count 0"
        return Board(step, self.round, players, [Place(f"Round {self.round}", about, None, sides, [])])


def _move(card: str, origin: list[str], destination: list[str]) -> None:
    origin.remove(card)
    destination.append(card)


def _opens_a_move(event: Event, before: Event) -> bool:
    follows_ousting = event["verb"] == "support" and event["source"]
    return event["verb"] in _OPENING_VERBS and not follows_ousting and before["verb"] != "end"


def _boards(replay: Replay) -> Iterator[Board]:
    table = _Table(len(replay.seats))
    events = replay.events.sort("step").to_dicts()
    for event, following in zip(events, [*events[1:], None], strict=True):
        table.follow(event)
        if following is None or _opens_a_move(following, event):
            yield table.board(event["step"])


def boards(replays: Sequence[Replay], plan: Plan, can_play: bool, pool: Pool) -> list[list[Board]]:
    """See `stepping.replay.GameBoards`."""
    return [list(_boards(replay)) for replay in replays]
