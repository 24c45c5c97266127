"""Choosing an option without looking ahead: the `random` and `heuristic` agents of every game."""

from collections.abc import Callable
from typing import Any

from simcore.jit.compiler import kernel
from simcore.kernels.layout import LAST_STAGE, NOBODY, AgentKind, BaseContext, BaseState, Policy
from simcore.kernels.ops import Ops
from simcore.kernels.rng import derive, reduce_to, unit

FORBIDDEN = -1e12  # The rating of a forbidden option, while another is allowed.
TIE = 1e-9


def build_choose(ops: Ops) -> Callable[..., int]:
    """The kernel `choose(s, cx, m, policy, seed)`, which gives the index of the deciding seat's choice.

    For every agent but `random`, it leaves in `cx.ratings` what it thought of each option.
    """
    topics, rate = ops.topics, ops.rate

    @kernel
    def is_forbidden(s: BaseState, cx: BaseContext, policy: Policy, option: int) -> bool:
        verb, card = topics(s, cx, option)
        rounds = (0 if verb == NOBODY else policy.forbidden[verb]) | (0 if card == NOBODY else policy.forbidden[card])
        return (rounds >> min(s.round_no, LAST_STAGE)) & 1 != 0

    @kernel
    def strike_forbidden(s: BaseState, cx: BaseContext, policy: Policy) -> None:
        for allowed in range(s.n_options):
            if not is_forbidden(s, cx, policy, allowed):
                for option in range(s.n_options):
                    if option < allowed or is_forbidden(s, cx, policy, option):
                        cx.ratings[option] = FORBIDDEN
                return

    @kernel
    def best_rated(s: BaseState, cx: BaseContext, seed: int) -> int:
        """Ties are broken at random: always taking the first would favour some seats and bases."""
        best, ties = 0, 1
        for option in range(1, s.n_options):
            gain = cx.ratings[option] - cx.ratings[best]
            if gain > TIE:
                best, ties = option, 1
            elif gain >= -TIE:
                ties += 1
                if reduce_to(derive(seed, option), ties) == 0:
                    best = option
        return best

    @kernel
    def choose(s: BaseState, cx: BaseContext, m: Any, policy: Policy, seed: int) -> int:
        if policy.kind != AgentKind.RANDOM:
            rate(s, cx, m, policy, seed)
        elif not policy.restricted:
            return reduce_to(seed, s.n_options)
        else:
            for option in range(s.n_options):
                cx.ratings[option] = unit(derive(seed, option))
        if policy.restricted:
            strike_forbidden(s, cx, policy)
        return best_rated(s, cx, seed)

    return choose
