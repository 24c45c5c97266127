"""What experiments on the rules watch: each figure as the games that count towards it, one row for each game."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.headline import PAIR

if TYPE_CHECKING:
    from simcore.engine import Tables
    from simcore.plan import Plan

KEYS = ["group", "measure"]
COMEBACK_ROUND = 5
WIN_GROUPS = ("faction", "pair", "seat", "agent", "round winner")  # Those whose figures are chances of winning.
MEANS = "average"  # The one group whose figures are not shares.


def comebacks(tables: Tables, after_round: int) -> pl.DataFrame:
    """`comeback`: the share of the win that the leader after a round of Smiley Face missed. Secret tokens count.

    There is a row for each finished game that had a sole leader then.
    """
    rounds = tables["rounds"].lazy().filter(pl.col("round") <= after_round)
    swapped = pl.col("swapped")
    gains = pl.concat(
        rounds.select("game_id", seat=pl.when(swapped).then(other).otherwise(taker), gain=gain)
        for taker, other, gain in (("winner", "supporter", "points"), ("supporter", "winner", "token"))
    )
    points = gains.drop_nulls().group_by("game_id", "seat").agg(pl.col("gain").sum())
    seats = tables["seats"].lazy().drop_nulls("win").join(points, on=["game_id", "seat"], how="left")
    gain = pl.col("gain").fill_null(0)
    leaders = seats.filter(gain == gain.max().over("game_id")).filter(pl.col("game_id").is_unique())
    return leaders.select("game_id", comeback=1 - pl.col("win")).sort("game_id").collect()


def measure_rows(plan: Plan, tables: Tables) -> pl.DataFrame:
    """`game_id`, `group`, `measure`, `x` and `w`. A figure is the sum of its x over the sum of its w."""
    games = tables["games"].lazy()
    seats = tables["seats"].lazy().drop_nulls("win").join(games.select("game_id", "players"), on="game_id")
    table = pl.format(" of {}", "players") if len(plan.players) > 1 else pl.lit("")
    among = pl.format(", {} players", "players") if len(plan.players) > 1 else pl.lit("")

    def rows(frame: pl.LazyFrame, group: str, measure: pl.Expr | str, value: pl.Expr | str) -> pl.LazyFrame:
        named = pl.lit(measure) if isinstance(measure, str) else measure
        chosen = frame.select("game_id", group=pl.lit(group), measure=named, x=value).drop_nulls()
        return chosen.cast({"x": pl.Float64})

    ranked, won = pl.col("score").sort(descending=True), pl.col("win") > 0
    ends = seats.group_by("game_id").agg(margin=ranked.get(0) - ranked.get(1), top=ranked.get(0), shared=won.sum() > 1)
    parts = [
        rows(seats, "seat", pl.format("seat {}{}", "seat", table), "win"),
        rows(games, "games", "capped", pl.col("outcome") == "capped"),
        rows(ends, MEANS, "winning margin", "margin"),
        rows(ends, MEANS, "winning score", "top"),
    ]
    if len(plan.agents) > 1:
        parts.append(rows(seats, "agent", pl.col("agent") + among, "win"))
    if plan.game == "smash-up":
        behind = pl.when(won).then("half_score").max() < pl.col("half_score").max()
        parts += [
            *(rows(seats, "faction", pl.col(half) + among, "win") for half in ("faction_a", "faction_b")),
            rows(seats, "pair", PAIR + among, "win"),
            rows(games.filter(outcome="finished"), MEANS, "rounds", "rounds"),
            rows(seats.group_by("game_id").agg(behind=behind), "games", "comeback from halfway", "behind"),
        ]
    else:
        rounds = tables["rounds"].lazy()
        winners = rounds.join(seats, left_on=["game_id", "winner"], right_on=["game_id", "seat"])
        parts += [
            rows(winners, "round winner", pl.format("winner of round {}", "round"), "win"),
            rows(ends, "games", "shared win", "shared"),
            rows(rounds, "games", "rounds with no winner", pl.col("winner").is_null()),
            rows(rounds, "games", "rounds won with support", pl.col("supporter").is_not_null()),
        ]
        if len(plan.rules["settings"]["round_points"]) > COMEBACK_ROUND:
            label = f"comeback after round {COMEBACK_ROUND}"
            parts.append(rows(comebacks(tables, COMEBACK_ROUND).lazy(), "games", label, "comeback"))
    return pl.concat(parts).group_by("game_id", *KEYS).agg(pl.col("x").sum(), w=pl.len().cast(pl.Float64)).collect()
