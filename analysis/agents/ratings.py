"""Win shares and ratings from matches that were played on the same deals.

The unit is the deal, whose games are not independent: a sample is one agent's mean share of the win over them.
"""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq, minimize
from scipy.special import expit
from scipy.stats import norm

from analysis.statistics.capped import SWAMPING
from analysis.statistics.confidence import ALPHA

ELO = 400 / math.log(10)  # How far apart two ratings are for each unit of log odds.
_STAKES = 0.95 * 0.5 ** np.arange(0, 10.5, 0.5)  # The parts of their wealth that the bettors in `_evidence` stake.
_TIGHTEST_AT = 200  # The number of deals near which a stopped tournament's rating intervals are tightest.
_REFITS = 2  # Which way a match moves the rating of an agent who is not in it depends on the fit.

Floats = NDArray[np.float64]
Columns = NDArray[np.int64]


class Tally:
    """All that is kept of the deals so far. Its size does not grow with their number."""

    def __init__(self, matches: int) -> None:
        self.deals = 0
        self.totals = np.zeros(matches)
        self.products = np.zeros((matches, matches))
        self.counts: list[Counter[float]] = [Counter() for _ in range(matches)]

    def add(self, shares: Floats) -> None:
        """Take more deals: a row for each, with a column for each match."""
        self.deals += len(shares)
        self.totals += shares.sum(axis=0)
        self.products += shares.T @ shares
        for counts, column in zip(self.counts, shares.T, strict=True):
            counts.update(dict(zip(*np.unique(column.round(9), return_counts=True), strict=True)))

    @property
    def means(self) -> Floats:
        return self.totals / self.deals

    def padded(self) -> tuple[Floats, Floats]:
        """The means and their covariance after adding, to each match, a deal won and a deal lost.

        Without those, a match that one side has always won would claim no doubt at all, and an infinite rating.
        """
        count = self.deals + 2
        means = (self.totals + 1) / count
        scatter = self.products - np.outer(self.totals, self.totals) / self.deals
        scatter += np.diag(self.deals * (self.means - means) ** 2 + means**2 + (1 - means) ** 2)
        return means, scatter / (count * (count - 1))

    def intervals(self, alpha: float, sequential: bool) -> Floats:
        """Each match's (low, high). Sequential intervals hold at all numbers of deals at once."""
        columns = np.arange(len(self.totals))
        return self.bounds(columns, columns, alpha, sequential)

    def bounds(self, lows: Columns, highs: Columns, alpha: float, sequential: bool) -> Floats:
        """The low ends of some matches' intervals, beside the high ends of others'."""
        if sequential:
            samples = [np.array(list(counts.items()), float).T for counts in self.counts]
            low = [_lower_bound(samples[at][0], samples[at][1], alpha / 2) for at in lows]
            high = [1 - _lower_bound(1 - samples[at][0], samples[at][1], alpha / 2) for at in highs]
            return np.column_stack([low, high])
        means, covariance = self.padded()
        spread = norm.isf(alpha / 2) * np.sqrt(np.diag(covariance))
        return np.column_stack([(means - spread)[lows], (means + spread)[highs]]).clip(0, 1)


class Outcomes:
    """The deals so far, of matches in which games may be capped.

    Each match is tallied twice: with its capped games lost, and with them won. The truth lies between the two.
    """

    def __init__(self, matches: int) -> None:
        self.cases = Tally(2 * matches)
        self.lost, self.won = np.arange(matches), matches + np.arange(matches)  # Columns of `cases`.
        self.capped = np.zeros(matches)  # In deals.

    def add(self, shares: Floats, capped: Floats) -> None:
        """Take more deals: the share of their games that each match's agent won, and the share that was capped."""
        self.cases.add(np.hstack([shares, shares + capped]))
        self.capped += capped.sum(axis=0)

    @property
    def deals(self) -> int:
        return self.cases.deals

    @property
    def swamped(self) -> NDArray[np.bool_]:
        return self.capped >= SWAMPING * self.deals

    @property
    def means(self) -> Floats:
        """Over the finished games. NaN for a match that capped games swamp."""
        return self.cases.totals[self.lost] / np.where(self.swamped, np.nan, self.deals - self.capped)

    def intervals(self, alpha: float, sequential: bool) -> Floats:
        """As `Tally.intervals`, whatever the capped games might have done."""
        return self.cases.bounds(self.lost, self.won, alpha, sequential)

    def verdicts(self, even: float, sequential: bool) -> NDArray[np.int64]:
        """1 or -1 for a match whose share is above or below `even`, else 0. The chance of any false one is ALPHA."""
        low, high = self.intervals(ALPHA / len(self.capped), sequential).T
        return np.select([low > even, high < even], [1, -1], 0)

    def differences(self, added: Columns, taken: Columns) -> Floats:
        """The (low, high) of some columns of `cases`, each less another."""
        covariance = self.cases.padded()[1]
        variance = covariance[added, added] + covariance[taken, taken] - 2 * covariance[added, taken]
        middle = self.cases.means[added] - self.cases.means[taken]
        reach = norm.isf(ALPHA / 2) * np.sqrt(variance)
        return np.column_stack([middle - reach, middle + reach])


def _evidence(shares: Floats, counts: Floats, mean: float) -> float:
    """The log of the mean wealth of bettors who back shares above `mean` at fair odds, starting from 1.

    If `mean` is the truth, that wealth is a martingale, so it ever reaches 1 / a with probability at most a (Ville).
    """
    wealth = np.log1p(_STAKES[:, None] * (shares / mean - 1)) @ counts
    return float(np.logaddexp.reduce(wealth) - math.log(len(_STAKES)))


def _lower_bound(shares: Floats, counts: Floats, alpha: float) -> float:
    def excess(mean: float) -> float:
        return _evidence(shares, counts, mean) + math.log(alpha)

    return float(brentq(excess, 1e-9, 1.0, xtol=1e-7)) if excess(1e-9) > 0 else 0.0


def ratings(outcomes: Outcomes, matches: Sequence[tuple[int, int]], players: int, sequential: bool) -> Floats:
    """Each agent's (rating, low, high) on the Elo scale, with a mean of 0. Ratings are NaN if any match is swamped.

    A match is (agent, opponent): one seat against all the others. The model gives each seat a share of the win in
    proportion to 10 ** (rating / 400). The intervals carry the matches' covariance through the fit, so they do not
    assume that the model is true. For each bound, the capped games all go the way that moves it outwards.
    """
    agents = 1 + max(map(max, matches))
    design = np.array([np.eye(agents)[agent] - np.eye(agents)[opponent] for agent, opponent in matches])
    shares, covariance = outcomes.cases.padded()
    reach = _mixture_boundary(outcomes.deals) if sequential else norm.isf(ALPHA / 2)
    # Capped games that go as the finished ones did leave each share as it is.
    usual = np.nan_to_num(outcomes.means, nan=1 / players)
    central = _fit(design, (1 - usual) * shares[outcomes.lost] + usual * shares[outcomes.won], players)

    def bound(agent: int, sign: int) -> float:
        fit, response = central
        columns = outcomes.lost
        for _ in range(_REFITS if outcomes.capped.any() else 0):
            columns = np.where(sign * response[agent] > 0, outcomes.won, outcomes.lost)
            fit, response = _fit(design, shares[columns], players)
        variance = response[agent] @ covariance[np.ix_(columns, columns)] @ response[agent]
        return float(fit[agent] + sign * reach * np.sqrt(variance))

    strengths = np.full(agents, np.nan) if outcomes.swamped.any() else central[0]
    return ELO * np.array([(strengths[agent], bound(agent, -1), bound(agent, 1)) for agent in range(agents)])


def _fit(design: Floats, shares: Floats, players: int) -> tuple[Floats, Floats]:
    """Each agent's strength in log odds, and [agent, match]: how it responds to a match's share."""
    agents = design.shape[1]
    centre = np.ones((agents, agents))

    def log_odds(strengths: Floats) -> Floats:
        return design @ strengths - math.log(players - 1)

    def loss(strengths: Floats) -> tuple[float, Floats]:
        odds = log_odds(strengths)
        value = (np.logaddexp(0, odds) - shares * odds).sum() + strengths.sum() ** 2 / 2
        return value, design.T @ (expit(odds) - shares) + strengths.sum()

    def curvature(strengths: Floats) -> Floats:
        fitted = expit(log_odds(strengths))
        return design.T @ (design * (fitted * (1 - fitted))[:, None]) + centre

    fit = minimize(loss, np.zeros(agents), jac=True, hess=curvature, method="trust-exact", options={"gtol": 1e-10}).x
    return fit, np.linalg.solve(curvature(fit), design.T).astype(np.float64)


def _mixture_boundary(deals: int) -> float:
    """How many standard errors a normal mean ever strays, with probability ALPHA (Robbins's mixture boundary)."""
    ratio = 8 * deals / _TIGHTEST_AT
    return math.sqrt((1 + 1 / ratio) * math.log((1 + ratio) / ALPHA**2))
