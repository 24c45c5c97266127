"""What experiments on the rules watch: each figure as the games that count towards it, one row for each game.

A game adds figures through `own_measures(played)` in `analysis.<game>.measures`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.registry import game_module
from analysis.runs.margins import winning_margin, winning_score

if TYPE_CHECKING:
    from simcore.engine import Tables
    from simcore.runs.plan import Plan

KEYS = ["group", "measure"]
CARD_VALUES, CARD_EFFECTS = "round card", "card taker"  # As `round_card_values` and `round_card_effects`.
ROUND_WINNERS = "round winner"  # Only a correlation.
WIN_GROUPS = ("faction", "pair", "seat", "agent", ROUND_WINNERS)  # Those whose figures are chances of winning.
MEANS = "average"  # The one group whose figures are not shares.


class Played:
    """The tables of some games, and ways to make measures from them."""

    def __init__(self, plan: Plan, tables: Tables) -> None:
        self.plan, self.tables = plan, tables
        self.games = tables["games"].lazy()
        self.seats = self.with_players("seats")

    def with_players(self, table: str) -> pl.LazyFrame:
        return self.tables[table].lazy().join(self.games.select("game_id", "players"), on="game_id")

    def by_players(self, name: pl.Expr, ending: str = ", {} players") -> pl.Expr:
        """The name of a measure that is kept apart for each player count, if there are several."""
        return name + pl.format(ending, "players") if len(self.plan.players) > 1 else name

    def endings(self, **values: pl.Expr) -> pl.LazyFrame:
        """Figures of each game's seats, which are null if it was capped."""
        found = self.seats.drop_nulls("win").group_by("game_id").agg(**values)
        return self.games.select("game_id").join(found, on="game_id", how="left")


def measure(frame: pl.LazyFrame, group: str, name: pl.Expr | str, value: pl.Expr | str) -> pl.LazyFrame:
    """A `value` for each row of a frame, under the measure that it counts towards."""
    named = pl.lit(name) if isinstance(name, str) else name
    return frame.select("game_id", group=pl.lit(group), measure=named, x=value).cast({"x": pl.Float64})


def measure_rows(plan: Plan, tables: Tables) -> pl.DataFrame:
    """`game_id`, `group`, `measure`, `x`, `w` and `unknown`. A figure is the sum of its x over the sum of its w.

    A capped game has no x and no w. `unknown` is what its w would have been.
    """
    played = Played(plan, tables)
    ends = played.endings(margin=winning_margin(), top=winning_score())
    parts = [
        measure(played.seats, "seat", played.by_players(pl.format("seat {}", "seat"), " of {}"), "win"),
        measure(played.games, "games", "capped", pl.col("outcome") == "capped"),
        measure(ends, MEANS, "winning margin", "margin"),
        measure(ends, MEANS, "winning score", "top"),
    ]
    if len(plan.agents) > 1:
        parts.append(measure(played.seats, "agent", played.by_players(pl.col("agent")), "win"))
    parts += game_module(plan.game, "measures").own_measures(played)
    x = pl.col("x")
    totals = pl.concat(parts).group_by("game_id", *KEYS).agg(x.sum(), w=x.count(), unknown=x.null_count())
    return totals.cast({"w": pl.Float64, "unknown": pl.Float64}).collect()
