"""Smiley Face's kernels, as the shared ones call them."""

from simcore.kernels.ops import Ops
from simcore.smiley_face.kernels import layout
from simcore.smiley_face.kernels.heuristic import rating as heuristic
from simcore.smiley_face.kernels.heuristic import stakes, tells
from simcore.smiley_face.kernels.heuristic.layout import Mind
from simcore.smiley_face.kernels.rules import history, options, rounds, turns
from simcore.smiley_face.kernels.view import hidden

OPS = Ops(
    package="simcore.smiley_face.kernels",
    state=layout.State,
    context=layout.Context,
    mind=Mind,
    row=layout.Row,
    tally=layout.Tally,
    observation_size=layout.OBSERVATION_SIZE,
    logs_every_game=False,
    deal=turns.deal,
    resume=turns.resume,
    apply=turns.apply,
    reshuffle=hidden.reshuffle,
    guess=tells.guess,
    clock=rounds.clock,
    key=options.key,
    topics=options.topics,
    rate=heuristic.rate,
    evaluate=stakes.evaluate,
    summarise=history.summarise,
    observe=hidden.observe,
    features=options.features,
    feature_names=options.FEATURE_NAMES,
)
