"""A run's report. A game takes part through `reports.chapters.<game>.chapter`."""

from __future__ import annotations

from bisect import bisect_left
from pathlib import Path
from typing import Protocol

import polars as pl

from analysis.runs.examples import logged, turning_step
from analysis.runs.headline import judged_counts
from reports.chapters.common import add_robustness, add_run_facts
from reports.page.parts import Chapter, Story
from reports.page.writing import write_page
from reports.registry import game_module
from reports.wording.about import capped_notes, describe, partial_note
from reports.wording.words import listing, printable
from simcore.errors import InputError
from simcore.registry import definition
from simcore.runs.pool import Pool
from simcore.runs.store import Run, open_run


class GameChapter(Protocol):
    """What `reports.chapters.<game>.chapter` defines."""

    def prepare(self, run: Run, pool: Pool) -> None:
        """Play and store any extra games that the chapter needs."""

    def fill(self, run: Run, chapter: Chapter) -> None:
        """Add the game's notes, findings, verdicts and sections. The run gives win rates at some player count."""

    def gains(self, events: pl.DataFrame) -> pl.DataFrame:
        """The changes of score in one game's events, as `step`, `seat` and `amount`."""


def _game_chapter(game: str) -> GameChapter:
    return game_module("chapters", game, "chapter")


def play_extra_games(run: Run, pool: Pool) -> None:
    """Play and store the games that a run's report still lacks."""
    for game in run.games:
        _game_chapter(game).prepare(run, pool)


def write_report(run: Run | str | Path, folder: str | Path | None = None) -> Path:
    """Write the report on a run, by default in `report` inside its folder, and return the path of the page."""
    run = open_run(Path(run)) if isinstance(run, str | Path) else run
    if folder is None:
        if run.folder is None:
            raise InputError("This run is in memory, so give a folder for its report.")
        folder = run.folder / "report"
    chapters = [build_chapter(run, game) for game in run.games]
    chapters[0].notes += [partial_note(run, game) for game in run.unstarted]
    return write_page(Path(folder), "Evenhand balance report", chapters)


def build_chapter(run: Run, game: str) -> Chapter:
    chapter = Chapter(game, definition(game).title, describe(run, game))
    if partial := partial_note(run, game):
        chapter.notes.append(partial)
    chapter.notes += capped_notes(run, game)
    if judged_counts(run, game):
        _game_chapter(game).fill(run, chapter)
        add_robustness(run, game, chapter)
    add_run_facts(run, game, chapter)
    examples = sorted({finding.example for finding in chapter.findings if finding.example is not None})
    chapter.stories = [_story(run, game, game_id) for game_id in examples]
    return chapter


def _story(run: Run, game: str, game_id: int) -> Story:
    events = logged(run, game).raw("events").filter(game_id=game_id).sort("step").collect()
    seats = logged(run, game).raw("seats").filter(game_id=game_id).sort("seat").collect()
    told = list(definition(game).narrate(events, seats))
    winners = seats.filter(pl.col("win") > 0)["seat"].to_list()
    step = turning_step(_game_chapter(game).gains(events), winners, len(seats))
    line = None
    if step is not None:
        steps = [at for at, _ in told]
        line = min(bisect_left(steps, step), len(told) - 1)
    about = f"{len(seats)} players, won by seat{'s' * (len(winners) > 1)} {listing(winners)}"
    if "faction_a" in seats.columns:
        about += ": " + " against ".join(f"{a}+{b}" for a, b in seats.select("faction_a", "faction_b").iter_rows())
    return Story(game_id, about, [printable(text) for _, text in told], line)
