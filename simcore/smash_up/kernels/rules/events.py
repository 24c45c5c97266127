"""Raising events, and the stack of frames on which abilities resolve."""

from simcore.jit.bits import clear_record, copy_record, members
from simcore.jit.compiler import inlined, kernel
from simcore.smash_up.kernels.codes import (
    BASES,
    MAX_FRAMES,
    MAX_TRIGGERS,
    NO_SEAT,
    NO_SLOT,
    PLAY,
    SELF_CENTRED,
    Cause,
    Limit,
    Place,
    Type,
    When,
    Who,
    Zone,
)
from simcore.smash_up.kernels.layout import Context, Frame, State, Trigger
from simcore.smash_up.kernels.printed import Ability
from simcore.smash_up.kernels.rules.piles import copies
from simcore.smash_up.kernels.rules.select import aim, holds, narrow, places_meant, seats_meant, within_limits
from simcore.smash_up.kernels.rules.standing import may_ignore, refresh, sources
from simcore.smash_up.kernels.rules.table import cap, every_seat

EVERYBODY = (1 << NO_SLOT) - 1  # As the witnesses of an event.
UNCAUSED = 1 << Cause.ANYTHING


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
    f.ability, f.step, f.first_trigger, f.witnesses = ability, cx.abilities[ability].last_step, first_trigger, s.live
    return f


@kernel
def answer(s: State, cx: Context, first_trigger: int) -> None:
    """Resolve the triggers from `first_trigger` up, before anything else goes on."""
    if s.n_triggers > first_trigger:
        push(s, cx, 0, NO_SLOT, first_trigger)


@kernel
def aim_off_table(f: Frame, s: State, owner: int, index: int) -> None:
    """Make a frame speak for a card in a hand or a discard pile."""
    aim(f, s, NO_SLOT)
    f.owner, f.index, f.printed, f.user, f.you = owner, index, s.printed[owner, index], owner, owner


@kernel
def witness(f: Frame, event: Trigger) -> None:
    f.it_space, f.it, f.event_actor, f.event_base = event.it_space, event.it, event.actor, event.at


@kernel
def causes_of(cx: Context, f: Frame) -> int:
    """How the events that a frame's steps raise came about."""
    kind = cx.cards[f.printed].type
    cause = Cause.MINION if kind == Type.MINION else Cause.ACTION if kind == Type.ACTION else Cause.BASE
    return UNCAUSED | f.played << Cause.PLAYED_CARD | (f.printed != 0) << cause


@kernel
def answers(s: State, cx: Context, f: Frame, ability: Ability, event: Trigger) -> bool:
    """Whether an event is one that an ability waits for. The frame speaks for the ability's card."""
    if ability.when != event.when or not (event.causes >> ability.cause) & 1:
        return False
    witness(f, event)
    if ability.by != Who.EVERYONE and not (seats_meant(s, f, ability.by) >> event.actor) & 1:
        return False
    if ability.at != Place.ANY and not (places_meant(s, f, ability.at) >> event.at) & 1:
        return False
    if not ability.of:
        return True
    of, space = cx.selectors[ability.of], event.it_space
    if space != PLAY and not (seats_meant(s, f, of.whose) >> space) & 1:
        return False
    return within_limits(s, cx, f, of, space, narrow(s, cx, f, of, space, 1 << event.it)) != 0


@kernel
def unspent(s: State, cx: Context, f: Frame, row: int) -> bool:
    """Whether an ability's limit for the turn still allows it."""
    limit = cx.abilities[row].limit
    if limit == Limit.TURN and f.slot != NO_SLOT:
        return not (s.spent[row - cx.cards[f.printed].first_ability] >> f.slot) & 1
    return limit == Limit.NONE or limit == Limit.NAME_PER_EVENT or not (s.spent_names[f.you, f.owner] >> f.index) & 1


@kernel
def spend(s: State, cx: Context, f: Frame, row: int) -> None:
    limit = cx.abilities[row].limit
    if limit == Limit.TURN and f.slot != NO_SLOT:
        s.spent[row - cx.cards[f.printed].first_ability] |= 1 << f.slot
    elif limit == Limit.TURN or limit == Limit.NAME_PER_TURN:
        s.spent_names[f.you, f.owner] |= copies(s, f.owner, f.index)


@kernel
def _add(s: State, cx: Context, ability: int, slot: int, seat: int) -> None:
    if s.n_triggers == MAX_TRIGGERS:
        cap(s)
        return
    trigger = s.triggers[s.n_triggers]
    s.n_triggers += 1
    copy_record(trigger, cx.event)
    trigger.ability, trigger.slot, trigger.seat = ability, slot, seat
    if slot != NO_SLOT and s.slot_owner[slot] == BASES:
        # Noted now: the cards that allow it may be gone when the ability resolves.
        trigger.ignoring = s.ignoring[s.base_of[slot]]
        trigger.may_ignore = may_ignore(s, s.base_of[slot]) & ~trigger.ignoring


@kernel
def listeners(s: State, when: int, space: int, index: int) -> int:
    """The cards in play that might answer an event about a card."""
    return (
        sources(s, when) & (~s.having[SELF_CENTRED] | (space == PLAY) << index)
        if when >= When.PLAYED
        else sources(s, when)
    )


@kernel
def _gather(s: State, cx: Context, witnesses: int) -> None:
    event, f = cx.event, cx.trigger_scope
    refresh(s, cx)
    for slot in members(listeners(s, event.when, event.it_space, event.it) & witnesses):
        if s.slot_owner[slot] == BASES and s.ignoring[s.base_of[slot]] == every_seat(s):
            continue
        card = cx.cards[s.slot_printed[slot]]
        aim(f, s, slot)
        for row in range(card.first_ability, card.last_ability):
            ability = cx.abilities[row]
            if ability.zone != Zone.PLAY or not answers(s, cx, f, ability, event) or not unspent(s, cx, f, row):
                continue
            if ability.optional:
                for seat in members(seats_meant(s, f, ability.who)):
                    _add(s, cx, row, slot, seat)
            elif event.when != When.WOULD_BE_DESTROYED or holds(s, cx, f, ability):
                _add(s, cx, row, slot, NO_SEAT)
    for seat in range(s.players):
        # Whether the seat holds such a card is looked up only when it is asked, so the state gives nothing away.
        if (s.specials[seat] >> event.when) & 1:
            _add(s, cx, 0, NO_SLOT, seat)


@kernel
def describe_event(cx: Context, when: int, actor: int, space: int, index: int, base: int, causes: int) -> None:
    event = cx.event
    event.when, event.actor, event.it_space, event.it, event.at, event.causes = when, actor, space, index, base, causes


@inlined
def announce(
    s: State, cx: Context, when: int, actor: int, space: int, index: int, base: int, causes: int, witnesses: int
) -> None:
    """Raise an event: note the abilities that answer it. They resolve when the frame on top has finished."""
    if s.having[when] & s.live or (s.any_specials >> when) & 1:
        describe_event(cx, when, actor, space, index, base, causes)
        _gather(s, cx, witnesses)


@inlined
def announce_cards(s: State, cx: Context, when: int, actor: int, slots: int, causes: int) -> None:
    """Raise an event for each of a group of cards in play."""
    if s.having[when] & s.live or (s.any_specials >> when) & 1:
        for slot in members(slots):
            announce(s, cx, when, actor, PLAY, slot, s.base_of[slot], causes, EVERYBODY)


@kernel
def announce_moment(s: State, cx: Context, when: int, base: int) -> None:
    """Raise an event of the turn itself, while nothing is resolving."""
    announce(s, cx, when, s.current, PLAY, NO_SLOT, base, UNCAUSED, EVERYBODY)
    answer(s, cx, 0)
