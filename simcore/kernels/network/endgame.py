"""Near the end, the network's ratings are checked by the real rules: a sure win is taken, and a sure loss avoided."""

from collections.abc import Callable
from functools import cache

from simcore.jit.bits import copy_record
from simcore.jit.compiler import kernel, rare
from simcore.jit.records import codes, field
from simcore.kernels.layout import NOBODY, BaseContext, BaseState, Outcome
from simcore.kernels.linked import apply, reshuffle
from simcore.kernels.network.layout import Mind
from simcore.kernels.network.senses import Senses
from simcore.kernels.ops import Ops
from simcore.kernels.policy import Policy
from simcore.kernels.rng import derive

SURE = 1000.0  # What a sure result adds to a rating, or takes from it.
WORLDS = 4  # A result is sure if it comes out in so many redeals.
LONGEST = 16  # Decisions in one trial.


@codes
class Result:
    OPEN, WON, LOST = range(3)


class Player(Mind):
    world: BaseState  # A redeal of the game. These two are fields of `player_layout`.
    trial: BaseState


@cache
def player_layout(ops: Ops) -> type[Player]:
    """A `Mind` with room for a game's states."""

    class GamePlayer(Player):
        world = field(ops.state)
        trial = field(ops.state)

    return GamePlayer


@kernel
def _imagine(s: BaseState, cx: BaseContext, world: BaseState, seed: int) -> None:
    copy_record(world, s)
    world.logging = 0
    reshuffle(world, cx, s.seat, seed)


@kernel
def _best(s: BaseState, policy: Policy) -> int:
    best = 0
    for option in range(1, s.n_options):
        if policy.ratings[option] > policy.ratings[best]:
            best = option
    return best


def _build_play_out(ops: Ops, senses: Senses, ponder: Callable[..., int]) -> Callable[..., int]:
    clock, resting = ops.clock, senses.resting

    @kernel
    def favourite(t: BaseState, cx: BaseContext, m: Player) -> int:
        m.n_parts = m.n_inputs = 0
        first = 1 + ponder(t, cx, m)
        best = 0
        for option in range(1, t.n_options):
            if m.parts[first + option].rating > m.parts[first + best].rating:
                best = option
        return best

    @kernel
    def play_out(cx: BaseContext, m: Player, option: int, then_rest: bool) -> int:
        """The `Result` of an option in the trial, with the network playing on until the clock moves."""
        t = m.trial
        seat, began = t.seat, clock(t)
        apply(t, cx, option)
        for _ in range(LONGEST):
            if t.outcome != Outcome.PLAYING or clock(t) != began:
                break
            option = resting(t) if then_rest else NOBODY
            apply(t, cx, favourite(t, cx, m) if option == NOBODY else option)
        if t.outcome != Outcome.FINISHED or 0.0 < t.win[seat] < 1.0:
            return Result.OPEN
        return Result.WON if t.win[seat] else Result.LOST

    return play_out


def build_check_ending(ops: Ops, senses: Senses, ponder: Callable[..., int]) -> Callable[..., None]:
    play_out = _build_play_out(ops, senses, ponder)

    @kernel
    def is_sure(s: BaseState, cx: BaseContext, m: Player, option: int, then_rest: bool, result: int, seed: int) -> bool:
        copy_record(m.trial, m.world)
        for number in range(WORLDS):
            if number:
                _imagine(s, cx, m.trial, derive(seed, number))
            if play_out(cx, m, option, then_rest) != result:
                return False
        return True

    @kernel
    def take_win(s: BaseState, cx: BaseContext, m: Player, policy: Policy, seed: int) -> bool:
        best = _best(s, policy)
        for later in range(s.n_options):
            option = (best + later) % s.n_options
            if is_sure(s, cx, m, option, True, Result.WON, seed):
                policy.ratings[option] += SURE
                return True
        return False

    @kernel
    def avoid_loss(s: BaseState, cx: BaseContext, m: Player, policy: Policy, seed: int) -> None:
        """If every option loses, their order stays as it was."""
        for _ in range(s.n_options):
            best = _best(s, policy)
            for then_rest in (True, False):
                if not is_sure(s, cx, m, best, then_rest, Result.LOST, seed):
                    return
            policy.ratings[best] -= SURE

    @rare
    def check_ending(s: BaseState, cx: BaseContext, m: Player, policy: Policy, contenders: int, seed: int) -> None:
        _imagine(s, cx, m.world, derive(seed, 0))
        own = 1 << s.seat
        if contenders & own and take_win(s, cx, m, policy, seed):
            return
        if contenders & ~own:
            avoid_loss(s, cx, m, policy, seed)

    return check_ending
