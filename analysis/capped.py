"""Games that ended at a cap, with no winner: what they leave open, and which cards caused them.

A win rate's `estimate` and `se` describe the games that finished. Its `low` and `high` also cover whatever the capped
games might have done, from losing them all to winning them all.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import polars as pl

from analysis.examples import logged
from analysis.scan import SUMS
from analysis.stats import shares, sums

if TYPE_CHECKING:
    from simcore.runs.plan import Plan
    from simcore.runs.pool import Pool
    from simcore.runs.store import Run

SWAMPING = 0.2  # With this share of the games capped, no win rate is known to ±10 points however many are played.
_LOOPS_READ = 10
_GAMES_SEARCHED = 200


def swamped(capped: int, games: int) -> bool:
    """Whether so many games were capped that the answer is their cause, and not a win rate."""
    return capped > 0 and capped >= SWAMPING * games


def widened(frame: pl.DataFrame, capped_share: pl.Expr | float) -> pl.DataFrame:
    """Stretch the intervals of win rates over finished games, for capped ones that could be all lost or all won."""
    low, high = pl.col("low"), pl.col("high")
    return frame.with_columns(low=low - capped_share * low, high=high + capped_share * (1 - high))


def win_sums(
    seats: pl.LazyFrame, by: Sequence[str], unit: pl.Expr | str | None = "game_id", any_capped: bool = True
) -> pl.LazyFrame:
    """What `win_rates` needs of rows with a `win`, which is null if capped. Sums of separate batches add up.

    Saying that none is capped spares two passes over the rows.
    """
    win = pl.col("win")
    cases = {"finished": win, "lost": win.fill_null(0), "won": win.fill_null(1)}
    if not any_capped:
        return sums(seats, win, by, unit).join(pl.LazyFrame({"_case": list(cases)}), how="cross")
    return pl.concat(sums(seats, value, by, unit).with_columns(_case=pl.lit(case)) for case, value in cases.items())


def win_rates(totals: pl.LazyFrame | pl.DataFrame) -> pl.DataFrame:
    """An estimate frame from `win_sums`, with no row for a group that finished no game."""
    totals = totals.lazy().collect()
    finished, lost, won = (shares(totals.filter(_case=case).drop("_case")) for case in ("finished", "lost", "won"))
    keys = finished.columns[: finished.columns.index("estimate")]
    bounds = lost.select(*keys, "low").with_columns(high=won["high"])
    rates = finished.drop("low", "high").join(bounds, on=keys, how="left", maintain_order="left")
    return rates.select(finished.columns)


def finished_rates(totals: pl.DataFrame) -> pl.DataFrame:
    """As `win_rates`, with intervals for the sampling error alone."""
    return shares(totals.filter(_case="finished").drop("_case"))


def capped_shares(totals: pl.DataFrame) -> pl.DataFrame:
    """The keys of each group in `win_sums`, and the share of its rows that were `capped`."""
    keys = [column for column in totals.columns if column not in (*SUMS, "_case")]
    finished, every = (pl.col("w").filter(pl.col("_case") == case).sum() for case in ("finished", "lost"))
    return totals.group_by(keys).agg(capped=(every - finished) / every).sort(keys)


def known_rates(totals: pl.DataFrame) -> pl.DataFrame:
    """`win_rates`, less the groups that capped games swamp."""
    lost = capped_shares(totals).filter(pl.col("capped") >= SWAMPING).drop("capped")
    return win_rates(totals).join(lost, on=lost.columns, how="anti", maintain_order="left")


def repeating_cards(events: pl.DataFrame) -> tuple[str, ...]:
    """The cards that are behind at least a tenth of the events in the second half of a game's last turn."""
    turn = events.filter(pl.col("step") >= pl.col("step").filter(pl.col("verb") == "turn").max())
    late = turn.tail(len(turn) // 2)
    played = late.filter(pl.col("verb") == "play")["target"]
    counts = Counter([*late["source"].drop_nulls(), *played])
    return tuple(sorted(card for card, times in counts.items() if 10 * times >= len(late)))


def commonest_loops(logs: Sequence[pl.DataFrame]) -> list[tuple[str, ...]]:
    """The cards that kept acting, given the events of some games that got stuck within a turn."""
    return [cards for cards, _ in Counter(map(repeating_cards, logs)).most_common() if cards]


def _stuck(games: pl.DataFrame, max_turns: int) -> pl.DataFrame:
    return games.filter(pl.col("outcome") == "capped", pl.col("turns") < max_turns).head(_LOOPS_READ)


def loops_in(games: pl.DataFrame, events: pl.DataFrame, max_turns: int) -> list[tuple[str, ...]]:
    """The cards that kept acting in the first few games that got stuck within a turn, commonest loop first."""
    stuck = _stuck(games, max_turns)["game_id"]
    logs = events.filter(pl.col("game_id").is_in(stuck.implode())).partition_by("game_id")
    return commonest_loops(logs)


def stored_loops(run: Run, game: str) -> list[tuple[str, ...]] | None:
    """`loops_in` the games that a run stores move by move. None if none of those was capped."""
    if not run.plan(game).events:
        return None
    first, max_turns = logged(run, game), run.plan(game).rules["settings"]["max_turns"]
    capped = first.raw("games").filter(outcome="capped").collect()
    if capped.is_empty():
        return None
    stuck = _stuck(capped, max_turns)
    events = first.raw("events").filter(pl.col("game_id").is_in(stuck["game_id"].implode()))
    return loops_in(stuck, events.collect(), max_turns)


def find_loops(plan: Plan, pool: Pool | None = None) -> list[tuple[str, ...]]:
    """`loops_in` a plan's first games, which are played again for it. Empty if those only ran out of turns."""
    from simcore.runs.runner import play

    logging = replace(plan, events=_GAMES_SEARCHED)
    for start in range(0, _GAMES_SEARCHED, 2 * _LOOPS_READ):
        tables = play(logging, 2 * _LOOPS_READ, start=start, pool=pool)
        if loops := loops_in(tables["games"], tables["events"], plan.rules["settings"]["max_turns"]):
            return loops
    return []
