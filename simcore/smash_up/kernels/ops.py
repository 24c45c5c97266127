"""Smash Up's kernels, as the shared code takes them."""

from simcore.kernels.ops import Ops
from simcore.smash_up.kernels import layout, tallies
from simcore.smash_up.kernels.heuristic import endgame, evaluation
from simcore.smash_up.kernels.heuristic.layout import Mind
from simcore.smash_up.kernels.rules import machine, results, turn
from simcore.smash_up.kernels.view import hidden

OPS = Ops(
    package="simcore.smash_up.kernels",
    state=layout.State,
    context=layout.Context,
    mind=Mind,
    row=tallies.Row,
    tally=tallies.Tally,
    observation_size=hidden.OBSERVATION_SIZE,
    logs_every_game=True,
    deal=machine.deal,
    resume=machine.resume,
    apply=machine.apply,
    reshuffle=hidden.reshuffle,
    guess=evaluation.guess,
    clock=turn.clock,
    key=hidden.key,
    topics=hidden.topics,
    rate=endgame.rate,
    evaluate=evaluation.evaluate,
    summarise=results.summarise,
    observe=hidden.observe,
    features=hidden.features,
    feature_names=hidden.FEATURES,
)
