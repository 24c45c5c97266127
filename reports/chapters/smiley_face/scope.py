"""What every section of the chapter works with."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import polars as pl

from analysis.runs.examples import logged, typical
from analysis.smiley_face.figures import usual_players
from analysis.smiley_face.totals import GAME
from analysis.statistics.ranking import overlapping
from analysis.studies.folder import study_tables
from reports.page.parts import Chapter, Chart, Finding, Section, Table
from reports.wording.ranking import Row
from reports.wording.smiley_face.cards import MISCHIEF
from reports.wording.words import Unit, listing, spoken

if TYPE_CHECKING:
    from simcore.runs.store import Run


class Scope:
    """Charts and tables show every player count. Sentences quote one, `players`."""

    def __init__(self, run: Run, chapter: Chapter) -> None:
        self.run, self.chapter = run, chapter
        self.players, self.studied = usual_players(run), study_tables(run, GAME)

    def row(self, frame: pl.DataFrame, **keys: Any) -> Row | None:
        """The first row with these keys at the quoted player count."""
        rows = frame.filter(players=self.players, **keys)
        return rows.row(0, named=True) if len(rows) else None

    def foremost(self, frame: pl.DataFrame, side: int = 1) -> Row | None:
        """The highest row at the quoted player count, or with `side` -1 the lowest, if it is flagged on that side."""
        row = self.row(frame.sort(side * pl.col("estimate"), descending=True))
        return row if row and row["flag"] == side else None

    def too_close(self, frame: pl.DataFrame, row: Row, key: str) -> str:
        """A clause that names the other rows whose intervals overlap this one's, if there are any."""
        others = overlapping(frame.filter(players=self.players), row, [key])[key]
        return f", too close to tell from {listing(others, 4)}" if len(others) else ""

    def title(self, row: Row | None, words: Callable[[Row], str], otherwise: str) -> str:
        return f"With {self.players} players, {words(row)}" if row else otherwise

    def find(self, words: str, size: float, link: str, example: int | None, key: str = "", caveat: str = "") -> None:
        sentence = spoken(f"With {self.players} players, {words}.", MISCHIEF)
        self.chapter.findings.append(Finding(sentence, abs(size), link, example, key, caveat))

    def logged(self, table: str) -> pl.LazyFrame:
        """The stored games' rows at the quoted player count."""
        return logged(self.run, GAME).table(table).filter(players=self.players)

    def game_with(self, *conditions: pl.Expr) -> int | None:
        """A typical stored game with a row of `rounds` that meets the conditions. `win` is that round's winner's."""
        seats = self.logged("seats").select("game_id", "win", winner="seat")
        rounds = self.logged("rounds").join(seats, on=["game_id", "winner"], how="left")
        return typical(self.run, GAME, rounds.filter(*conditions))

    def section(self, title: str, text: str, items: list[Chart | Table]) -> None:
        self.chapter.sections.append(Section(title, text, [_in_words(item) for item in items]))


def _in_words(item: Chart | Table) -> Chart | Table:
    """A chart in the players' words. A table keeps the stored names for its CSV file, and the page rewords them."""
    if isinstance(item, Table):
        return item
    frame = item.frame.with_columns(pl.col(pl.String).str.replace_many(MISCHIEF))
    return replace(item, title=spoken(item.title, MISCHIEF), frame=frame)


def shown(chart: Chart, title: str, frame: pl.DataFrame, unit: Unit, note: str = "") -> list[Chart | Table]:
    """A chart and its table, or nothing where there are no figures."""
    return [chart, Table(chart.name, title, frame, unit, note)] if len(frame) else []
