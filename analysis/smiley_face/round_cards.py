"""What a round card is worth: the one answer that the terminal, the report and the docs give."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import polars as pl

from analysis.smiley_face import figures
from analysis.smiley_face.totals import GAME
from analysis.studies.folder import study_tables

if TYPE_CHECKING:
    from simcore.runs.store import Run


class CardWorth(NamedTuple):
    values: pl.DataFrame  # As `figures.round_card_values`.
    played_on: bool  # Whether a study's forks gave them, so that rivals reacted. Otherwise games were rescored.


def card_worth(run: Run) -> CardWorth:
    """From a study's forks if the run has them, and otherwise by rescoring."""
    rescored = figures.round_card_values(run)
    forked = study_tables(run, GAME).get("handed-cards")
    if forked is None or forked.is_empty():
        return CardWorth(rescored, False)
    # No play follows the last round, so rescoring is exact there, and has more games than a fork would.
    last = rescored.filter(round=figures.round_count(run))
    values = pl.concat([forked.select(last.columns), last], how="vertical_relaxed")
    return CardWorth(values.sort("players", "round"), True)
