"""Smiley Face's kernels, as the shared ones call them."""

from simcore.kernels.ops import Ops
from simcore.smiley_face.kernels import layout
from simcore.smiley_face.kernels.heuristic import evaluation, tells
from simcore.smiley_face.kernels.heuristic import rating as heuristic
from simcore.smiley_face.kernels.heuristic.layout import Mind
from simcore.smiley_face.kernels.rules import rounds, tallies, turns
from simcore.smiley_face.kernels.view import features, observing, reshuffling

OPS = Ops(
    package="simcore.smiley_face.kernels",
    state=layout.State,
    context=layout.Context,
    mind=Mind,
    row=layout.Row,
    tally=layout.Tally,
    observation_size=observing.OBSERVATION_SIZE,
    logs_every_game=False,
    deal=turns.deal,
    resume=turns.resume,
    apply=turns.apply,
    reshuffle=reshuffling.reshuffle,
    guess=tells.guess,
    clock=rounds.clock,
    key=features.key,
    topics=features.topics,
    rate=heuristic.rate,
    evaluate=evaluation.evaluate,
    summarise=tallies.summarise,
    observe=observing.observe,
    features=features.features,
    feature_names=features.FEATURE_NAMES,
)
