"""Near the end, a choice is checked by the real rules: a sure win is taken, and a sure loss avoided."""

from collections.abc import Callable

from simcore.jit.compiler import kernel, rare
from simcore.kernels.agents import FORBIDDEN
from simcore.kernels.layout import NOBODY, BaseContext, BaseState
from simcore.kernels.network.senses import Senses
from simcore.kernels.network.trials import Player, Result, Then, Trials
from simcore.kernels.policy import Policy
from simcore.kernels.rng import derive

WORLDS = 4  # A win is sure if it comes out in so many redeals.


def build_find_win(senses: Senses, trials: Trials) -> Callable[..., int]:
    may_win = senses.may_win
    imagine, try_out = trials

    @kernel
    def wins_elsewhere(s: BaseState, cx: BaseContext, m: Player, policy: Policy, option: int, seed: int) -> bool:
        for world in range(1, WORLDS):
            imagine(s, cx, policy, m, derive(seed, world))
            if try_out(cx, m, policy, option, Then.SEEK) != Result.WON:
                return False
        return True

    @rare
    def find_win(s: BaseState, cx: BaseContext, m: Player, policy: Policy, best: int, seed: int) -> int:
        """An option that wins, or NOBODY. The best rated one is believed after one trial."""
        is_best_tried = False
        for option in range(s.n_options):
            if option == best or m.ratings[option] == FORBIDDEN or not may_win(s, cx, option):
                continue
            if not is_best_tried:
                is_best_tried = True
                imagine(s, cx, policy, m, seed)
                if try_out(cx, m, policy, best, Then.SEEK) == Result.WON:
                    return best
            if try_out(cx, m, policy, option, Then.SEEK) != Result.WON:
                continue
            if wins_elsewhere(s, cx, m, policy, option, seed):
                return option
            imagine(s, cx, policy, m, seed)
        return NOBODY

    return find_win


def build_escape(trials: Trials) -> Callable[..., int]:
    imagine, try_out = trials

    @rare
    def escape(s: BaseState, cx: BaseContext, m: Player, policy: Policy, chosen: int, seed: int) -> int:
        """The chosen option, unless it would end the game in defeat. Then the best rated one that would not."""
        imagine(s, cx, policy, m, seed)
        if try_out(cx, m, policy, chosen, Then.REST) != Result.LOST:
            return chosen
        found, rating = chosen, FORBIDDEN
        for option in range(s.n_options):
            is_better = option != chosen and m.ratings[option] > rating
            if is_better and try_out(cx, m, policy, option, Then.REST) != Result.LOST:
                found, rating = option, m.ratings[option]
        is_saved_later = found != chosen and try_out(cx, m, policy, chosen, Then.PLAY) != Result.LOST
        return chosen if is_saved_later else found

    return escape
