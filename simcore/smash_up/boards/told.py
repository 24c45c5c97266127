"""As much of the table as events alone tell: the bases, whose minions are at each, and VP."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from simcore.game import Rules
from simcore.smash_up.boards.bases import payouts
from simcore.stepping.boards import Board, Place, Player, Side

if TYPE_CHECKING:
    from simcore.stepping.replay import Replay

Event = dict[str, Any]

_LEAVING = ("destroy", "return", "deck_top", "deck_bottom", "shuffle_in")
_OPENING = ("turn", "score", "end", "capped")


class _Minion(NamedTuple):
    name: str
    seat: int


class _Table:
    def __init__(self, players: int, rules: Rules) -> None:
        self.payouts = payouts(rules)
        self.scores = [0] * players
        self.turn = 0
        self.bases: dict[int, str] = {}  # By place on the table.
        self.minions: dict[str, list[_Minion]] = {}  # By base.

    def follow(self, event: Event) -> None:
        verb, place, amount = event["verb"], event["place"], event["amount"]
        meant = _Minion(event["target"], event["other"])
        if verb == "turn":
            self.turn = amount
        elif verb in ("gain_vp", "penalty"):
            self.scores[event["actor"]] += amount
        elif verb == "new_base":
            self.minions.pop(self.bases.get(amount, ""), None)
            self.bases[amount], self.minions[place] = place, []
        elif verb == "replace_base":
            self.bases = {at: event["target"] if name == place else name for at, name in self.bases.items()}
            self.minions[event["target"]] = self.minions.pop(place)
        elif verb == "play" and place:
            self.minions[place].append(meant._replace(seat=event["actor"]))
        elif verb == "move":
            self._move(meant, place)
        elif meant in self.minions.get(place, ()) and verb in (*_LEAVING, "take_control", "release"):
            self.minions[place].remove(meant)
            if verb not in _LEAVING:
                self.minions[place].append(meant._replace(seat=event["actor"]))

    def _move(self, minion: _Minion, base: str) -> None:
        """An event does not say where a minion came from, so among copies this is a guess."""
        origins = [there for name, there in self.minions.items() if name != base and minion in there]
        if origins:
            origins[0].remove(minion)
            self.minions[base].append(minion)

    def _place(self, base: str) -> Place:
        seats = range(len(self.scores))
        sides = [Side(None, [one.name for one in self.minions[base] if one.seat == seat]) for seat in seats]
        printed, pays = self.payouts[base]
        return Place(base, pays, printed, sides, [])

    def board(self, step: int) -> Board:
        places = [self._place(base) for base in self.bases.values()]
        return Board(step, self.turn, [Player(score, None) for score in self.scores], places)


def _opens_a_move(event: Event) -> bool:
    return event["verb"] in _OPENING or (event["verb"] == "play" and not event["source"])


def told_boards(replay: Replay, rules: Rules) -> list[Board]:
    table = _Table(len(replay.seats), rules)
    events = replay.events.sort("step").to_dicts()
    found = []
    for event, following in zip(events, [*events[1:], None], strict=True):
        table.follow(event)
        if following is None or event["verb"] == "turn" or _opens_a_move(following):
            found.append(table.board(event["step"]))
    return found
