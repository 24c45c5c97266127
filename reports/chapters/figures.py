"""A report's charts as matplotlib figures, for a notebook."""

from collections.abc import Callable
from functools import partial

from matplotlib.figure import Figure

from analysis.runs.opening import taking_folders
from reports.chapters.report import build_chapter
from reports.page.images import figure_of
from reports.page.parts import Chart
from reports.page.writing import stem
from simcore.runs.store import Run


@taking_folders
def charts(run: Run) -> dict[str, Callable[[], Figure]]:
    """Each chart of a run's report, by the name of its file, as a function that draws a new matplotlib figure."""
    chapters = [build_chapter(run, game) for game in run.games]
    return {
        stem(chapter, item): partial(figure_of, item)
        for chapter in chapters
        for item in chapter.items
        if isinstance(item, Chart)
    }
