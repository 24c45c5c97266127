"""Each option of the pending decision: its card, whose that is, and the power that it brings or takes away."""

from simcore.jit.bits import count
from simcore.jit.compiler import inlined, kernel
from simcore.kernels.network.inputs import begin_part, note, note_amount, note_entry, note_pair
from simcore.kernels.network.layout import NOWHERE, Mind
from simcore.smash_up.kernels.codes import BASES, NO_BASE, NO_SEAT, NO_SLOT, PLAY, Choice
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.learned import inputs
from simcore.smash_up.kernels.learned.inputs import Asked
from simcore.smash_up.kernels.learned.standings import contest, nearness
from simcore.smash_up.kernels.learned.table import is_asking
from simcore.smash_up.kernels.learned.tables import Table
from simcore.smash_up.kernels.learned.targets import tell_targets
from simcore.smash_up.kernels.rules.basics import has
from simcore.smash_up.kernels.rules.meanings import power_of, printed_of
from simcore.smash_up.kernels.rules.options import unpack
from simcore.smash_up.kernels.rules.table import attachments
from simcore.smash_up.kernels.rules.windows import unpack_use
from simcore.smash_up.kernels.rules.winning import standing
from simcore.smash_up.mechanics.verbs import Do


@inlined
def _place(s: State, base: int) -> int:
    return base if base < s.n_bases else NOWHERE


@kernel
def _tell_change(s: State, cx: Context, m: Mind, base: int, seat: int, change: int) -> None:
    """How a base would stand with a seat's power changed."""
    if base >= s.n_bases:
        return
    before = contest(s, cx, base, s.seat, seat, 0)
    after = contest(s, cx, base, s.seat, seat, change)
    near = nearness(after.left)
    note_pair(m, inputs.RACE_AFTER, after.left, after.lead)
    note_pair(m, inputs.PAYOUT_AFTER, after.vp_lead, near)
    note_pair(m, inputs.PLACING, after.vp - before.vp, near)
    if after.ending:
        note_pair(m, inputs.ENDING_AFTER, after.ending, near)


@kernel
def _tell_departure(s: State, cx: Context, m: Mind, slot: int) -> None:
    base, seat = s.base_of[slot], s.controller[slot]
    before = contest(s, cx, base, s.seat, seat, 0)
    after = contest(s, cx, base, s.seat, seat, -s.power[slot])
    note_pair(m, inputs.LOSS, after.vp_lead - before.vp_lead, nearness(before.left))


@kernel
def _tell_play(s: State, cx: Context, m: Mind, space: int, index: int, base: int) -> None:
    printed = printed_of(s, space, index)
    card = cx.cards[printed]
    note_entry(m, Table.PLAYED, printed)
    if base != NO_BASE:
        note_pair(m, inputs.POWER, card.power, 0)
        _tell_change(s, cx, m, base, s.seat, card.power)
    if card.on_play:
        ability = cx.abilities[card.on_play]
        leaving = 1 << index if space == s.seat else 0
        tell_targets(s, cx, m, ability.first_step, ability.last_step, base, leaving)


@kernel
def _tell_use(s: State, cx: Context, m: Mind, row: int, here: int) -> None:
    note_entry(m, Table.USED, row)
    tell_targets(s, cx, m, cx.abilities[row].first_step, cx.abilities[row].last_step, here, 0)


@kernel
def _tell_whose(s: State, m: Mind, seat: int) -> bool:
    """Return whether it is a rival's."""
    is_rival = seat != s.seat and seat < s.players
    note_entry(m, Table.ON_RIVAL if is_rival else Table.ON_OWN, s.frames[s.depth - 1].step)
    if is_rival and s.players > 2:
        note_pair(m, inputs.THEIR_LEAD, standing(s, s.seat) - standing(s, seat), count(s.hand[seat]))
    return is_rival


@kernel
def _tell_pick_in_play(s: State, cx: Context, m: Mind, slot: int, base: int, is_rival: bool) -> None:
    f = s.frames[s.depth - 1]
    step, seat, here = cx.steps[f.step], s.controller[slot], s.base_of[slot]
    if slot == f.slot:
        note(m, inputs.IS_SELF, 0)
    if not has(s.minions, slot):
        return
    load = s.counters[slot] + (count(attachments(s, 1 << slot)) if s.hosted else 0)
    if load:
        note_pair(m, inputs.LOADED, load, is_rival)
    if step.moves:
        _tell_change(s, cx, m, base, seat, s.power[slot])
        _tell_departure(s, cx, m, slot)
    elif step.sends:
        _tell_change(s, cx, m, here, seat, -s.power[slot])
    elif step.do == Do.BOOST or step.do == Do.ADD_COUNTERS:
        _tell_change(s, cx, m, here, seat, f.terms[f.you].amount)


@kernel
def _pile_of(s: State, space: int, index: int) -> int:
    if space == PLAY:
        return 0
    if has(s.discards[space], index):
        return 1
    return 2 if has(s.hand[space], index) else 3


@kernel
def _tell_pick(s: State, cx: Context, m: Mind, space: int, index: int, base: int) -> None:
    step = cx.steps[s.frames[s.depth - 1].step]
    owner = NO_SEAT if space == BASES else space
    is_rival = _tell_whose(s, m, s.controller[index] if space == PLAY else owner)
    note_pair(m, inputs.PILE, _pile_of(s, space, index), step.do)
    if step.plays:
        _tell_play(s, cx, m, space, index, base)
        return
    power = power_of(s, cx, space, index)
    note_entry(m, Table.RIVAL_PICKED if is_rival else Table.OWN_PICKED, printed_of(s, space, index))
    note_pair(m, inputs.POWER, power, is_rival)
    note_amount(m, inputs.PICKED_POWER, 2 * step.do + is_rival, power)
    if space == PLAY:
        _tell_pick_in_play(s, cx, m, index, base, is_rival)


@kernel
def _tell_answer(s: State, cx: Context, m: Mind, kind: int, extra: int) -> None:
    """An option of a step that names no card."""
    f = s.frames[s.depth - 1]
    step = cx.steps[f.step]
    if kind == Choice.STOP or kind == Choice.IGNORE:
        note_entry(m, Table.DECLINED, f.step)
    elif kind == Choice.PLAYER:
        _tell_whose(s, m, extra)
    elif kind == Choice.FACTION:
        is_own = s.factions[s.seat, 0] == extra or s.factions[s.seat, 1] == extra
        note_entry(m, Table.ON_OWN if is_own else Table.ON_RIVAL, f.step)
        note_entry(m, Table.RIVAL_FACTION, extra)
    elif kind == Choice.BRANCH:
        first = cx.steps[step.first_jump + extra].target
        note_entry(m, Table.BRANCH, first)
        tell_targets(s, cx, m, first, first + 1, s.base_of[f.slot], 0)
    else:
        note_entry(m, Table.ON_OWN, f.step)


@kernel
def tell_options(s: State, cx: Context, m: Mind) -> None:
    asking = is_asking(s)
    asked = Asked.IN_STEP if asking else Asked.IN_WINDOW if s.depth else Asked.FREELY
    for number in range(s.n_options):
        kind, space, index, base, extra = unpack(s.options[number])
        here = s.base_of[index] if space == PLAY and index != NO_SLOT else NO_BASE
        if base != NO_BASE:
            begin_part(m, _place(s, base), _place(s, here))
        elif here != NO_BASE:
            begin_part(m, _place(s, here), NOWHERE)
        else:
            begin_part(m, NOWHERE, _place(s, s.scoring))
        note_pair(m, inputs.KIND, kind, asked)
        if kind == Choice.PLAY:
            note_pair(m, inputs.GRANT, s.grants[extra].max_power, s.grants[extra].regular)
            if has(s.discards[space], index):
                note(m, inputs.DISCARDED, 0)
            _tell_play(s, cx, m, space, index, base)
        elif kind == Choice.USE:
            _tell_use(s, cx, m, unpack_use(s, cx, space, index, extra)[1], s.scoring if here == NO_BASE else here)
        elif kind == Choice.TRIGGER:
            _tell_use(s, cx, m, s.triggers[extra].ability, here)
        elif kind == Choice.CARD:
            _tell_pick(s, cx, m, space, index, base)
        elif asking:
            _tell_answer(s, cx, m, kind, extra)
