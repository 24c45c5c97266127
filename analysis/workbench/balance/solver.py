"""The cheapest patch that measured effects say will meet an aim, or else the nearest: a mixed-integer programme."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from analysis.workbench.balance.effects import Effects
from analysis.workbench.balance.limits import NO_LIMITS, Limits
from analysis.workbench.balance.stalling import Barred
from analysis.workbench.balance.targets import Aim, Floats
from simcore.game import Dial, Patch

REACH = 2  # How many steps a number may move in one round. Further out, a measured effect says little.
MISS_COST = 500.0  # An edit must bring the aim a fifth of a percentage point nearer to be worth making.
_USUAL_PAIRS = 28  # For which that holds.
SIZE_COST = 0.1  # Between equally many edits, those that are small beside their numbers are preferred.
_TANGENTS = 11
_MOST_DIRECTIONS = 28  # In which the rates' spread is followed closely. With hundreds, one solution takes many minutes.
_NODES = 400  # A limit on the solver's work that, unlike time, gives the same answer on any machine.
# After a miss, for each step away from the patch that was measured. Effects shrink as they pile up, so another patch of
# the same size always looks as if it would do. This makes adding an edit cheaper than exchanging one.
STRAY_COST = 1.5


def _cost(dial: Dial, value: int) -> float:
    return abs(value - dial.value) * (1 + SIZE_COST / max(abs(dial.value), 1))


class Deviations(NamedTuple):
    """How some rates lie around their mean. Their variance is the mean square of some terms, and a rest."""

    terms: Floats
    moved: Floats  # [move, term]: what each move adds.
    rest: float
    rest_moved: Floats  # [move]

    @classmethod
    def of(cls, rates: Floats, shifts: Floats) -> "Deviations":
        """Few rates are each a term. Of many, the terms are the directions in which the moves shift them most.

        In the other directions, each move is taken to act alone.
        """
        now = rates - rates.mean()
        moved = shifts - shifts.mean(axis=1, keepdims=True)
        if len(rates) <= _MOST_DIRECTIONS:
            return cls(now, moved, 0.0, np.zeros(len(moved)))
        directions = np.linalg.eigh(moved.T @ moved).eigenvectors[:, -_MOST_DIRECTIONS:]
        now_left = now - directions @ (now @ directions)
        moved_left = moved - moved @ directions @ directions.T
        rest = float(np.mean(now_left**2))
        rest_moved = np.mean((now_left + moved_left) ** 2, axis=1) - rest
        scale = np.sqrt(_MOST_DIRECTIONS / len(rates))
        return cls(now @ directions * scale, moved @ directions * scale, rest, rest_moved)


class _Programme:
    """The columns are a choice for each move, the miss, and each term of the `Deviations` with its square."""

    def __init__(self, shifts: Floats, aim: Aim) -> None:
        self.moves, count = shifts.shape
        self.slack = self.moves
        self.squares = self.moves + 1
        self.width = self.squares + (2 * min(count, _MOST_DIRECTIONS) if aim.spread is not None else 0)
        self.miss_cost = MISS_COST
        if aim.spread is not None:  # The more factions there are, the less one edit does to the spread of their pairs.
            self.miss_cost *= max(1, np.sqrt(count / _USUAL_PAIRS))
        self.limits: list[optimize.LinearConstraint] = []

    def limit(self, parts: dict[int, Floats], low: float | Floats, high: float | Floats) -> None:
        """Add rows, given as blocks by their first column."""
        rows = sparse.lil_array((len(np.atleast_2d(next(iter(parts.values())))), self.width))
        for first, block in parts.items():
            rows[:, first : first + np.shape(block)[-1]] = block
        self.limits.append(optimize.LinearConstraint(rows.tocsr(), low, high))

    def limit_spread(self, rates: Floats, shifts: Floats, spread: float) -> None:
        """In units of the wanted spread. Each square lies above some tangents of the parabola."""
        unit = max(spread, 1e-4)
        found = Deviations.of(rates / unit, shifts / unit)
        now = found.terms
        count = len(now)
        eye = np.eye(count)
        deviations = self.squares + count
        self.limit({0: -found.moved.T, deviations: eye}, now, now)
        far = max(3.0, float(np.abs(now).max()))
        for point in np.sinh(np.linspace(-1, 1, _TANGENTS) * np.arcsinh(2 * far)) / 2:
            self.limit({self.squares: eye, deviations: -2 * point * eye}, -(point**2), np.inf)
        # Tangents fall a little short of the parabola. A spread of 1 + d has a mean square of about 1 + 2d.
        variance = {0: found.rest_moved, self.squares: np.ones(count) / count}
        self.limit(variance | {self.slack: np.array([-2 / unit])}, -np.inf, 0.96 - found.rest)

    def solve(self, costs: Floats) -> NDArray[np.bool_] | None:
        objective = np.zeros(self.width)
        lower = np.zeros(self.width)
        upper = np.full(self.width, np.inf)
        objective[: self.moves], objective[self.slack], upper[: self.moves] = costs, self.miss_cost, 1
        lower[(self.width + self.squares) // 2 :] = -np.inf
        found = optimize.milp(
            objective,
            constraints=self.limits,
            integrality=np.arange(self.width) < self.moves,
            bounds=optimize.Bounds(lower, upper),
            options={"node_limit": _NODES, "mip_rel_gap": 0.005},
        )
        return None if found.x is None else found.x[: self.moves] > 0.5


def propose(
    dials: Sequence[Dial],
    patch: Patch,
    rates: Floats,
    effects: Effects,
    aim: Aim,
    most_steps: int,
    avoided: Sequence[Patch],
    barred: Barred,
    limits: Limits = NO_LIMITS,
) -> Patch:
    """A patch of at most `most_steps` one-step edits, given the rates measured under `patch`. Failing that, `patch`."""
    now = {dial: patch.get(dial, dial.value) for dial in dials}
    moves = [
        (dial, value)
        for dial, start in now.items()
        for value in sorted({*range(start - REACH, start + REACH + 1), dial.value})
        if dial.least <= value <= dial.most
        and barred.allows(dial, value)
        and limits.reaches(dial, value)
        and (value in (start, dial.value) or np.abs(effects.of_move(dial, start, value)).max() > 1e-6)
    ]
    odds = np.array([effects.of_move(dial, now[dial], value) for dial, value in moves])
    slope = rates * (1 - rates)
    best = (np.inf, dict(patch))
    stray = STRAY_COST if patch and avoided else 0.0
    for _ in range(2):  # The second takes the slope of the S-curve over the stretch that the first one covered.
        shifts = odds * slope
        programme = _Programme(shifts, aim)
        programme.limit({0: np.array([[mover == dial for mover, _ in moves] for dial in dials], float)}, 1, 1)
        programme.limit({0: np.array([abs(value - dial.value) for dial, value in moves], float)}, 0, most_steps)
        for earlier, later in pairwise(limits.rising):
            rise = [(value - dial.value) * ((dial == later) - (dial == earlier)) for dial, value in moves]
            programme.limit({0: np.array(rise, float)}, earlier.value - later.value, np.inf)
        for other in avoided:
            same = [value == other.get(dial, dial.value) for dial, value in moves]
            programme.limit({0: np.array(same, float)}, 0, len(dials) - 1)
        slack = programme.slack
        for weights, low, high in aim.bands:
            programme.limit({0: shifts @ weights, slack: np.ones(1)}, low - weights @ rates, np.inf)
            programme.limit({0: shifts @ weights, slack: -np.ones(1)}, -np.inf, high - weights @ rates)
        if aim.spread is not None:
            programme.limit_spread(rates, shifts, aim.spread)
        chosen = programme.solve(np.array([_cost(dial, to) + stray * abs(to - now[dial]) for dial, to in moves]))
        if chosen is None:
            break
        total = odds[chosen].sum(axis=0)
        expected = special.expit(special.logit(rates) + total)
        found = {dial: value for (dial, value), take in zip(moves, chosen, strict=True) if take and value != dial.value}
        if aim.miss(expected) <= best[0]:
            best = aim.miss(expected), found
        slope = np.divide(expected - rates, total, out=slope.copy(), where=np.abs(total) > 1e-6)
    return best[1]
