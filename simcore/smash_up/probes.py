"""Ways to try out a faction: switching one ability off, and playing without ever passing."""

import copy
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from simcore.game import Rules
from simcore.kernels.layout import Outcome
from simcore.smash_up.cards.rulebook import Data, base_list, deck_list
from simcore.smash_up.kernels.codes import MAX_CHOICES, Choice
from simcore.smash_up.text.wording import ability_text, ongoing_text

if TYPE_CHECKING:
    import polars as pl

    from simcore.engine import Engine, Seatings


class Part(NamedTuple):
    """One ability or ongoing effect."""

    card: str
    key: str  # "ability" or "ongoing".
    number: int
    text: str


def _tables(rules: Rules, faction: str) -> Iterator[tuple[Part, Data]]:
    own = next(each for each in rules["factions"] if each["name"] == faction)
    for entry in (*deck_list(own), *base_list(own)):
        for number, table in enumerate(entry.get("ability", ())):
            yield Part(entry["name"], "ability", number, ability_text(table, entry)), table
        for number, table in enumerate(entry.get("ongoing", ())):
            yield Part(entry["name"], "ongoing", number, ongoing_text(table)), table


def parts(rules: Rules, faction: str) -> list[Part]:
    return [part for part, _ in _tables(rules, faction)]


def switched(rules: Rules, faction: str, off: Part | None = None) -> Rules:
    """The rules with a condition on each part of a faction, which holds always, or for `off` never.

    Two of these differ in one number, so their games are the same unless that part has some effect.
    """
    rules = copy.deepcopy(rules)
    for part, table in list(_tables(rules, faction)):
        table["if"] = [*table.get("if", ()), {"stat": "your_turn", "at_least": 2 if part == off else 0}]
    return rules


def eager_loops(engine: "Engine", seatings: "Seatings", most: int) -> tuple[int, list["pl.DataFrame"]]:
    """Play at random, but never pass. Returns how many games got stuck within a turn, and the events of `most`."""
    states, random = engine.deal(seatings), np.random.default_rng(seatings["seed"][0] % 2**32)
    choices = []
    while width := states["n_options"].max():
        offered = np.arange(width) < states["n_options"][:, None]
        wanted = offered & (states["options"][:, :width] % MAX_CHOICES != Choice.STOP)
        choices.append(np.argmax(wanted * (1 + random.random(wanted.shape)), axis=1))
        engine.apply(states, choices[-1])
    stuck = np.flatnonzero(
        (states["outcome"] == Outcome.CAPPED) & (states["turn"] < engine.rules["settings"]["max_turns"])
    )
    events = []
    for game in stuck[:most]:
        state = engine.deal(seatings[game : game + 1], logging=True)
        for options in choices[: states["decisions"][game]]:
            engine.apply(state, options[game])
        events.append(engine.logged_events())
    return len(stuck), events
