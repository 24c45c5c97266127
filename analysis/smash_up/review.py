"""Everything about one faction, including whether the agent plays it well enough for the figures to be trusted."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray
from scipy.special import logit

from analysis.agents.tuning import LEAST_GAMES as LEAST_TUNING
from analysis.agents.tuning import Tuning, tune_plan
from analysis.runs.headline import holds
from analysis.runs.progress import one_bar
from analysis.smash_up import GAME
from analysis.smash_up.blanks import SHARE as BLANKED
from analysis.smash_up.extras import measure_blanks
from analysis.smash_up.trial import Trial, trial
from analysis.statistics.capped import swamped
from analysis.statistics.estimates import MATTERS, Estimate
from analysis.statistics.ranking import in_tiers
from analysis.workbench.whatif import WhatIf, whatif
from simcore.game import Agent
from simcore.runs.plan import Plan
from simcore.runs.pool import Pool
from simcore.runs.runner import play, ready_plans, write_run
from simcore.runs.store import Run

FIELD, TUNING, RETUNED = 0.4, 0.45, 0.15  # The heuristic's shares of the budget. A network's all goes to the field.
_COMPARED = 3 / 16  # Games of each version, for each game of the field.
_TRIAL_GAMES = 500
_STORED_GAMES = 100
_BATCH = 10_000


class Gain(NamedTuple):
    """What a better agent adds to a deck's chance of winning, against the usual one."""

    agent: str
    deals: int
    rate: Estimate  # The faction's win rate in its hands.
    own: Estimate  # The gain with the faction,
    others: Estimate  # and with the decks that meet it.
    excess: Estimate  # The first less the second, compared as log odds, since a likely winner has less to gain.

    @property
    def unusual(self) -> bool:
        return self.own.low > 0 and self.excess.low > 0 and self.excess.estimate >= MATTERS


@dataclass(frozen=True)
class Review:
    faction: str
    run: Run  # The whole field, with the faction in it.
    own_games: tuple[int, int]  # How many of those had the faction, and how many of these were capped.
    cards: pl.DataFrame  # Each of its cards against a blank, the strongest first.
    trial: Trial
    tuning: Tuning | None  # None for a network, or if the budget is too small for it.
    retuned: Gain | None
    searched: Gain | None
    changes: WhatIf | None  # Since an earlier version.

    @property
    def players(self) -> int:
        return self.run.plan(GAME).players[0]


def gain_from(agent: str, wins: NDArray[np.float64], players: int, open_shares: ArrayLike = 0.0) -> Gain:
    """From a row for each deal: the better agent's win with the faction and without, then the usual one's.

    A capped game is lost in `wins`. `open_shares` are how much higher each column's mean would be if those were won.
    """
    deals = len(wins)
    # Two made-up deals for each column keep a few that happen to agree from passing for certainty.
    spread = (np.cov(wins.T).reshape(4, 4) if deals > 1 else np.eye(4)) + np.eye(4) / deals
    means = wins.mean(axis=0)

    def contrast(value: Any, weights: NDArray[np.float64]) -> Estimate:
        found = Estimate.normal(value, float(np.sqrt(weights @ spread @ weights / deals)), deals)
        pulls = weights * np.asarray(open_shares, float)
        return found._replace(low=found.low + pulls[pulls < 0].sum(), high=found.high + pulls[pulls > 0].sum())

    own = np.array([1.0, 0, -1, 0])
    others = np.array([0, 1.0, 0, -1])
    safe = (means * deals + 0.5) / (deals + 1)
    slope = (players - 1) / players**2
    excess = contrast(slope * (own - others) @ logit(safe), slope * (own - others) / (safe * (1 - safe)))
    rate = contrast(means[0], np.eye(4)[0])
    rate = rate._replace(low=max(rate.low, 0), high=min(rate.high, 1))
    return Gain(agent, deals, rate, contrast(own @ means, own), contrast(others @ means, others), excess)


def _gain(plan: Plan, faction: str, agent: Agent, deals: int, first: int, pool: Pool) -> Gain:
    """Each deal is played with the better agent in each seat in turn, and once without it."""
    (players,) = plan.players
    usual = replace(plan.agents[0], name="usual")
    plan = replace(plan, focus=(faction,), events=0)
    mixed = replace(plan, agents=(replace(agent, name="better"), usual), paired=True)
    own = holds(faction)

    def by_deal(value: pl.Expr, seats: pl.DataFrame, games: int) -> NDArray[np.float64]:
        sides = {"own": value.filter(own).mean(), "others": value.filter(~own).mean()}
        return seats.group_by(deal=pl.col("game_id") // games).agg(**sides).sort("deal").drop("deal").to_numpy()

    wins: list[NDArray[np.float64]] = []
    capped: list[NDArray[np.float64]] = []
    with one_bar(pool, mixed, f"Playing with {agent.name}", deals * (players + 1)) as pool:
        for start in range(first, first + deals, _BATCH):
            count = min(_BATCH, first + deals - start)
            better = play(mixed, count * players, start=start * players, pool=pool)["seats"].filter(agent="better")
            plain = play(replace(plan, agents=(usual,)), count, start=start, pool=pool)["seats"]
            for parts, value in ((wins, pl.col("win").fill_null(0)), (capped, pl.col("win").is_null())):
                parts.append(np.hstack([by_deal(value, better, players), by_deal(value, plain, 1)]))
    return gain_from(agent.name, np.concatenate(wins), players, np.concatenate(capped).mean(axis=0))


def _after_practice(
    plan: Plan, searcher: Agent | None, earlier: Plan | None, pool: Pool
) -> tuple[Plan, Agent | None, Plan | None]:
    """Both versions of the faction and the searcher share one network."""
    searching = replace(plan, agents=(searcher,) if searcher else ())
    plan, searching, older = ready_plans([plan, searching, earlier or plan], pool)
    return plan, searcher and searching.agents[0], earlier and older


def review(
    plan: Plan,
    faction: str,
    folder: Path,
    games: int,
    earlier: Plan | None = None,
    searcher: Agent | None = None,
    search_deals: int = 0,
    pool: Pool | None = None,
) -> Review:
    """Review a faction under a plan with one agent and one player count. The field's games go into `folder`."""
    pool = pool or Pool()
    (players,) = plan.players
    everybody = (*plan.agents, Agent("heuristic"), *([searcher] if searcher and search_deals else []))
    pool.warm_up(replace(plan, agents=everybody))  # So that they compile side by side.
    plan, searcher, earlier = _after_practice(plan, searcher, earlier, pool)
    focused = replace(plan, focus=(faction,))
    retunes = not plan.networks
    field = int(games * FIELD) if retunes else games
    run = write_run([replace(plan, events=_STORED_GAMES)], field, folder, pool=pool)
    seats = run.scan(GAME, "seats").filter(holds(faction))
    own, capped = seats.select(pl.len(), pl.col("win").null_count()).collect().row(0)
    lost = swamped(capped, own)
    # These games come on top of the budget, and all have the faction in them.
    blanked = measure_blanks(run, 0 if lost else int(run.count(GAME) * BLANKED), pool, focus=(faction,))
    cards = in_tiers(blanked.filter(faction=faction))
    pool.progress.note("Looking for loops, and for abilities that never do anything.")
    tried = trial(focused, min(_TRIAL_GAMES, games // 20), pool)
    tuning = retuned = searched = changes = None
    if lost:
        return Review(faction, run, (own, capped), cards, tried, None, None, None, None)
    if retunes and games * TUNING >= LEAST_TUNING:
        tuning = tune_plan(plan, int(games * TUNING), start=plan.agents[0], focus=faction, against=[], pool=pool)
        retuned = _gain(plan, faction, tuning.agent, int(games * RETUNED) // (players + 1), games, pool)
    if searcher is not None and search_deals:
        searched = _gain(plan, faction, searcher, search_deals, 2 * games, pool)
    if earlier is not None:
        changes = whatif(replace(earlier, focus=(faction,)), focused, max(100, int(field * _COMPARED)), pool)
    return Review(faction, run, (own, capped), cards, tried, tuning, retuned, searched, changes)
