"""Edits that make more games end at a cap. Rates count only finished games, so such an edit could pass for a cure."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.workbench.balance.effects import SHARE, Edit, fit
from analysis.workbench.balance.targets import Counts, Floats, Target
from simcore.game import Dial, Patch

SURE = 3.0  # Standard errors, by which an edit must change the share of capped games.


class Stalling(NamedTuple):
    """What a screen saw of capped games. There is an entry for each edit."""

    sign: NDArray[np.int64]  # 1 where it surely caps more games, -1 where surely fewer, and otherwise 0.
    sway: Floats  # How far capped games, with it and without, could move its effect on the headline figure.


def stalling(target: Target, made: NDArray[np.bool_], counts: Counts) -> Stalling:
    """From the counts of each variant, and which edits each made."""
    if not counts.capped.any():
        return Stalling(np.zeros(made.shape[1], np.int64), np.zeros(made.shape[1]))
    found = fit(made, Counts(counts.capped, counts.tries + counts.capped, np.zeros_like(counts.capped)))
    weights = target.watched() / target.watched().sum()
    usual = counts.total().doubt
    shifts = found.shifts @ weights
    sure = np.abs(shifts) > SURE * found.se(weights)
    sign = np.where(sure, np.sign(shifts), 0).astype(np.int64)
    sways = [
        [target.sway(np.clip(usual + part * shift, 0, 1)) for part in (-SHARE, 1 - SHARE)] for shift in found.shifts
    ]
    return Stalling(sign, np.sum(sways, axis=1))


class Barred:
    """The values at which a number caps more games than it does one step nearer to its printed value."""

    def __init__(self) -> None:
        self._values: set[tuple[Dial, int]] = set()

    def learn(self, edits: Sequence[Edit], patch: Patch, found: Stalling) -> None:
        for (dial, by), sign in zip(edits, found.sign, strict=True):
            now = patch.get(dial, dial.value)
            better, worse = (now, now + by) if sign > 0 else (now + by, now)
            if sign and abs(worse - dial.value) > abs(better - dial.value):
                self._values.add((dial, worse))

    def allows(self, dial: Dial, value: int) -> bool:
        """Whether a number reaches a value from its printed one without passing a barred value."""
        passed = range(min(value, dial.value), max(value, dial.value) + 1)
        return not any((dial, step) in self._values for step in passed)
