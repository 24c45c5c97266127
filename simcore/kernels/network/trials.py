"""Trying an option with the real rules, on a guess at the hidden cards, until the clock moves."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from simcore.jit.compiler import kernel
from simcore.jit.records import Floats, codes, field
from simcore.kernels.layout import MAX_OPTIONS, NOBODY, BaseContext, BaseState, Outcome
from simcore.kernels.linked import apply, choose
from simcore.kernels.network.layout import Mind
from simcore.kernels.network.senses import Senses
from simcore.kernels.ops import Ops
from simcore.kernels.policy import Policy
from simcore.kernels.worlds import Worlds, build_imagine

LONGEST = 16  # Decisions in one trial.


@codes
class Result:
    OPEN, WON, LOST = range(3)


@codes
class Then:
    """How a trial goes on from its option."""

    REST = 0  # The seats start nothing more.
    PLAY = 1  # They take what the network rates highest,
    SEEK = 2  # or they do so only while a win is in sight.


class Player(Mind, Worlds):
    ratings: Floats = field(np.float64, MAX_OPTIONS)  # Of the real decision, since trials overwrite the policy's.


class Trials(NamedTuple):
    imagine: Callable[..., None]
    try_out: Callable[..., int]


def build_trials(ops: Ops, senses: Senses) -> Trials:
    clock, copy, may_win, resting = ops.clock, ops.copy, senses.may_win, senses.resting

    @kernel
    def is_promising(t: BaseState, cx: BaseContext) -> bool:
        for option in range(t.n_options):
            if may_win(t, cx, option):
                return True
        return False

    @kernel
    def try_out(cx: BaseContext, m: Player, policy: Policy, option: int, then: int) -> int:
        """The `Result` of an option in the world. The game that it leads to stays in `m.trial`."""
        t = m.trial
        copy(t, m.world)
        seat, began = t.seat, clock(t)
        apply(t, cx, option)
        for step in range(LONGEST):
            if t.outcome != Outcome.PLAYING or clock(t) != began:
                break
            rest = NOBODY if then == Then.PLAY else resting(t)
            if rest != NOBODY and then == Then.SEEK and not is_promising(t, cx):
                break
            apply(t, cx, rest if rest != NOBODY and then == Then.REST else choose(t, cx, policy, step))
        if t.outcome != Outcome.FINISHED or 0.0 < t.win[seat] < 1.0:
            return Result.OPEN
        return Result.WON if t.win[seat] else Result.LOST

    return Trials(build_imagine(ops), try_out)
