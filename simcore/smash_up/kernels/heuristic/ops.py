"""Smash Up's heuristic, as the shared code takes it."""

from simcore.kernels.adviser import Adviser
from simcore.smash_up.kernels.heuristic import endgame, evaluation
from simcore.smash_up.kernels.heuristic.layout import Mind

HEURISTIC = Adviser(
    name="heuristic",
    packages=("simcore.smash_up.kernels.heuristic",),
    mind=Mind,
    rate=endgame.rate,
    evaluate=evaluation.evaluate,
    guess=evaluation.guess,
)
