"""What decides a training. Loads no numba."""

from collections.abc import Sequence
from dataclasses import dataclass

from simcore.runs.plan import Plan


@dataclass(frozen=True)
class Ramp:
    """A number that moves in a straight line over a course."""

    first: float
    last: float

    def at(self, progress: float) -> float:
        return self.first + (self.last - self.first) * progress


@dataclass(frozen=True)
class Course:
    """All that decides a training. `Notebook` explains `daring`, `margin` and `patience`."""

    lessons: Sequence[Plan]  # Each batch is played under one of these, in turn. Their seeds and agents are not used.
    games: int
    seed: int
    batch: int = 256
    rate: Ramp = Ramp(4e-3, 0.0)  # How far a vector moves in a step.
    daring: Ramp = Ramp(1e-2, 1.5e-3)
    margin: Ramp = Ramp(0.7, 0.1)
    patience: float = 0.75
    caution: float = 1.0  # The share of the rate at which the vectors of a starting network move.
    forgetting: float = 0.1  # The chance that a card goes without its own vectors in a batch, as a new card does.

    @property
    def steps(self) -> int:
        return -(-self.games // self.batch)


def further_course(lessons: Sequence[Plan], games: int, seed: int) -> Course:
    """For a network that is trained already. What it knows moves slowly, and the vectors of new cards quickly."""
    daring, margin = Ramp(6e-3, 1.5e-3), Ramp(0.3, 0.1)
    return Course(lessons, games, seed, 128, Ramp(1.5e-2, 0.0), daring, margin, caution=0.05, forgetting=0.0)
