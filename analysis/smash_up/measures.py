"""What experiments on Smash Up's rules watch, beside the figures that every game has."""

import polars as pl

from analysis.runs.headline import PAIR
from analysis.workbench.measures import MEANS, Played, measure


def own_measures(played: Played) -> list[pl.LazyFrame]:
    winner_at_halfway = pl.when(pl.col("win") > 0).then("half_score").max()
    comebacks = played.endings(behind=winner_at_halfway < pl.col("half_score").max())
    return [
        measure(played.seats, "faction", played.by_players(pl.col("faction_a")), "win"),
        measure(played.seats, "faction", played.by_players(pl.col("faction_b")), "win"),
        measure(played.seats, "pair", played.by_players(PAIR), "win"),
        measure(played.games, MEANS, "rounds", pl.when(outcome="finished").then("rounds")),
        measure(comebacks, "games", "comeback from halfway", "behind"),
    ]
