"""The modifiers that steps have made: starting them, and ending them when their time is up."""

from simcore.jit.bits import copy_record, members
from simcore.jit.compiler import kernel, rare
from simcore.kernels.layout import NOBODY
from simcore.smash_up.kernels.codes import MAX_LASTING
from simcore.smash_up.kernels.layout import Context, Frame, Lasting, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.abilities import set_text, sources
from simcore.smash_up.kernels.rules.basics import cap, has, log_cards, no_kernel
from simcore.smash_up.kernels.rules.table import set_controller
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.events import Log
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.words import Until


@kernel
def add_lasting(s: State, cx: Context, f: Frame, step: Step, slots: int, amount: int, ender: int, seats: int) -> None:
    """Start a step's modifier on some cards or a base, or with no `slots` on some seats. `ender`'s turn ends it."""
    if s.n_lasting == MAX_LASTING:
        cap(s)
        return
    lasting = s.lasting[s.n_lasting]
    lasting.modifier = step.modifier
    lasting.effect = cx.modifiers[step.modifier].effect
    lasting.slots, lasting.seats, lasting.amount = slots, seats, amount
    lasting.on_seats = slots == 0
    lasting.until, lasting.ender = step.until, ender
    lasting.source = f.slot
    if step.until == Until.THIS_LEAVES_PLAY:
        s.tethers |= 1 << f.slot
    s.n_lasting += 1
    s.lasting_effects |= 1 << lasting.effect
    s.stale = True


@kernel
def lasting_with(s: State, effect: int) -> int:
    """The set of places in `s.lasting` whose modifiers have an effect now."""
    found = 0
    if has(s.lasting_effects, effect):
        for number in range(s.n_lasting):
            lasting = s.lasting[number]
            waiting = lasting.on_seats and lasting.until == Until.THEIR_NEXT_TURN
            if lasting.effect == effect and not waiting:
                found |= 1 << number
    return found


@kernel
def is_modified(s: State, effect: int) -> bool:
    """Whether any modifier, ongoing or lasting, might have an effect now."""
    return sources(s, effect) != 0 or has(s.lasting_effects, effect)


@kernel
def may_ignore(s: State, base: int) -> int:
    """The seats that may choose to ignore a base's ability."""
    seats = 0
    for number in members(lasting_with(s, Effect.MAY_IGNORE_BASE)):
        if s.lasting[number].slots & s.active & s.at[base]:
            seats |= s.lasting[number].seats
    return seats


@kernel
def _has_expired(s: State, lasting: Lasting, moment: int) -> bool:
    """Whether its time is up at this turn's TURN_START or TURN_END."""
    if lasting.until == Until.END_OF_TURN:
        return moment == When.TURN_END
    if lasting.until == Until.END_OF_YOUR_TURN:
        return moment == When.TURN_END and lasting.ender == s.current
    if lasting.until == Until.YOUR_NEXT_TURN:
        return moment == When.TURN_START and lasting.ender == s.current
    if lasting.until == Until.THIS_LEAVES_PLAY:
        return not has(s.live, lasting.source)
    if lasting.until != Until.FOREVER and lasting.until != Until.THEIR_NEXT_TURN:
        no_kernel(s)
    return False


@kernel
def give_back(s: State, cx: Context, slot: int, seat: int) -> None:
    if s.controller[slot] != seat:
        log_cards(s, cx, Log.RELEASE, seat, NOBODY, 1 << slot, 0)
        set_controller(s, slot, seat)


@kernel
def _end(s: State, cx: Context, number: int) -> None:
    lasting = s.lasting[number]
    if lasting.effect == Effect.LOAN:
        for slot in members(lasting.slots & s.live):
            give_back(s, cx, slot, lasting.amount)
    elif lasting.effect == Effect.COPY:
        for slot in members(lasting.slots & s.live):
            log_cards(s, cx, Log.REVERT, NOBODY, NOBODY, 1 << slot, 0)
            set_text(s, cx, slot, 0)
    s.n_lasting -= 1
    s.stale = True
    for later in range(number, s.n_lasting):
        copy_record(s.lasting[later], s.lasting[later + 1])


@kernel
def expire(s: State, cx: Context, moment: int) -> None:
    """End what lasts until this turn's TURN_START or TURN_END, and what has no card left to last on."""
    s.lasting_effects = 0
    for number in range(s.n_lasting - 1, -1, -1):
        lasting = s.lasting[number]
        if lasting.until == Until.THEIR_NEXT_TURN and moment == When.TURN_START and lasting.ender == s.current:
            lasting.until = Until.END_OF_TURN  # That turn has come.
        deserted = not lasting.on_seats and not lasting.slots & s.live
        if deserted or _has_expired(s, lasting, moment):
            _end(s, cx, number)
        else:
            s.lasting_effects |= 1 << lasting.effect


@rare
def untether(s: State, cx: Context, slots: int) -> None:
    """End what lasted only while some cards stayed in play."""
    s.tethers &= ~slots
    for number in range(s.n_lasting - 1, -1, -1):
        lasting = s.lasting[number]
        if lasting.until == Until.THIS_LEAVES_PLAY and has(slots, lasting.source):
            _end(s, cx, number)


@kernel
def lasting_on(s: State, effect: int, slot: int) -> int:
    """The set of places in `s.lasting` whose modifiers have an effect on a card."""
    found = 0
    for number in members(lasting_with(s, effect)):
        if has(s.lasting[number].slots, slot):
            found |= 1 << number
    return found
