"""The stack of frames on which abilities resolve, and the card and event that a frame speaks for."""

from simcore.jit.bits import clear_record
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import MAX_FRAMES, NO_BASE, NO_SEAT, NO_SLOT, PLAY, Stage
from simcore.smash_up.kernels.layout import Context, Frame, State, Trigger
from simcore.smash_up.kernels.rules.basics import cap


@kernel
def aim(f: Frame, s: State, slot: int) -> None:
    """Make a frame speak for a card in play, with no event and nothing chosen."""
    f.slot, f.printed = slot, s.slot_printed[slot]
    f.owner, f.index = s.slot_owner[slot], s.slot_index[slot]
    f.holder = f.user = f.you = s.current if s.controller[slot] == NO_SEAT else s.controller[slot]
    f.it_space, f.it = PLAY, NO_SLOT
    f.event_actor, f.event_base = NO_SEAT, NO_BASE
    f.chosen_base, f.chosen_seat, f.chosen_faction = NO_BASE, NO_SEAT, s.named[slot]
    f.viewer = NO_SEAT


@kernel
def aim_off_table(f: Frame, s: State, owner: int, index: int) -> None:
    """Make a frame speak for a card in a hand or a discard pile."""
    aim(f, s, NO_SLOT)
    f.owner, f.index = owner, index
    f.printed = s.printed[owner, index]
    f.holder = f.user = f.you = owner


@kernel
def stand_at(s: State, base: int) -> None:
    """Say what "here" means to a card that is not on the table. Set it back to NO_BASE afterwards."""
    s.base_of[NO_SLOT] = base


@kernel
def witness(f: Frame, event: Trigger) -> None:
    f.it_space, f.it = event.it_space, event.it
    f.event_actor, f.event_base = event.actor, event.at


@kernel
def aim_at_trigger(f: Frame, s: State, trigger: Trigger) -> None:
    aim(f, s, trigger.slot)
    witness(f, trigger)
    if trigger.seat != NO_SEAT:
        f.user = f.you = trigger.seat


@kernel
def slot_set(space: int, index: int) -> int:
    """A card as a set of slots, which is empty if it is in a pile."""
    return 1 << index if space == PLAY else 0


@kernel
def is_answering(f: Frame) -> bool:
    """Whether a frame's own steps are done, and what they triggered is resolving."""
    return f.stage == Stage.COMPULSORY or f.stage == Stage.OPTIONAL


@kernel
def is_in_step(f: Frame) -> bool:
    """Whether a step has begun, and not yet ended."""
    return f.stage != Stage.STEP and not is_answering(f)


@kernel
def push(s: State, cx: Context, ability: int, slot: int, first_trigger: int) -> Frame:
    """Start an ability. Afterwards its frame resolves the triggers from `first_trigger` up."""
    if s.depth == MAX_FRAMES:
        cap(s)
        s.depth -= 1
    f = s.frames[s.depth]
    s.depth += 1
    clear_record(f)
    aim(f, s, slot)
    f.ability = ability
    f.step = cx.abilities[ability].last_step
    f.first_trigger = first_trigger
    f.witnesses = s.live
    return f


@kernel
def answer(s: State, cx: Context, first_trigger: int) -> None:
    """Resolve the triggers from `first_trigger` up, before anything else goes on."""
    if s.n_triggers <= first_trigger:
        return
    top = s.frames[max(s.depth - 1, 0)]
    is_unopened_window = s.depth > 0 and top.slot == NO_SLOT and top.ability == 0 and top.stage == Stage.STEP
    if is_unopened_window and top.first_trigger >= first_trigger:
        top.first_trigger = first_trigger  # It was pushed for some of these.
    else:
        push(s, cx, 0, NO_SLOT, first_trigger)
