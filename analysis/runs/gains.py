"""Running totals within stored games."""

import polars as pl


def total_so_far(marks: pl.DataFrame, gains: pl.DataFrame, name: str) -> pl.DataFrame:
    """Add to rows of `game_id`, `step` and `seat` the sum up to that step of the `amount` in rows of the same keys."""
    keys = ["game_id", "seat"]
    totals = gains.sort("step").select(*keys, "step", pl.col("amount").cum_sum().over(keys).alias(name))
    joined = marks.sort("step").join_asof(totals, on="step", by=keys, check_sortedness=False)
    return joined.with_columns(pl.col(name).fill_null(0))
