"""Whether a run's findings hold at other levels of skill and under other settings."""

from __future__ import annotations

import polars as pl

from analysis.statistics.estimates import simultaneous


def robustness(main: pl.DataFrame, repeats: pl.DataFrame) -> pl.DataFrame:
    """Mark each repeat of a finding: it `holds` or `flips` if its interval excludes 0, and is otherwise `unclear`.

    One flip among many conditions marks the whole finding, so a flip needs intervals that hold for all at once.
    Measures that the main run itself cannot tell from 0 are not findings, and are left out.
    """
    side = pl.when(pl.col("low") > 0).then(1).when(pl.col("high") < 0).then(-1).otherwise(0)
    found = main.select("key", main_estimate="estimate", _side=side).filter(pl.col("_side") != 0)
    rows = repeats.join(found, on="key", maintain_order="left")
    agreement = side * pl.col("_side")
    flips = simultaneous(rows, within=["key"]).select(agreement < 0).to_series()
    mark = pl.when(flips).then(pl.lit("flips")).when(agreement > 0).then(pl.lit("holds")).otherwise(pl.lit("unclear"))
    return rows.with_columns(mark=mark).drop("_side")
