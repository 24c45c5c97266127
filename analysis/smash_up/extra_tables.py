"""Where the results of a run's extra games are kept: in `extra/smash-up/`, or among a study's tables."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from analysis.runs.parts import Parts
from analysis.smash_up import GAME
from analysis.studies.folder import study_tables

if TYPE_CHECKING:
    from simcore.runs.store import Run

BLANKS, DRAFTS = "blanks", "drafts"


def extra_parts(folder: Path, run: Run) -> Parts:
    """Each part's `games` are those that the run had when it was played."""
    return Parts(folder / "extra" / GAME, run.identity(GAME))


def extra_table(run: Run, name: str) -> pl.DataFrame | None:
    if run.folder is None:
        return None
    if (table := study_tables(run, GAME).get(name)) is not None:
        return table
    part = extra_parts(run.folder, run).get(name)
    return part.frame if part else None
