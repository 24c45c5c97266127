"""The tables that every game has, from the records that compiled code fills, and columns for a game's own."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from simcore.game import Agent
from simcore.kernels.layout import Outcome

Seatings = NDArray[Any]  # One `Seating` record for each game.
Tables = dict[str, pl.DataFrame]


def name_column(name: str, indexes: ArrayLike, names: Sequence[str]) -> pl.Series:
    """A column of names from their indexes. A negative index gives null."""
    indexes = np.asarray(indexes, np.int64)
    return pl.Series(name, [*names, None], pl.String).gather(np.where(indexes < 0, len(names), indexes))


def seat_column(name: str, seats: ArrayLike) -> pl.Series:
    """A column of seats. A negative one gives null."""
    seats = np.array(seats, np.int32)
    return pl.Series(name, seats).scatter(np.flatnonzero(seats < 0), None)


def seated(seatings: Seatings, per_seat: NDArray[Any]) -> NDArray[Any]:
    """Flatten an array with a row for each game and a column for each seat to the rows of the `seats` table."""
    return per_seat[np.arange(per_seat.shape[1]) < seatings["players"][:, None]]


def shared_tables(
    rows: NDArray[Any], seatings: Seatings, game_ids: NDArray[np.int64], agents: Sequence[Agent]
) -> Tables:
    """`games` and `seats`, with the columns that every game has."""
    players = seatings["players"]
    capped = rows["outcome"] == Outcome.CAPPED
    wins = np.where(capped[:, None], np.nan, rows["win"])
    seat_numbers = np.broadcast_to(np.arange(wins.shape[1], dtype=np.int32), wins.shape)
    games = [
        pl.Series("game_id", game_ids),
        pl.Series("players", players.astype(np.int32)),
        pl.Series("decisions", rows["decisions"].astype(np.int32)),
        name_column("outcome", capped, ["finished", "capped"]),
    ]
    seats = [
        pl.Series("game_id", np.repeat(game_ids, players)),
        pl.Series("seat", seated(seatings, seat_numbers)),
        name_column("agent", seated(seatings, seatings["policy"]), [agent.name for agent in agents]),
        pl.Series("score", seated(seatings, rows["score"]).astype(np.int32)),
        pl.Series("win", seated(seatings, wins), nan_to_null=True),
    ]
    return {"games": pl.DataFrame(games), "seats": pl.DataFrame(seats)}


def event_table(
    events: NDArray[Any], game_ids: ArrayLike, counts: NDArray[np.int64], verbs: Sequence[str], names: Sequence[str]
) -> pl.DataFrame:
    """The events of some games, which follow one another. `counts` says how many each game has."""
    firsts = np.cumsum(counts) - counts
    steps = np.arange(len(events)) - np.repeat(firsts, counts)
    return pl.DataFrame(
        [
            pl.Series("game_id", np.repeat(game_ids, counts), pl.Int64),
            pl.Series("step", steps, pl.Int32),
            pl.Series("round", events["round_no"].astype(np.int32)),
            seat_column("actor", events["actor"]),
            name_column("verb", events["verb"], verbs),
            *(name_column(column, events[column], names) for column in ("source", "target", "place")),
            seat_column("other", events["other"]),
            pl.Series("amount", events["amount"].astype(np.int32)),
        ]
    )
