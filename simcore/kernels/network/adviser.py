"""A network as an `Adviser`, from what a game supplies."""

from collections.abc import Callable
from functools import cache

from simcore.jit.compiler import kernel
from simcore.kernels.adviser import Adviser
from simcore.kernels.layout import NOBODY, BaseContext, BaseState
from simcore.kernels.linked import reshuffle
from simcore.kernels.network.endgame import build_escape, build_find_win
from simcore.kernels.network.foresight import build_foresee
from simcore.kernels.network.forward import judge
from simcore.kernels.network.layout import SUM_ONE
from simcore.kernels.network.senses import Senses, build_appraise, build_ponder
from simcore.kernels.network.trials import Player, build_trials
from simcore.kernels.ops import NETWORK_PACKAGE, Ops
from simcore.kernels.policy import Policy
from simcore.kernels.worlds import with_worlds

RATING = 2.0  # Of an option that the network would take e times as often as another.
HOPELESS = 0.2  # With a smaller chance of winning, no sure win is looked for.


@kernel
def _guess(s: BaseState, cx: BaseContext, m: Player, seat: int, seed: int) -> None:
    reshuffle(s, cx, seat, seed)


def _build_reconsider(ops: Ops, senses: Senses) -> Callable[..., int]:
    trials = build_trials(ops, senses)
    find_win, foresee, escape = build_find_win(senses, trials), build_foresee(trials), build_escape(trials)
    contenders, may_end, looks_ahead = senses.contenders, senses.may_end, senses.looks_ahead

    @kernel
    def reconsider(s: BaseState, cx: BaseContext, m: Player, policy: Policy, best: int, seed: int) -> int:
        seats, own = contenders(s, cx), 1 << s.seat
        if not (seats or looks_ahead):
            return best
        chance = judge(m, 0)
        for option in range(s.n_options):
            m.ratings[option] = policy.ratings[option]
        choice = find_win(s, cx, m, policy, best, seed) if seats & own and chance >= HOPELESS else NOBODY
        if choice == NOBODY:
            choice = foresee(s, cx, m, policy, best, chance, seed) if looks_ahead else best
            if seats & ~own and may_end(s, cx, choice):
                choice = escape(s, cx, m, policy, choice, seed)
        for option in range(s.n_options):
            policy.ratings[option] = m.ratings[option]
        return choice

    return reconsider


@cache
def network_adviser(ops: Ops, senses: Senses) -> Adviser:
    ponder, appraise = build_ponder(senses), build_appraise(senses)

    @kernel
    def rate(s: BaseState, cx: BaseContext, m: Player, policy: Policy, seed: int) -> None:
        m.n_parts = m.n_inputs = 0
        first = 1 + ponder(s, cx, m)
        for option in range(s.n_options):
            policy.ratings[option] = m.parts[first + option].rating * (RATING / SUM_ONE)

    @kernel
    def evaluate(s: BaseState, cx: BaseContext, m: Player, policy: Policy) -> None:
        """Each seat's own opinion of its chance, scaled to sum to 1."""
        everybody = 0.0
        for seat in range(s.players):
            m.n_parts = m.n_inputs = 0
            policy.chances[seat] = appraise(s, cx, m, seat)
            everybody += policy.chances[seat]
        for seat in range(s.players):
            policy.chances[seat] /= everybody

    packages, reconsider = (NETWORK_PACKAGE, senses.package), _build_reconsider(ops, senses)
    return Adviser("learned", packages, with_worlds(Player, ops), rate, evaluate, _guess, reconsider)
