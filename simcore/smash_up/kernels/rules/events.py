"""Raising events: noting the abilities that answer them."""

from simcore.jit.bits import copy_record, members
from simcore.jit.compiler import inlined, kernel, rare
from simcore.smash_up.kernels.codes import (
    BASES,
    EVERY_SLOT,
    MAX_TRIGGERS,
    NO_BASE,
    NO_SEAT,
    NO_SLOT,
    PLAY,
    WENT_BIT,
    Mark,
)
from simcore.smash_up.kernels.layout import Context, Frame, State, Trigger
from simcore.smash_up.kernels.printed import Ability
from simcore.smash_up.kernels.rules.abilities import text_of
from simcore.smash_up.kernels.rules.basics import cap, every_seat, has, no_kernel
from simcore.smash_up.kernels.rules.frames import aim, answer, slot_set, witness
from simcore.smash_up.kernels.rules.lasting import may_ignore
from simcore.smash_up.kernels.rules.layers import refresh
from simcore.smash_up.kernels.rules.meanings import places_meant, seats_meant
from simcore.smash_up.kernels.rules.piles import copies
from simcore.smash_up.kernels.rules.select import matching
from simcore.smash_up.kernels.rules.values import holds
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.verbs import To
from simcore.smash_up.mechanics.words import Cause, Limit, Place, Type, Went, Who, Zone

EVERYBODY = EVERY_SLOT  # As the witnesses of an event.
UNCAUSED = 1 << Cause.ANYTHING
BY_PLAY = UNCAUSED | 1 << Cause.PLAYED_CARD


@kernel
def causes_of(cx: Context, f: Frame) -> int:
    """How the events that a frame's steps raise came about."""
    causes = BY_PLAY if f.played else UNCAUSED
    kind = cx.cards[f.printed].type
    if kind == Type.MINION:
        causes |= 1 << Cause.MINION
    if kind == Type.ACTION:
        causes |= 1 << Cause.ACTION
    if kind == Type.BASE:
        causes |= 1 << Cause.BASE
    return causes


@kernel
def answers(s: State, cx: Context, f: Frame, ability: Ability, event: Trigger) -> bool:
    """Whether an event is one that an ability waits for. The frame speaks for the ability's card."""
    if ability.when != event.when or not has(event.causes, ability.cause):
        return False
    went = event.causes >> WENT_BIT
    if went and not went & ability.goes:
        return False
    witness(f, event)
    if ability.by != Who.EVERYONE and not has(seats_meant(s, f, ability.by), event.actor):
        return False
    if ability.at != Place.ANY and not has(places_meant(s, f, ability.at), event.at):
        return False
    if not ability.of:
        return True
    of, space = cx.selectors[ability.of], event.it_space
    if space != PLAY and not has(seats_meant(s, f, of.whose), space):
        return False
    return matching(s, cx, f, of, space, 1 << event.it) != 0


@rare
def _namesakes(s: State, f: Frame) -> tuple[int, int]:
    """The owner and the copies of the card whose name limits the frame's ability. For a copy, that is the original."""
    if s.copied[f.slot]:
        for owner in range(s.players):
            for index in members(s.of_type[owner, Type.ANY]):
                if s.printed[owner, index] == s.copied[f.slot]:
                    return owner, copies(s, owner, index)
    return f.owner, copies(s, f.owner, f.index)


@kernel
def unspent(s: State, f: Frame, ability: Ability) -> bool:
    """Whether an ability's limit for the turn still allows it."""
    if ability.limit == Limit.NONE or ability.limit == Limit.NAME_PER_EVENT:
        return True
    if ability.limit == Limit.TURN and f.slot != NO_SLOT:
        return not has(s.spent[ability.number], f.slot)
    if ability.limit == Limit.TURN or ability.limit == Limit.NAME_PER_TURN:
        owner, cards = _namesakes(s, f)
        return s.spent_names[f.you, owner] & cards == 0
    no_kernel(s)
    return False


@kernel
def spend(s: State, f: Frame, ability: Ability) -> None:
    if ability.limit == Limit.TURN and f.slot != NO_SLOT:
        s.spent[ability.number] |= 1 << f.slot
    elif ability.limit == Limit.TURN or ability.limit == Limit.NAME_PER_TURN:
        owner, cards = _namesakes(s, f)
        s.spent_names[f.you, owner] |= cards


@rare
def _is_waiting(s: State, cx: Context, ability: int, slot: int, seat: int) -> bool:
    """Whether an ability already answers another event of the same actor and the same ability."""
    first = s.frames[s.depth - 1].first_trigger if s.depth else 0
    for number in range(first, s.n_triggers):
        trigger = s.triggers[number]
        same_ability = trigger.ability == ability and trigger.slot == slot and trigger.seat == seat
        if same_ability and trigger.actor == cx.event.actor:
            return True
    return False


@kernel
def _add(s: State, cx: Context, ability: int, slot: int, seat: int) -> None:
    if cx.abilities[ability].grouped and _is_waiting(s, cx, ability, slot, seat):
        return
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
def _interested(s: State, when: int, space: int, index: int) -> int:
    """The cards that wait for an event, which is about a card unless that is NO_SLOT."""
    if space == PLAY and index == NO_SLOT:
        return s.answering[when]
    return s.answering[when] & (~s.marked[Mark.SELF_CENTRED] | slot_set(space, index))


@kernel
def listeners(s: State, when: int, space: int, index: int) -> int:
    """Those of them that are in play, with their abilities."""
    return _interested(s, when, space, index) & s.active


@kernel
def _add_optional(s: State, cx: Context, f: Frame, row: int) -> None:
    ability = cx.abilities[row]
    for seat in members(seats_meant(s, f, ability.who)):
        f.you = seat
        if unspent(s, f, ability):
            _add(s, cx, row, f.slot, seat)
    f.you = f.user


@kernel
def _gather_in_play(s: State, cx: Context, witnesses: int) -> None:
    event, f = cx.event, cx.trigger_scope
    refresh(s, cx)
    for slot in members(listeners(s, event.when, event.it_space, event.it) & witnesses):
        if s.slot_owner[slot] == BASES and s.ignoring[s.base_of[slot]] == every_seat(s):
            continue
        text = text_of(s, cx, slot)
        aim(f, s, slot)
        for row in range(text.first_ability, text.last_ability):
            ability = cx.abilities[row]
            if ability.zone != Zone.PLAY or not answers(s, cx, f, ability, event):
                continue
            if ability.at == Place.HERE and has(cx.arrivals, slot) and event.it != slot and event.it != s.host[slot]:
                continue  # It came in the same move, so it was not here to see the other arrive.
            if ability.optional:
                _add_optional(s, cx, f, row)
            elif unspent(s, f, ability) and (not ability.instead or holds(s, cx, f, ability)):
                _add(s, cx, row, slot, NO_SEAT)


@kernel
def _gather(s: State, cx: Context, witnesses: int) -> None:
    event = cx.event
    if has(s.any_specials, event.when) or _interested(s, event.when, event.it_space, event.it) & s.live & witnesses:
        _gather_in_play(s, cx, witnesses)
    for seat in range(s.players):
        # Whether the seat holds such a card is looked up only when it is asked, so the state gives nothing away.
        if has(s.specials[seat], event.when):
            _add(s, cx, 0, NO_SLOT, seat)


@kernel
def describe_event(cx: Context, when: int, actor: int, space: int, index: int, base: int, causes: int) -> None:
    event = cx.event
    event.when, event.causes = when, causes
    event.actor, event.at = actor, base
    event.it_space, event.it = space, index


@kernel
def is_awaited(s: State, when: int) -> bool:
    """Whether any card in this game might answer an event of some kind now."""
    return s.answering[when] & s.live != 0 or has(s.any_specials, when)


@inlined
def announce(
    s: State, cx: Context, when: int, actor: int, space: int, index: int, base: int, causes: int, witnesses: int
) -> None:
    """Raise an event: note the abilities that answer it. They resolve when the frame on top has finished."""
    if is_awaited(s, when):
        describe_event(cx, when, actor, space, index, base, causes)
        _gather(s, cx, witnesses)


@inlined
def announce_cards(s: State, cx: Context, when: int, actor: int, slots: int, causes: int) -> None:
    """Raise an event for each of a group of cards in play."""
    if is_awaited(s, when):
        for slot in members(slots):
            announce(s, cx, when, actor, PLAY, slot, s.base_of[slot], causes, EVERYBODY)


@kernel
def announce_moment(s: State, cx: Context, when: int, base: int) -> None:
    """Raise an event of the turn itself, while nothing is resolving."""
    announce(s, cx, when, s.current, PLAY, NO_SLOT, base, UNCAUSED, EVERYBODY)
    answer(s, cx, 0)


@kernel
def _went(to: int) -> int:
    if to == To.TABLE:
        return Went.BASE
    if to == To.HAND:
        return Went.HAND
    return Went.DECK if to == To.DECK_TOP or to == To.DECK_BOTTOM else Went.DISCARD


@rare
def announce_leaving(s: State, cx: Context, when: int, actor: int, slots: int, to: int, causes: int) -> None:
    """Raise the event for those of some cards that are at a base, just before they go."""
    went = 1 << (WENT_BIT + _went(to))
    announce_cards(s, cx, when, actor, slots & (s.minions | s.actions), causes | went)


@rare
def greet_latecomer(s: State, cx: Context, slot: int) -> None:
    """A card that is played while a turn starts still sees it start."""
    describe_event(cx, When.TURN_START, s.current, PLAY, NO_SLOT, NO_BASE, UNCAUSED)
    _gather_in_play(s, cx, 1 << slot)
