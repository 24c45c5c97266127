"""What experiments on Smiley Face's rules watch, beside the figures that every game has."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.smiley_face.rescoring import by_player_count, rescored
from analysis.workbench.measures import CARD_EFFECTS, CARD_VALUES, ROUND_WINNERS, Played, measure

if TYPE_CHECKING:
    from simcore.engine import Tables

COMEBACK_ROUND = 5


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


def own_measures(played: Played) -> list[pl.LazyFrame]:
    rounds = played.tables["rounds"].lazy()
    winners = rounds.join(played.seats, left_on=["game_id", "winner"], right_on=["game_id", "seat"])
    cards = _round_cards(played.with_players("rounds"), played.seats)
    card = pl.format("round {}'s card", "round")
    won = pl.col("win") > 0
    parts = [
        measure(cards, CARD_VALUES, played.by_players(card), "value"),
        measure(cards.filter("taken"), CARD_EFFECTS, played.by_players(card + " for its taker"), "effect"),
        measure(winners, ROUND_WINNERS, pl.format("winner of round {}", "round"), "win"),
        measure(played.endings(shared=won.sum() > 1), "games", "shared win", "shared"),
        measure(rounds, "games", "rounds with no winner", pl.col("winner").is_null()),
        measure(rounds, "games", "rounds won with support", pl.col("supporter").is_not_null()),
    ]
    if len(played.plan.rules["settings"]["round_points"]) > COMEBACK_ROUND:
        losses = comebacks(played.tables, COMEBACK_ROUND).lazy()
        parts.append(measure(losses, "games", f"comeback after round {COMEBACK_ROUND}", "comeback"))
    return parts
