"""What the round cards are worth, in the terminal. Loads neither matplotlib nor scipy."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.smiley_face import figures
from analysis.smiley_face.round_cards import CardWorth, card_worth
from analysis.smiley_face.totals import GAME
from reports.chapters.about import precision_note
from reports.chapters.smiley_face.scope import STUDY
from reports.terminal import say, show_grid

if TYPE_CHECKING:
    from simcore.runs.store import Run

VALUE = "What being handed a round's card adds to a seat's chance to win"
RESCORED = "The same by rescoring, with no reaction from rivals"
EFFECT = "What the card added to the chance of the player who took it"


def method(worth: CardWorth) -> str:
    """How the leading figures were measured."""
    if worth.played_on:
        return (
            "The card goes to each seat in turn as its round ends, and the game is played on, so rivals react. No play "
            "follows the last round, so its figure is from scoring the main run's games again."
        )
    return (
        "Every game is scored again with the card given to each seat in turn, void rounds included. That ignores how "
        f"rivals would react, which {STUDY} measures."
    )


def print_rounds(run: Run) -> None:
    """For a run in which some game has finished."""
    worth = card_worth(run)
    grids = {VALUE: worth.values}
    if worth.played_on:
        grids[RESCORED] = figures.round_card_values(run)
    grids[EFFECT] = figures.with_points(figures.round_card_effects(run), figures.round_points(run))
    for title, frame in grids.items():
        if len(frame):
            named = frame.sort("round").with_columns(round=pl.format("{} (pays {})", "round", "points"))
            show_grid(f"{title}, in points", named, "round", "points")
    say()
    say(method(worth))
    if not worth.played_on and (note := precision_note(run, GAME, worth.values, "a round card's value")):
        say(note)
