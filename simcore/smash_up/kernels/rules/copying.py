"""Copying a game, for the agents that look ahead."""

from simcore.jit.bits import copy_record, copy_start
from simcore.jit.compiler import kernel
from simcore.jit.records import offset_of
from simcore.smash_up.kernels.codes import MAX_REMEMBERED
from simcore.smash_up.kernels.layout import State

BEFORE_LISTS = offset_of(State, "grants")


@kernel
def copy_state(target: State, s: State) -> None:
    """The unused ends of its lists are left out. They are two thirds of it."""
    copy_start(target, s, BEFORE_LISTS)
    for number in range(s.n_grants):
        copy_record(target.grants[number], s.grants[number])
    for number in range(s.n_lasting):
        copy_record(target.lasting[number], s.lasting[number])
    for number in range(s.n_triggers):
        copy_record(target.triggers[number], s.triggers[number])
    for number in range(s.n_options):
        target.options[number] = s.options[number]
    for number in range(min(s.n_remembered, MAX_REMEMBERED)):
        target.remembered[number] = s.remembered[number]
    for depth in range(s.depth):
        copy_record(target.frames[depth], s.frames[depth])
