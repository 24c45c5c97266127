"""What a search for balance can aim at in Smash Up: closer pairs, or one faction at a fair share."""

from __future__ import annotations

from dataclasses import replace
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.optimize import brentq

from analysis.workbench.balance.targets import (
    BAND_MARGIN,
    WRONG_GAME,
    Aim,
    Condition,
    Counts,
    Floats,
    Target,
    Wish,
    Won,
    spread_reach,
)
from simcore.errors import InputError
from simcore.game import Dial
from simcore.inputs.names import match
from simcore.registry import definition
from simcore.runs.plan import Plan

if TYPE_CHECKING:
    from simcore.engine import Tables

SPREAD_MARGIN = 0.9  # The search aims inside the target, since the patch that looks best has had some luck.
CEILING_MARGIN = 0.01


class _Pairs(Target):
    """A target for the win rates of Smash Up's pairs."""

    def __init__(self, plan: Plan) -> None:
        if plan.game != "smash-up" or len(plan.players) > 1:
            raise InputError("This target is for Smash Up, at one player count.")
        self.plan = plan
        self.fair = 1 / plan.players[0]
        self.pairs = list(combinations(sorted(definition(plan.game).factions(plan.rules)), 2))
        self.names = ["+".join(pair) for pair in self.pairs]
        a, b = zip(*self.pairs, strict=True)
        self._index = pl.DataFrame({"faction_a": a, "faction_b": b}).with_row_index("rate")

    def rows(self, tables: Tables) -> pl.DataFrame:
        seats = tables["seats"].select("game_id", "faction_a", "faction_b", hit="win")
        return seats.join(self._index, on=["faction_a", "faction_b"], maintain_order="left")

    def holding(self, faction: str) -> NDArray[np.bool_]:
        return np.array([faction in pair for pair in self.pairs])


def _variance(counts: Counts) -> float:
    """Of the true rates: that of the measured ones, less what chance adds to it."""
    return float(counts.rates.var() - counts.noise.mean())


def _spreading(counts: Counts, up: bool) -> Won:
    """How the capped games would have to go to spread the rates furthest apart, or else to draw them closest."""
    lowest, highest = counts.settled(0).rates, counts.settled(1).rates
    if up:
        middles = (lowest + highest) / 2
        splits = [middles >= middle for middle in (*middles, np.inf)]
        return max(splits, key=lambda won: counts.settled(won).rates.var())
    centre = brentq(lambda centre: np.clip(centre, lowest, highest).mean() - centre, 0, 1)
    return np.clip((centre - lowest) / np.maximum(highest - lowest, 1e-12), 0, 1)


class Spread(_Pairs):
    headline = "the spread of the pairs' win rates"
    default_games = 2_000_000

    def __init__(self, plan: Plan, cut: float) -> None:
        super().__init__(plan)
        self.left = 1 - cut
        self.wish = f"cut the spread (standard deviation) of the {len(self.names)} pair win rates by {100 * cut:g}%"

    def aim(self, first: Floats, now: Floats) -> Aim:
        return Aim(spread=float(first.std()) * self.left * SPREAD_MARGIN)

    def slack(self, first: Floats) -> float:
        return float(first.std()) * self.left * (1 - SPREAD_MARGIN) / 2

    def gradient(self, rates: Floats) -> Floats:
        return (rates - rates.mean()) / (len(rates) * max(float(rates.std()), 1e-9))

    def change(self, rates: Floats, shift: Floats) -> float:
        return float((rates + shift).std() - rates.std())

    def sway(self, doubt: Floats) -> float:
        return spread_reach(doubt)

    def usual_shape(self, dial: Dial) -> Floats:
        own = self.holding(dial.faction)
        return own - own.mean()

    def conditions(self, searched: Floats) -> list[Condition]:
        def left(before: Counts, after: Counts) -> float:
            return _variance(after) / max(_variance(before), 1e-12)

        def extreme(before: Counts, after: Counts, up: bool) -> tuple[Won, Won]:
            return _spreading(before, up), _spreading(after, up)

        def extreme_left(before: Counts, after: Counts, up: bool) -> tuple[Won, Won]:
            return _spreading(before, not up), _spreading(after, up)

        return [
            Condition("spread without the patch", lambda before, _: _variance(before), squared=True, extreme=extreme),
            Condition("spread with the patch", lambda _, after: _variance(after), squared=True, extreme=extreme),
            Condition("share of the spread that is left", left, high=self.left, squared=True, extreme=extreme_left),
        ]


class EvenFaction(_Pairs):
    default_games = 1_000_000

    def __init__(self, plan: Plan, faction: str, tolerance: float) -> None:
        super().__init__(plan)
        self.focus = match(faction, definition(plan.game).factions(plan.rules), "faction", "--focus")
        self.own = self.holding(self.focus)
        self.tolerance = tolerance
        core = {one["name"] for one in plan.rules["factions"] if one.get("core")} - {self.focus}
        self.core = np.array([core.issuperset(pair) for pair in self.pairs])
        if not self.core.any():
            raise InputError(f"--pool: {self.focus} is held to the best core pair, so add two other core factions.")
        self.headline = f"the win rate of {self.focus}"
        self.wish = (
            f"bring {self.focus} to {100 * self.fair:.3g} ± {100 * tolerance:g}% by editing only its own cards, "
            "with no pair of it above the best core pair"
        )

    def trial_plan(self) -> Plan:
        return replace(self.plan, focus=(self.focus,))

    def watched(self) -> NDArray[np.bool_]:
        return self.own

    def gradient(self, rates: Floats) -> Floats:
        return self.own / self.own.sum()

    def aim(self, first: Floats, now: Floats) -> Aim:
        reach = self.tolerance * BAND_MARGIN
        ceiling = float(now[self.core].max()) - CEILING_MARGIN
        each = [(np.arange(len(now)) == pair, 0.0, ceiling) for pair in np.flatnonzero(self.own)]
        return Aim([(self.gradient(now), self.fair - reach, self.fair + reach), *each])

    def conditions(self, searched: Floats) -> list[Condition]:
        best = int(np.argmax(np.where(self.core, searched, 0)))
        own = np.flatnonzero(self.own)

        def above(pair: int) -> Condition:
            this = np.arange(len(self.names)) == pair
            return Condition(
                f"{self.names[pair]} above the best core pair, {self.names[best]}",
                lambda before, after: after.rates[pair] - after.rates[best],
                high=0,
                among=len(own),
                signed=True,
                extreme=lambda before, after, up: (0, this if up else ~this),
            )

        return [
            Condition(f"{self.focus} without the patch", lambda before, after: before.rates[own].mean()),
            Condition(
                f"{self.focus} with the patch",
                lambda before, after: after.rates[own].mean(),
                self.fair - self.tolerance,
                self.fair + self.tolerance,
            ),
            *map(above, own.tolist()),
        ]


def target_for(plan: Plan, wish: Wish) -> Target:
    """Where none is named, the target is the only added faction, or else half the spread."""
    if wish.comeback is not None or wish.shared_wins is not None:
        raise InputError(WRONG_GAME)
    if wish.focus is not None:
        return EvenFaction(plan, wish.focus, wish.tolerance)
    game = definition(plan.game)
    added = [name for name in game.own_factions(plan.rules) if name in game.factions(plan.rules)]
    if wish.cut is None and len(added) == 1:
        return EvenFaction(plan, added[0], wish.tolerance)
    return Spread(plan, wish.cut or 0.5)
