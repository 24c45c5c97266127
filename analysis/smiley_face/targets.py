"""What a search for balance can aim at in Smiley Face: the chance of a comeback."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from analysis.smiley_face.measures import comebacks
from analysis.workbench.balance.targets import BAND_MARGIN, WRONG_GAME, Aim, Condition, Floats, Target, Wish
from simcore.errors import InputError
from simcore.runs.plan import Plan

if TYPE_CHECKING:
    from simcore.engine import Tables


class Comeback(Target):
    default_games = 1_000_000

    def __init__(self, plan: Plan, chance: float, after_round: int, tolerance: float) -> None:
        rounds = len(plan.rules["settings"]["round_points"])
        if not 1 <= after_round < rounds:
            raise InputError(
                f"--after-round must come before the last of the {rounds} rounds, and {after_round} does not."
            )
        self.plan, self.chance, self.after_round, self.tolerance = plan, chance, after_round, tolerance
        self.names = [f"comeback after round {after_round}"]
        self.headline = "the chance of a comeback"
        self.wish = f"have the leader after round {after_round} lose {100 * chance:g} ± {100 * tolerance:g}% of games"

    def rows(self, tables: Tables) -> pl.DataFrame:
        return comebacks(tables, self.after_round).select("game_id", rate=0, hit="comeback")

    def gradient(self, rates: Floats) -> Floats:
        return np.ones(1)

    def aim(self, first: Floats, now: Floats) -> Aim:
        reach = self.tolerance * BAND_MARGIN
        return Aim([(np.ones(1), self.chance - reach, self.chance + reach)])

    def conditions(self, searched: Floats) -> list[Condition]:
        low = self.chance - self.tolerance
        high = self.chance + self.tolerance
        return [
            Condition("comebacks without the patch", lambda before, after: before.rates[0]),
            Condition("comebacks with the patch", lambda before, after: after.rates[0], low, high),
        ]


def target_for(plan: Plan, wish: Wish) -> Target:
    if wish.comeback is None:
        raise InputError(WRONG_GAME)
    return Comeback(plan, wish.comeback, wish.after_round, wish.tolerance)
