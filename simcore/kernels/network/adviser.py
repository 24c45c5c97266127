"""A network as an `Adviser`, from what a game supplies."""

from functools import cache

from simcore.jit.compiler import kernel
from simcore.kernels.adviser import Adviser
from simcore.kernels.layout import BaseContext, BaseState
from simcore.kernels.linked import reshuffle
from simcore.kernels.network.endgame import Player, build_check_ending, player_layout
from simcore.kernels.network.forward import judge, survey
from simcore.kernels.network.layout import SUM_ONE
from simcore.kernels.network.senses import Senses, build_ponder
from simcore.kernels.ops import NETWORK_PACKAGE, Ops
from simcore.kernels.policy import Policy

RATING = 2.0  # Of an option that the network would take e times as often as another.


@kernel
def _guess(s: BaseState, cx: BaseContext, m: Player, seat: int, seed: int) -> None:
    reshuffle(s, cx, seat, seed)


@cache
def network_adviser(ops: Ops, senses: Senses) -> Adviser:
    ponder, tell_table, contenders = build_ponder(senses), senses.tell_table, senses.contenders
    check_ending = build_check_ending(ops, senses, ponder)

    @kernel
    def rate(s: BaseState, cx: BaseContext, m: Player, policy: Policy, seed: int) -> None:
        m.n_parts = m.n_inputs = 0
        first = 1 + ponder(s, cx, m)
        for option in range(s.n_options):
            policy.ratings[option] = m.parts[first + option].rating * (RATING / SUM_ONE)
        seats = contenders(s, cx)
        if seats:
            check_ending(s, cx, m, policy, seats, seed)

    @kernel
    def evaluate(s: BaseState, cx: BaseContext, m: Player, policy: Policy) -> None:
        """Each seat's own opinion of its chance, scaled to sum to 1."""
        everybody = 0.0
        for seat in range(s.players):
            m.n_parts = m.n_inputs = 0
            tell_table(s, cx, m, seat)
            survey(m, 0, m.n_parts - 1)
            odds = judge(m, 0)
            policy.chances[seat] = odds / (1.0 + odds)
            everybody += policy.chances[seat]
        for seat in range(s.players):
            policy.chances[seat] /= everybody

    return Adviser("learned", (NETWORK_PACKAGE, senses.package), player_layout(ops), rate, evaluate, _guess)
