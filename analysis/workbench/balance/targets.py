"""What a search aims at. A target watches some rates, and says which values of them it would be content with.

A game offers its targets through `target_for(plan, wish)` in `analysis.<game>.targets`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simcore.game import Dial
from simcore.runs.plan import Plan

if TYPE_CHECKING:
    from simcore.engine import Tables

Floats = NDArray[np.float64]
Won = Floats | NDArray[np.bool_] | float  # A share of the capped tries, for each rate or for all alike.
BAND_MARGIN = 0.4  # The search aims at this part of a tolerance, since the patch that looks best has had some luck.
WRONG_GAME = (
    "Smiley Face's targets are --comeback PERCENT and --shared-wins PERCENT. "
    "Smash Up's are --cut PERCENT and --focus FACTION."
)


class Wish(NamedTuple):
    """The options that choose a target, with percentages as shares. Only Smiley Face's two go together."""

    cut: float | None
    focus: str | None
    comeback: float | None
    shared_wins: float | None
    after_round: int
    tolerance: float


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
        return max(
            0.0, *outside, 0.0 if self.spread is None else float(rates.std()) + spread_reach(doubt) - self.spread
        )


def spread_reach(shifts: Floats) -> float:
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
