"""One player count's part of the chapter. Player counts are never pooled, so each has its own sections."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import polars as pl

from analysis.runs.examples import logged, typical
from analysis.smash_up import GAME
from analysis.smash_up.lineups import player_counts
from analysis.smash_up.study import key
from reports.page.parts import Chapter, Chart, Finding, Section, Table
from reports.words import listing

if TYPE_CHECKING:
    from simcore.runs.store import Run

Row = dict[str, Any]
MOST_DRAWN = 45  # Rows of a chart.
TIERS = (
    "Everything in a tier is surely stronger, by at least a point, than everything in a lower tier. A tier can be "
    "wide, so the table also counts how many others each one surely beats."
)


def extremes(frame: pl.DataFrame) -> Iterator[Row]:
    """The highest row that is flagged as above, and the lowest that is flagged as below."""
    for flag in (1, -1):
        yield from frame.filter(flag=flag).sort("estimate", descending=flag > 0).head(1).iter_rows(named=True)


def too_close(frame: pl.DataFrame, row: Row, name: pl.Expr, subject: str = "it") -> str:
    """A sentence to follow a "best" or "worst", which names the other rows whose intervals overlap its own."""
    others = frame.filter(pl.any_horizontal(pl.col(column) != row[column] for column in name.meta.root_names()))
    close = others.filter(pl.col("high") >= row["low"], pl.col("low") <= row["high"])
    names = close.sort((pl.col("estimate") - row["estimate"]).abs(), maintain_order=True).select(name).to_series()
    return f" Too close to tell from {subject}: {listing(names, 3)}." if len(names) else ""


def leading(frame: pl.DataFrame, row: Row, name: pl.Expr, subject: str = "it") -> tuple[str, str]:
    """For "the best ... is": the verb, and `too_close`. It is "is" only where the intervals set the row apart."""
    close = too_close(frame, row, name, subject)
    return "may be" if close else "is", close


def with_tiers(frame: pl.DataFrame, name: pl.Expr) -> pl.DataFrame:
    """Add the `name` to draw a row under, with its tier if there are several."""
    return frame.with_columns(name=pl.format("{} · tier {}", name, "tier") if frame["tier"].n_unique() > 1 else name)


def ends(frame: pl.DataFrame, most: int = MOST_DRAWN) -> pl.DataFrame:
    """The first and last rows of a frame that is too long to draw."""
    return frame if len(frame) <= most else pl.concat([frame.head(most // 2), frame.tail(most // 2)])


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
        shown = [item for item in items if item is not None and not (isinstance(item, Table) and item.frame.is_empty())]
        text = text if shown else "This run has too few games, or too few different decks, to say."
        self.chapter.sections.append(Section(self.labelled(title), text, shown))

    def labelled(self, text: str) -> str:
        """Text with the player count, if the run has several."""
        return self.titled(text) if len(player_counts(self.run)) > 1 else text

    def finding(
        self, sentence: str, size: float, link: str, example: int | None = None, measure: tuple[str, ...] = ()
    ) -> None:
        """Add a finding. `measure` is its kind and names in the study's measures."""
        tie = key(measure[0], self.players, *measure[1:]) if measure else ""
        self.chapter.findings.append(Finding(self.labelled(sentence), abs(size), self.name(link), example, tie))

    def stored_seats(self) -> pl.LazyFrame:
        return logged(self.run, GAME).table("seats").filter(players=self.players)

    def example(self, seat: pl.Expr, won: bool = True, against: pl.Expr | None = None) -> int | None:
        """A typical game that such a seat won, or lost, perhaps with such another seat at the table."""
        met = pl.lit(True) if against is None else against.any().over("game_id")
        return typical(self.run, GAME, self.stored_seats().filter(seat, (pl.col("win") > 0) == won, met))
