"""What a search aims at. A target watches some rates, and says which values of them it would be content with."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.optimize import brentq

from analysis.workbench.measures import comebacks
from simcore.errors import InputError
from simcore.game import definition
from simcore.inputs.names import match
from simcore.runs.dials import Dial
from simcore.runs.plan import Plan

if TYPE_CHECKING:
    from simcore.engine import Tables

Floats = NDArray[np.float64]
Won = Floats | NDArray[np.bool_] | float  # A share of the capped tries, for each rate or for all alike.
SPREAD_MARGIN = 0.9  # The search aims inside the target, since the patch that looks best has had some luck.
BAND_MARGIN = 0.4
CEILING_MARGIN = 0.01


class Counts(NamedTuple):
    """The last axis has an entry for each rate."""

    hits: Floats
    tries: Floats  # In finished games.
    capped: Floats  # The further tries, in games that have no winner.

    @property
    def rates(self) -> Floats:
        """Never quite 0 or 1, and a half for what was never tried."""
        return (self.hits + 0.5) / (self.tries + 1)

    @property
    def noise(self) -> Floats:
        """The variance of each rate."""
        return self.rates * (1 - self.rates) / (self.tries + 1)

    def total(self) -> Counts:
        return Counts(*(part.sum(axis=0) for part in self))

    @property
    def doubt(self) -> Floats:
        """How far the capped games could move each rate: their share of all its tries."""
        return self.capped / np.maximum(self.tries + self.capped, 1)

    def settled(self, won: Won) -> Counts:
        """As if the capped games had finished, with this share of them as hits."""
        return Counts(self.hits + won * self.capped, self.tries + self.capped, np.zeros_like(self.capped))


@dataclass(frozen=True)
class Aim:
    """Limits on weighted sums of the rates, and on their standard deviation."""

    bands: list[tuple[Floats, float, float]] = field(default_factory=list)
    spread: float | None = None

    def miss(self, rates: Floats, doubt: Floats | None = None) -> float:
        """How far some rates are from the limit that they miss most, at worst if each may be off by its `doubt`."""
        doubt = np.zeros_like(rates) if doubt is None else doubt
        outside = [
            float(max(low - weights @ rates, weights @ rates - high) + np.abs(weights) @ doubt)
            for weights, low, high in self.bands
        ]
        return max(0.0, *outside, 0.0 if self.spread is None else float(rates.std()) + _size(doubt) - self.spread)


def _size(shifts: Floats) -> float:
    """The most by which some shifts of the rates can change their standard deviation."""
    return float(np.sqrt(np.mean(shifts**2)))


def _alike(before: Counts, after: Counts, up: bool) -> tuple[Won, Won]:
    return up, up


class Condition(NamedTuple):
    """A figure to confirm, from the counts without the patch and with it, and what it should lie within."""

    name: str
    figure: Callable[[Counts, Counts], float]
    low: float = -np.inf
    high: float = np.inf
    squared: bool = False  # `figure` gives the square, whose errors are nearer to normal.
    among: int = 1  # It is one of so many figures, of which only the highest is told.
    signed: bool = False  # It is a difference of two rates.
    # How the capped games, without the patch and with it, would have to go to push the figure furthest up or down.
    extreme: Callable[[Counts, Counts, bool], tuple[Won, Won]] = _alike


class Target(ABC):
    plan: Plan
    names: list[str]  # Of the rates.
    headline: str  # The figure by which single edits are ranked.
    wish: str
    default_games: int
    focus = ""
    tolerance = 0.0

    @abstractmethod
    def rows(self, tables: Tables) -> pl.DataFrame:
        """`game_id`, `rate` as an index into `names`, and `hit` from 0 to 1, or null if the game was capped."""

    @abstractmethod
    def aim(self, first: Floats, now: Floats) -> Aim:
        """What to ask of the solver, given the rates before any edit and the latest ones."""

    @abstractmethod
    def gradient(self, rates: Floats) -> Floats:
        """How the headline figure changes with each rate."""

    @abstractmethod
    def conditions(self, searched: Floats) -> list[Condition]:
        """What to confirm. `searched` are the patch's rates from the search, which are not those being confirmed."""

    def slack(self, first: Floats) -> float:
        """How far a measured patch may miss the aim, and still be well within the target."""
        return self.tolerance * (1 - BAND_MARGIN) / 2

    def change(self, rates: Floats, shift: Floats) -> float:
        """What a shift of the rates does to the headline figure."""
        return float(self.gradient(rates) @ shift)

    def sway(self, doubt: Floats) -> float:
        """How far the headline figure may be off, if each rate may be off by its `doubt`."""
        return float(np.abs(self.gradient(doubt)) @ doubt)

    def trial_plan(self) -> Plan:
        """The games that show best what an edit does."""
        return self.plan

    def watched(self) -> NDArray[np.bool_]:
        """The rates that are the same under `trial_plan` as under the plan itself."""
        return np.ones(len(self.names), bool)

    def usual_shape(self, dial: Dial) -> Floats:
        """How the rates usually move together when a number is edited, up to a factor."""
        return self.watched().astype(float)


class _Pairs(Target):
    """A target for the win rates of Smash Up's pairs."""

    def __init__(self, plan: Plan) -> None:
        if plan.game != "smash-up" or len(plan.players) > 1:
            raise InputError("This target is for Smash Up, at one player count.")
        self.plan, self.fair = plan, 1 / plan.players[0]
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
    default_games = 5_000_000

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
        return _size(doubt)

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
    default_games = 2_000_000

    def __init__(self, plan: Plan, faction: str, tolerance: float) -> None:
        super().__init__(plan)
        self.focus = match(faction, definition(plan.game).factions(plan.rules), "faction", "--focus")
        self.own, self.tolerance = self.holding(self.focus), tolerance
        core = {one["name"] for one in plan.rules["factions"] if one.get("core")} - {self.focus}
        self.core = np.array([core.issuperset(pair) for pair in self.pairs])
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
        reach, ceiling = self.tolerance * BAND_MARGIN, float(now[self.core].max()) - CEILING_MARGIN
        each = [(np.arange(len(now)) == pair, 0.0, ceiling) for pair in np.flatnonzero(self.own)]
        return Aim([(self.gradient(now), self.fair - reach, self.fair + reach), *each])

    def conditions(self, searched: Floats) -> list[Condition]:
        best, own = int(np.argmax(np.where(self.core, searched, 0))), np.flatnonzero(self.own)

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
                f"{self.focus} with the patch", lambda before, after: after.rates[own].mean(),
                self.fair - self.tolerance, self.fair + self.tolerance,
            ),
            *map(above, own.tolist()),
        ]  # fmt: skip


class Comeback(Target):
    default_games = 1_000_000

    def __init__(self, plan: Plan, chance: float, after_round: int, tolerance: float) -> None:
        rounds = len(plan.rules["settings"]["round_points"])
        if not 1 <= after_round < rounds:
            raise InputError(
                f"--after-round must come before the last of the {rounds} rounds, and {after_round} does not."
            )
        self.plan, self.chance, self.after_round, self.tolerance = plan, chance, after_round, tolerance
        self.names, self.headline = [f"comeback after round {after_round}"], "the chance of a comeback"
        self.wish = f"have the leader after round {after_round} lose {100 * chance:g} ± {100 * tolerance:g}% of games"

    def rows(self, tables: Tables) -> pl.DataFrame:
        return comebacks(tables, self.after_round).select("game_id", rate=0, hit="comeback")

    def gradient(self, rates: Floats) -> Floats:
        return np.ones(1)

    def aim(self, first: Floats, now: Floats) -> Aim:
        reach = self.tolerance * BAND_MARGIN
        return Aim([(np.ones(1), self.chance - reach, self.chance + reach)])

    def conditions(self, searched: Floats) -> list[Condition]:
        low, high = self.chance - self.tolerance, self.chance + self.tolerance
        return [
            Condition("comebacks without the patch", lambda before, after: before.rates[0]),
            Condition("comebacks with the patch", lambda before, after: after.rates[0], low, high),
        ]
