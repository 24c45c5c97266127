"""Smiley Face's rules, as the shared code takes them."""

from simcore.kernels.ops import Ops
from simcore.smiley_face.kernels import layout
from simcore.smiley_face.kernels.rules import rounds, tallies, turns
from simcore.smiley_face.kernels.view import features, observing, reshuffling

OPS = Ops(
    name="smiley_face",
    packages=("simcore.smiley_face.kernels",),
    agent_packages=("simcore.smiley_face.kernels.heuristic", "simcore.smiley_face.kernels.learned"),
    state=layout.State,
    context=layout.Context,
    row=layout.Row,
    tally=layout.Tally,
    observation_size=observing.OBSERVATION_SIZE,
    logs_every_game=False,
    deal=turns.deal,
    resume=turns.resume,
    apply=turns.apply,
    reshuffle=reshuffling.reshuffle,
    clock=rounds.clock,
    key=features.key,
    topics=features.topics,
    summarise=tallies.summarise,
    observe=observing.observe,
    features=features.features,
    feature_names=features.FEATURE_NAMES,
)
