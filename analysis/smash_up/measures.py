"""What experiments on Smash Up's rules watch, beside the figures that every game has."""

import polars as pl

from analysis.runs.headline import PAIR
from analysis.smash_up.flow import COMEBACK
from analysis.workbench.measures import MEANS, Played, measure


def own_measures(played: Played) -> list[pl.LazyFrame]:
    comebacks = played.endings(behind=COMEBACK)
    return [
        measure(played.seats, "faction", played.by_players(pl.col("faction_a")), "win"),
        measure(played.seats, "faction", played.by_players(pl.col("faction_b")), "win"),
        measure(played.seats, "pair", played.by_players(PAIR), "win"),
        measure(played.games, MEANS, "rounds", pl.when(outcome="finished").then("rounds")),
        measure(comebacks, "games", "comeback from halfway", "behind"),
    ]
