"""The heuristic near the end, where estimates are not enough: it tries plays on a copy with hidden cards redealt."""

from simcore.kernels.bits import copy_record, members
from simcore.kernels.compiler import kernel
from simcore.kernels.layout import Outcome, Policy
from simcore.kernels.records import Floats
from simcore.smash_up.kernels.board import WIN, room_at
from simcore.smash_up.kernels.codes import NO_BASE, PLAY, Choice, Do, Phase, Stage, When
from simcore.smash_up.kernels.heuristic import POINTS_PER_VP, rate_all
from simcore.smash_up.kernels.hidden import reshuffle
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.machine import apply
from simcore.smash_up.kernels.options import unpack
from simcore.smash_up.kernels.select import printed_of
from simcore.smash_up.kernels.standing import ready_bases, refresh, sources
from simcore.smash_up.kernels.table import every_base, under_aura
from simcore.smash_up.kernels.turn import sole_leader

SURE_WIN = 4 * WIN * POINTS_PER_VP
ONE_PLAY = 12  # A base that needs more power than this is left to the estimates.


@kernel
def _vp_within(s: State, cx: Context, bases: int, power: float) -> float:
    """The most VP that `me` might have after this turn, with so much more power at some bases."""
    vp = 1.0 * s.score[cx.me]
    for base in range(s.n_bases):
        if room_at(s, cx, base) <= power * ((bases >> base) & 1) or base == s.scoring:
            card = cx.cards[s.slot_printed[s.base_slot[base]]]
            vp += max(card.vp[0], card.vp[1], card.vp[2]) + card.per_power * (cx.board.power[base, cx.me] + power)
            vp += card.per_minion * (cx.board.minions[base, cx.me] + 2)
    return vp


@kernel
def _might_win(s: State, cx: Context, option: int) -> bool:
    """Whether an option is worth trying out: a generous guess at what it could add reaches the target."""
    kind, space, index, base, _ = unpack(option)
    card = cx.cards[printed_of(s, space, index)]
    if s.depth or kind == Choice.USE:
        return True
    if kind == Choice.STOP:
        bases, power, spare = 0, 0, 0
    else:
        bases = every_base(s) if card.swings_afar else 1 << base
        power = min(card.power + card.swing + 3 * under_aura(s, base), ONE_PLAY)
        spare = 3 * (card.gains_vp or (card.removes != 0 and sources(s, When.DESTROYED) != 0))
    vp = _vp_within(s, cx, bases, power)
    # Cards that move on after one base has scored might finish a second.
    onward = vp > s.score[cx.me] and sources(s, When.AFTER_SCORING) & s.controlled[cx.me] != 0
    return onward or vp + spare >= cx.target_vp


@kernel
def _is_gathering(s: State, cx: Context) -> bool:
    """Whether the pending decision is one of several moves."""
    if not s.depth or s.frames[s.depth - 1].stage != Stage.PICK:
        return False
    f = s.frames[s.depth - 1]
    return cx.steps[f.step].do == Do.MOVE and cx.steps[f.step].singly != 0 and f.most > 1


@kernel
def _next_option(t: State, cx: Context, w: Floats, me: int, magnet: int) -> int:
    """The heuristic's choice, but that `me` moves its strongest minions to the base `magnet` while it can."""
    best, most = 0, 0
    for number in range(t.n_options if t.seat == me and magnet != NO_BASE and _is_gathering(t, cx) else 0):
        _, space, slot, base, _ = unpack(t.options[number])
        if space == PLAY and base == magnet and t.controller[slot] == me and t.power[slot] > most:
            best, most = number, t.power[slot]
    return best if most else rate_all(t, cx, w, cx.trial_ratings)


@kernel
def _wins(t: State, cx: Context, w: Floats, option: int, magnet: int) -> bool:
    """Whether an option, and the choices that belong to it, win the game in this turn with no further play."""
    copy_record(t, cx.guess)
    turn, me = t.turn, t.seat
    apply(t, cx, option)
    while t.outcome == Outcome.PLAYING and t.turn == turn and t.phase != Phase.END:
        refresh(t, cx)
        if t.depth or t.phase != Phase.PLAY:
            apply(t, cx, _next_option(t, cx, w, me, magnet))
        elif ready_bases(t, cx) or t.score[me] >= cx.target_vp or sources(t, When.TURN_END):
            apply(t, cx, t.n_options - 1)  # The last option ends the phase.
        else:
            return False
    return sole_leader(t, cx) == me and t.outcome != Outcome.CAPPED


@kernel
def _magnets(s: State, cx: Context, option: int) -> int:
    """The bases at which to try piling up minions after an option. NO_BASE stands for leaving it to the heuristic."""
    kind, space, index, base, _ = unpack(option)
    if kind == Choice.CARD:
        return 1 << NO_BASE | 1 << base
    return 1 << NO_BASE | (every_base(s) if cx.cards[printed_of(s, space, index)].gathers else 0)


@kernel
def rate(s: State, cx: Context, policy: Policy, seed: int) -> None:
    w, worth_trying = policy.weights, 0
    best = rate_all(s, cx, w, cx.ratings)
    playing = s.phase == Phase.PLAY and s.seat == s.current
    answering = s.scoring != NO_BASE and s.depth > 0 and s.frames[s.depth - 1].stage == Stage.OPTIONAL
    if not ((playing and not s.depth) or answering or _is_gathering(s, cx)):
        return
    if _vp_within(s, cx, every_base(s), ONE_PLAY if playing else ONE_PLAY // 2) + 1 < cx.target_vp:
        return
    for later in range(s.n_options):
        option = (best + later) % s.n_options
        if _might_win(s, cx, s.options[option]):
            cx.shortlist[worth_trying] = option
            worth_trying += 1
    if worth_trying:
        copy_record(cx.guess, s)
        cx.guess.logging = False
        reshuffle(cx.guess, cx, s.seat, seed)
    for number in range(worth_trying):
        option = cx.shortlist[number]
        for magnet in members(_magnets(s, cx, s.options[option])):
            if _wins(cx.trial, cx, w, option, magnet):
                cx.ratings[option] += SURE_WIN
                return
