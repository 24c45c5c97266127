"""Choosing an option without looking ahead: at random, or by an adviser's ratings."""

from collections.abc import Callable

from simcore.jit.bits import members
from simcore.jit.compiler import kernel, rare
from simcore.kernels.layout import LAST_STAGE, NOBODY, BaseContext, BaseState
from simcore.kernels.linked import rate
from simcore.kernels.ops import Ops
from simcore.kernels.policy import Policy
from simcore.kernels.rng import derive, reduce_to, unit

FORBIDDEN = -1e12  # The rating of a forbidden option, while another is allowed.
TIE = 1e-9


@kernel
def _best_rated(s: BaseState, policy: Policy, seed: int) -> int:
    """Ties are broken at random: always taking the first would favour some seats and bases."""
    best, ties = 0, 1
    for option in range(1, s.n_options):
        gain = policy.ratings[option] - policy.ratings[best]
        if gain > TIE:
            best, ties = option, 1
        elif gain >= -TIE:
            ties += 1
            if reduce_to(derive(seed, option), ties) == 0:
                best = option
    return best


@kernel
def _forbids(policy: Policy, topic: int, round_no: int) -> bool:
    if topic == NOBODY:
        return False
    return (policy.forbidden[topic] >> min(round_no, LAST_STAGE)) & 1 != 0


@rare
def _strike_repeated(s: BaseState, policy: Policy, repeated: int) -> None:
    """If that would leave no option, none is struck."""
    left = 0
    for option in range(s.n_options):
        left += policy.ratings[option] != FORBIDDEN
    for option in members(repeated):
        left -= policy.ratings[option] != FORBIDDEN
    if left:
        for option in members(repeated):
            policy.ratings[option] = FORBIDDEN


def build_choose(ops: Ops) -> Callable[..., int]:
    """The kernel `choose(s, cx, policy, seed)`, which gives the index of the deciding seat's choice.

    For every agent but `random`, it leaves in `policy.ratings` what it thought of each option.
    """
    topics, repeats = ops.topics, ops.repeats

    @kernel
    def is_forbidden(s: BaseState, cx: BaseContext, policy: Policy, option: int) -> bool:
        verb, card = topics(s, cx, option)
        return _forbids(policy, verb, s.round_no) or _forbids(policy, card, s.round_no)

    @kernel
    def strike_forbidden(s: BaseState, cx: BaseContext, policy: Policy) -> None:
        """If every option is forbidden, none is struck."""
        for first_allowed in range(s.n_options):
            if not is_forbidden(s, cx, policy, first_allowed):
                for option in range(s.n_options):
                    if option < first_allowed or is_forbidden(s, cx, policy, option):
                        policy.ratings[option] = FORBIDDEN
                return

    @kernel
    def choose(s: BaseState, cx: BaseContext, policy: Policy, seed: int) -> int:
        if policy.adviser.rate:
            rate(s, cx, policy, seed)
        elif not policy.restricted:
            return reduce_to(seed, s.n_options)
        else:
            for option in range(s.n_options):
                policy.ratings[option] = unit(derive(seed, option))
        if policy.restricted:
            strike_forbidden(s, cx, policy)
        repeated = repeats(s, cx)
        if repeated:
            _strike_repeated(s, policy, repeated)
        return _best_rated(s, policy, seed)

    return choose
