"""Telling a game in plain words, from its events alone."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import polars as pl

# `card` is the target with its owner and base, where it has them. `cards` lists the targets of a run of like events.
_LINES = {
    "new_base": "{cards} on the table.",
    "draw": "{actor} draws {cards}.",
    "reshuffle": "{actor} shuffles {amount} discards into a new deck.",
    "mulligan": "{actor} shows a hand with no minion, discards it and draws again.",
    "play": "{actor} plays {played}{on}.",
    "use": "{actor} uses {source}.",
    "attach": "{actor} attaches {source} to {host}.",
    "destroy": "{card} is destroyed.",
    "return": "{card} returns to its owner's hand.",
    "deck_top": "{card} goes on top of its owner's deck.",
    "deck_bottom": "{card} goes under its owner's deck.",
    "shuffle_in": "{card} is shuffled into its owner's deck.",
    "move": "{other}'s {target} moves to {place}.",
    "boost": "{card} gets {amount:+} power for a time.",
    "counters": "{card} gets {amount:+} in power counters.",
    "take_control": "{actor} takes control of {card}.",
    "cancel": "{card} loses its abilities for a time.",
    "take": "{other} takes {cards} into their hand.",
    "discard": "{other} discards {cards}.",
    "extra": "{actor} gains {extras}.",
    "reveal": "{actor} reveals {cards}.",
    "look": "{actor} looks at {cards}.",
    "name": "{actor} names {target}.",
    "protect": "{card} is saved.",
    "unaffected": "{card} is not affected.",
    "ignore": "{actor} ignores {place}.",
    "breakpoint": "the breakpoint of {place} changes by {amount:+}.",
    "set_breakpoint": "the breakpoint of {place} becomes {amount}.",
    "ban": "{other} cannot play certain cards for a time.",
    "gain_vp": "{actor} {gains} VP. {board}",
    "score": "{place} scores.",
    "first": "{actor} is first, with {amount} power.",
    "second": "{actor} is second, with {amount} power.",
    "third": "{actor} is third, with {amount} power.",
    "unplaced": "{actor} is fourth, with {amount} power.",
    "replace_base": "{target} takes the place of {place}.",
    "turn": "Turn {amount}: {actor}. {board}",
    "end": "{actor} wins. {board}",
    "capped": "the game is stopped at a cap, with no winner. {board}",
}
_LISTED = ("new_base", "draw", "take", "discard", "reveal", "look")


def _seat(seat: int | None) -> str:
    return "the table" if seat is None else f"seat {seat}"


def _run_of(event: dict[str, Any]) -> Any:
    return [event[key] for key in ("verb", "actor", "source", "other")] if event["verb"] in _LISTED else event["step"]


def _line(event: dict[str, Any], targets: list[str], scores: list[int]) -> str:
    verb, target, place, amount, source = (event[key] for key in ("verb", "target", "place", "amount", "source"))
    card = f"{_seat(event['other'])}'s {target}" + (f" at {place}" if place else "")
    listed = ", ".join(map(str, targets))
    words = {
        "actor": _seat(event["actor"]),
        "other": _seat(event["other"]),
        "card": card,
        "cards": f"{listed} {'comes' if len(targets) == 1 else 'come'}" if verb == "new_base" else listed,
        "played": (target if event["other"] == event["actor"] else card) if not place else f"{target} ({amount})",
        "on": f" on {place}" if place else "",
        "host": card if target else place,
        "extras": "an extra play" if amount == 1 else f"{amount} extra plays",
        "gains": f"gains {amount}" if amount > 0 else f"loses {-amount}",
        "board": f"[VP {' - '.join(map(str, scores))}]",
    }
    line = _LINES[verb].format(**(event | words))
    line = f"{source}: {line}" if source and verb not in ("use", "attach") else line[0].upper() + line[1:]
    return line if verb in ("turn", "end", "capped") else f"    {line}" if source and verb != "use" else f"  {line}"


def narrate(events: pl.DataFrame, seats: pl.DataFrame) -> Iterator[tuple[int, str]]:
    scores = [0] * len(seats)
    for seat in seats.sort("seat").iter_rows(named=True):
        yield 0, f"Seat {seat['seat']} ({seat['agent']}) plays {seat['faction_a']}+{seat['faction_b']}."
    for _, run in groupby(events.sort("step").iter_rows(named=True), _run_of):
        alike = list(run)
        if alike[0]["verb"] == "gain_vp":
            scores[alike[0]["actor"]] += alike[0]["amount"]
        yield alike[0]["step"], _line(alike[0], [event["target"] or event["place"] for event in alike], scores)
