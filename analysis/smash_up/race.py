"""Playing a draft's candidate lines afresh, until the best is known."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from analysis.runs.progress import one_bar
from analysis.smash_up.draft import Draft
from analysis.smash_up.lineups import Ints
from analysis.smash_up.picking import decks_of
from analysis.smash_up.prediction import Played
from analysis.statistics.capped import SWAMPING
from analysis.statistics.confidence import Z
from simcore.runs.pool import Pool
from simcore.runs.runner import play_each

if TYPE_CHECKING:
    from simcore.runs.plan import Plan

PRECISION = 0.02
_LEAST_GAMES, _MOST_GAMES = 10_000, 100_000
_STEP = 300  # Games of one line between two looks. Agents rotate evenly through any number of seats in so many.
_LINES_AT_ONCE = 6
_LAST_SHARE = 0.25  # Of the budget, kept for measuring the best line alone.
_SEED = 4  # Set apart from the seeds of a run and of a study's parts.

Player = Callable[[Ints, int, int], Sequence[Played]]  # Given [line-up, seat, 2], a first game id and a count.


def race_budget(plan: Plan, games: int) -> int:
    """The most fresh games for a draft that is judged from a run of so many. Search gets only as many again."""
    if any(agent.simulations for agent in plan.agents):
        return min(games, _MOST_GAMES)
    return min(max(5 * games, _LEAST_GAMES), _MOST_GAMES)


def open_lines(draft: Draft) -> Ints:
    """[line-up, seat, 2]: where more games are needed, most urgent first.

    Those are the best line, and each other option at any of its picks that may be better for the picker by more than
    the precision, until they are known to that precision themselves, or are seen to loop. A line whose decks had games
    capped in the run is played at least once, since other decks may have been the cause.
    """
    found: list[tuple[float, list[list[int]]]] = []
    for later, lines in enumerate(draft.levels):
        options = draft.options(later)
        estimate = options["estimate"].to_numpy()
        reach = Z * options["se"].to_numpy()
        hope = estimate + reach - estimate[0]
        hope[0] = np.inf
        capped = options["capped"].to_numpy()
        raced = options["fresh"].to_numpy() > 0
        unclear = (hope > PRECISION) & (reach > PRECISION) & (capped < SWAMPING)
        could_matter = (hope + capped > PRECISION) | (capped >= SWAMPING)
        suspect = ~raced & (capped > PRECISION) & could_matter
        wanted = unclear | suspect
        found += zip(-hope[wanted], decks_of(lines[wanted]).tolist(), strict=True)
    distinct = dict.fromkeys(tuple(map(tuple, decks)) for _, decks in sorted(found))
    return np.array(list(distinct), np.int64).reshape(-1, draft.players, 2)


def race(draft: Draft, play: Player, budget: int) -> Draft:
    """Play the open lines and solve again, until none is open or the budget is spent."""
    left = budget
    while left and len(lineups := open_lines(draft)):
        if left <= budget * _LAST_SHARE:
            lineups = lineups[(lineups == decks_of(draft.levels[0][0])).all(axis=(1, 2))]
            if not len(lineups):
                break
        games = min(_STEP, left)
        lineups = lineups[: min(_LINES_AT_ONCE, left // games)]
        fresh = dict(draft.judge.fresh)
        first_id = sum(played.games for played in fresh.values())
        for lineup, more in zip(lineups, play(lineups, first_id, games), strict=True):
            key = tuple(lineup.ravel().tolist())
            before = fresh.get(key, Played(np.zeros(draft.players), 0))
            fresh[key] = Played(before.wins + more.wins, before.capped + more.capped)
        left -= games * len(lineups)
        draft = draft.judged_by(replace(draft.judge, fresh=fresh))
    return draft


def race_on(draft: Draft, plan: Plan, budget: int, pool: Pool | None = None) -> Draft:
    """`race`, with real games under the rules and agents of a run's plan."""
    if not len(open_lines(draft)):
        return draft
    names = draft.judge.model.field.factions
    plan = replace(plan, seed=plan.seed ^ _SEED, players=(draft.players,), events=0, paired=False, in_order=True)
    with one_bar(pool, plan, "Racing draft lines until the best is known", budget) as workers:

        def play(lineups: Ints, first_id: int, games: int) -> list[Played]:
            plans = [replace(plan, decks=tuple((names[a], names[b]) for a, b in lineup)) for lineup in lineups]
            return [_played(tables["seats"]) for tables in play_each(plans, games, start=first_id, pool=workers)]

        return race(draft, play, budget)


def _played(seats: pl.DataFrame) -> Played:
    totals = seats.group_by("seat").agg(pl.col("win").sum(), capped=pl.col("win").null_count()).sort("seat")
    return Played(totals["win"].to_numpy(), totals["capped"][0])
