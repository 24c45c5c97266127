"""What a page is made of. All text is plain: the page escapes it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import polars as pl

from analysis.statistics.verdicts import Result
from reports.wording.words import Unit, listing

Fair = pl.Expr | float | None  # Where no effect lies: a number, or an expression such as `1 / pl.col("players")`.


@dataclass(frozen=True)
class Encoding:
    """How the columns of an estimate frame become a picture."""

    mark: Literal["dots", "lines", "stacks", "cells"]
    key: str  # The column whose values are the rows, or for lines the x axis.
    axis: str  # What the estimates are.
    unit: Unit
    series: str | None = None  # The column with a colour for each value, or for cells a column of the grid.
    panel: str | None = None  # The column with a small chart for each value.
    fair: Fair = None
    key_axis: str = ""
    series_axis: str = ""
    key_order: Sequence[Any] = ()  # By default, the frame's order.
    series_order: Sequence[Any] = ()


@dataclass(frozen=True)
class Chart:
    """One declaration, from which `drawing` makes the files and `vega` the page's chart."""

    name: str  # Its file's name and its anchor, unique in the chapter. Never made from a user's text.
    title: str  # States the finding.
    frame: pl.DataFrame
    encoding: Encoding
    note: str = ""

    def values(self, column: str | None) -> list[Any]:
        """A column's distinct values in order. Without a column, there is the one value None."""
        return self.frame[column].unique(maintain_order=True).to_list() if column else [None]

    @property
    def keys(self) -> list[Any]:
        return list(self.encoding.key_order) or self.values(self.encoding.key)

    @property
    def series(self) -> list[Any]:
        return list(self.encoding.series_order) or self.values(self.encoding.series)


@dataclass(frozen=True)
class Table:
    name: str  # As for a chart.
    title: str
    frame: pl.DataFrame
    unit: Unit = "number"  # Of `estimate`, `low` and `high`.
    note: str = ""
    units: Mapping[str, Unit] = field(default_factory=dict)  # Of any other columns that are not plain numbers.
    heading: str = "estimate"  # What the page calls that column.


@dataclass(frozen=True)
class Section:
    title: str
    text: str = ""
    items: Sequence[Chart | Table] = ()
    players: int | None = None  # If it is about one player count alone.


@dataclass(frozen=True)
class Finding:
    sentence: str  # With its size and interval: see `words.figure`.
    size: float  # Orders the findings. As nearly as can be, the change in a chance of winning, from 0 to 1.
    link: str  # The name of its chart or table.
    example: int | None = None  # A stored game that shows it: see `analysis.runs.examples.typical`.
    key: str = ""  # Its row in the game's study `measures`, for marking it as holding or flipping.
    caveat: str = ""  # Such as CORRELATION or ASSUMPTION.
    players: int | None = None  # If it is to be shown for one player count alone.


@dataclass(frozen=True)
class Answer:
    """The first screen."""

    sentences: Sequence[str]  # At most three, in plain words.
    link: str = ""  # The name of the chart or table that goes with them.
    players: int | None = None  # The count that it is for. A chapter's first answer is shown until one is chosen.


CORRELATION = "Only a correlation."
ASSUMPTION = "This mostly restates an assumed setting."


@dataclass(frozen=True)
class Verdict:
    claim_id: str
    claim: str
    result: Result
    figure: str  # What was measured, with its interval.
    rule: str  # The threshold, fixed beforehand.
    settle: str = ""  # What would settle it. Shown only while it is undecided.
    by_players: Mapping[int, Result] = field(default_factory=dict)  # If it was judged at each player count.
    players: int | None = None  # As for a finding.

    @property
    def split(self) -> str:
        """Such as "Supported with 5 and 6 players; refuted with 4 players." Empty if all counts agree."""
        counts = {result: [n for n, its in sorted(self.by_players.items()) if its == result] for result in Result}
        clauses = [f"{result} with {listing(players)} players" for result, players in counts.items() if players]
        return f"{'; '.join(clauses).capitalize()}." if len(clauses) > 1 else ""


@dataclass(frozen=True)
class View:
    """A part of a chapter that a script builds."""

    name: str  # In the address.
    title: str
    script: str  # A module in `scripts/` that exports `render`.
    data: str  # The key in `Chapter.data` of what it is given.


@dataclass
class Chapter:
    """One game's part of a page."""

    name: str  # Starts the names of its files and anchors.
    title: str
    about: str = ""
    notes: list[str] = field(default_factory=list)  # Warnings that a reader should see before the answer.
    limits: list[str] = field(default_factory=list)  # What the games leave open. These are folded away.
    answers: list[Answer] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    marks: dict[str, tuple[str, str]] = field(default_factory=dict)  # By finding key: holds/flips/unclear, and where.
    views: list[View] = field(default_factory=list)
    data: dict[str, Any] = field(default_factory=dict)  # Plain JSON data.
    players: Sequence[int] = ()  # The counts that a reader can choose among.
    sets: Mapping[str, Sequence[str]] = field(default_factory=dict)  # The sets that each faction or pair needs.
    words: Mapping[str, str] = field(default_factory=dict)  # What players call the names that tables store.

    @property
    def items(self) -> list[Chart | Table]:
        return [item for section in self.sections for item in section.items]

    @property
    def ranked_findings(self) -> list[Finding]:
        return sorted(self.findings, key=lambda finding: -finding.size)
