"""What each one-step edit does, from games in which many numbers are edited at once, at random.

Every game then tells of a sixth of all edits, where trying them one at a time would give it to just one.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit

from analysis.workbench.balance.targets import Counts, Floats, Target
from simcore.game import Dial, Patch

Edit = tuple[Dial, int]  # A number, and +1 or -1.
SHARE = 1 / 6  # Of the variants, those that make any one edit.
DOUBT = 3.0  # An effect whose squared z-score is below this counts as none.
EXTREME = 0.005  # Rates are held this far from 0 and 1, where log odds are unbounded.
DRIFT = 0.3  # How far an effect is expected to change, as a part of itself, once other edits have been made.


class Fit(NamedTuple):
    """Least squares of the rates on the edits. The first axis is the edit, and the second the rate."""

    rates: Floats
    shifts: Floats
    leverage: Floats  # Times the variance of a residual, the variance of an edit's shift.
    residuals: Floats  # By variant, scaled for the degrees of freedom that the fit has used.

    def se(self, weights: Floats) -> Floats:
        """Of each edit's shift of a weighted sum of the rates."""
        return np.sqrt(self.leverage * np.mean((self.residuals @ weights) ** 2))


def edits_from(dials: Sequence[Dial], patch: Patch) -> list[Edit]:
    return [
        (dial, by) for dial in dials for by in (-1, 1) if dial.least <= patch.get(dial, dial.value) + by <= dial.most
    ]


def design(edits: Sequence[Edit], variants: int, random: np.random.Generator) -> NDArray[np.bool_]:
    """[variant, edit]: which to make. Each is made equally often, and never together with its opposite."""
    made = np.zeros((variants, len(edits)), bool)
    share = max(2, round(SHARE * variants))
    orders = {dial: random.permutation(variants) for dial, _ in edits}
    for column, (dial, by) in enumerate(edits):
        made[orders[dial][::by][:share], column] = True
    return made


def fit(made: NDArray[np.bool_], counts: Counts) -> Fit:
    rates = counts.total().rates
    # A variant's surplus of hits stands in for its rate, which it may have too few tries to have.
    surplus = (counts.hits - rates * counts.tries) / np.maximum(counts.tries.mean(axis=0), 1e-9)
    columns = np.column_stack([np.ones(len(made)), made])
    inverse = np.linalg.pinv(columns.T @ columns)
    shifts = inverse @ columns.T @ surplus
    residuals = (surplus - columns @ shifts) * np.sqrt(len(made) / (len(made) - columns.shape[1]))
    return Fit(rates, shifts[1:], np.diag(inverse)[1:], residuals)


def denoised(target: Target, dial: Dial, effect: Floats, variance: Floats) -> Floats:
    """An effect drawn towards the usual shape and towards zero, as far as chance explains it (James and Stein).

    A solver that was handed every rate's own noise would pick the edits whose noise happens to suit it.
    """
    shape = target.usual_shape(dial)
    watched = target.watched()
    weights = np.where(watched, shape / variance, 0)
    usual = shape * (weights @ effect) / (weights @ shape)
    rest = np.where(watched, effect - usual, 0)
    for part in (watched & (shape > 0), watched & (shape <= 0)):
        size = np.sum(rest[part] ** 2 / variance[part])
        freedom = max(int(part.sum()) - 1, 0)
        chance = freedom + np.sqrt(DOUBT * 2 * freedom)  # A little more than noise alone usually gives.
        rest[part] *= max(0.0, 1 - chance / size) if size else 0
    sureness = float((weights @ effect) ** 2 / (weights @ shape))  # The square of its z-score.
    return usual * (1 - DOUBT / max(sureness, DOUBT)) + rest


class Effects:
    """The effect on each rate's log odds of raising a number by one, for each value at which that was measured."""

    def __init__(self, target: Target) -> None:
        self.target = target
        self._known: dict[Dial, dict[int, tuple[Floats, Floats]]] = {}

    def learn(self, edits: Sequence[Edit], patch: Patch, found: Fit) -> None:
        slope = np.maximum(found.rates * (1 - found.rates), EXTREME)
        noise = np.mean(found.residuals**2, axis=0) / slope**2 + 1e-12
        for (dial, by), shift, leverage in zip(edits, found.shifts, found.leverage, strict=True):
            known = self._known.setdefault(dial, {})
            lower = patch.get(dial, dial.value) + min(by, 0)
            without, made = (np.clip(found.rates + part * shift, EXTREME, 1 - EXTREME) for part in (-SHARE, 1 - SHARE))
            effect = by * (logit(made) - logit(without))
            variance = leverage * noise
            if lower in known or (known and dial in patch):
                earlier, doubt = self._nearest(dial, lower)
                drift = DRIFT if lower in known else 2 * DRIFT
                doubt = doubt + (drift * self._smooth(dial, lower)) ** 2
                effect = (effect * doubt + earlier * variance) / (doubt + variance)
                variance = doubt * variance / (doubt + variance)
            known[lower] = effect, variance

    def _nearest(self, dial: Dial, lower: int) -> tuple[Floats, Floats]:
        known = self._known[dial]
        return known[min(known, key=lambda value: abs(value - lower))]

    def _smooth(self, dial: Dial, lower: int) -> Floats:
        return denoised(self.target, dial, *self._nearest(dial, lower))

    def of_move(self, dial: Dial, start: int, end: int) -> Floats:
        """The effect of turning a number from one value to another. An unmeasured step is taken for the nearest."""
        total = np.zeros(len(self.target.names))
        for lower in range(min(start, end), max(start, end)):
            total += self._smooth(dial, lower)
        return total if end > start else -total
