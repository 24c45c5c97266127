"""What a page is made of. All text is plain: the page escapes it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import polars as pl

from analysis.statistics.verdicts import Result
from reports.wording.words import Unit, listing

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Chart:
    name: str  # Its file's name and its anchor, unique in the chapter. Never made from a user's text.
    title: str  # States the finding.
    draw: Callable[[], Figure]  # Called under the house style. The title is added afterwards.
    note: str = ""


@dataclass(frozen=True)
class Table:
    name: str  # As for a chart.
    title: str
    frame: pl.DataFrame
    unit: Unit = "number"  # Of `estimate`, `low` and `high`.
    note: str = ""
    units: Mapping[str, Unit] = field(default_factory=dict)  # Of any other columns that are not plain numbers.


@dataclass(frozen=True)
class Section:
    title: str
    text: str = ""
    items: Sequence[Chart | Table] = ()


@dataclass(frozen=True)
class Finding:
    sentence: str  # With its size and interval: see `words.figure`.
    size: float  # Orders the findings. As nearly as can be, the change in a chance of winning, from 0 to 1.
    link: str  # The name of its chart or table.
    example: int | None = None  # A stored game that shows it: see `analysis.runs.examples.typical`.
    key: str = ""  # Its row in the game's study `measures`, for marking it as holding or flipping.
    caveat: str = ""  # Such as CORRELATION or ASSUMPTION.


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

    @property
    def split(self) -> str:
        """Such as "Supported with 5 and 6 players; refuted with 4 players." Empty if all counts agree."""
        counts = {result: [n for n, its in sorted(self.by_players.items()) if its == result] for result in Result}
        clauses = [f"{result} with {listing(players)} players" for result, players in counts.items() if players]
        return f"{'; '.join(clauses).capitalize()}." if len(clauses) > 1 else ""


@dataclass(frozen=True)
class Story:
    """One game, move by move."""

    game_id: int
    about: str
    lines: Sequence[str]
    turning_line: int | None


@dataclass
class Chapter:
    """One game's part of a page."""

    name: str  # Starts the names of its files and anchors.
    title: str
    about: str = ""
    notes: list[str] = field(default_factory=list)  # Limits that a reader should see before the findings.
    findings: list[Finding] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    stories: list[Story] = field(default_factory=list)
    marks: dict[str, tuple[str, str]] = field(default_factory=dict)  # By finding key: holds/flips/unclear, and where.
