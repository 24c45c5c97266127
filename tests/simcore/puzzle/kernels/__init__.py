"""A game given as a small tree, so that its best play can be worked out on paper. Nobody can see its one die."""

import numpy as np

from simcore.jit.compiler import kernel
from simcore.jit.records import Record, field
from simcore.kernels.adviser import Adviser
from simcore.kernels.layout import NOBODY, TICKS, BaseContext, BaseRow, BaseState, Outcome
from simcore.kernels.ops import Ops
from simcore.kernels.rng import derive, reduce_to

FACES = 10
MAX_BRANCHES = 64


class Node(Record):
    seat = field(np.int64)
    round_no = field(np.int64)
    branches = field(np.int64)  # 0 at an ending.
    child = field(np.int64, MAX_BRANCHES)
    rating = field(np.float64, MAX_BRANCHES)
    winner = field(np.int64, FACES)  # At an ending, for each face of the die. NOBODY caps the game.
    hope = field(np.float64)  # Seat 0's chance, as `evaluate` sees it.


class State(BaseState):
    node = field(np.int64)
    die = field(np.int64)


class Context(BaseContext):
    nodes = field(Node, 256)
    applied = field(np.int64)


@kernel
def resume(s, cx):
    node = cx.nodes[s.node]
    s.seat, s.round_no, s.n_options = node.seat, node.round_no, node.branches
    if node.branches == 0:
        s.outcome = Outcome.CAPPED if node.winner[s.die] == NOBODY else Outcome.FINISHED
        for seat in range(s.players):
            s.win[seat] = seat == node.winner[s.die]


@kernel
def reshuffle(s, cx, seat, seed):
    s.die = reduce_to(derive(seed, 0), FACES)


@kernel
def guess(s, cx, m, seat, seed):
    reshuffle(s, cx, seat, seed)


@kernel
def deal(s, cx, seating):
    s.players = seating.players
    reshuffle(s, cx, 0, seating.seed)
    resume(s, cx)


@kernel
def apply(s, cx, option):
    s.node = cx.nodes[s.node].child[option]
    s.decisions += 1
    cx.applied += 1
    resume(s, cx)


@kernel
def key(s, cx, option):
    return cx.nodes[s.node].child[option]


@kernel
def topics(s, cx, option):
    return option, NOBODY


@kernel
def rate(s, cx, m, policy, seed):
    for option in range(s.n_options):
        policy.ratings[option] = cx.nodes[s.node].rating[option]


@kernel
def evaluate(s, cx, m, policy):
    policy.chances[0] = cx.nodes[s.node].hope
    policy.chances[1] = 1 - policy.chances[0]


@kernel
def clock(s):
    return TICKS * s.round_no


@kernel
def nothing(s, cx, first, second):
    pass


OPS = Ops(
    "puzzle", (__name__,), (), State, Context, BaseRow, BaseRow, 1, False,
    deal, resume, apply, reshuffle, clock, key, topics, nothing, nothing, nothing, (),
)  # fmt: skip
HEURISTIC = Adviser("heuristic", (__name__,), BaseRow, rate, evaluate, guess)
