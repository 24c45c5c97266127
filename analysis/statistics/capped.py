"""Games that ended at a cap, with no winner: what they leave open.

A win rate's `estimate` and `se` describe the games that finished. Its `low` and `high` also cover whatever the capped
games might have done, from losing them all to winning them all.
"""

from __future__ import annotations

from collections.abc import Sequence

import polars as pl

from analysis.statistics.estimates import SUMS, shares, sums

SWAMPING = 0.2  # With this share of the games capped, no win rate is known to ±10 pp however many are played.


def swamped(capped: int, games: int) -> bool:
    """Whether so many games were capped that the answer is their cause, and not a win rate."""
    return capped > 0 and capped >= SWAMPING * games


def widened(frame: pl.DataFrame, capped_share: pl.Expr | float) -> pl.DataFrame:
    """Stretch the intervals of win rates over finished games, for capped ones that could be all lost or all won."""
    low, high = pl.col("low"), pl.col("high")
    return frame.with_columns(low=low - capped_share * low, high=high + capped_share * (1 - high))


def win_sums(
    seats: pl.LazyFrame, by: Sequence[str], unit: pl.Expr | str | None = "game_id", any_capped: bool = True
) -> pl.LazyFrame:
    """What `win_rates` needs of rows with a `win`, which is null if capped. Sums of separate batches add up.

    Saying that none is capped spares two passes over the rows.
    """
    win = pl.col("win")
    cases = {"finished": win, "lost": win.fill_null(0), "won": win.fill_null(1)}
    if not any_capped:
        return sums(seats, win, by, unit).join(pl.LazyFrame({"_case": list(cases)}), how="cross")
    return pl.concat(sums(seats, value, by, unit).with_columns(_case=pl.lit(case)) for case, value in cases.items())


def win_rates(totals: pl.LazyFrame | pl.DataFrame) -> pl.DataFrame:
    """An estimate frame from `win_sums`, with no row for a group that finished no game."""
    totals = totals.lazy().collect()
    finished, lost, won = (shares(totals.filter(_case=case).drop("_case")) for case in ("finished", "lost", "won"))
    keys = finished.columns[: finished.columns.index("estimate")]
    bounds = lost.select(*keys, "low").with_columns(high=won["high"])
    rates = finished.drop("low", "high").join(bounds, on=keys, how="left", maintain_order="left")
    return rates.select(finished.columns)


def finished_rates(totals: pl.DataFrame) -> pl.DataFrame:
    """As `win_rates`, with intervals for the sampling error alone."""
    return shares(totals.filter(_case="finished").drop("_case"))


def capped_shares(totals: pl.DataFrame) -> pl.DataFrame:
    """The keys of each group in `win_sums`, and the share of its rows that were `capped`."""
    keys = [column for column in totals.columns if column not in (*SUMS, "_case")]
    finished, every = (pl.col("w").filter(pl.col("_case") == case).sum() for case in ("finished", "lost"))
    return totals.group_by(keys).agg(capped=(every - finished) / every).sort(keys)


def known_rates(totals: pl.DataFrame) -> pl.DataFrame:
    """`win_rates`, less the groups that capped games swamp."""
    lost = capped_shares(totals).filter(pl.col("capped") >= SWAMPING).drop("capped")
    return win_rates(totals).join(lost, on=lost.columns, how="anti", maintain_order="left")


def narrowable_rates(totals: pl.DataFrame) -> pl.DataFrame:
    """What more games can narrow: the `finished_rates` of the groups that capped games do not swamp."""
    known = known_rates(totals)
    return finished_rates(totals).join(known, on=known.columns[0], how="semi", maintain_order="left")
