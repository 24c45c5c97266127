"""Where the network's choice is close, its favourites are tried until the clock moves, and the critic picks one."""

from collections.abc import Callable

from simcore.jit.compiler import kernel
from simcore.kernels.layout import NOBODY, BaseContext, BaseState, Outcome
from simcore.kernels.linked import evaluate
from simcore.kernels.network.trials import Player, Then, Trials
from simcore.kernels.policy import Policy
from simcore.kernels.rng import derive

# These trade strength for time. docs/measurements.md gives both.
REACH = 7.0  # In an even game, options are tried that are rated at most so far below the best.
EFFORT = 10  # No further trial begins once so many positions have been judged.
TRUST = 0.0025  # The chance to win that one point of rating stands for.


@kernel
def _next_best(s: BaseState, m: Player, least: float, below: float) -> int:
    """The best rated option between two ratings, or NOBODY. Of options that are rated alike, only one is found."""
    found = NOBODY
    for option in range(s.n_options):
        if least < m.ratings[option] < below:
            found, least = option, m.ratings[option]
    return found


@kernel
def _effort(m: Player) -> int:
    """Of the last trial."""
    return m.trial.decisions - m.world.decisions + 1


def build_foresee(trials: Trials) -> Callable[..., int]:
    imagine, try_out = trials

    @kernel
    def merit(cx: BaseContext, m: Player, policy: Policy, option: int) -> float:
        """The deciding seat's chance to win after an option's trial, with an allowance for its rating."""
        try_out(cx, m, policy, option, Then.PLAY)
        chance = m.trial.win[m.world.seat]
        if m.trial.outcome == Outcome.PLAYING:
            evaluate(m.trial, cx, policy)
            chance = policy.chances[m.world.seat]
        return chance + TRUST * m.ratings[option]

    @kernel
    def foresee(s: BaseState, cx: BaseContext, m: Player, policy: Policy, best: int, chance: float, seed: int) -> int:
        """The option to take. `chance` is the seat's, and the more lopsided that is, the fewer options are tried."""
        least = m.ratings[best] - REACH * 4 * chance * (1 - chance)
        rival = _next_best(s, m, least, m.ratings[best])
        if rival == NOBODY:
            return best
        imagine(s, cx, policy, m, seed)
        usual = merit(cx, m, policy, best)
        choice, lead, effort = best, 0.0, _effort(m)
        while rival != NOBODY:
            gain = merit(cx, m, policy, rival) - usual
            if gain > lead:
                choice, lead = rival, gain
            effort += _effort(m)
            rival = _next_best(s, m, least, m.ratings[rival]) if effort < EFFORT else NOBODY
        if choice == best:
            return best
        imagine(s, cx, policy, m, derive(seed, 1))  # It may have been lucky, so a second world has an equal say.
        lead += merit(cx, m, policy, choice) - merit(cx, m, policy, best)
        return choice if lead > 0 else best

    return foresee
