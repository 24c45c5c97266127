"""What experiments on the rules watch: each figure as the games that count towards it, one row for each game."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.headline import PAIR
from analysis.smiley_face.rescoring import by_player_count, rescored

if TYPE_CHECKING:
    from simcore.engine import Tables
    from simcore.runs.plan import Plan

KEYS = ["group", "measure"]
COMEBACK_ROUND = 5
CARD_VALUES, CARD_EFFECTS = "round card", "card taker"  # As `round_card_values` and `round_card_effects`.
ROUND_WINNERS = "round winner"  # Only a correlation.
WIN_GROUPS = ("faction", "pair", "seat", "agent", ROUND_WINNERS)  # Those whose figures are chances of winning.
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


def _round_cards(rounds: pl.LazyFrame, seats: pl.LazyFrame) -> pl.LazyFrame:
    """A row for each round of each game of Smiley Face, with what `rescored` finds of its card."""
    parts = []
    for players, its_rounds, its_seats in by_player_count(rounds.collect(), seats.collect()):
        for number, card in enumerate(rescored(its_rounds, its_seats), 1):
            keys = {"game_id": its_seats["game_id"][0], "players": players, "round": number}
            parts.append(pl.DataFrame(keys | card._asdict()))
    return pl.concat(parts).lazy()


def measure_rows(plan: Plan, tables: Tables) -> pl.DataFrame:
    """`game_id`, `group`, `measure`, `x`, `w` and `unknown`. A figure is the sum of its x over the sum of its w.

    A capped game has no x and no w. `unknown` is what its w would have been.
    """
    games = tables["games"].lazy()
    seats = tables["seats"].lazy().join(games.select("game_id", "players"), on="game_id")
    table = pl.format(" of {}", "players") if len(plan.players) > 1 else pl.lit("")
    among = pl.format(", {} players", "players") if len(plan.players) > 1 else pl.lit("")

    def rows(frame: pl.LazyFrame, group: str, measure: pl.Expr | str, value: pl.Expr | str) -> pl.LazyFrame:
        named = pl.lit(measure) if isinstance(measure, str) else measure
        return frame.select("game_id", group=pl.lit(group), measure=named, x=value).cast({"x": pl.Float64})

    def endings(**values: pl.Expr) -> pl.LazyFrame:
        """Figures of each game's seats, which are null if it was capped."""
        found = seats.drop_nulls("win").group_by("game_id").agg(**values)
        return games.select("game_id").join(found, on="game_id", how="left")

    ranked, won = pl.col("score").sort(descending=True), pl.col("win") > 0
    ends = endings(margin=ranked.get(0) - ranked.get(1), top=ranked.get(0), shared=won.sum() > 1)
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
            rows(games, MEANS, "rounds", pl.when(outcome="finished").then("rounds")),
            rows(endings(behind=behind), "games", "comeback from halfway", "behind"),
        ]
    else:
        rounds = tables["rounds"].lazy()
        winners = rounds.join(seats, left_on=["game_id", "winner"], right_on=["game_id", "seat"])
        cards = _round_cards(rounds.join(games.select("game_id", "players"), on="game_id"), seats)
        card = pl.format("round {}'s card", "round")
        parts += [
            rows(cards, CARD_VALUES, card + among, "value"),
            rows(cards.filter("taken"), CARD_EFFECTS, card + " for its taker" + among, "effect"),
            rows(winners, ROUND_WINNERS, pl.format("winner of round {}", "round"), "win"),
            rows(ends, "games", "shared win", "shared"),
            rows(rounds, "games", "rounds with no winner", pl.col("winner").is_null()),
            rows(rounds, "games", "rounds won with support", pl.col("supporter").is_not_null()),
        ]
        if len(plan.rules["settings"]["round_points"]) > COMEBACK_ROUND:
            label = f"comeback after round {COMEBACK_ROUND}"
            parts.append(rows(comebacks(tables, COMEBACK_ROUND).lazy(), "games", label, "comeback"))
    x = pl.col("x")
    totals = pl.concat(parts).group_by("game_id", *KEYS).agg(x.sum(), w=x.count(), unknown=x.null_count())
    return totals.cast({"w": pl.Float64, "unknown": pl.Float64}).collect()
