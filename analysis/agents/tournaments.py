"""Tournaments: every agent against every other on the same deals, with a cross table and ratings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations
from typing import Any

import numpy as np
import polars as pl

from analysis.agents.matches import Match, play_matches, swamping_loops
from analysis.agents.ratings import Outcomes, ratings
from analysis.runs.progress import one_bar
from analysis.statistics.confidence import ALPHA
from simcore.agents.naming import parse_agents
from simcore.errors import InputError
from simcore.game import Agent
from simcore.inputs.options import parse_count
from simcore.registry import definition
from simcore.runs.plan import Plan
from simcore.runs.pool import Pool
from simcore.runs.runner import ready_plans
from simcore.runs.single_table import single_plan

DEFAULT_GAMES = 2000
MAX_ENTRANTS = 24
LEAST_DEALS = 10  # Also the first look of a tournament that may stop early.
_DEALS_TO_GIVE_UP = 50  # Before then, a match may look swamped by chance.
VERDICTS = {1: "stronger", 0: "undecided", -1: "weaker"}


@dataclass(frozen=True)
class Tournament:
    """The results. Intervals are 95%, and cover whatever the capped games might have done.

    Estimates describe the finished games. Where capped games swamp a match, its estimate and every rating are null.
    """

    game: str
    players: int
    seed: int
    games: int  # Played in each match.
    stopped_early: bool
    sequential: bool  # Whether the intervals allow for stopping early, which makes them wider.
    matches: pl.DataFrame  # agent, opponent, estimate, low, high, games, capped, verdict
    ratings: pl.DataFrame  # agent, rating, low, high; best first
    loops: list[tuple[str, ...]]  # The cards that loop, if a match is swamped.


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
    """As `tournament`, for a plan with one player count."""
    (players,) = plan.players
    _check(agents, games, players)
    (plan,) = ready_plans([replace(plan, agents=tuple(agents))], pool)
    agents = plan.agents
    pairings = combinations if players == 2 else permutations  # With two seats, one match gives both cells.
    pairs = list(pairings(range(len(agents)), 2))
    matches = [Match(agents[one], agents[other]) for one, other in pairs]
    outcomes = Outcomes(len(pairs))
    deals = games // players
    with one_bar(pool, plan, definition(plan.game).title, deals * players * len(pairs)) as pool:
        while outcomes.deals < deals and not (outcomes.deals and _settled(outcomes, players)):
            until_next_look = max(LEAST_DEALS, outcomes.deals // 4) if early_stop else deals
            more = min(deals - outcomes.deals, until_next_look)
            for shares in play_matches(plan, matches, outcomes.deals, more, pool):
                outcomes.add(*shares)
        loops = swamping_loops(plan, matches, outcomes, pool)
    rated = pl.DataFrame(ratings(outcomes, pairs, players, early_stop), ["rating", "low", "high"], orient="row")
    rated = rated.fill_nan(None).insert_column(0, pl.Series("agent", [agent.name for agent in agents]))
    return Tournament(
        game=plan.game,
        players=players,
        seed=plan.seed,
        games=outcomes.deals * players,
        stopped_early=outcomes.deals < deals,
        sequential=early_stop,
        matches=_cross_table(outcomes, matches, players, early_stop),
        ratings=rated.sort("rating", descending=True, maintain_order=True),
        loops=loops,
    )


def _settled(outcomes: Outcomes, players: int) -> bool:
    """Whether every match is decided, or has so many capped games that more of them would tell nothing."""
    hopeless = outcomes.swamped & (outcomes.deals >= _DEALS_TO_GIVE_UP)
    return bool((hopeless | (outcomes.verdicts(1 / players, sequential=True) != 0)).all())


def _check(agents: Sequence[Agent], games: int, players: int) -> None:
    names = [agent.name for agent in agents]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"The agent '{twice[0]}' is entered twice. Name each agent once.")
    if not 2 <= len(agents) <= MAX_ENTRANTS:
        raise InputError(f"A tournament needs 2 to {MAX_ENTRANTS} agents, as in --agents heuristic,random.")
    if games < LEAST_DEALS * players:
        raise InputError(f"--games must be at least {LEAST_DEALS * players} with {players} players, not {games}.")


def _cross_table(outcomes: Outcomes, matches: Sequence[Match], players: int, sequential: bool) -> pl.DataFrame:
    low, high = outcomes.intervals(ALPHA, sequential).T
    table = pl.DataFrame(
        {
            "agent": [match.agent.name for match in matches],
            "opponent": [match.opponent.name for match in matches],
            "estimate": pl.Series(outcomes.means, nan_to_null=True),
            "low": np.fmin(low, outcomes.means),
            "high": np.fmax(high, outcomes.means),
            "games": outcomes.deals * players,
            "capped": np.rint(outcomes.capped * players).astype(np.int64),
            "verdict": outcomes.verdicts(1 / players, sequential),
        }
    )
    if players == 2:  # One match gives both cells.
        estimate, low, high = (1 - pl.col(column) for column in ("estimate", "high", "low"))
        mirror = table.with_columns(
            agent="opponent", opponent="agent", estimate=estimate, low=low, high=high, verdict=-pl.col("verdict")
        )
        table = pl.concat([table, mirror])
    return table.with_columns(pl.col("verdict").replace_strict(VERDICTS))
