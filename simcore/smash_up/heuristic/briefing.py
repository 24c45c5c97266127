"""Filling the heuristic's mind with a sketch of each card, ability, step and ongoing effect."""

from typing import Any

from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.cards.tables import Tables
from simcore.smash_up.heuristic.guesses import modifier_guess
from simcore.smash_up.heuristic.sketches import sketch_ability, sketch_base, sketch_card, sketch_step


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
        _write(mind["abilities"], row, sketch_ability(ability))
    for row, step in tables.sources["steps"].items():
        _write(mind["steps"], row, sketch_step(step))
    for row, modifier in tables.sources["modifiers"].items():
        mind["modifier_guesses"][row] = modifier_guess(modifier)
