"""The verbs that pick cards and have a kernel of their own."""

from simcore.jit.bits import lowest, members
from simcore.jit.compiler import kernel, rare
from simcore.kernels.layout import NOBODY
from simcore.kernels.log import emit
from simcore.smash_up.kernels.codes import BASES, MAX_AMOUNT, NO_SLOT, PLAY
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.abilities import author_of, set_text, used_talent
from simcore.smash_up.kernels.rules.basics import base_name, has, log_cards, no_kernel
from simcore.smash_up.kernels.rules.events import UNCAUSED, announce_cards, announce_leaving, causes_of
from simcore.smash_up.kernels.rules.frames import push
from simcore.smash_up.kernels.rules.lasting import add_lasting, lasting_on
from simcore.smash_up.kernels.rules.layers import refresh
from simcore.smash_up.kernels.rules.meanings import seats_meant
from simcore.smash_up.kernels.rules.moving import by_rules, clear_away, destroy_outright, lay_base, move
from simcore.smash_up.kernels.rules.protection import immune, shield_of
from simcore.smash_up.kernels.rules.select import amount_for
from simcore.smash_up.kernels.rules.settling import end_loans, settle
from simcore.smash_up.kernels.rules.table import attach, attachments, relocate, set_controller
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.events import Log
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.verbs import Do, To
from simcore.smash_up.mechanics.words import Harm, Type, Until


@kernel
def read_amounts(s: State, cx: Context, f: Frame, step: Step) -> None:
    """Fill `cx.amounts` for the picked cards, before anything is done to one."""
    for slot in members(f.picked[PLAY]):
        cx.amounts[slot] = amount_for(s, cx, f, step.amount, slot) if step.per_card else f.terms[f.you].amount


@kernel
def _move_to_base(s: State, cx: Context, f: Frame, step: Step) -> None:
    slots, causes = f.picked[PLAY], causes_of(cx, f)
    group = slots | attachments(s, slots)
    announce_leaving(s, cx, When.LEFT_BASE, f.user, group, To.TABLE, causes)
    for slot in members(slots):
        relocate(s, slot, f.destination)
    log_cards(s, cx, step.logs, f.you, f.printed, slots, 0)
    cx.arrivals = group
    announce_cards(s, cx, step.raises, f.user, slots, causes)
    cx.arrivals = 0


@kernel
def _attach(s: State, cx: Context, f: Frame, step: Step) -> None:
    for host in members(f.picked[PLAY]):
        attach(s, f.slot, s.base_of[host], host)
    log_cards(s, cx, step.logs, f.you, f.printed, f.picked[PLAY], 0)


@kernel
def _repels(s: State, cx: Context, slot: int, harm: int, source_type: int, source_seat: int) -> bool:
    """Whether a minion that a step has not picked is protected from what is about to reach it. It may use up a card."""
    refresh(s, cx)
    if has(immune(s, cx, harm, source_type, source_seat), slot):
        return True
    shield = shield_of(s, cx, slot, harm, source_type, source_seat)
    if shield != NO_SLOT:
        destroy_outright(s, cx, 1 << shield, s.controller[shield], s.slot_printed[shield])
    return shield != NO_SLOT


@rare
def _reattach(s: State, cx: Context, f: Frame, step: Step) -> None:
    chosen = f.chosen[PLAY] & s.minions
    if not chosen:
        return
    host = lowest(chosen)
    for slot in members(f.picked[PLAY]):
        if _repels(s, cx, host, Harm.ATTACH, Type.ACTION, s.controller[slot]):
            log_cards(s, cx, Log.UNAFFECTED, f.you, s.slot_printed[slot], 1 << host, 0)
            log_cards(s, cx, Log.DISCARD, f.you, f.printed, 1 << slot, 0)
            clear_away(s, cx, 1 << slot)
            continue
        if s.base_of[slot] != s.base_of[host]:
            announce_leaving(s, cx, When.LEFT_BASE, f.user, 1 << slot, To.TABLE, causes_of(cx, f))
        attach(s, slot, s.base_of[host], host)
        log_cards(s, cx, step.logs, f.you, s.slot_printed[slot], 1 << host, 0)
        announce_cards(s, cx, When.AFFECTED, f.holder, 1 << host, causes_of(cx, f))


@kernel
def _add_counters(s: State, cx: Context, f: Frame, slot: int, amount: int) -> int:
    """Put counters on a card or take them off, and return by how many they rose."""
    amount = max(-s.counters[slot], min(amount, MAX_AMOUNT - s.counters[slot]))
    s.counters[slot] += amount
    if s.counters[slot]:
        s.countered |= 1 << slot
    else:
        s.countered &= ~(1 << slot)
    s.stale = True
    if amount:
        log_cards(s, cx, Log.COUNTERS, f.you, f.printed, 1 << slot, amount)
    return amount


@rare
def _move_counters(s: State, cx: Context, f: Frame) -> None:
    chosen = f.chosen[PLAY] & s.minions
    if not chosen:
        return
    target, wanted = lowest(chosen), max(f.terms[f.you].amount, 0)
    lost = _repels(s, cx, target, Harm.POWER, cx.cards[f.printed].type, f.holder)
    for slot in members(f.picked[PLAY]):
        removed = -_add_counters(s, cx, f, slot, -wanted)
        if not lost:
            _add_counters(s, cx, f, target, removed)


@rare
def _take_control(s: State, cx: Context, f: Frame, step: Step) -> None:
    log_cards(s, cx, step.logs, f.you, f.printed, f.picked[PLAY], 0)
    for slot in members(f.picked[PLAY]):
        lender = end_loans(s, slot)
        if step.until == Until.FOREVER:
            s.released_to[slot] = f.you if has(s.captives, slot) else 0
        elif lender != f.you:
            add_lasting(s, cx, f, step, 1 << slot, lender, f.you, 0)
        set_controller(s, slot, f.you)


@rare
def _replace_base(s: State, cx: Context, f: Frame, step: Step) -> None:
    base, index = f.chosen_base, lowest(f.picked[BASES])
    old = s.base_slot[base]
    emit(s, cx, step.logs, f.you, f.printed, s.printed[BASES, index], s.slot_printed[old], NOBODY, 0)
    clear_away(s, cx, s.at[base] & s.actions & ~s.hosted)
    move(s, cx, PLAY, 1 << old, To.DISCARD if step.discarding else To.DECK_TOP, by_rules(cx, f.you))
    lay_base(s, cx, index, base)
    for number in range(s.n_grants):
        if s.grants[number].bases == 1 << base:
            s.grants[number].left = 0  # That extra was for the old base.


@rare
def _set_next_base(s: State, cx: Context, f: Frame, step: Step) -> None:
    index = lowest(f.picked[BASES])
    s.next_base = 1 << index
    emit(s, cx, step.logs, f.you, f.printed, s.printed[BASES, index], NOBODY, NOBODY, 0)


@kernel
def _start(s: State, cx: Context, f: Frame, ability: int, slot: int) -> Frame:
    """Resolve an ability of a card in play before the step goes on."""
    inner = push(s, cx, ability, slot, s.n_triggers)
    inner.user = inner.you = f.you
    inner.users = seats_meant(s, inner, cx.abilities[ability].who)
    return inner


@rare
def _copy(s: State, cx: Context, f: Frame, step: Step) -> None:
    """A card that copied its own abilities would only be asked to copy again."""
    model = lowest(f.picked[PLAY])
    printed = author_of(s, model)
    if not has(s.minions | s.actions, f.slot) or printed == author_of(s, f.slot):
        return
    log_cards(s, cx, step.logs, f.you, f.printed, 1 << model, 0)
    for number in members(lasting_on(s, Effect.COPY, f.slot)):
        s.lasting[number].slots = 0
    if step.until != Until.FOREVER:
        add_lasting(s, cx, f, step, 1 << f.slot, 0, f.you, 0)
    set_text(s, cx, f.slot, printed)
    settle(s, cx)
    if cx.cards[printed].on_play:
        _start(s, cx, f, cx.cards[printed].on_play, f.slot).copying = True


@rare
def _use_talent(s: State, cx: Context, f: Frame) -> None:
    slot = lowest(f.picked[PLAY])
    talent = used_talent(s, cx, slot)
    if talent:
        emit(s, cx, Log.USE, f.you, s.slot_printed[slot], NOBODY, base_name(s, s.base_of[slot]), NOBODY, 0)
        _start(s, cx, f, talent, slot).users = 1 << f.you
        announce_cards(s, cx, When.TALENT_USED, f.you, 1 << slot, UNCAUSED)


@kernel
def change_table(s: State, cx: Context, f: Frame, step: Step) -> None:
    do = step.do
    if do == Do.MOVE:
        _move_to_base(s, cx, f, step)
    elif do == Do.ATTACH:
        _attach(s, cx, f, step)
    elif do == Do.REATTACH:
        _reattach(s, cx, f, step)
    elif do == Do.ADD_COUNTERS:
        read_amounts(s, cx, f, step)
        for slot in members(f.picked[PLAY]):
            _add_counters(s, cx, f, slot, cx.amounts[slot])
    elif do == Do.MOVE_COUNTERS:
        _move_counters(s, cx, f)
    elif do == Do.TAKE_CONTROL:
        _take_control(s, cx, f, step)
    elif do == Do.REPLACE_BASE:
        _replace_base(s, cx, f, step)
    elif do == Do.NEXT_BASE:
        _set_next_base(s, cx, f, step)
    elif do == Do.COPY:
        _copy(s, cx, f, step)
    elif do == Do.USE_TALENT:
        _use_talent(s, cx, f)
    else:
        no_kernel(s)
    settle(s, cx)
