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
_PRIOR_UPDATES = 4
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
        starts = np.arange(count * players + 1, dtype=np.int32) * columns.shape[2]
        columns = columns.astype(np.int32)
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
    blocks = [slice(at, at + _BLOCK) for at in range(0, len(data.wins), _BLOCK)]
    parts = [(terms.design(data.decks[block], data.agents[block]), data.wins[block] / data.repeats) for block in blocks]
    coefficients, prior = np.zeros(terms.size), np.full(terms.size, _WEAK)
    learnt = [block for block in (terms.pair, terms.counter) if shrink and block.stop > block.start]
    for block in learnt:
        prior[block] = 1 / 0.1**2
    # The curvature and its inverse are the costly parts, so they are renewed only when the fit has moved far.
    drift, updates = np.inf, _PRIOR_UPDATES if learnt else 0
    for _ in range(100):
        if drift > 0.3:
            information, drift = _information(parts, coefficients), 0.0
            covariance = _inverse(information, prior)
        step = covariance @ (_gradient(parts, coefficients) - prior * coefficients)
        longest = np.abs(step).max()
        coefficients += step / max(1, longest)
        drift += longest
        if updates:
            updates -= 1
            for block in learnt:
                resolved = np.sum(1 - prior[block] * np.diag(covariance)[block])
                squares = np.sum(coefficients[block] ** 2)
                prior[block] = np.clip((resolved + 1) / (squares + 0.05**2), _WEAK, _STRONGEST)
            covariance = _inverse(information, prior)
        elif longest < 1e-4:
            break
    if drift > 0.05 and not shrink:
        covariance = _inverse(_information(parts, coefficients), prior)
    return Model(terms, coefficients, covariance, prior, round(data.games.sum()))


def _inverse(information: Floats, prior: Floats) -> Floats:
    factor, _ = linalg.cho_factor(information + np.diag(prior), overwrite_a=True)
    upper = np.triu(linalg.lapack.dpotri(factor, overwrite_c=True)[0])
    return upper + np.triu(upper, 1).T


def _expected(rows: Any, wins: Floats, coefficients: Floats) -> tuple[Floats, Floats]:
    """Each line-up's games, and each seat's chance in it."""
    return wins.sum(axis=1, keepdims=True), special.softmax((rows @ coefficients).reshape(wins.shape), axis=1)


def _gradient(parts: list[tuple[Any, Floats]], coefficients: Floats) -> Floats:
    gradient = np.zeros(len(coefficients))
    for rows, wins in parts:
        games, chances = _expected(rows, wins, coefficients)
        gradient += rows.T @ (wins - games * chances).ravel()
    return gradient


def _information(parts: list[tuple[Any, Floats]], coefficients: Floats) -> Floats:
    """The negative Hessian of the log likelihood."""
    information = np.zeros((len(coefficients),) * 2)
    for rows, wins in parts:
        games, chances = _expected(rows, wins, coefficients)
        starts = np.arange(len(wins) + 1) * wins.shape[1]
        mean = sparse.csr_array(((np.sqrt(games) * chances).ravel(), np.arange(wins.size), starts)) @ rows
        information += (rows.T @ (sparse.diags_array((games * chances).ravel()) @ rows)).toarray()
        information -= (mean.T @ mean).toarray()
    return information
