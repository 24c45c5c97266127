"""The heuristic near the end, where estimates are not enough: it tries plays on a copy with hidden cards redealt."""

from simcore.jit.bits import members
from simcore.jit.compiler import kernel
from simcore.kernels.layout import Outcome
from simcore.kernels.linked import apply, reshuffle
from simcore.kernels.policy import Policy
from simcore.smash_up.kernels.codes import NO_BASE, PLAY, Choice, Phase, Stage
from simcore.smash_up.kernels.heuristic.codes import POINTS_PER_VP, WIN
from simcore.smash_up.kernels.heuristic.hopes import (
    MOST_TARGETS,
    ONE_PLAY,
    is_at_stage,
    is_gathering,
    might_win,
    tricky_targets,
    vp_within,
)
from simcore.smash_up.kernels.heuristic.layout import Mind
from simcore.smash_up.kernels.heuristic.rating import rate_all
from simcore.smash_up.kernels.heuristic.reach import is_playing
from simcore.smash_up.kernels.heuristic.survey import adopt
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.abilities import watchers
from simcore.smash_up.kernels.rules.basics import every_base, has
from simcore.smash_up.kernels.rules.copying import copy_state
from simcore.smash_up.kernels.rules.layers import refresh
from simcore.smash_up.kernels.rules.meanings import printed_of
from simcore.smash_up.kernels.rules.options import unpack
from simcore.smash_up.kernels.rules.scoring import ready_bases
from simcore.smash_up.kernels.rules.winning import sole_leader
from simcore.smash_up.mechanics.triggers import When

SURE_WIN = 4 * WIN * POINTS_PER_VP
FAVOURITE = -1  # In place of a target: the one that the heuristic rates best.


@kernel
def _next_option(t: State, cx: Context, m: Mind, me: int, magnet: int) -> int:
    """The heuristic's choice, but that `me` moves its strongest minions to the base `magnet` while it can."""
    best, most = 0, 0
    if t.seat == me and magnet != NO_BASE and is_gathering(t, cx):
        for number in range(t.n_options):
            kind, space, slot, base, _ = unpack(t.options[number])
            goes_there = kind == Choice.CARD and space == PLAY and base == magnet
            if goes_there and t.controller[slot] == me and t.power[slot] > most:
                best, most = number, t.power[slot]
    return best if most else rate_all(t, cx, m, m.trial_ratings)


@kernel
def _try(t: State, cx: Context, m: Mind, option: int, magnet: int, target: int) -> tuple[bool, int]:
    """Whether an option, and the choices that belong to it, win the game in this turn with no further play.

    The first such choice is `target`. With FAVOURITE, the tricky ones are returned too.
    """
    copy_state(t, m.guess)
    turn, me = t.turn, t.seat
    targets = 0
    apply(t, cx, option)
    if target != FAVOURITE:
        apply(t, cx, target)
    elif t.outcome == Outcome.PLAYING and t.seat == me and t.turn == turn:
        targets = tricky_targets(t, cx, m)
    while t.outcome == Outcome.PLAYING and t.turn == turn and t.phase != Phase.END:
        refresh(t, cx)
        if t.depth or t.phase != Phase.PLAY:
            apply(t, cx, _next_option(t, cx, m, me, magnet))
        elif ready_bases(t, cx) or t.score[me] >= cx.target_vp or watchers(t, When.TURN_END):
            apply(t, cx, t.n_options - 1)  # The last option ends the phase.
        else:
            return False, targets
    won = sole_leader(t, cx) == me and t.outcome != Outcome.CAPPED
    return won, targets


@kernel
def _wins(cx: Context, m: Mind, option: int, magnet: int) -> bool:
    won, targets = _try(m.trial, cx, m, option, magnet, FAVOURITE)
    for target in members(targets):
        won = won or _try(m.trial, cx, m, option, magnet, target)[0]
    return won


@kernel
def _magnets(s: State, m: Mind, option: int) -> int:
    """The bases at which to try piling up minions after an option. NO_BASE stands for leaving it to the heuristic."""
    kind, space, index, base, _ = unpack(option)
    magnets = 1 << NO_BASE
    if kind == Choice.CARD:
        magnets |= 1 << base
    elif m.cards[printed_of(s, space, index)].gathers:
        magnets |= every_base(s)
    return magnets


@kernel
def _shortlist(s: State, cx: Context, m: Mind, best: int) -> int:
    """Fill `m.shortlist` with the options that are worth trying out, from the best on, and return their number."""
    playing = is_playing(s, m)
    answering = s.scoring != NO_BASE and is_at_stage(s, Stage.OPTIONAL)
    targets = 0
    if (playing and not s.depth) or answering or is_gathering(s, cx):
        power = ONE_PLAY if playing else ONE_PLAY // 2
        if vp_within(s, m, every_base(s), power) + 1 < cx.target_vp:
            return 0
    else:
        targets = tricky_targets(s, cx, m)
        if not targets:
            return 0
    found = 0
    for later in range(s.n_options):
        option = (best + later) % s.n_options
        if targets and option != best and option < MOST_TARGETS and not has(targets, option):
            continue
        if might_win(s, cx, m, s.options[option]):
            m.shortlist[found] = option
            found += 1
    return found


@kernel
def rate(s: State, cx: Context, m: Mind, policy: Policy, seed: int) -> None:
    """Rate every option by the estimates, and favour the first that is then seen to win."""
    adopt(m, policy)
    best = rate_all(s, cx, m, policy.ratings)
    worth_trying = _shortlist(s, cx, m, best)
    if not worth_trying:
        return
    copy_state(m.guess, s)
    m.guess.logging = False
    reshuffle(m.guess, cx, s.seat, seed)
    for number in range(worth_trying):
        option = m.shortlist[number]
        for magnet in members(_magnets(s, m, s.options[option])):
            if _wins(cx, m, option, magnet):
                policy.ratings[option] += SURE_WIN
                return
