"""Filling the heuristic's mind with a sketch of each card, ability, step and ongoing effect."""

from typing import Any

from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.cards.tables import Tables
from simcore.smash_up.heuristic import guesses
from simcore.smash_up.heuristic.sketches import sketch_base, sketch_card, sketch_step


def _write(table: Any, row: int, sketch: Data) -> None:
    for field, value in sketch.items():
        table[field][row] = value


def brief(mind: Any, tables: Tables, context: Any) -> None:
    """`context` holds the tables already."""
    for field in context["cards"].dtype.names:
        mind["cards"][field] = context["cards"][field]
    for row, entry in enumerate(tables.printed[1:], 1):
        _write(mind["cards"], row, sketch_base(entry) if "breakpoint" in entry else sketch_card(entry))
    for row, ability in tables.sources["abilities"].items():
        steps = ability["steps"]
        _write(mind["abilities"], row, {"worth": guesses.steps_guess(steps), "vp": guesses.sure_vp(steps)})
    for row, step in tables.sources["steps"].items():
        _write(mind["steps"], row, sketch_step(step))
    for row, modifier in tables.sources["modifiers"].items():
        mind["modifier_guesses"][row] = guesses.modifier_guess(modifier)
