"""The Smiley Face chapter."""

import polars as pl

from analysis.headline import round_values
from reports import common
from reports.parts import Chapter, Section, Table
from simcore.store import Run


def fill(run: Run, chapter: Chapter) -> None:
    table = Table("round-value", "What winning each round is worth", round_values(run), "points")
    chapter.sections.append(Section("Round cards", items=[common.round_value_chart(run), table]))
    common.add_seats(run, "smiley-face", chapter)


def gains(events: pl.DataFrame) -> pl.DataFrame:
    """The changes of score in one game."""
    return events.filter(pl.col("verb").is_in(["gain_points", "gain_token"])).select("step", "amount", seat="actor")
