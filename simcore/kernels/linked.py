"""Every call from one of a game's units into another. A unit's entry takes the addresses, for the same arguments."""

from simcore.jit.addresses import call, record_at
from simcore.jit.compiler import inlined
from simcore.jit.records import Ints
from simcore.kernels.layout import BaseContext, BaseState
from simcore.kernels.policy import Policy

# Into the rules' unit.


@inlined
def apply(s: BaseState, cx: BaseContext, option: int) -> None:
    call(cx.links.apply, (s, cx, option))


@inlined
def reshuffle(s: BaseState, cx: BaseContext, seat: int, seed: int) -> None:
    call(cx.links.reshuffle, (s, cx, seat, seed))


@inlined
def choose(s: BaseState, cx: BaseContext, policy: Policy, seed: int) -> int:
    return call(cx.links.choice, (s, cx, policy, seed))


# Into the unit of a policy's adviser.


@inlined
def rate(s: BaseState, cx: BaseContext, policy: Policy, seed: int) -> None:
    call(policy.adviser.rate, (s, cx, record_at(policy.adviser.mind), policy, seed))


@inlined
def evaluate(s: BaseState, cx: BaseContext, policy: Policy) -> None:
    call(policy.adviser.evaluate, (s, cx, record_at(policy.adviser.mind), policy))


@inlined
def guess(s: BaseState, cx: BaseContext, policy: Policy, seed: int) -> None:
    call(policy.adviser.guess, (s, cx, record_at(policy.adviser.mind), s.seat, seed))


@inlined
def reconsider(s: BaseState, cx: BaseContext, policy: Policy, best: int, seed: int) -> int:
    if not policy.adviser.reconsider:
        return best
    return call(policy.adviser.reconsider, (s, cx, record_at(policy.adviser.mind), policy, best, seed))


# Into search's unit.


@inlined
def think(s: BaseState, cx: BaseContext, policy: Policy, seed: int, stop: Ints) -> int:
    return call(policy.search.think, (s, cx, policy, seed, record_at(policy.search.workspace), stop))
