"""Who wins, as a conditional logit: a seat's chance is proportional to exp(its strength).

Strength adds terms for the seat, the agent, each faction, the pair, and optionally each meeting of two factions. One
game is one observation. The design is sparse, with up to thousands of columns, which is why the fit is written here.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import linalg, sparse, special

from analysis.smash_up.lineups import Floats, Ints, Lineups
from analysis.stats import Estimate, Z

_WEAK = 1 / 2.0**2  # The precision of a prior that only keeps the fit finite: ±2 on the log odds is 12% to 88%.
_STRONGEST = 1 / 0.005**2
_BLOCK = 20_000  # Line-ups at a time, which bounds the memory of the design.


class Terms:
    """Where each kind of term lies among the coefficients."""

    def __init__(self, factions: int, players: int, agents: int, counters: bool) -> None:
        couples = factions * (factions - 1) // 2
        ends = np.cumsum([0, players, agents, factions, couples, couples * counters])
        self.seat, self.agent, self.faction, self.pair, self.counter = map(slice, ends, ends[1:])
        self.size, self.counters = int(ends[-1]), counters
        self.couple = np.zeros((factions, factions), np.int64)  # The index of two factions, in either order.
        self.couple[np.triu_indices(factions, 1)] = np.arange(couples)
        self.couple += self.couple.T

    def deck_columns(self, decks: Ints) -> Ints:
        """The three terms of each deck: its factions and its pair."""
        pair = self.pair.start + self.couple[decks[..., 0], decks[..., 1]]
        return np.concatenate([self.faction.start + decks, pair[..., None]], axis=-1)

    def design(self, decks: Ints, agents: Ints | None = None) -> Any:
        """A sparse row for each seat of each line-up."""
        count, players = decks.shape[:2]
        seats = np.broadcast_to(np.arange(players), (count, players))
        agents = np.zeros_like(seats) if agents is None else agents
        columns = np.dstack([seats, self.agent.start + agents, self.deck_columns(decks)])
        values = np.ones(columns.shape)
        if self.counters:
            others = (np.arange(players)[:, None] + np.arange(1, players)) % players
            own, rival = decks[:, :, :, None], decks[:, others].reshape(count, players, 1, 2 * players - 2)
            shape = (count, players, 4 * players - 4)
            columns = np.dstack([columns, self.counter.start + self.couple[own, rival].reshape(shape)])
            values = np.dstack([values, np.sign(rival - own).reshape(shape) / 2])
        starts = np.arange(count * players + 1) * columns.shape[2]
        return sparse.csr_array((values.ravel(), columns.ravel(), starts), shape=(count * players, self.size))


@dataclass(frozen=True)
class Model:
    terms: Terms
    coefficients: Floats
    covariance: Floats
    prior: Floats  # Each coefficient's prior precision.
    games: int

    def contrasts(self, weights: Floats) -> tuple[Floats, Floats, Any]:
        """Weighted sums of coefficients, their standard errors, and whether the games, not the prior, decide each."""
        spread = weights @ self.covariance
        variance = np.einsum("ij,ij->i", spread, weights)
        known = (spread**2 @ self.prior < variance / 2) & (variance > 1e-12)
        return weights @ self.coefficients, np.sqrt(np.maximum(variance, 0)), known

    def chances(self, decks: Ints, agents: Ints | None = None) -> Floats:
        """[line-up, seat]: the chance to win. Without `agents`, all seats play equally well."""
        blocks = [
            self.terms.design(decks[at : at + _BLOCK], None if agents is None else agents[at : at + _BLOCK])
            @ self.coefficients
            for at in range(0, len(decks), _BLOCK)
        ]
        return special.softmax(np.concatenate(blocks).reshape(decks.shape[:2]), axis=1)

    def chance(self, decks: Ints, seat: int) -> Estimate:
        """One seat's chance in one line-up, with an interval that takes the model's form as true."""
        chances, rows = self.chances(decks[None])[0], self.terms.design(decks[None]).toarray()
        p = chances[seat]
        se = self.contrasts(((rows[seat] - chances @ rows) / (1 - p))[None])[1][0]  # Of the log odds.
        low, high = special.expit(special.logit(p) + np.array([-Z, Z]) * se)
        return Estimate(float(p), float(low), float(high), float(se * p * (1 - p)), self.games)


def fit(data: Lineups, *, counters: bool = False, shrink: bool = False) -> Model:
    """Fit by Newton's method.

    For estimates, priors are weak. For predictions, `shrink` learns how large pair and counter terms really are
    (MacKay's evidence updates), so that a thinly played pair is taken for little more than the sum of its factions.
    """
    terms = Terms(len(data.factions), data.players, int(data.agents.max(initial=0)) + 1, counters)
    coefficients, prior = np.zeros(terms.size), np.full(terms.size, _WEAK)
    learnt = [block for block in (terms.pair, terms.counter) if shrink and block.stop > block.start]
    for block in learnt:
        prior[block] = 1 / 0.1**2
    drift = np.inf  # How far the fit has moved since the curvature, which is the costly part, was last worked out.
    for step_no in range(60):
        gradient, fresh = _derivatives(data, terms, coefficients, curvature=drift > 0.05)
        if fresh is not None:
            information, drift = fresh, 0.0
        covariance = linalg.inv(information + np.diag(prior))
        step = covariance @ (gradient - prior * coefficients)
        longest = np.abs(step).max()
        coefficients += step / max(1, longest)
        drift += longest
        if learnt and step_no < 8:
            for block in learnt:
                resolved = np.sum(1 - prior[block] * np.diag(covariance)[block])
                prior[block] = np.clip(
                    (resolved + 1) / (np.sum(coefficients[block] ** 2) + 0.1**2 / 4), _WEAK, _STRONGEST
                )
        elif longest < 1e-4:
            break
    return Model(terms, coefficients, covariance, prior, round(data.games.sum()))


def _derivatives(data: Lineups, terms: Terms, coefficients: Floats, curvature: bool) -> tuple[Floats, Floats | None]:
    """The log likelihood's gradient and, if asked for, its negative Hessian."""
    gradient, information = np.zeros(terms.size), np.zeros((terms.size, terms.size))
    for at in range(0, len(data.wins), _BLOCK):
        block = slice(at, at + _BLOCK)
        rows, wins = terms.design(data.decks[block], data.agents[block]), data.wins[block] / data.repeats
        games = wins.sum(axis=1, keepdims=True)
        chances = special.softmax((rows @ coefficients).reshape(wins.shape), axis=1)
        gradient += rows.T @ (wins - games * chances).ravel()
        if curvature:
            starts = np.arange(len(wins) + 1) * data.players
            mean = sparse.csr_array(((np.sqrt(games) * chances).ravel(), np.arange(wins.size), starts)) @ rows
            weighted = sparse.diags_array((games * chances).ravel()) @ rows
            information += (rows.T @ weighted - mean.T @ mean).toarray()
    return gradient, information if curvature else None
