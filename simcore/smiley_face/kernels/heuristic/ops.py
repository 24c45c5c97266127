"""Smiley Face's heuristic, as the shared code takes it."""

from simcore.kernels.adviser import Adviser
from simcore.smiley_face.kernels.heuristic import evaluation, rating, tells
from simcore.smiley_face.kernels.heuristic.layout import Mind

HEURISTIC = Adviser(
    name="heuristic",
    packages=("simcore.smiley_face.kernels.heuristic",),
    mind=Mind,
    rate=rating.rate,
    evaluate=evaluation.evaluate,
    guess=tells.guess,
)
