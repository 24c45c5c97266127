"""What the round cards are worth, in the terminal. Loads neither matplotlib nor scipy."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.smiley_face import figures
from analysis.smiley_face.round_cards import card_worth
from analysis.smiley_face.totals import GAME
from reports.terminal.output import say, show_grid
from reports.wording.about import precision_note
from reports.wording.smiley_face.round_cards import EFFECT, RESCORED, VALUE, method

if TYPE_CHECKING:
    from simcore.runs.store import Run


def print_leading(run: Run) -> None:
    """For a run in which some game has finished."""
    worth = card_worth(run)
    grids = {VALUE: worth.values}
    if worth.played_on:
        grids[RESCORED] = figures.round_card_values(run)
    grids[EFFECT] = figures.with_points(figures.round_card_effects(run), figures.round_points(run))
    for title, frame in grids.items():
        if len(frame):
            named = frame.sort("round").with_columns(round=pl.format("{} (pays {})", "round", "points"))
            show_grid(f"{title}, in percentage points", named, "round", "pp")
    say()
    say(method(worth))
    if not worth.played_on and (note := precision_note(run, GAME, worth.values, "a round card's value")):
        say(note)
