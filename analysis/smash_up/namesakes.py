"""The tallies of bases, with those that share a name told apart even where a run stored only the name."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.runs.scan import tally
from analysis.smash_up import GAME
from simcore.smash_up.contents import bases, every_label

if TYPE_CHECKING:
    from simcore.game import Rules
    from simcore.runs.store import Run

_GROUP = ["chunk", "players", "base"]


def _namesakes(rules: Rules) -> pl.DataFrame:
    """The bases that can be played and whose label is not their name, in the engine's order."""
    taken = every_label(rules)
    rows = [base for base in bases(rules) if base.name not in taken]
    schema = {"base": pl.String, "faction": pl.String, "core": pl.Boolean, "label": pl.String}
    return pl.DataFrame(rows, schema, orient="row")


def _suspects(run: Run, namesakes: pl.DataFrame) -> pl.DataFrame:
    """The labels that each chunk's rows could stand for. An added base scores only in games with its faction."""
    shared = pl.col("base").is_in(namesakes["base"].implode())
    seen = run.scan(GAME, "base_factions").filter(shared).group_by(_GROUP).agg(playing="faction").collect()
    return (
        namesakes.join(seen, on="base", maintain_order="left")
        .filter(pl.col("core") | pl.col("faction").is_in(pl.col("playing")))
        .group_by(_GROUP)
        .agg(suspects="label")
    )


def _relabelled(rows: pl.DataFrame, suspects: pl.DataFrame, factions: list[str]) -> pl.DataFrame:
    """A chunk lists the bases that scored in the engine's order, and under each the factions in theirs."""
    if "faction" in rows.columns:
        place = pl.col("faction").replace_strict(factions, range(len(factions)), return_dtype=pl.Int64)
        nth = (place.diff() <= 0).fill_null(False).cum_sum()
    else:
        nth = pl.int_range(pl.len())
    rows = rows.with_columns(nth=nth.over(_GROUP)).join(suspects, on=_GROUP, how="left")
    all_scored = pl.col("nth").max().over(_GROUP) + 1 == pl.col("suspects").list.len()
    label = pl.col("suspects").list.get(pl.col("nth"), null_on_oob=True)
    pooled = pl.format("{} (pooled)", "base")
    return rows.with_columns(base=pl.when(all_scored).then(label).otherwise(pooled)).drop("nth", "suspects")


def base_tally(run: Run, table: str, by: list[str]) -> pl.DataFrame:
    """The totals of `bases` or `base_factions`, with each base under its label."""
    rules = run.plan(GAME).rules
    totals = tally(run, GAME, table, by)
    namesakes = _namesakes(rules)
    unlabelled = pl.col("base").is_in(namesakes["base"].implode())
    if totals.filter(unlabelled).is_empty():
        return totals
    factions = [faction["name"] for faction in rules["factions"]]
    rows = _relabelled(run.scan(GAME, table).filter(unlabelled).collect(), _suspects(run, namesakes), factions)
    apart = rows.drop("chunk").group_by(by).agg(pl.exclude(by).cast(pl.Float64).sum())
    return pl.concat([totals.filter(~unlabelled), apart]).sort(by)
