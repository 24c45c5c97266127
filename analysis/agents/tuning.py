"""Tuning the heuristic's weights by self-play with CMA-ES, and judging the result on games that tuning never saw."""

import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from analysis.agents.matches import Match, play_matches, swamping_loops
from analysis.agents.ratings import Outcomes
from analysis.runs.progress import one_bar
from simcore.agents.naming import parse_agent
from simcore.agents.strategies import MAX_WEIGHT, strategies, strategy_text
from simcore.errors import InputError
from simcore.game import Agent
from simcore.inputs.names import match
from simcore.inputs.options import parse_count
from simcore.registry import definition
from simcore.runs.plan import Plan
from simcore.runs.pool import Pool
from simcore.runs.single_table import single_plan, tuning_agents
from simcore.saving import expanded, write_new

DEFAULT_GAMES = 500_000
LEAST_GAMES = 2000
POPULATION = 24
GAMES_FOR_A_CANDIDATE = 500  # While the budget allows. Fewer, and the optimiser mostly follows luck.
GENERATIONS = (4, 80)  # The least and the most.
SPREAD = 0.7  # How far the first candidates stray from the start, in each weight's own steps.
VALIDATION_SHARE = 0.25


@dataclass(frozen=True)
class Tuning:
    """A tuned agent, and how it compares with the one that tuning started from."""

    game: str
    players: int
    seed: int
    games: int  # Played in all, validation included.
    focus: str | None
    start: Agent
    agent: Agent
    # opponent, used_in_tuning, before, after, gain, low, high, games, capped_before, capped_after, lost_ground.
    # Shares of the win in finished games, which are null where capped games swamp them. The gain's 95% interval covers
    # whatever the capped games might have done. The first row's opponent is the starting agent.
    validation: pl.DataFrame
    loops: list[tuple[str, ...]]  # The cards that loop, if any share is swamped.

    @property
    def improved(self) -> bool:
        """Whether it surely gains against the starting agent, and surely loses ground against no other opponent."""
        return bool(self.validation["low"][0] > 0 and not self.validation["lost_ground"].any())

    def save(self, path: str | Path) -> None:
        """Write a new weights file, which `--agents` accepts."""
        about = f"{self.start.name}, tuned for {self.players} players over {self.games:,} games with seed {self.seed}"
        if self.focus:
            about += f", for {self.focus}"
        text = strategy_text(self.agent, definition(self.game), about)
        write_new(expanded(path), text)


def tune(
    game: str,
    *,
    games: int | str = DEFAULT_GAMES,
    start: str = "heuristic",
    focus: str | None = None,
    against: str | Sequence[str] | None = None,
    pool: Pool | None = None,
    **options: Any,
) -> Tuning:
    """Tune within a budget of games. `options` are the keyword options of `simcore.Batch`.

    With `focus`, the weights are for decks that hold that faction. `against` names more opponents to judge them by.
    """
    plan = single_plan(game, named={focus: "--focus"} if focus else {}, **options)
    first, opponents = tuning_agents(plan, start, against)
    return tune_plan(plan, parse_count(games), start=first, focus=focus, against=opponents, pool=pool)


def tune_plan(
    plan: Plan,
    games: int,
    *,
    start: Agent | None = None,
    focus: str | None = None,
    against: Sequence[Agent] | None = None,
    pool: Pool | None = None,
) -> Tuning:
    """As `tune`, for a plan with one player count. By default it is judged against two built-in strategies too."""
    game = definition(plan.game)
    (players,) = plan.players
    start = start or Agent("heuristic")
    if start.kind != "heuristic":
        raise InputError(f"Tuning starts from the heuristic, a strategy or a weights file, not from '{start.name}'.")
    if games < LEAST_GAMES:
        raise InputError(f"Tuning needs at least {LEAST_GAMES:,} games, and {DEFAULT_GAMES:,} is usual.")
    plan, focus = _focused(replace(plan, agents=(start,)), focus)
    if against is None:
        against = [parse_agent(name, game, plan.rules) for name in list(strategies(game.name))[:2]]
    opponents = [start, *(agent for agent in against if agent != start)]

    budget = games * (1 - VALIDATION_SHARE)
    generations = int(np.clip(budget // (POPULATION * GAMES_FOR_A_CANDIDATE), *GENERATIONS))
    deals = int(budget // (generations * POPULATION * players))
    checks = max(2, int(games * VALIDATION_SHARE // (2 * len(opponents) * players)))
    total = players * (generations * POPULATION * deals + 2 * len(opponents) * checks)
    with one_bar(pool, plan, f"Tuning {game.title}", total) as pool:
        tuned = _optimise(plan, start, focus, generations, deals, pool)
        validation, loops = _validate(
            plan, start, tuned, opponents, focus, range(generations * deals, generations * deals + checks), pool
        )
    return Tuning(plan.game, players, plan.seed, total, focus or None, start, tuned, validation, loops)


def _focused(plan: Plan, focus: str | None) -> tuple[Plan, str]:
    """The plan with a faction in every game, and that faction's name. A plan for one deck is tuned for that deck."""
    if focus is None:
        return plan, plan.focus[0] if plan.focus else ""
    game = definition(plan.game)
    if not (factions := game.factions(plan.rules)):
        raise InputError(f"{game.title} has no factions, so --focus does not apply to it.")
    focus = match(focus, factions, "faction", "--focus")
    fixed = plan.focus or [name for deck in plan.decks or () for name in deck]
    if fixed and focus not in fixed:
        raise InputError(f"--focus {focus} is in none of the --decks.")
    return replace(plan, focus=plan.focus or (focus,)), focus


def _optimise(plan: Plan, start: Agent, focus: str, generations: int, deals: int, pool: Pool) -> Agent:
    """A generation's candidates all play the same new deals against the same opponent."""
    with warnings.catch_warnings(action="ignore"):
        import cma

    weights = definition(plan.game).weights
    origin = {name: start.weights.get(name, weight.default) for name, weight in weights.items()}
    steps = {name: weight.step for name, weight in weights.items() if weight.step}

    def agent_at(point: NDArray[np.float64]) -> Agent:
        moved = {name: origin[name] + step * far for (name, step), far in zip(steps.items(), point, strict=True)}
        rounded = {name: float(f"{np.clip(value, -MAX_WEIGHT, MAX_WEIGHT):.4g}") for name, value in moved.items()}
        return replace(start, name="tuned", weights=origin | rounded)

    draws = np.random.default_rng(plan.seed)
    settings = {
        "popsize": POPULATION,
        "seed": math.nan,
        "randn": lambda *shape: draws.standard_normal(shape),
        "CMA_mirrors": 0,
        "verbose": -9,
        "verb_log": 0,
        "signals_filename": "",
    }
    optimiser = cma.CMAEvolutionStrategy(np.zeros(len(steps)), SPREAD, settings)
    means = [optimiser.mean.copy()]
    for generation in range(generations):
        # Meeting the start as well as itself keeps it from chasing its own habits. A focus always meets the field.
        opponent = start if focus or generation % 2 == 0 else agent_at(means[-1])
        points = optimiser.ask()
        matches = [Match(agent_at(point), opponent) for point in points]
        # A capped game counts as lost, so that stalling never pays.
        batches = play_matches(plan, matches, generation * deals, deals, pool, holding=focus)
        optimiser.tell(points, (-np.sum([shares.by_deal.sum(axis=0) for shares in batches], axis=0) / deals).tolist())
        means.append(optimiser.mean.copy())
    return agent_at(np.mean(means[-max(1, generations // 3) :], axis=0))  # The last few wander round the best point.


def _validate(
    plan: Plan, start: Agent, tuned: Agent, opponents: Sequence[Agent], focus: str, deals: range, pool: Pool
) -> tuple[pl.DataFrame, list[tuple[str, ...]]]:
    matches = [Match(agent, opponent) for opponent in opponents for agent in (start, tuned)]
    outcomes = Outcomes(len(matches))
    games = 1 if focus else plan.players[0]
    for shares in play_matches(plan, matches, deals.start, len(deals), pool, holding=focus):
        outcomes.add(*shares)
    before, after = slice(0, None, 2), slice(1, None, 2)
    means, lost, won = outcomes.means, outcomes.lost, outcomes.won
    capped = np.rint(outcomes.capped * games).astype(np.int64)
    validation = pl.DataFrame(
        {
            "opponent": [agent.name for agent in opponents],
            "used_in_tuning": [agent == start for agent in opponents],
            "before": means[before],
            "after": means[after],
            "gain": means[after] - means[before],
            "low": outcomes.differences(lost[after], won[before])[:, 0],
            "high": outcomes.differences(won[after], lost[before])[:, 1],
            "games": len(deals) * games,
            "capped_before": capped[before],
            "capped_after": capped[after],
            # It surely wins fewer games. Going by `high`, stalling in the games that it was losing would hide that.
            "lost_ground": outcomes.differences(lost[after], lost[before])[:, 1] < 0,
        },
        nan_to_null=True,
    )
    return validation, swamping_loops(plan, matches, outcomes, pool)
