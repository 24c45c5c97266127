"""The one protection check, between picking cards and acting on them."""

from simcore.jit.bits import members
from simcore.jit.compiler import kernel, rare
from simcore.kernels.layout import NOBODY
from simcore.smash_up.kernels.codes import BASES, NO_BASE, PLAY, Choice
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.abilities import sources
from simcore.smash_up.kernels.rules.basics import first_in_turn, has, log_cards
from simcore.smash_up.kernels.rules.events import announce_cards, causes_of
from simcore.smash_up.kernels.rules.frames import answer
from simcore.smash_up.kernels.rules.layers import refresh
from simcore.smash_up.kernels.rules.meanings import cards_of
from simcore.smash_up.kernels.rules.moving import destroy_outright, settled_for
from simcore.smash_up.kernels.rules.options import ask, offer
from simcore.smash_up.kernels.rules.protection import immune, may_protect, shields
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.events import Log
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.verbs import Do, Picks
from simcore.smash_up.mechanics.words import Until


@kernel
def declinable(step: Step) -> bool:
    """Whether a player who does a step could have done nothing."""
    may_pick_none = step.picks == Picks.CARDS and step.least == 0 and not step.every
    return step.confirm != 0 or may_pick_none


@kernel
def spend_shield(s: State, cx: Context, f: Frame, step: Step, slot: int) -> None:
    saved = shields(s, cx, f, step, slot)
    f.shielded |= saved
    log_cards(s, cx, Log.PROTECT, NOBODY, s.slot_printed[slot], saved & f.picked[PLAY], 0)
    shield = (1 << slot) & (s.minions | s.actions)
    destroy_outright(s, cx, shield, s.controller[slot], s.slot_printed[slot])


@kernel
def _use_shields(s: State, cx: Context, f: Frame, step: Step, targets: int) -> bool:
    """Spend the protections that apply. Where two cover one card, ask the current player, and return False."""
    once, twice, able = 0, 0, 0
    for slot in members(sources(s, Effect.PROTECT)):
        saved = shields(s, cx, f, step, slot) & targets
        if saved:
            able |= 1 << slot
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
def _undecided(s: State, f: Frame, step: Step, targets: int) -> int:
    """The seats that have yet to say whether they ignore the base that is about to affect their cards."""
    seats = f.may_ignore & ~(1 << f.you) if declinable(step) else f.may_ignore
    for seat in members(seats):
        if not targets & s.controlled[seat]:
            seats ^= 1 << seat
    return seats


@kernel
def guard(s: State, cx: Context, f: Frame, step: Step) -> bool:
    """Drop the picked cards that the step cannot affect. False if a player has to be asked first."""
    targets = f.picked[PLAY] & s.live & ~f.shielded & ~cards_of(s, f.ignoring)
    if step.do == Do.TAKE_CONTROL and step.until != Until.FOREVER:
        targets &= ~s.controlled[f.you]  # Borrowing one's own changes nothing.
    undecided = _undecided(s, f, step, targets)
    if undecided:
        ask(s, first_in_turn(s, undecided), Choice.FOLLOW, Choice.IGNORE)
        return False
    if may_protect(s):
        refresh(s, cx)
        safe = immune(s, cx, step.harm, cx.cards[f.printed].type, f.holder) & targets
        depth = s.depth
        if not _use_shields(s, cx, f, step, targets & ~safe) or s.depth != depth:
            return False
        log_cards(s, cx, Log.UNAFFECTED, f.you, f.printed, safe, 0)
        targets &= s.live & ~safe & ~f.shielded
    f.picked[PLAY] = targets
    culprit = f.user if f.owner == BASES else f.holder
    announce_cards(s, cx, When.AFFECTED, culprit, targets & ~f.affected, causes_of(cx, f))
    f.affected |= targets
    return True


@rare
def await_rescues(s: State, cx: Context, f: Frame, step: Step) -> bool:
    """Let the abilities that may take the place of a step resolve before it. True if there are any.

    A card that only a sure replacement covers is left to `moving.py`.
    """
    first = s.n_triggers
    for slot in members(f.picked[PLAY] & ~settled_for(cx, f, step)):
        first_for_card = s.n_triggers
        announce_cards(s, cx, step.instead, f.user, 1 << slot, causes_of(cx, f))
        for number in range(first_for_card, s.n_triggers):
            if cx.abilities[s.triggers[number].ability].rescues:
                f.unrescued |= 1 << slot
        if not has(f.unrescued, slot):
            s.n_triggers = first_for_card
    answer(s, cx, first)
    return s.n_triggers > first
