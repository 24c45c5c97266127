"""What an agent that judges a game supplies, such as a game's heuristic, and the unit that it is compiled into."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from simcore.jit.addresses import address_of, record_address
from simcore.jit.compiler import entry, kernel
from simcore.jit.records import Record
from simcore.kernels.layout import BaseContext, BaseState
from simcore.kernels.ops import Ops
from simcore.kernels.policy import Policy


@kernel
def _keep_choice(s: BaseState, cx: BaseContext, m: Any, policy: Policy, best: int, seed: int) -> int:
    return best


@dataclass(frozen=True, eq=False)
class Adviser:
    """It plays by its ratings, or guides search. Below, `s` is a state, `cx` a context and `m` its mind.

    To run the game on, its kernels call `linked.apply` and `linked.reshuffle`. Any kernel of the rules that they call
    directly is compiled into this unit too, which is right for small ones.
    """

    name: str
    packages: tuple[str, ...]  # Where its kernels are.
    mind: type[Record]  # Its own tables and working space. The rules never see it.

    # rate(s, cx, m, policy, seed): fill `policy.ratings` from what the deciding seat knows. A typical move is worth a
    # rating of about ten. It may refresh caches in `s`, and changes nothing else there.
    rate: Callable[..., None]
    # evaluate(s, cx, m, policy): fill `policy.chances` for a reshuffled game in progress, with shares that sum to 1.
    evaluate: Callable[..., None]
    # guess(s, cx, m, seat, seed): as `Ops.reshuffle`, for one of search's worlds. It may favour likely deals over
    # others, and need not be playable past the search's horizon.
    guess: Callable[..., None]
    # reconsider(s, cx, m, policy, best, seed) -> int: the option to take, just after `choose` has given the best rated
    # one. It is for real decisions, and too slow for imagined ones. It leaves `policy.ratings` as they are.
    reconsider: Callable[..., int] = _keep_choice


def build_adviser(ops: Ops, adviser: Adviser) -> Callable[..., None]:
    """An adviser's unit. Its entry fills in a policy's `adviser`."""
    rate, evaluate, guess, reconsider = adviser.rate, adviser.evaluate, adviser.guess, adviser.reconsider

    def link(s: BaseState, cx: BaseContext, m: Any, policy: Policy) -> None:
        seat = best = seed = 0
        policy.adviser.rate = address_of(rate, (s, cx, m, policy, seed))
        policy.adviser.evaluate = address_of(evaluate, (s, cx, m, policy))
        policy.adviser.guess = address_of(guess, (s, cx, m, seat, seed))
        policy.adviser.reconsider = address_of(reconsider, (s, cx, m, policy, best, seed))
        policy.adviser.mind = record_address(m)

    return entry(link, ops.sources(adviser.name, *adviser.packages))
