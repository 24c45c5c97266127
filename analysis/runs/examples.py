"""Typical games that show a finding, and the moment at which a game turned."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.runs.margins import winning_margin
from analysis.runs.scan import Batch

if TYPE_CHECKING:
    from simcore.runs.store import Run

_MOST_CANDIDATES = 20_000


def logged(run: Run, game: str) -> Batch:
    """The first games, which have events. Filter its tables to name the candidates for `typical`."""
    return Batch(run, game, range(max(1, min(run.plan(game).events, _MOST_CANDIDATES))))


def typical(run: Run, game: str, candidates: pl.LazyFrame) -> int | None:
    """Of the stored games whose `game_id` is in `candidates`, the one with the median winning margin."""
    if not run.plan(game).events:
        return None
    seats = logged(run, game).table("seats").join(candidates.select("game_id"), on="game_id", how="semi")
    margins = seats.group_by("game_id").agg(margin=winning_margin())
    ranked = margins.sort("margin", "game_id").collect()
    return ranked["game_id"][len(ranked) // 2] if len(ranked) else None


def stored_games(run: Run, game: str, most: int) -> list[int]:
    """The first few games that have events."""
    if not run.plan(game).events:
        return []
    return logged(run, game).raw("games").select("game_id").sort("game_id").head(most).collect()["game_id"].to_list()


def turning_step(gains: pl.DataFrame, winners: list[int], players: int) -> int | None:
    """The step from which the winners were ahead of all others to the end, given rows of `step`, `seat`, `amount`."""
    losers = [seat for seat in range(players) if seat not in winners]
    if not losers or not winners:
        return None
    scores = [0] * players
    turn = None
    for step, seat, amount in gains.sort("step").select("step", "seat", "amount").iter_rows():
        scores[seat] += amount
        rival = max(scores[loser] for loser in losers)
        if min(scores[winner] for winner in winners) <= rival:
            turn = None
        elif turn is None:
            turn = step
    return turn
