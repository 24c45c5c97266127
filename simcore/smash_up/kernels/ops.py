"""Smash Up's rules, as the shared code takes them."""

from simcore.kernels.ops import Ops
from simcore.smash_up.kernels import layout, tallies
from simcore.smash_up.kernels.rules import copying, machine, repeats, results, turn
from simcore.smash_up.kernels.view import features, observing, reshuffling

OPS = Ops(
    name="smash_up",
    packages=("simcore.smash_up.kernels", "simcore.smash_up.mechanics"),
    agent_packages=("simcore.smash_up.kernels.heuristic", "simcore.smash_up.kernels.learned"),
    state=layout.State,
    context=layout.Context,
    row=tallies.Row,
    tally=tallies.Tally,
    observation_size=observing.OBSERVATION_SIZE,
    logs_every_game=True,
    deal=machine.deal,
    resume=machine.resume,
    apply=machine.apply,
    reshuffle=reshuffling.reshuffle,
    clock=turn.clock,
    key=features.key,
    topics=features.topics,
    summarise=results.summarise,
    observe=observing.observe,
    features=features.features,
    feature_names=features.FEATURES,
    repeats=repeats.repeats,
    copy=copying.copy_state,
)
