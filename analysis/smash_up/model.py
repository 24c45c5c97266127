"""Who wins, as a conditional logit: a seat's chance is proportional to exp(its strength).

Strength adds terms for the seat, the agent, each faction, the pair, and optionally each meeting of two factions. One
game is one observation. The design is sparse, with up to thousands of columns, which is why the fit is written here.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from scipy import linalg, sparse, special

from analysis.smash_up.lineups import Field, Floats, Ints

_WEAK = 1 / 2.0**2  # The precision of a prior that only keeps the fit finite: ±2 on the log odds is 12% to 88%.
_PRIOR_UPDATES = 4
_PULLS_AT_ONCE = 1000  # Line-ups, which bounds the memory.
# For predictions: the usual size of a faction's, a pair's and a counter's term, and how many terms that counts as.
_USUAL_SIZES, _GUESS_WEIGHT = (0.6, 0.25, 0.25), 4

_Part = tuple[Any, Floats]  # The design of some line-ups, and their wins.


class Terms:
    """Where each kind of term lies among the coefficients."""

    def __init__(self, factions: int, players: int, agents: int, counters: bool) -> None:
        couples = factions * (factions - 1) // 2
        ends = np.cumsum([0, players, agents, factions, couples, couples * counters])
        self.seat, self.agent, self.faction, self.pair, self.counter = map(slice, ends, ends[1:])
        self.size = int(ends[-1])
        self.counters = counters
        self.couple = np.zeros((factions, factions), np.int64)  # The index of two factions, in either order.
        self.couple[np.triu_indices(factions, 1)] = np.arange(couples)
        self.couple += self.couple.T

    def deck_columns(self, decks: Ints) -> Ints:
        """The three terms of each deck: its factions and its pair."""
        pair = self.pair.start + self.couple[decks[..., 0], decks[..., 1]]
        return np.concatenate([self.faction.start + decks, pair[..., None]], axis=-1)

    def deck_strengths(self, coefficients: Floats) -> Floats:
        """[faction, partner]: the sum of a deck's three terms."""
        factions = coefficients[self.faction]
        return factions[:, None] + factions + coefficients[self.pair][self.couple]

    def edges(self, coefficients: Floats) -> Floats:
        """[faction, rival]: what meeting the rival adds to the strength of the faction's player."""
        own, rival = np.indices(self.couple.shape)
        return np.sign(rival - own) / 2 * (coefficients[self.counter][self.couple] if self.counters else 0)

    def design(self, decks: Ints, agents: Ints | None = None) -> Any:
        """A sparse row for each seat of each line-up."""
        count, players = decks.shape[:2]
        seats = np.broadcast_to(np.arange(players), (count, players))
        agents = np.zeros_like(seats) if agents is None else agents
        columns = np.dstack([seats, self.agent.start + agents, self.deck_columns(decks)])
        values = np.ones(columns.shape)
        if self.counters:
            others = (np.arange(players)[:, None] + np.arange(1, players)) % players
            own = decks[:, :, :, None]
            rival = decks[:, others].reshape(count, players, 1, 2 * players - 2)
            shape = (count, players, 4 * players - 4)
            columns = np.dstack([columns, self.counter.start + self.couple[own, rival].reshape(shape)])
            values = np.dstack([values, np.sign(rival - own).reshape(shape) / 2])
        starts = np.arange(count * players + 1, dtype=np.int32) * columns.shape[2]
        columns = columns.astype(np.int32)
        return sparse.csr_array((values.ravel(), columns.ravel(), starts), shape=(count * players, self.size))


class Contrasts(NamedTuple):
    """Weighted sums of coefficients."""

    value: Floats
    se: Floats
    known: Any  # Whether the games, not the prior, decide each.
    down: Floats  # How far the capped games could lower each,
    up: Floats  # and raise it.


@dataclass(frozen=True)
class Model:
    field: Field
    terms: Terms
    coefficients: Floats
    covariance: Floats
    prior: Floats  # Each coefficient's prior precision.

    def contrasts(self, weights: Floats) -> Contrasts:
        spread = weights @ self.covariance
        variance = np.einsum("ij,ij->i", spread, weights)
        known = (spread**2 @ self.prior < variance / 2) & (variance > 1e-12)
        return Contrasts(weights @ self.coefficients, np.sqrt(np.maximum(variance, 0)), known, *self._pulls(spread))

    def _pulls(self, spread: Floats) -> tuple[Floats, Floats]:
        """What the capped games would do to each contrast, to first order, if each had its worst or its best winner."""
        down, up = np.zeros((2, len(spread)))
        for block in self.field.blocks() if self.field.capped else ():
            for at in range(0, len(capped := block[block.capped > 0]), _PULLS_AT_ONCE):
                some = capped[at : at + _PULLS_AT_ONCE]
                rows = (self.terms.design(some.decks, some.agents) @ spread.T).reshape(*some.wins.shape, -1)
                pulls = rows - np.einsum("ls,lsc->lc", self.chances(some.decks, some.agents), rows)[:, None]
                down -= some.capped @ pulls.min(axis=1) / self.field.repeats
                up += some.capped @ pulls.max(axis=1) / self.field.repeats
        return down, up

    def resolved(self, terms: slice) -> float:
        """How many of some terms the games, and not the prior, have decided."""
        return float(np.sum(1 - self.prior[terms] * np.diag(self.covariance)[terms]))

    def chances(self, decks: Ints, agents: Ints | None = None) -> Floats:
        """[line-up, seat]: the chance to win. Without `agents`, they rotate through the seats as in the run."""
        terms = self.terms
        edges = self.terms.edges(self.coefficients)
        strength = self.coefficients[terms.seat] + terms.deck_strengths(self.coefficients)[decks[..., 0], decks[..., 1]]
        for seat, other in combinations(range(decks.shape[1]), 2):
            edge = edges[decks[:, seat, :, None], decks[:, other, None, :]].sum(axis=(1, 2))
            strength[:, seat] += edge
            strength[:, other] -= edge
        orders = self.field.agent_orders if agents is None else agents[None]
        skills = self.coefficients[terms.agent][orders]
        return np.mean([special.softmax(strength + skill, axis=1) for skill in skills], axis=0)

    def variances(self, decks: Ints) -> Floats:
        """[line-up, seat]: the variance of each chance, if the model's form were true."""
        chances = self.chances(decks)
        rows = self.terms.design(decks).toarray().reshape(*chances.shape, -1)
        slopes = chances[..., None] * (rows - np.einsum("ls,lsc->lc", chances, rows)[:, None])
        return np.sum(slopes @ self.covariance * slopes, axis=2)


def fit(field: Field, *, half: int | None = None, counters: bool = False, shrink: bool = False) -> Model:
    """Fit to every game, or to one half of them, by Newton's method.

    For estimates, priors are weak. For predictions, `shrink` learns how large each kind of term really is (MacKay's
    evidence updates), so that a thinly played pair is taken for little more than the sum of its factions.
    """
    terms = Terms(len(field.factions), field.players, len(field.agents), counters)

    def parts() -> Iterator[_Part]:
        return ((terms.design(block.decks, block.agents), block.wins / field.repeats) for block in field.blocks(half))

    coefficients = np.zeros(terms.size)
    prior = np.full(terms.size, _WEAK)
    kinds = zip((terms.faction, terms.pair, terms.counter), _USUAL_SIZES, strict=True)
    learnt = [(block, usual) for block, usual in kinds if shrink and block.stop > block.start]
    for block, usual in learnt:
        prior[block] = 1 / usual**2
    # The curvature and its inverse are the costly parts, so they are renewed only when the fit has moved far.
    drift = np.inf
    updates = _PRIOR_UPDATES if learnt else 0
    for _ in range(100):
        if drift > 0.3:
            information = _information(parts(), coefficients)
            drift = 0.0
            covariance = _inverse(information, prior)
        step = covariance @ (_gradient(parts(), coefficients) - prior * coefficients)
        longest = np.abs(step).max()
        coefficients += step / max(1, longest)
        drift += longest
        if updates:
            updates -= 1
            so_far = Model(field, terms, coefficients, covariance, prior.copy())
            for block, usual in learnt:
                squares = np.sum(coefficients[block] ** 2) + _GUESS_WEIGHT * usual**2
                prior[block] = max((so_far.resolved(block) + _GUESS_WEIGHT) / squares, _WEAK)
            covariance = _inverse(information, prior)
        elif longest < 1e-4:
            break
    if drift > 0.05 and not shrink:
        covariance = _inverse(_information(parts(), coefficients), prior)
    return Model(field, terms, coefficients, covariance, prior)


def _inverse(information: Floats, prior: Floats) -> Floats:
    factor, _ = linalg.cho_factor(information + np.diag(prior), overwrite_a=True)
    upper = np.triu(linalg.lapack.dpotri(factor, overwrite_c=True)[0])
    return upper + np.triu(upper, 1).T


def _expected(rows: Any, wins: Floats, coefficients: Floats) -> tuple[Floats, Floats]:
    """Each line-up's games, and each seat's chance in it."""
    return wins.sum(axis=1, keepdims=True), special.softmax((rows @ coefficients).reshape(wins.shape), axis=1)


def _gradient(parts: Iterator[_Part], coefficients: Floats) -> Floats:
    gradient = np.zeros(len(coefficients))
    for rows, wins in parts:
        games, chances = _expected(rows, wins, coefficients)
        gradient += rows.T @ (wins - games * chances).ravel()
    return gradient


def _information(parts: Iterator[_Part], coefficients: Floats) -> Floats:
    """The negative Hessian of the log likelihood."""
    information = np.zeros((len(coefficients),) * 2)
    for rows, wins in parts:
        games, chances = _expected(rows, wins, coefficients)
        starts = np.arange(len(wins) + 1) * wins.shape[1]
        mean = sparse.csr_array(((np.sqrt(games) * chances).ravel(), np.arange(wins.size), starts)) @ rows
        information += (rows.T @ (sparse.diags_array((games * chances).ravel()) @ rows)).toarray()
        information -= (mean.T @ mean).toarray()
    return information
