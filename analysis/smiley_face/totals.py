"""The sums of a Smiley Face run. Each measure is a ratio of two counts for each game, so a game is one sample."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import polars as pl

from analysis.runs.scan import Batch, deal_size, once, summed
from analysis.smiley_face.rescoring import NONE, Array, Columns, by_player_count, rescored, takers, win_shares
from simcore.runs.pool import cores

if TYPE_CHECKING:
    from simcore.runs.store import Run

GAME = "smiley-face"
HIGH_CARD = 4
_OF_CARDS = ("card value", "card effect", "last card over first")  # They have a pass of their own, for the headline.
_KEYS = {"measure": pl.String, "players": pl.Int32, "index": pl.Int32, "n": pl.Int64, "games": pl.Int64}
_SCHEMA = _KEYS | dict.fromkeys(("x", "w", "xx", "xw", "ww"), pl.Float64)


class Ratio(NamedTuple):
    """Arrays with an entry for each game, or with a row for each round as well, which are added up."""

    measure: str
    part: Array
    whole: Array | int = 1
    by: int = 0  # The round or rank that it is for, if any.


Ratios = Callable[[Columns, Columns], Iterator[Ratio]]  # From rounds and seats.


def _round_ratios(rounds: Columns) -> Iterator[Ratio]:
    won = rounds["winner"] != NONE
    played = rounds["cancelled"] == 0
    backed = rounds["supporter"] != NONE
    count = len(won)
    swapped = rounds["swapped"] == 1
    yield Ratio("no winner", ~won, count)
    yield Ratio("tied", played & ~won, count)
    yield Ratio("cancelled", ~played, count)
    yield Ratio("supported", np.where(played, rounds["supported"], 0), played)
    yield Ratio("winner has a supporter", backed, won)
    yield Ratio("winner got a gift", rounds["gift"] != NONE, won)
    yield Ratio("a gift decides", rounds["gift_decided"], won)
    yield Ratio("a gift of a 4 or 5 decides", np.where(rounds["gift"] >= HIGH_CARD, rounds["gift_decided"], 0), won)
    more = np.where(swapped, rounds["points"] > rounds["token"], rounds["token"] > rounds["points"])
    yield Ratio("supporter earns more", backed & more, backed)
    yield Ratio("halfway leader wins", won & (rounds["halfway_leader"] == rounds["winner"]), won)
    yield Ratio("first to play wins", won & (rounds["leader"] == rounds["winner"]), won)
    for rank in (1, 2, 3):
        yield Ratio("suit rank", rounds["suit_rank"] == rank, won, rank)


def _seat_ratios(rounds: Columns, seats: Columns) -> Iterator[Ratio]:
    wins = seats["win"]
    players = len(seats["win"])
    backed = rounds["supporter"] != NONE
    reward = np.where(rounds["swapped"] == 1, rounds["points"], rounds["token"])
    earned = np.where(backed, reward, 0)
    yield Ratio("shared win", wins.max(axis=0) < 1)
    yield Ratio("support pays out", backed, seats["supports"])
    yield Ratio("points by support", earned, seats["score"])
    yield Ratio("best opening hand", (wins * win_shares(seats["opening"])).sum(axis=0))
    # The fall from the first seat to the last, along the straight line that fits the seats' wins best.
    place = np.linspace(0.5, -0.5, players)
    yield Ratio("seat order", place @ wins / (place @ place))


def _standing_ratios(rounds: Columns, seats: Columns, most_token: int) -> Iterator[Ratio]:
    wins, points = seats["win"], rounds["points"]
    last, (takes_card, takes_token) = len(points), takers(rounds)
    numbers = np.arange(len(wins))[:, None]
    standings = np.zeros_like(seats["score"])
    leads = []
    for stage in range(last):
        card = np.where(numbers == takes_card[stage], points[stage], 0)
        token = np.where(numbers == takes_token[stage], rounds["token"][stage], 0)
        if stage == last - 1:
            yield Ratio("in contention", standings + points[stage] >= standings.max(axis=0), len(wins))
        standings = standings + card + token
        shares = win_shares(standings)
        leads.append(shares == 1)
        if stage < last - 1:
            to_come = np.maximum(points[stage + 1 :], most_token).sum(axis=0)
            chasing = (standings + to_come >= standings.max(axis=0)).sum(axis=0)
            yield Ratio("leader loses", np.where(leads[-1], 1 - wins, 0), leads[-1], stage + 1)
            yield Ratio("same winner", np.minimum(shares, wins), 1, stage + 1)
            yield Ratio("out of reach", chasing == 1, 1, stage + 1)
    for stage, held in enumerate(np.logical_and.accumulate(leads[::-1])[::-1]):
        yield Ratio("leads to the end", held, 1, stage + 1)


def _card_ratios(rounds: Columns, seats: Columns) -> Iterator[Ratio]:
    cards = list(rescored(rounds, seats))
    for number, card in enumerate(cards, 1):
        yield Ratio("card value", card.value, 1, number)
        yield Ratio("card effect", card.effect, card.taken, number)
    yield Ratio("last card over first", cards[-1].value - cards[0].value)


def _sums(ratio: Ratio, players: int, units: Array | None) -> tuple[Any, ...]:
    """A row of `estimates.sums`."""
    x, w = (np.atleast_2d(values).sum(axis=0, dtype=float) for values in (ratio.part, ratio.whole))
    w = np.broadcast_to(w, x.shape)
    games = np.count_nonzero(w)
    if units is not None:
        x = np.bincount(units, x)
        w = np.bincount(units, w)
    moments = (float(values.sum()) for values in (x, w, x * x, x * w, w * w))
    return ratio.measure, players, ratio.by, int(np.count_nonzero(w)), int(games), *moments


def _added(batch: Batch, tables: list[pl.LazyFrame], ratios: Ratios) -> dict[str, pl.LazyFrame]:
    """The sums of some ratios over a batch's rounds and seats. Each player count has a thread."""
    deal = deal_size(batch.run, GAME)

    def rows_of(players: int, rounds: Columns, seats: Columns) -> list[tuple[Any, ...]]:
        units = (seats["game_id"][0] - batch.ids[0]) // deal if deal > 1 else None
        return [_sums(ratio, players, units) for ratio in ratios(rounds, seats)]

    with ThreadPoolExecutor(cores()) as threads:
        parts = [threads.submit(rows_of, *part) for part in by_player_count(*pl.collect_all(tables))]
    rows = [row for part in parts for row in part.result()]
    return {"all": pl.DataFrame(rows, _SCHEMA, orient="row").filter(pl.col("n") > 0).lazy()}


def _card_queries(batch: Batch) -> dict[str, pl.LazyFrame]:
    rounds = batch.table("rounds").select("game_id", "players", "round", "points", "winner", "supporter", "swapped")
    seats = batch.table("seats").select("game_id", "players", "seat", "score")
    return _added(batch, [rounds, seats], _card_ratios)


def _other_queries(batch: Batch) -> dict[str, pl.LazyFrame]:
    most_token = max(batch.run.plan(GAME).rules["settings"]["tokens"])

    def ratios(rounds: Columns, seats: Columns) -> Iterator[Ratio]:
        return chain(_round_ratios(rounds), _seat_ratios(rounds, seats), _standing_ratios(rounds, seats, most_token))

    return _added(batch, [batch.table("rounds"), batch.table("seats")], ratios)


@once
def _totals(run: Run, of_cards: bool) -> pl.DataFrame:
    return summed(run, GAME, _card_queries if of_cards else _other_queries)["all"]


def totals(run: Run, *measures: str, by: str | None = None) -> pl.DataFrame:
    """`estimates.sums` by player count, by `measure` if there are several, and by round or rank under the name `by`."""
    chosen = _totals(run, measures[0] in _OF_CARDS).filter(pl.col("measure").is_in(measures))
    keys: list[str | pl.Expr] = ["players"]
    if len(measures) > 1:
        keys.append("measure")
    if by:
        keys.append(pl.col("index").alias(by))
    return chosen.select(*keys, pl.exclude("players", "measure", "index"))
