"""A run's report. A game takes part through `reports.chapters.<game>.chapter`."""

from __future__ import annotations

from pathlib import Path
from typing import Protocol

from analysis.runs.headline import game_counts, judged_counts
from reports.chapters.common import add_robustness, add_run_facts
from reports.chapters.replays import add_calibration, add_replays
from reports.page.parts import Chapter
from reports.page.writing import write_page
from reports.registry import game_module
from reports.wording.about import capped_notes, describe, partial_note
from simcore.errors import InputError
from simcore.registry import definition
from simcore.runs.pool import Pool
from simcore.runs.store import Run, open_run

MOST_REPLAYS = 50


class GameChapter(Protocol):
    """What `reports.chapters.<game>.chapter` defines."""

    TURN: str  # The game's word for a step of a replay's curve,
    POINTS: str  # and for a score.

    def prepare(self, run: Run, pool: Pool) -> None:
        """Play and store any extra games that the chapter needs."""

    def fill(self, run: Run, chapter: Chapter) -> None:
        """Add the game's answer, findings, verdicts and sections. The run gives win rates at some player count."""


def _game_chapter(game: str) -> GameChapter:
    return game_module("chapters", game, "chapter")


def play_extra_games(run: Run, pool: Pool) -> None:
    """Play and store the games that a run's report still lacks."""
    for game in run.games:
        _game_chapter(game).prepare(run, pool)


def write_report(run: Run | str | Path, folder: str | Path | None = None, pool: Pool | None = None) -> Path:
    """Write the report on a run, by default in `report` inside its folder, and return the path of the page."""
    run = open_run(Path(run)) if isinstance(run, str | Path) else run
    if folder is None:
        if run.folder is None:
            raise InputError("This run is in memory, so give a folder for its report.")
        folder = run.folder / "report"
    chapters = [build_chapter(run, game) for game in run.games]
    for chapter in chapters:
        words = _game_chapter(chapter.name)
        add_replays(run, chapter, words.TURN, words.POINTS, MOST_REPLAYS // len(chapters), pool)
    chapters[0].notes += [partial_note(run, game) for game in run.unstarted]
    title = f"{chapters[0].title}: balance report" if len(chapters) == 1 else "Balance report"
    return write_page(Path(folder), title, chapters, (pool or Pool()).processes)


def build_chapter(run: Run, game: str) -> Chapter:
    chapter = Chapter(game, definition(game).title, describe(run, game), players=judged_counts(run, game))
    if partial := partial_note(run, game):
        chapter.notes.append(partial)
    is_swamped = len(chapter.players) < len(game_counts(run, game))
    (chapter.notes if is_swamped else chapter.limits).extend(capped_notes(run, game))
    if chapter.players:
        _game_chapter(game).fill(run, chapter)
        add_robustness(run, game, chapter)
        add_calibration(run, chapter, _game_chapter(game).TURN)
    add_run_facts(run, game, chapter)
    return chapter
