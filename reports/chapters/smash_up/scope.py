"""One player count's part of the chapter. Player counts are never pooled, so each has its own sections."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import polars as pl

from analysis.runs.examples import logged, typical
from analysis.smash_up import GAME
from analysis.smash_up.flow import with_penalty
from analysis.smash_up.lineups import player_counts
from analysis.smash_up.study import key
from reports.page.parts import Chapter, Chart, Finding, Section, Table

if TYPE_CHECKING:
    from simcore.runs.store import Run

MOST_DRAWN = 45  # Rows of a chart.
TIERS = (
    "In the table, everything in a tier is surely stronger, by at least 1 pp, than everything in a lower tier. "
    "A tier can be wide, so the table also counts how many others each one surely beats."
)


def _is_empty_table(item: Chart | Table) -> bool:
    return isinstance(item, Table) and item.frame.is_empty()


@dataclass(frozen=True)
class Scope:
    run: Run
    players: int
    chapter: Chapter

    @property
    def fair(self) -> float:
        return 1 / self.players

    def name(self, name: str) -> str:
        return f"{name}-{self.players}p"

    def mine(self, frame: pl.DataFrame) -> pl.DataFrame:
        return frame.filter(players=self.players)

    def titled(self, text: str) -> str:
        return f"{self.players} players: {text}"

    def section(self, title: str, text: str, *items: Chart | Table | None) -> None:
        """Add a section with those of its items that have anything to show."""
        shown = [item for item in items if item is not None and not _is_empty_table(item)]
        if not shown:
            text = "This run has too few games, or too few different decks, to say."
        self.chapter.sections.append(Section(self.labelled(title), text, shown, self.players))

    def labelled(self, text: str) -> str:
        """Text with the player count, if the run has several."""
        return self.titled(text) if len(player_counts(self.run)) > 1 else text

    def finding(
        self, sentence: str, size: float, link: str, example: int | None = None, measure: tuple[str, ...] = ()
    ) -> None:
        """Add a finding. `measure` is its kind and names in the study's measures."""
        tie = key(measure[0], self.players, *measure[1:]) if measure else ""
        found = Finding(self.labelled(sentence), abs(size), self.name(link), example, tie, players=self.players)
        self.chapter.findings.append(found)

    def stored_seats(self) -> pl.LazyFrame:
        return with_penalty(logged(self.run, GAME).table("seats").filter(players=self.players))

    def example(self, seat: pl.Expr, won: bool = True, against: pl.Expr | None = None) -> int | None:
        """A typical game that such a seat won, or lost, perhaps with such another seat at the table."""
        met = pl.lit(True) if against is None else against.any().over("game_id")
        return typical(self.run, GAME, self.stored_seats().filter(seat, (pl.col("win") > 0) == won, met))
