"""What follows from the table by itself: shedding the actions that protection forbids, and control by an action."""

from simcore.jit.bits import lowest, members
from simcore.jit.compiler import kernel, rare
from simcore.smash_up.kernels.codes import NO_SEAT
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.abilities import sources
from simcore.smash_up.kernels.rules.basics import has, log_cards, needs
from simcore.smash_up.kernels.rules.lasting import give_back, lasting_on
from simcore.smash_up.kernels.rules.layers import refresh
from simcore.smash_up.kernels.rules.modifiers import advance, begin_walk
from simcore.smash_up.kernels.rules.moving import destroy_outright
from simcore.smash_up.kernels.rules.protection import immune, shed
from simcore.smash_up.kernels.rules.table import attachments, set_controller
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.events import Log
from simcore.smash_up.mechanics.rows import Need
from simcore.smash_up.mechanics.words import Harm, Type


@kernel
def end_loans(s: State, slot: int) -> int:
    """A new taking replaces an earlier loan. Return the seat that the card would have gone back to."""
    lender = s.controller[slot]
    for number in members(lasting_on(s, Effect.LOAN, slot)):
        lender = s.lasting[number].amount
        s.lasting[number].slots = 0
    return lender


@kernel
def _capture(s: State, cx: Context, slot: int, action: int) -> None:
    lender = end_loans(s, slot)
    if not has(s.captives, slot):
        s.released_to[slot] = lender
    s.captives |= 1 << slot
    s.captor[slot] = s.controller[action]
    log_cards(s, cx, Log.TAKE_CONTROL, s.controller[action], s.slot_printed[action], 1 << slot, 0)
    set_controller(s, slot, s.controller[action])


@kernel
def _release(s: State, cx: Context, slot: int) -> None:
    """A card that has since been borrowed goes back when that loan ends."""
    s.captives &= ~(1 << slot)
    loans = lasting_on(s, Effect.LOAN, slot)
    for number in members(loans):
        s.lasting[number].amount = s.released_to[slot]
    if not loans:
        give_back(s, cx, slot, s.released_to[slot])


@rare
def _settle_control(s: State, cx: Context) -> None:
    """Of several actions that control one minion, the latest wins."""
    refresh(s, cx)
    captors = 0
    walk = begin_walk(cx.walk, Effect.CONTROL, sources(s, Effect.CONTROL) & s.hosted, 0)
    while advance(s, cx, walk):
        safe = immune(s, cx, Harm.CONTROL, Type.ACTION, s.controller[walk.slot])
        if has(s.captors, walk.slot) or not has(safe, s.host[walk.slot]):
            captors |= 1 << walk.slot
    hosts = s.captives & s.live
    for action in members(captors):
        hosts |= 1 << s.host[action]
    for slot in members(hosts):
        actions = captors & attachments(s, 1 << slot)
        if actions & ~s.captors:
            _capture(s, cx, slot, lowest(actions & ~s.captors))
        elif not actions:
            _release(s, cx, slot)
        elif not has(s.captives, slot) or not actions & s.controlled[s.captor[slot]]:
            _capture(s, cx, slot, lowest(actions))
    s.captors = captors


@kernel
def _shed(s: State, cx: Context) -> None:
    for slot in members(s.having[Effect.PROTECT] & s.live):
        refresh(s, cx)
        doomed = shed(s, cx, slot) if has(s.active, slot) else 0
        if doomed:
            destroyer = s.current if s.controller[slot] == NO_SEAT else s.controller[slot]
            doomed &= ~immune(s, cx, Harm.DESTROY, cx.cards[s.slot_printed[slot]].type, destroyer)
            destroy_outright(s, cx, doomed, destroyer, s.slot_printed[slot])


@kernel
def settle(s: State, cx: Context) -> None:
    controlling = needs(s, Need.SETTLING) and (s.captives | s.having[Effect.CONTROL]) & s.live != 0
    if controlling:
        _settle_control(s, cx)
    if s.hosted:
        attached = s.hosted
        _shed(s, cx)
        if controlling and s.hosted != attached:
            _settle_control(s, cx)
