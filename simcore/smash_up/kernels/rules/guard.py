"""The one protection check, between picking cards and acting on them."""

from simcore.jit.bits import members
from simcore.jit.compiler import kernel
from simcore.kernels.layout import NOBODY
from simcore.smash_up.kernels.codes import NO_BASE, PLAY, Choice, Do, Effect, Log, When
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.effects import destroy, log_cards
from simcore.smash_up.kernels.rules.events import UNCAUSED, announce_cards, causes_of
from simcore.smash_up.kernels.rules.options import ask, offer
from simcore.smash_up.kernels.rules.select import cards_of
from simcore.smash_up.kernels.rules.standing import immune, protected_by, refresh, sources
from simcore.smash_up.kernels.rules.table import first_in_turn


@kernel
def declinable(step: Step) -> bool:
    """Whether a player who does a step could have done nothing."""
    return step.confirm != 0 or (step.do <= Do.REPLACE_BASE and step.least == 0 and not step.every)


@kernel
def shields(s: State, cx: Context, f: Frame, step: Step, slot: int) -> int:
    """The cards that one card would save from a step, at the price of itself. It ignores what they already carry."""
    return protected_by(s, cx, slot, step.harm, cx.cards[f.printed].type, f.user, True) & ~(1 << s.host[f.slot])


@kernel
def spend_shield(s: State, cx: Context, f: Frame, step: Step, slot: int) -> None:
    saved = shields(s, cx, f, step, slot)
    f.shielded |= saved
    log_cards(s, cx, Log.PROTECT, NOBODY, s.slot_printed[slot], saved & f.picked[PLAY], 0)
    gone = (1 << slot) & (s.minions | s.actions)
    destroy(s, cx, gone, s.controller[slot], s.slot_printed[slot], UNCAUSED, gone)


@kernel
def _use_shields(s: State, cx: Context, f: Frame, step: Step, targets: int) -> bool:
    """Spend the protections that apply. Where two cover one card, ask the current player, and return False."""
    once, twice, able = 0, 0, 0
    for slot in members(sources(s, Effect.PROTECT)):
        saved = shields(s, cx, f, step, slot) & targets
        able |= (saved != 0) << slot
        twice |= once & saved
        once |= saved
    for slot in members(able):
        if not twice:
            spend_shield(s, cx, f, step, slot)
        elif shields(s, cx, f, step, slot) & twice:
            s.seat = s.current
            offer(s, Choice.SPEND, PLAY, slot, NO_BASE, 0)
    return twice == 0


@kernel
def guard(s: State, cx: Context, f: Frame, step: Step) -> bool:
    """Drop the picked cards that the step cannot affect. False if a player has to be asked first."""
    targets = f.picked[PLAY] & s.live & ~f.shielded & ~cards_of(s, f.ignoring)
    undecided = 0
    for seat in members(f.may_ignore & ~(declinable(step) << f.you)):
        undecided |= (targets & s.controlled[seat] != 0) << seat
    if undecided:
        ask(s, first_in_turn(s, undecided), Choice.FOLLOW, Choice.IGNORE)
        return False
    if s.having[Effect.PROTECT] & s.live:
        refresh(s, cx)
        safe = immune(s, cx, step.harm, cx.cards[f.printed].type, f.user) & targets
        if not _use_shields(s, cx, f, step, targets & ~safe):
            return False
        log_cards(s, cx, Log.UNAFFECTED, f.you, f.printed, safe, 0)
        targets &= s.live & ~safe & ~f.shielded
    f.picked[PLAY] = targets
    announce_cards(s, cx, When.AFFECTED, f.user, targets & ~f.affected, causes_of(cx, f))
    f.affected |= targets
    return True
