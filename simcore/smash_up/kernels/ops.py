"""Smash Up's rules, as the shared code takes them."""

from simcore.kernels.ops import Ops
from simcore.smash_up.kernels import layout, tallies
from simcore.smash_up.kernels.rules import machine, results, turn
from simcore.smash_up.kernels.view import hidden

OPS = Ops(
    name="smash_up",
    packages=("simcore.smash_up.kernels",),
    agent_packages=("simcore.smash_up.kernels.heuristic",),
    state=layout.State,
    context=layout.Context,
    row=tallies.Row,
    tally=tallies.Tally,
    observation_size=hidden.OBSERVATION_SIZE,
    logs_every_game=True,
    deal=machine.deal,
    resume=machine.resume,
    apply=machine.apply,
    reshuffle=hidden.reshuffle,
    clock=turn.clock,
    key=hidden.key,
    topics=hidden.topics,
    summarise=results.summarise,
    observe=hidden.observe,
    features=hidden.features,
    feature_names=hidden.FEATURES,
)
