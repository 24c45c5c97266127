"""What a search for balance can aim at in Smiley Face: the chance of a comeback, of a shared win, or both."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import polars as pl

from analysis.smiley_face.measures import comebacks
from analysis.workbench.balance.targets import BAND_MARGIN, WRONG_GAME, Aim, Condition, Floats, Target, Wish
from simcore.errors import InputError
from simcore.runs.plan import Plan

if TYPE_CHECKING:
    from simcore.engine import Tables


class Goal(NamedTuple):
    """One share of the games, and what it should be."""

    rate: str
    plural: str  # As in "comebacks with the patch".
    headline: str
    wish: str  # With a place for the share.
    share: float
    hits: Callable[[Tables], pl.DataFrame]  # `game_id` and `hit`.


def comeback_goal(plan: Plan, share: float, after_round: int) -> Goal:
    rounds = len(plan.rules["settings"]["round_points"])
    if not 1 <= after_round < rounds:
        raise InputError(f"--after-round must come before the last of the {rounds} rounds, and {after_round} does not.")

    def hits(tables: Tables) -> pl.DataFrame:
        return comebacks(tables, after_round).select("game_id", hit="comeback")

    wish = f"have the leader after round {after_round} lose {{}} of games"
    return Goal(f"comeback after round {after_round}", "comebacks", "the chance of a comeback", wish, share, hits)


def shared_win_goal(share: float) -> Goal:
    def hits(tables: Tables) -> pl.DataFrame:
        return tables["seats"].group_by("game_id").agg(hit=(pl.col("win").max() < 1).cast(pl.Float64))

    wish = "have {} of games end in a shared win"
    return Goal("shared win", "shared wins", "the chance of a shared win", wish, share, hits)


class Shares(Target):
    """Single edits are ranked by the first goal."""

    default_games = 1_000_000

    def __init__(self, plan: Plan, goals: Sequence[Goal], tolerance: float) -> None:
        self.plan, self.goals, self.tolerance = plan, goals, tolerance
        self.names = [goal.rate for goal in goals]
        self.headline = goals[0].headline
        self.wish = " and ".join(goal.wish.format(f"{100 * goal.share:g} ± {100 * tolerance:g}%") for goal in goals)

    def rows(self, tables: Tables) -> pl.DataFrame:
        return pl.concat(goal.hits(tables).with_columns(rate=rate) for rate, goal in enumerate(self.goals))

    def gradient(self, rates: Floats) -> Floats:
        return np.eye(len(self.goals))[0]

    def aim(self, first: Floats, now: Floats) -> Aim:
        reach = self.tolerance * BAND_MARGIN
        goals = zip(np.eye(len(self.goals)), self.goals, strict=True)
        return Aim([(weights, goal.share - reach, goal.share + reach) for weights, goal in goals])

    def conditions(self, searched: Floats) -> list[Condition]:
        return [condition for rate in range(len(self.goals)) for condition in self._conditions_on(rate)]

    def _conditions_on(self, rate: int) -> list[Condition]:
        goal = self.goals[rate]
        low = goal.share - self.tolerance
        high = goal.share + self.tolerance
        return [
            Condition(f"{goal.plural} without the patch", lambda before, after: before.rates[rate]),
            Condition(f"{goal.plural} with the patch", lambda before, after: after.rates[rate], low, high),
        ]


def target_for(plan: Plan, wish: Wish) -> Target:
    goals = []
    if wish.comeback is not None:
        goals.append(comeback_goal(plan, wish.comeback, wish.after_round))
    if wish.shared_wins is not None:
        goals.append(shared_win_goal(wish.shared_wins))
    if not goals:
        raise InputError(WRONG_GAME)
    return Shares(plan, goals, wish.tolerance)
