"""Reading a run of any size in batches of games, so that memory does not grow with it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakKeyDictionary

import polars as pl

from analysis.statistics.estimates import SUMS
from simcore.runs.plan import Plan
from simcore.runs.schedule import covers_matchups, cycle_length

if TYPE_CHECKING:
    from simcore.runs.store import Run

BATCH_GAMES = 100_000
T = TypeVar("T")


@dataclass
class Batch:
    """Some consecutive games of a run. No game or paired deal is split between batches."""

    run: Run
    game: str
    ids: range

    @property
    def unit(self) -> pl.Expr | str:
        """The independent sample, for `estimates.sums`: the game, or in a paired run the deal."""
        size = deal_size(self.run, self.game)
        return pl.col("game_id") // size if size > 1 else "game_id"

    @property
    def lone_unit(self) -> pl.Expr | str | None:
        """`unit`, for groups that have at most one row from any game."""
        return None if isinstance(self.unit, str) else self.unit

    @property
    def deck_unit(self) -> pl.Expr | str:
        """`unit`, for the win rates of decks, grouped by `players`."""
        plan = self.run.plan(self.game)
        return self.unit if covers_matchups(plan, self.run.count(self.game)) else matchup_number(plan)

    def raw(self, table: str) -> pl.LazyFrame:
        """The batch's rows of a table that has `game_id`, capped games included."""
        return self.run.scan(self.game, table, self.ids).filter(pl.col("game_id").is_between(self.ids[0], self.ids[-1]))

    def table(self, table: str) -> pl.LazyFrame:
        """The rows of the finished games, each with its game's `players`."""
        if table == "games":
            return self.raw(table).filter(pl.col("outcome") == "finished")
        return self._joined(table, self._outcomes.filter(outcome="finished"))

    def with_capped(self, table: str) -> pl.LazyFrame:
        """As `table`, but for all the games."""
        return self._joined(table, self._outcomes)

    @property
    def any_capped(self) -> bool:
        return bool((self._outcomes["outcome"] == "capped").any())

    @cached_property
    def _outcomes(self) -> pl.DataFrame:
        return self.raw("games").select("game_id", "players", "outcome").collect()

    def _joined(self, table: str, games: pl.DataFrame) -> pl.LazyFrame:
        """Looking the player counts up by place takes a fraction of a join's time."""
        unknown = games["players"].clear(len(self.ids))
        counts = unknown.scatter(games["game_id"] - self.ids.start, games["players"])
        players = pl.lit(counts).gather(pl.col("game_id") - self.ids.start)
        return self.raw(table).with_columns(players=players).drop_nulls("players")


def deal_size(run: Run, game: str) -> int:
    """How many consecutive games go together. In a paired run they hold one deal for each player count."""
    plan = run.plan(game)
    return sum(plan.players) if plan.paired else 1


def matchup_number(plan: Plan) -> pl.Expr:
    """For rows with `players`: a number that a matchup's games share, as its decks take turns to go first.

    Where matchups are a sample, those games share the luck of who was met, and so are one sample.
    """
    return pl.col("game_id") // cycle_length(plan) // pl.col("players")


def repeats(run: Run, game: str) -> int:
    """The most games that share one deal."""
    plan = run.plan(game)
    return max(plan.players) if plan.paired else 1


def batches(run: Run, game: str) -> Iterator[Batch]:
    """The whole run, in order. A batch is empty where a run has a gap."""
    size = BATCH_GAMES - BATCH_GAMES % deal_size(run, game)
    return (Batch(run, game, range(start, start + size)) for start in range(0, run.end(game), size))


def add_up(parts: list[pl.DataFrame], values: tuple[str, ...]) -> pl.DataFrame:
    """Add the `values` of rows that agree in all other columns."""
    frame = pl.concat(parts)
    if keys := [column for column in frame.columns if column not in values]:
        return frame.group_by(keys).sum().select(frame.columns)
    return frame.sum() if len(frame) else frame


def summed(run: Run, game: str, queries: Callable[[Batch], Mapping[str, pl.LazyFrame]]) -> dict[str, pl.DataFrame]:
    """One pass over a run: the totals over all batches of several named `estimates.sums`."""
    totals: dict[str, pl.DataFrame] = {}
    for batch in batches(run, game):
        named = queries(batch)
        for name, part in zip(named, pl.collect_all(named.values()), strict=True):
            totals[name] = add_up([totals[name], part], SUMS) if name in totals else part
    return totals


def tally(run: Run, game: str, table: str, by: list[str]) -> pl.DataFrame:
    """The totals of a table that holds one set of counts for each chunk."""
    scan = run.scan(game, table).drop("chunk")
    return scan.group_by(by).agg(pl.exclude(by).cast(pl.Float64).sum()).collect(engine="streaming").sort(by)


def once(function: Callable[..., T]) -> Callable[..., T]:
    """Remember a function's result for each run and further arguments, while that run object lives."""
    results: WeakKeyDictionary[Any, dict[tuple[Any, ...], T]] = WeakKeyDictionary()

    @wraps(function)
    def remembered(run: Run, *arguments: Any, **options: Any) -> T:
        known = results.setdefault(run, {})
        key = (*arguments, *options.items())
        if key not in known:
            known[key] = function(run, *arguments, **options)
        return known[key]

    return remembered
