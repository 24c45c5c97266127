"""The heuristic near the end, where estimates are not enough: it tries plays on a copy with hidden cards redealt."""

from simcore.jit.bits import copy_record, count, members
from simcore.jit.compiler import kernel
from simcore.kernels.layout import Outcome
from simcore.kernels.linked import apply, reshuffle
from simcore.kernels.policy import Policy
from simcore.smash_up.kernels.codes import NO_BASE, PLAY, Choice, Mark, Phase, Stage
from simcore.smash_up.kernels.heuristic.board import WIN, adopt, room_at
from simcore.smash_up.kernels.heuristic.layout import Mind
from simcore.smash_up.kernels.heuristic.rating import POINTS_PER_VP, rate_all
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.abilities import watchers
from simcore.smash_up.kernels.rules.basics import every_base
from simcore.smash_up.kernels.rules.layers import refresh
from simcore.smash_up.kernels.rules.meanings import printed_of
from simcore.smash_up.kernels.rules.options import unpack
from simcore.smash_up.kernels.rules.scoring import ready_bases, scoring_total, sole_leader
from simcore.smash_up.kernels.rules.table import under_aura
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.verbs import Do

SURE_WIN = 4 * WIN * POINTS_PER_VP
ONE_PLAY = 12  # A base that needs more power than this is left to the estimates.
USUAL_BONUS = 3  # A generous guess at what bonuses add when a minion arrives.
FAVOURITE = 62  # In place of a target. A set of targets holds those before it.


@kernel
def _most_vp(s: State, m: Mind, base: int, power: int, minions: int) -> float:
    card = m.cards[s.slot_printed[s.base_slot[base]]]
    return max(card.vp[0], card.vp[1], card.vp[2]) + card.per_power * power + card.per_minion * minions


@kernel
def _vp_within(s: State, m: Mind, bases: int, power: int) -> float:
    """The most VP that `me` might have after this turn, with so much more power at some bases."""
    vp = 1.0 * s.score[m.me]
    for base in range(s.n_bases):
        if room_at(s, m, base) <= power * ((bases >> base) & 1) or base == s.scoring:
            vp += _most_vp(s, m, base, m.board.power[base, m.me] + power, m.board.minions[base, m.me] + 2)
    return vp


@kernel
def _might_win(s: State, cx: Context, m: Mind, option: int) -> bool:
    """Whether an option is worth trying out: a generous guess at what it could add reaches the target."""
    kind, space, index, base, _ = unpack(option)
    card = m.cards[printed_of(s, space, index)]
    if s.depth or kind == Choice.USE:
        return True
    if kind == Choice.STOP:
        bases, power, spare = 0, 0, 0
    else:
        bases = every_base(s) if card.swings_afar else 1 << base
        power = min(card.power + card.swing + USUAL_BONUS * under_aura(s, base), ONE_PLAY)
        spare = 3 * (card.gains_vp or (card.removes != 0 and watchers(s, When.DESTROYED) != 0))
    vp = _vp_within(s, m, bases, power)
    # Cards that move on after one base has scored might finish a second.
    onward = vp > s.score[m.me] and watchers(s, When.AFTER_SCORING) & s.controlled[m.me] != 0
    return onward or vp + spare >= cx.target_vp


@kernel
def _is_gathering(s: State, cx: Context) -> bool:
    """Whether the pending decision is one of several moves."""
    if not s.depth or s.frames[s.depth - 1].stage != Stage.PICK:
        return False
    f = s.frames[s.depth - 1]
    return cx.steps[f.step].do == Do.MOVE and cx.steps[f.step].singly != 0 and f.most > 1


@kernel
def _may_decide(s: State, cx: Context, m: Mind, base: int, power: int) -> bool:
    """Whether a base would be ready with so much more power, and might then bring the deciding seat to the target."""
    vp = 1.0 * s.score[s.seat]
    for at in range(s.n_bases):
        added = power * (at == base)
        room = scoring_total(s, cx, at) - added
        for seat in range(s.players):
            room -= s.totals[at, seat]
        if room <= 0 or at == s.scoring:
            minions = count(s.at[at] & s.minions & s.controlled[s.seat])
            vp += _most_vp(s, m, at, s.totals[at, s.seat] + added, minions + 1)
        elif at == base:
            return False
    return vp >= cx.target_vp


@kernel
def _tricky_targets(s: State, cx: Context, m: Mind) -> int:
    """The set of options, each a card in play, that might win the game although the estimates say otherwise.

    Those leave out the bonuses that minions give and get by their place, and weigh each step of an ability apart.
    """
    if not s.depth or s.frames[s.depth - 1].stage != Stage.PICK or _is_gathering(s, cx):
        return 0
    f, found = s.frames[s.depth - 1], 0
    do = cx.steps[f.step].do
    leaves = m.steps[f.step].removes and do != Do.PLAY
    if not (leaves or do == Do.MOVE or do == Do.CHOOSE):
        return 0
    refresh(s, cx)
    for number in range(min(s.n_options, FAVOURITE)):
        kind, space, slot, base, _ = unpack(s.options[number])
        if kind != Choice.CARD or space != PLAY or s.base_of[slot] == NO_BASE:
            continue
        if do == Do.CHOOSE:
            tricky = _may_decide(s, cx, m, s.base_of[slot], min(m.cards[f.printed].swing, ONE_PLAY))
        else:
            tricky = (
                base != NO_BASE and under_aura(s, base) and _may_decide(s, cx, m, base, s.power[slot] + USUAL_BONUS)
            )
            for at in members(
                every_base(s) if ((s.marked[Mark.AURA] & s.active) >> slot) & 1 else 1 << s.base_of[slot]
            ):
                tricky = tricky or (under_aura(s, at) and _may_decide(s, cx, m, at, 0))
        found |= tricky << number
    return found


@kernel
def _next_option(t: State, cx: Context, m: Mind, me: int, magnet: int) -> int:
    """The heuristic's choice, but that `me` moves its strongest minions to the base `magnet` while it can."""
    best, most = 0, 0
    for number in range(t.n_options if t.seat == me and magnet != NO_BASE and _is_gathering(t, cx) else 0):
        _, space, slot, base, _ = unpack(t.options[number])
        if space == PLAY and base == magnet and t.controller[slot] == me and t.power[slot] > most:
            best, most = number, t.power[slot]
    return best if most else rate_all(t, cx, m, m.trial_ratings)


@kernel
def _try(t: State, cx: Context, m: Mind, option: int, magnet: int, target: int) -> tuple[bool, int]:
    """Whether an option, and the choices that belong to it, win the game in this turn with no further play.

    The first such choice is `target`. With FAVOURITE it is the heuristic's, and the tricky ones are returned too.
    """
    copy_record(t, m.guess)
    turn, me, targets = t.turn, t.seat, 0
    apply(t, cx, option)
    if target != FAVOURITE:
        apply(t, cx, target)
    elif t.outcome == Outcome.PLAYING and t.seat == me and t.turn == turn:
        targets = _tricky_targets(t, cx, m)
    while t.outcome == Outcome.PLAYING and t.turn == turn and t.phase != Phase.END:
        refresh(t, cx)
        if t.depth or t.phase != Phase.PLAY:
            apply(t, cx, _next_option(t, cx, m, me, magnet))
        elif ready_bases(t, cx) or t.score[me] >= cx.target_vp or watchers(t, When.TURN_END):
            apply(t, cx, t.n_options - 1)  # The last option ends the phase.
        else:
            return False, targets
    return sole_leader(t, cx) == me and t.outcome != Outcome.CAPPED, targets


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
    if kind == Choice.CARD:
        return 1 << NO_BASE | 1 << base
    return 1 << NO_BASE | (every_base(s) if m.cards[printed_of(s, space, index)].gathers else 0)


@kernel
def rate(s: State, cx: Context, m: Mind, policy: Policy, seed: int) -> None:
    adopt(m, policy)
    worth_trying, targets = 0, 0
    best = rate_all(s, cx, m, policy.ratings)
    playing = s.phase == Phase.PLAY and s.seat == s.current
    answering = s.scoring != NO_BASE and s.depth > 0 and s.frames[s.depth - 1].stage == Stage.OPTIONAL
    if (playing and not s.depth) or answering or _is_gathering(s, cx):
        if _vp_within(s, m, every_base(s), ONE_PLAY if playing else ONE_PLAY // 2) + 1 < cx.target_vp:
            return
    else:
        targets = _tricky_targets(s, cx, m)
        if not targets:
            return
    for later in range(s.n_options):
        option = (best + later) % s.n_options
        passed_over = targets and later and option < FAVOURITE and not (targets >> option) & 1
        if not passed_over and _might_win(s, cx, m, s.options[option]):
            m.shortlist[worth_trying] = option
            worth_trying += 1
    if worth_trying:
        copy_record(m.guess, s)
        m.guess.logging = False
        reshuffle(m.guess, cx, s.seat, seed)
    for number in range(worth_trying):
        option = m.shortlist[number]
        for magnet in members(_magnets(s, m, s.options[option])):
            if _wins(cx, m, option, magnet):
                policy.ratings[option] += SURE_WIN
                return
