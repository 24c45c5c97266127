"""Telling a game in plain words, from its events alone."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any

from simcore.smash_up.mechanics.events import HAPPENINGS

if TYPE_CHECKING:
    import polars as pl

Event = dict[str, Any]


def _seat(seat: int | None) -> str:
    return "the table" if seat is None else f"seat {seat}"


def _run_of(event: Event) -> Any:
    """What the events that are told in one line have in common."""
    if HAPPENINGS[event["verb"]].listed:
        return [event[key] for key in ("verb", "actor", "source", "other")]
    return event["step"]


def _phrases(event: Event, targets: list[str], scores: list[int]) -> dict[str, str]:
    target, place, amount = event["target"], event["place"], event["amount"]
    card = f"{_seat(event['other'])}'s {target}"
    played = target if event["other"] == event["actor"] else card
    if place:
        card = f"{card} at {place}"
        played = f"{target} ({amount})"
    return {
        "actor": _seat(event["actor"]),
        "other": _seat(event["other"]),
        "card": card,
        "cards": ", ".join(map(str, targets)),
        "whose": "" if event["other"] in (None, event["actor"]) else f"{_seat(event['other'])}'s ",
        "come": "comes" if len(targets) == 1 else "come",
        "played": played,
        "on": f" on {place}" if place else "",
        "host": card if target else place,
        "extras": "an extra play" if amount == 1 else f"{amount} extra plays",
        "gains": f"gains {amount}" if amount > 0 else f"loses {-amount}",
        "board": f"[VP {' - '.join(map(str, scores))}]",
    }


def _line(event: Event, targets: list[str], scores: list[int]) -> str:
    row, source = HAPPENINGS[event["verb"]], event["source"]
    template = str(row.english)
    line = template.format(**(event | _phrases(event, targets, scores)))
    if line.endswith(("?.", "!.", "..")):  # A card's name has ended the sentence.
        line = line[:-1]
    is_credited = source and "{source}" not in template
    line = f"{source}: {line}" if is_credited else line[0].upper() + line[1:]
    if row.heading:
        return line
    is_effect = source and not row.own_move
    return f"    {line}" if is_effect else f"  {line}"


def narrate(events: pl.DataFrame, seats: pl.DataFrame) -> Iterator[tuple[int, str]]:
    scores = [0] * len(seats)
    for seat in seats.sort("seat").iter_rows(named=True):
        yield 0, f"Seat {seat['seat']} ({seat['agent']}) plays {seat['faction_a']}+{seat['faction_b']}."
    for _, run in groupby(events.sort("step").iter_rows(named=True), _run_of):
        alike = list(run)
        first = alike[0]
        if first["verb"] in ("gain_vp", "penalty"):
            scores[first["actor"]] += first["amount"]
        targets = [event["target"] or event["place"] for event in alike]
        yield first["step"], _line(first, targets, scores)
