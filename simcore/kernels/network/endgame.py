"""Near the end, the network's ratings are checked by the real rules: a sure win is taken, and a sure loss avoided."""

from collections.abc import Callable
from functools import cache

from simcore.jit.compiler import kernel, rare
from simcore.jit.records import codes, field
from simcore.kernels.layout import NOBODY, BaseContext, BaseState, Outcome
from simcore.kernels.linked import apply, reshuffle
from simcore.kernels.network.forward import best_option, judge
from simcore.kernels.network.layout import Mind
from simcore.kernels.network.senses import Senses
from simcore.kernels.ops import Ops
from simcore.kernels.policy import Policy
from simcore.kernels.rng import derive

SURE = 1000.0  # What taking a win, or escaping a loss, adds to a rating.
WORLDS = 4  # A win is sure if it comes out in so many redeals.
HOPELESS = 0.25  # At lower odds of winning, no win is looked for.
LONGEST = 16  # Decisions in one trial.


@codes
class Result:
    OPEN, WON, LOST = range(3)


@codes
class Then:
    """How a trial goes on from its option."""

    REST = 0  # The seats start nothing more.
    PLAY = 1  # They play as the network would,
    SEEK = 2  # or they do so only while a win is in sight.


class Player(Mind):
    trial: BaseState  # A redeal of the game. It is a field of `player_layout`.


@cache
def player_layout(ops: Ops) -> type[Player]:
    """A `Mind` with room for a game's state."""

    class GamePlayer(Player):
        trial = field(ops.state)

    return GamePlayer


@kernel
def _best(s: BaseState, policy: Policy) -> int:
    best = 0
    for option in range(1, s.n_options):
        if policy.ratings[option] > policy.ratings[best]:
            best = option
    return best


def _build_play_out(ops: Ops, senses: Senses, ponder: Callable[..., int]) -> Callable[..., int]:
    clock, may_win, resting = ops.clock, senses.may_win, senses.resting

    @kernel
    def is_promising(t: BaseState, cx: BaseContext) -> bool:
        for option in range(t.n_options):
            if may_win(t, cx, option):
                return True
        return False

    @kernel
    def favourite(t: BaseState, cx: BaseContext, m: Player) -> int:
        m.n_parts = m.n_inputs = 0
        first = 1 + ponder(t, cx, m)
        return best_option(m, first, t.n_options)

    @kernel
    def play_out(cx: BaseContext, m: Player, option: int, then: int) -> int:
        """The `Result` of an option in the trial, with the network playing on until the clock moves."""
        t = m.trial
        seat, began = t.seat, clock(t)
        apply(t, cx, option)
        for _ in range(LONGEST):
            if t.outcome != Outcome.PLAYING or clock(t) != began:
                break
            rest = resting(t)
            if rest != NOBODY and then == Then.SEEK and not is_promising(t, cx):
                break
            apply(t, cx, rest if rest != NOBODY and then == Then.REST else favourite(t, cx, m))
        if t.outcome != Outcome.FINISHED or 0.0 < t.win[seat] < 1.0:
            return Result.OPEN
        return Result.WON if t.win[seat] else Result.LOST

    return play_out


def build_check_ending(ops: Ops, senses: Senses, ponder: Callable[..., int]) -> Callable[..., None]:
    play_out = _build_play_out(ops, senses, ponder)
    may_win, may_end, copy = senses.may_win, senses.may_end, ops.copy

    @kernel
    def trial(s: BaseState, cx: BaseContext, m: Player, option: int, then: int, seed: int) -> int:
        copy(m.trial, s)
        m.trial.logging = 0
        reshuffle(m.trial, cx, s.seat, seed)
        return play_out(cx, m, option, then)

    @kernel
    def surely_wins(s: BaseState, cx: BaseContext, m: Player, option: int, seed: int) -> bool:
        for world in range(WORLDS):
            if trial(s, cx, m, option, Then.SEEK, derive(seed, world)) != Result.WON:
                return False
        return True

    @kernel
    def winning(s: BaseState, cx: BaseContext, m: Player, best: int, seed: int) -> int:
        """An option that wins, or NOBODY. The network's own choice is believed after one trial."""
        is_best_tried = False
        for option in range(s.n_options):
            if option != best and may_win(s, cx, option):
                if not is_best_tried and trial(s, cx, m, best, Then.SEEK, seed) == Result.WON:
                    return best
                is_best_tried = True
                if surely_wins(s, cx, m, option, seed):
                    return option
        return NOBODY

    @kernel
    def escape(s: BaseState, cx: BaseContext, m: Player, policy: Policy, best: int, seed: int) -> int:
        """If the network's choice would end the game in defeat, the best rated option that would not. Or NOBODY."""
        if trial(s, cx, m, best, Then.REST, seed) != Result.LOST:
            return NOBODY
        found = NOBODY
        for option in range(s.n_options):
            is_better = option != best and (found == NOBODY or policy.ratings[option] > policy.ratings[found])
            if is_better and trial(s, cx, m, option, Then.REST, seed) != Result.LOST:
                found = option
        if found != NOBODY and trial(s, cx, m, best, Then.PLAY, seed) != Result.LOST:  # Its later plays save it.
            return NOBODY
        return found

    @rare
    def check_ending(s: BaseState, cx: BaseContext, m: Player, policy: Policy, contenders: int, seed: int) -> None:
        own, best, option = 1 << s.seat, _best(s, policy), NOBODY
        if contenders & own and judge(m, 0) >= HOPELESS:
            option = winning(s, cx, m, best, seed)
        if option == NOBODY and contenders & ~own and may_end(s, cx, best):
            option = escape(s, cx, m, policy, best, seed)
        if option != NOBODY and option != best:
            policy.ratings[option] += SURE

    return check_ending
