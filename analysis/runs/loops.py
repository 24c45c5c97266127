"""The cards behind games that got stuck within a turn."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import polars as pl

from analysis.runs.examples import logged

if TYPE_CHECKING:
    from simcore.runs.plan import Plan
    from simcore.runs.pool import Pool
    from simcore.runs.store import Run

_LOOPS_READ = 10
_GAMES_SEARCHED = 200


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
    first = logged(run, game)
    max_turns = run.plan(game).rules["settings"]["max_turns"]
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
