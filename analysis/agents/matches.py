"""Matches between agents on the same deals: what tournaments and tuning are made of."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from analysis.agents.ratings import Outcomes
from analysis.runs.headline import holds
from analysis.runs.loops import find_loops
from simcore.game import Agent
from simcore.runs.plan import Plan
from simcore.runs.pool import Pool
from simcore.runs.runner import play_each

_GAMES_IN_MEMORY = 100_000


class Match(NamedTuple):
    """One agent in one seat, and its opponent in all the others."""

    agent: Agent
    opponent: Agent


class Shares(NamedTuple):
    """A row for each deal, and a column for each match."""

    by_deal: NDArray[np.float64]  # The agent's mean share of the win.
    capped: NDArray[np.float64]  # The share of those games that were capped.


def play_matches(
    plan: Plan,
    matches: Sequence[Match],
    first: int,
    deals: int,
    pool: Pool,
    *,
    capped_share: float = 0.0,
    holding: str = "",
) -> Iterator[Shares]:
    """Play some deals of a one-table plan, each once with the agent in each seat, and yield them a batch at a time.

    A capped game gives the agent `capped_share` of the win. With `holding`, only the games in which the agent holds
    that faction count.
    """
    (players,) = plan.players
    plans = [_plan_of(plan, match) for match in matches]
    counted = pl.col("agent") == "agent"
    if holding:
        counted &= holds(holding)
    batch = max(1, _GAMES_IN_MEMORY // (players * len(matches)))
    for start in range(first, first + deals, batch):
        games = min(batch, first + deals - start) * players
        found = [
            tables["seats"]
            .filter(counted)
            .group_by(deal=pl.col("game_id") // players)
            .agg(share=pl.col("win").fill_null(capped_share).mean(), capped=pl.col("win").is_null().mean())
            .sort("deal")
            for tables in play_each(plans, games, start=start * players, pool=pool)
        ]
        yield Shares(np.column_stack([f["share"] for f in found]), np.column_stack([f["capped"] for f in found]))


def _plan_of(plan: Plan, match: Match) -> Plan:
    agents = replace(match.agent, name="agent"), replace(match.opponent, name="opponent")
    return replace(plan, agents=agents, paired=True, events=0)


def swamping_loops(plan: Plan, matches: Sequence[Match], outcomes: Outcomes, pool: Pool) -> list[tuple[str, ...]]:
    """The cards that loop in the most often capped match, if capped games swamp it."""
    if not outcomes.swamped.any():
        return []
    return find_loops(_plan_of(plan, matches[int(outcomes.capped.argmax())]), pool)
