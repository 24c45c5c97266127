"""Tournaments: every agent against every other on the same deals, with a cross table and ratings."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import Any

import numpy as np
import polars as pl

from analysis.tournament_matches import Match, one_bar, play_matches
from analysis.tournament_statistics import ALPHA, Tally, ratings
from simcore.agents import parse_agents
from simcore.errors import InputError
from simcore.game import Agent, definition
from simcore.options import parse_count
from simcore.plan import Plan
from simcore.pool import Pool
from simcore.single_table import single_plan

DEFAULT_GAMES = 2000
MAX_ENTRANTS = 24
LEAST_DEALS = 10  # Also the first look of a tournament that may stop early.
VERDICTS = {1: "stronger", 0: "undecided", -1: "weaker"}


@dataclass(frozen=True)
class Tournament:
    """The results. Intervals are 95%."""

    game: str
    players: int
    seed: int
    games: int  # Played in each match.
    stopped_early: bool
    sequential: bool  # Whether the intervals allow for stopping early, which makes them wider.
    matches: pl.DataFrame  # agent, opponent, estimate, low, high, games, capped, verdict
    ratings: pl.DataFrame  # agent, rating, low, high; best first


def tournament(
    game: str,
    agents: str | Sequence[str],
    *,
    games: int | str = DEFAULT_GAMES,
    early_stop: bool = False,
    pool: Pool | None = None,
    **options: Any,
) -> Tournament:
    """Play up to `games` games in each match. `options` are the keyword options of `simcore.Batch`."""
    plan = single_plan(game, **options)
    entrants = parse_agents(agents, definition(plan.game), plan.rules)
    return play_tournament(plan, entrants, parse_count(games), early_stop=early_stop, pool=pool)


def play_tournament(
    plan: Plan, agents: Sequence[Agent], games: int, *, early_stop: bool = False, pool: Pool | None = None
) -> Tournament:
    """As `tournament`, for a plan with one player count. A capped game is shared equally."""
    (players,) = plan.players
    _check(agents, games, players)
    pairs = list((combinations if players == 2 else permutations)(range(len(agents)), 2))
    matches = [Match(agents[one], agents[other]) for one, other in pairs]
    tally, capped, deals, even = Tally(len(pairs)), np.zeros(len(pairs), np.int64), games // players, 1 / players
    with one_bar(pool, plan, definition(plan.game).title, deals * players * len(pairs)) as pool:
        while tally.deals < deals and not (tally.deals and tally.verdicts(even, early_stop).all()):
            more = min(deals - tally.deals, max(LEAST_DEALS, tally.deals // 4) if early_stop else deals)
            for shares in play_matches(plan, matches, tally.deals, more, pool, capped_share=even):
                tally.add(shares.by_deal)
                capped += shares.capped
    rated = pl.DataFrame(ratings(tally, pairs, players, early_stop), ["rating", "low", "high"], orient="row")
    rated = rated.insert_column(0, pl.Series("agent", [agent.name for agent in agents]))
    return Tournament(
        plan.game, players, plan.seed, tally.deals * players, tally.deals < deals, early_stop,
        _cross_table(tally, matches, capped, players, early_stop),
        rated.sort("rating", descending=True, maintain_order=True),
    )  # fmt: skip


def _check(agents: Sequence[Agent], games: int, players: int) -> None:
    names = [agent.name for agent in agents]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"The agent '{twice[0]}' is entered twice. Name each agent once.")
    if not 2 <= len(agents) <= MAX_ENTRANTS:
        raise InputError(f"A tournament needs 2 to {MAX_ENTRANTS} agents, as in --agents heuristic,random.")
    if games < LEAST_DEALS * players:
        raise InputError(f"--games must be at least {LEAST_DEALS * players} with {players} players, not {games}.")


def _cross_table(tally: Tally, matches: Sequence[Match], capped: Any, players: int, sequential: bool) -> pl.DataFrame:
    low, high = tally.intervals(ALPHA, sequential).T
    table = pl.DataFrame(
        {
            "agent": [match.agent.name for match in matches],
            "opponent": [match.opponent.name for match in matches],
            "estimate": tally.means,
            "low": np.minimum(low, tally.means),
            "high": np.maximum(high, tally.means),
            "games": tally.deals * players,
            "capped": capped,
            "verdict": tally.verdicts(1 / players, sequential),
        }
    )
    if players == 2:  # One match gives both cells.
        estimate, low, high = (1 - pl.col(column) for column in ("estimate", "high", "low"))
        mirror = table.with_columns(
            agent="opponent", opponent="agent", estimate=estimate, low=low, high=high, verdict=-pl.col("verdict")
        )
        table = pl.concat([table, mirror])
    return table.with_columns(pl.col("verdict").replace_strict(VERDICTS))
