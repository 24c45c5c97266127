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

ALPHA = 0.05
ELO = 400 / math.log(10)  # Rating points for each unit of log odds.
_STAKES = 0.95 * 0.5 ** np.arange(0, 10.5, 0.5)  # The parts of their wealth that the bettors in `_evidence` stake.
_TIGHTEST_AT = 200  # The number of deals near which a stopped tournament's rating intervals are tightest.

Floats = NDArray[np.float64]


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
        if sequential:
            return np.array([_confidence_sequence(counts, alpha) for counts in self.counts])
        means, covariance = self.padded()
        spread = norm.isf(alpha / 2) * np.sqrt(np.diag(covariance))
        return np.column_stack([means - spread, means + spread]).clip(0, 1)

    def verdicts(self, even: float, sequential: bool) -> NDArray[np.int64]:
        """1 or -1 for a match whose share is above or below `even`, else 0. The chance of any false one is ALPHA."""
        low, high = self.intervals(ALPHA / len(self.totals), sequential).T
        return (low > even).astype(np.int64) - (high < even)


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


def _confidence_sequence(tally: Counter[float], alpha: float) -> tuple[float, float]:
    shares, counts = np.array(list(tally.items()), float).T
    return _lower_bound(shares, counts, alpha / 2), 1 - _lower_bound(1 - shares, counts, alpha / 2)


def ratings(tally: Tally, matches: Sequence[tuple[int, int]], players: int, sequential: bool) -> Floats:
    """Each agent's (rating, low, high) on the Elo scale, with a mean of 0.

    A match is (agent, opponent): one seat against all the others. The model gives each seat a share of the win in
    proportion to 10 ** (rating / 400). The intervals carry the matches' covariance through the fit, so they do not
    assume that the model is true.
    """
    agents = 1 + max(map(max, matches))
    design = np.array([np.eye(agents)[agent] - np.eye(agents)[opponent] for agent, opponent in matches])
    shares, covariance = tally.padded()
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
    response = np.linalg.solve(curvature(fit), design.T)
    errors = np.sqrt(np.diag(response @ covariance @ response.T))
    spread = errors * (_mixture_boundary(tally.deals) if sequential else norm.isf(ALPHA / 2))
    return ELO * np.column_stack([fit, fit - spread, fit + spread])


def _mixture_boundary(deals: int) -> float:
    """How many standard errors a normal mean ever strays, with probability ALPHA (Robbins's mixture boundary)."""
    ratio = 8 * deals / _TIGHTEST_AT
    return math.sqrt((1 + 1 / ratio) * math.log((1 + ratio) / ALPHA**2))
