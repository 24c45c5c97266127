"""Scoring finished games again with a round card in other hands, and all play as it was."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

NONE = -1  # Stands for null.

Array = NDArray[Any]
Columns = dict[str, Array]  # Each with a row for each round or seat, and a column for each game.


class Rescored(NamedTuple):
    """One round's card, with an entry for each game."""

    value: Array  # The share of the win that a seat gains from being handed it, averaged over the seats.
    taken: Array  # Whether anybody took it,
    effect: Array  # and the share of the win that they would lose without it.


def _columns(rows: pl.DataFrame, order: str, size: int) -> Columns:
    place = pl.col("game_id") * size + pl.col(order)  # One key sorts sooner than two.
    rows = rows.drop("agent", strict=False).sort(place)
    numbers = rows.with_columns(pl.exclude("game_id", "win").cast(pl.Int32).fill_null(NONE))
    return {column.name: np.ascontiguousarray(column.to_numpy().reshape(-1, size).T) for column in numbers}


def by_player_count(rounds: pl.DataFrame, seats: pl.DataFrame) -> Iterator[tuple[int, Columns, Columns]]:
    """Each player count, with its rounds and its seats. Both tables hold whole games, and have `players`."""
    for (players,), its_seats in seats.partition_by("players", as_dict=True).items():
        its_rounds = rounds.filter(players=players)
        round_count = its_rounds["round"].n_unique()
        yield players, _columns(its_rounds, "round", round_count), _columns(its_seats, "seat", players)


def win_shares(points: Array) -> Array:
    best = points == points.max(axis=0)
    return best / best.sum(axis=0)


def takers(rounds: Columns) -> tuple[Array, Array]:
    """The seats that took each round's card, and its token."""
    swapped = rounds["swapped"] == 1
    winner = rounds["winner"]
    supporter = rounds["supporter"]
    return np.where(swapped, supporter, winner), np.where(swapped, winner, supporter)


def _shares_if_handed(scores: Array, points: Array) -> Array:
    """Each seat's share of the win if it alone had so many more points."""
    top = scores.max(axis=0)
    leads = scores == top
    leaders = leads.sum(axis=0)
    other_leaders = leaders - leads
    raised = scores + points
    return (raised == top) / (1 + other_leaders) + (raised > top)


def rescored(rounds: Columns, seats: Columns) -> Iterator[Rescored]:
    """Each round's card in turn. Tokens stay where they are, and a card that nobody took is handed out all the same."""
    numbers = np.arange(len(seats["score"]))[:, None]
    for taker, points in zip(takers(rounds)[0], rounds["points"], strict=True):
        holds = numbers == taker
        scores = seats["score"] - holds * points
        gains = _shares_if_handed(scores, points) - win_shares(scores)
        yield Rescored(gains.mean(axis=0), taker != NONE, (holds * gains).sum(axis=0))
