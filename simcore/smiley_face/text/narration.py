"""Telling a game of Smiley Face in plain words, from its events alone."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any

from simcore.smiley_face.cards import boosted

if TYPE_CHECKING:
    import polars as pl

Event = dict[str, Any]

_MOVES = {
    "play": "Seat {actor} plays {source}.",
    "pass": "Seat {actor} passes.",
    "support": "Seat {actor} supports seat {other}.",
    "give": "  Seat {actor} gives {piece} to seat {other}.",
    "no_target": "  It has no target.",
    "boost": "  Its {piece} counts one more.",
    "steal": "  It takes {piece} from seat {other}.",
    "take": "  It draws {target} from the hand of seat {other}.",
    "return": "  It hands {target} to seat {other}.",
    "promote": "  {target} now ranks first, and {place} takes its place.",
    "take_back": "  It takes {piece} back into its hand.",
    "oust": "  It ousts seat {other}.",
    "shuffle": "The {amount} discards are shuffled into a new deck.",
}
_CONSEQUENCES = {"void_fives": " 5s count 0 this round.", "take_back": " It is out.", "oust_supporter": " It is out."}


def _points(amount: int) -> str:
    return f"{amount} point{'' if amount == 1 else 's'}"


def _board(scores: list[int]) -> str:
    return ", ".join(f"seat {seat}: {score}" for seat, score in enumerate(scores))


def _run_of(event: Event) -> tuple[Any, ...]:
    """Consecutive events with the same answer share a line."""
    if event["verb"] in ("rank", "table", "swap", "end"):
        return (event["verb"],)
    if event["verb"] == "draw":
        return (event["verb"], event["actor"])
    return (event["step"],)


class _Narrator:
    def __init__(self, seats: pl.DataFrame) -> None:
        self.winners = seats.filter(seats["win"] > 0)["seat"].sort().to_list()
        self.table = [0] * len(seats)
        self.points = [0] * len(seats)

    def line(self, events: list[Event]) -> str:
        event = events[0]
        if event["verb"] in _MOVES:
            line = _MOVES[event["verb"]].format(**event, piece=boosted(event["target"], event["amount"]))
            if event["verb"] == "play":
                line += _CONSEQUENCES.get(event["source"], "")
            return line
        told: str = getattr(self, f"_{event['verb']}")(*events)
        return told

    def _round(self, event: Event) -> str:
        self.table = [0] * len(self.table)
        return f"Round {event['round']}, for {_points(event['amount'])}. Seat {event['actor']} leads."

    def _rank(self, *events: Event) -> str:
        return f"The suits rank {', '.join(event['target'] for event in events)}."

    def _draw(self, *events: Event) -> str:
        return f"Seat {events[0]['actor']} draws {', '.join(sorted(event['target'] for event in events))}."

    def _table(self, *events: Event) -> str:
        for event in events:
            self.table[event["actor"]] = event["amount"]
        return f"  Table: {_board(self.table)}"

    def _peek(self, event: Event) -> str:
        return f"  It looks at the {event['source'].removeprefix('peek_')} of seat {event['other']}."

    def _swap(self, *events: Event) -> str:
        pieces = [f"the {boosted(event['target'], event['amount'])} of seat {event['other']}" for event in events]
        return f"  It swaps {' with '.join(pieces)}."

    def _win_round(self, event: Event) -> str:
        supporter = "no supporter" if event["other"] is None else f"seat {event['other']} as its supporter"
        return f"Seat {event['actor']} wins round {event['round']} with a score of {event['amount']} and {supporter}."

    def _no_winner(self, event: Event) -> str:
        fate = "cancelled" if event["source"] else "tied"
        return f"Round {event['round']} is {fate}, so nobody scores."

    def _gain(self, event: Event, what: str) -> str:
        self.points[event["actor"]] += event["amount"]
        return f"Seat {event['actor']} {what} {_points(event['amount'])}. Points: {_board(self.points)}"

    def _gain_points(self, event: Event) -> str:
        return self._gain(event, "takes the round card, worth")

    def _gain_token(self, event: Event) -> str:
        return self._gain(event, "draws a secret token, worth")

    def _end(self, *events: Event) -> str:
        seats = " and ".join(map(str, self.winners))
        result = f"Seat {seats} wins" if len(self.winners) == 1 else f"Seats {seats} share the win"
        return f"{result}. Final points: {_board([event['amount'] for event in events])}"


def narrate(events: pl.DataFrame, seats: pl.DataFrame) -> Iterator[tuple[int, str]]:
    narrator = _Narrator(seats)
    for _, run in groupby(events.sort("step").iter_rows(named=True), _run_of):
        together = list(run)
        yield together[0]["step"], narrator.line(together)
