"""Which options might win the game in this turn. The guesses are generous, since `endgame.py` then tries them out."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import NO_BASE, PLAY, Choice, Mark, Stage
from simcore.smash_up.kernels.heuristic.known import is_overused, knows_choice
from simcore.smash_up.kernels.heuristic.layout import Mind
from simcore.smash_up.kernels.heuristic.outlook import room_at
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.abilities import watchers
from simcore.smash_up.kernels.rules.basics import every_base, has
from simcore.smash_up.kernels.rules.layers import refresh
from simcore.smash_up.kernels.rules.meanings import printed_of
from simcore.smash_up.kernels.rules.options import unpack
from simcore.smash_up.kernels.rules.scoring import scoring_total
from simcore.smash_up.kernels.rules.table import under_aura
from simcore.smash_up.kernels.rules.windows import unpack_use
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.verbs import Do

ONE_PLAY = 12  # A base that needs more power than this is left to the estimates.
USUAL_BONUS = 3  # The power that bonuses might add when a minion arrives.
ABILITY_VP = 3  # The VP that abilities might give.
MOST_TARGETS = 62  # A set of targets holds only the options before this one.


@kernel
def _most_vp(s: State, m: Mind, base: int, power: int, minions: int) -> float:
    card = m.cards[s.slot_printed[s.base_slot[base]]]
    return max(card.vp[0], card.vp[1], card.vp[2]) + card.per_power * power + card.per_minion * minions


@kernel
def vp_within(s: State, m: Mind, bases: int, power: int) -> float:
    """The most VP that `me` might have after this turn, with so much more power at some bases."""
    vp = 1.0 * s.score[m.me]
    for base in range(s.n_bases):
        added = power if has(bases, base) else 0
        if room_at(s, m, base) <= added or base == s.scoring:
            vp += _most_vp(s, m, base, m.board.power[base, m.me] + power, m.board.minions[base, m.me] + 2)
    return vp


@kernel
def might_win(s: State, cx: Context, m: Mind, option: int) -> bool:
    """Whether what an option could add reaches the target."""
    kind, space, index, base, extra = unpack(option)
    if not knows_choice(kind):
        return False
    if kind == Choice.USE:
        _, row = unpack_use(s, cx, space, index, extra)
        return not is_overused(s, cx, m, row)
    if s.depth:
        return True
    bases = power = spare_vp = 0
    if kind == Choice.PLAY:
        card = m.cards[printed_of(s, space, index)]
        bases = every_base(s) if card.swings_afar else 1 << base
        bonus = USUAL_BONUS if under_aura(s, base) else 0
        power = min(card.power + card.swing + bonus, ONE_PLAY)
        if card.gains_vp or (card.removes and watchers(s, When.DESTROYED)):
            spare_vp = ABILITY_VP
    vp = vp_within(s, m, bases, power)
    movers = watchers(s, When.AFTER_SCORING) & s.controlled[m.me]
    if vp > s.score[m.me] and movers:  # Cards that move on after one base has scored might finish a second.
        return True
    return vp + spare_vp >= cx.target_vp


@kernel
def is_at_stage(s: State, stage: int) -> bool:
    return s.depth > 0 and s.frames[s.depth - 1].stage == stage


@kernel
def is_gathering(s: State, cx: Context) -> bool:
    """Whether the pending decision is one of several moves."""
    if not is_at_stage(s, Stage.PICK):
        return False
    f = s.frames[s.depth - 1]
    step = cx.steps[f.step]
    return step.do == Do.MOVE and step.singly != 0 and f.most > 1


@kernel
def _may_decide(s: State, cx: Context, m: Mind, base: int, power: int) -> bool:
    """Whether a base would be ready with so much more power, and might then bring the deciding seat to the target."""
    vp = 1.0 * s.score[s.seat]
    for at in range(s.n_bases):
        added = power if at == base else 0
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
def _bonuses_may_decide(s: State, cx: Context, m: Mind, slot: int, base: int) -> bool:
    """Whether the game may hang on what happens to bonuses when a card goes to a base, or with NO_BASE leaves play."""
    if base != NO_BASE and under_aura(s, base) and _may_decide(s, cx, m, base, s.power[slot] + USUAL_BONUS):
        return True
    reaches_all = has(s.marked[Mark.AURA] & s.active, slot)
    for at in members(every_base(s) if reaches_all else 1 << s.base_of[slot]):
        if under_aura(s, at) and _may_decide(s, cx, m, at, 0):
            return True
    return False


@kernel
def tricky_targets(s: State, cx: Context, m: Mind) -> int:
    """The set of options, each a card in play, that might win the game although the estimates say otherwise.

    Those leave out the bonuses that minions give and get by their place, and weigh each step of an ability apart.
    """
    if not is_at_stage(s, Stage.PICK) or is_gathering(s, cx):
        return 0
    f = s.frames[s.depth - 1]
    do = cx.steps[f.step].do
    leaves = m.steps[f.step].removes and do != Do.PLAY
    if not (leaves or do == Do.MOVE or do == Do.CHOOSE):
        return 0
    refresh(s, cx)
    swing = min(m.cards[f.printed].swing, ONE_PLAY)
    found = 0
    for number in range(min(s.n_options, MOST_TARGETS)):
        kind, space, slot, base, _ = unpack(s.options[number])
        if kind != Choice.CARD or space != PLAY or s.base_of[slot] == NO_BASE:
            continue
        if do == Do.CHOOSE:
            tricky = _may_decide(s, cx, m, s.base_of[slot], swing)
        else:
            tricky = _bonuses_may_decide(s, cx, m, slot, base)
        if tricky:
            found |= 1 << number
    return found
