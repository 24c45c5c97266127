"""The order of effects: compulsory answers to an event, then optional ones clockwise, and specials."""

from simcore.jit.bits import copy_record, members
from simcore.jit.compiler import kernel
from simcore.kernels.layout import NOBODY
from simcore.kernels.log import emit
from simcore.smash_up.kernels.codes import (
    NO_BASE,
    NO_SEAT,
    NO_SLOT,
    PLAY,
    Choice,
    Limit,
    Log,
    Stage,
    Type,
    When,
    Zone,
)
from simcore.smash_up.kernels.layout import Context, Frame, State, Trigger
from simcore.smash_up.kernels.rules.events import (
    UNCAUSED,
    aim_off_table,
    announce,
    answers,
    describe_event,
    push,
    spend,
    unspent,
    witness,
)
from simcore.smash_up.kernels.rules.options import merged, offer, offer_plain, twins, unpack
from simcore.smash_up.kernels.rules.piles import copies, distinct
from simcore.smash_up.kernels.rules.plays import BY_PLAY, legal_bases, play_card
from simcore.smash_up.kernels.rules.select import aim, holds, seats_meant
from simcore.smash_up.kernels.rules.standing import exempt, may_ignore, sources
from simcore.smash_up.kernels.rules.steps import can_begin
from simcore.smash_up.kernels.rules.table import base_name, leave, next_seat

NO_TRIGGER = 63  # In an option: a special of the Play phase, which answers no event.


@kernel
def _drop(s: State, number: int) -> None:
    s.n_triggers -= 1
    for later in range(number, s.n_triggers):
        copy_record(s.triggers[later], s.triggers[later + 1])


@kernel
def open_window(s: State, cx: Context, f: Frame) -> None:
    """A frame's own steps are done."""
    f.stage = Stage.COMPULSORY
    if not f.played:
        return
    for number in range(s.n_triggers - 1, f.first_trigger - 1, -1):
        trigger = s.triggers[number]
        if trigger.when == When.PLAYED and trigger.slot != NO_SLOT and not (s.live >> trigger.slot) & 1:
            _drop(s, number)  # It was not in play when the play ended.
    if cx.cards[f.printed].type == Type.ACTION:
        announce(s, cx, When.PLAYED, s.controller[f.slot], PLAY, f.slot, s.base_of[f.slot], BY_PLAY, f.witnesses)


@kernel
def _close(s: State, f: Frame) -> None:
    s.n_triggers = f.first_trigger
    s.depth -= 1
    if f.played and not ((s.minions | s.actions) >> f.slot) & 1:
        leave(s, 1 << f.slot)


@kernel
def _usable(s: State, cx: Context, f: Frame, row: int) -> bool:
    ability = cx.abilities[row]
    if not unspent(s, cx, f, row) or not holds(s, cx, f, ability):
        return False
    if f.slot == NO_SLOT and cx.cards[f.printed].type == Type.ACTION:
        return legal_bases(s, cx, f.you, f.owner, f.index, 0) != 0
    return can_begin(s, cx, f, ability.first_step, ability.last_step)


@kernel
def _alike(s: State, a: Trigger, b: Trigger) -> bool:
    if a.ability != b.ability or a.seat != b.seat or a.actor != b.actor or a.it_space != b.it_space or a.at != b.at:
        return False
    return twins(s, a.slot, b.slot) and (twins(s, a.it, b.it) if a.it_space == PLAY else a.it == b.it)


@kernel
def _offer_trigger(s: State, number: int) -> None:
    trigger = s.triggers[number]
    for option in range(s.n_options):
        kind, _, _, _, offered = unpack(s.options[option])
        if kind == Choice.TRIGGER and _alike(s, trigger, s.triggers[offered]):
            return
    offer(s, Choice.TRIGGER, PLAY, trigger.slot, NO_BASE, number)


@kernel
def _offer_specials(s: State, cx: Context, seat: int, event: Trigger, number: int) -> None:
    """Offer the abilities of a seat's hand and discards that answer an event."""
    f = cx.trigger_scope
    for zone in (Zone.HAND, Zone.DISCARD):
        pile = s.hand[seat] if zone == Zone.HAND else s.discards[seat]
        for index in members(distinct(s, seat, pile & s.special_cards[seat] & ~event.used)):
            card = cx.cards[s.printed[seat, index]]
            for row in range(card.first_ability, card.last_ability):
                if cx.abilities[row].zone == zone and cx.abilities[row].when == event.when:
                    # If the event is about one of the copies, that is the one that may answer.
                    its_turn = event.it_space == seat and (pile & ~event.used & copies(s, seat, index)) >> event.it & 1
                    copy = event.it if its_turn else index
                    aim_off_table(f, s, seat, copy)
                    if answers(s, cx, f, cx.abilities[row], event) and _usable(s, cx, f, row):
                        s.could_play[seat] |= 1 << copy
                        offer(s, Choice.USE, seat, copy, NO_BASE, number << 2 | row - card.first_ability)


@kernel
def offer_talents(s: State, cx: Context) -> None:
    """Offer the current player the abilities that can be used in the Play phase."""
    seat, f = s.current, cx.trigger_scope
    for slot in members(merged(s, PLAY, sources(s, When.YOUR_TURN) | sources(s, When.TALENT))):
        card = cx.cards[s.slot_printed[slot]]
        aim(f, s, slot)
        for row in range(card.first_ability, card.last_ability):
            ability = cx.abilities[row]
            if ability.zone == Zone.PLAY and (ability.when == When.YOUR_TURN or ability.when == When.TALENT):
                f.you = f.user
                if ((seats_meant(s, f, ability.who) & ~exempt(s, slot)) >> seat) & 1:
                    f.you = seat
                    if _usable(s, cx, f, row):
                        offer(s, Choice.USE, PLAY, slot, NO_BASE, NO_TRIGGER << 2 | row - card.first_ability)
    if (s.specials[seat] >> When.YOUR_TURN) & 1:
        describe_event(cx, When.YOUR_TURN, seat, PLAY, NO_SLOT, NO_BASE, UNCAUSED)
        _offer_specials(s, cx, seat, cx.event, NO_TRIGGER)


@kernel
def next_compulsory(s: State, cx: Context, f: Frame) -> None:
    s.seat = s.current
    for number in range(f.first_trigger, s.n_triggers):
        if s.triggers[number].seat == NO_SEAT:
            _offer_trigger(s, number)
    if s.n_triggers == f.first_trigger:
        _close(s, f)
    elif not s.n_options:
        f.stage, f.asking, f.passes = Stage.OPTIONAL, s.current, 0


@kernel
def aim_at_trigger(f: Frame, s: State, trigger: Trigger) -> None:
    aim(f, s, trigger.slot)
    witness(f, trigger)
    if trigger.seat != NO_SEAT:
        f.user = f.you = trigger.seat


@kernel
def next_optional(s: State, cx: Context, f: Frame) -> None:
    while f.passes < s.players:
        seat = s.seat = f.asking
        for number in range(f.first_trigger, s.n_triggers):
            trigger = s.triggers[number]
            if trigger.seat != seat or (trigger.ignoring >> seat) & 1:
                continue
            if trigger.slot == NO_SLOT:
                _offer_specials(s, cx, seat, trigger, number)
                continue
            aim_at_trigger(cx.trigger_scope, s, trigger)
            # A card that has since left, or moved from the base, has lost its chance, unless the event removed it.
            removed = trigger.when == When.BASE_REPLACED or trigger.when >= When.DESTROYED
            still = (s.live >> trigger.slot) & 1 and answers(
                s, cx, cx.trigger_scope, cx.abilities[trigger.ability], trigger
            )
            if (removed or still) and _usable(s, cx, cx.trigger_scope, trigger.ability):
                _offer_trigger(s, number)
        if s.n_options:
            offer_plain(s, Choice.STOP, NO_BASE, 0)
            return
        pass_on(s, f)
    _close(s, f)


@kernel
def pass_on(s: State, f: Frame) -> None:
    f.asking = next_seat(s, f.asking)
    f.passes += 1


@kernel
def _note_use(s: State) -> None:
    """Somebody has not passed."""
    if s.depth and s.frames[s.depth - 1].stage == Stage.OPTIONAL:
        window = s.frames[s.depth - 1]
        window.asking, window.passes = next_seat(s, window.asking), 0


@kernel
def take_trigger(s: State, cx: Context, number: int) -> None:
    _note_use(s)
    trigger, row = s.triggers[number], s.triggers[number].ability
    f = push(s, cx, row, trigger.slot, s.n_triggers - 1)
    aim_at_trigger(f, s, trigger)
    f.ignoring, f.may_ignore = trigger.ignoring, trigger.may_ignore & ~(1 << trigger.seat & 15)
    if unspent(s, cx, f, row):
        f.users = seats_meant(s, f, cx.abilities[row].who) if trigger.seat == NO_SEAT else 1 << trigger.seat
        spend(s, cx, f, row)
    if trigger.seat != NO_SEAT:
        emit(s, cx, Log.USE, f.user, f.printed, NOBODY, base_name(s, s.base_of[f.slot]), NOBODY, 0)
    _drop(s, number)
    if cx.abilities[row].limit == Limit.NAME_PER_EVENT:
        for other in range(s.n_triggers - 1, s.frames[max(s.depth - 2, 0)].first_trigger - 1, -1):
            twin = s.triggers[other]
            if twin.ability == row and twin.it == f.it and s.controller[twin.slot] == s.controller[f.slot]:
                _drop(s, other)
        f.first_trigger = s.n_triggers


@kernel
def take_special(s: State, cx: Context, space: int, index: int, extra: int) -> None:
    """Use a talent or a special. An action's special plays the action."""
    _note_use(s)
    seat, number = s.seat, extra >> 2
    printed = s.slot_printed[index] if space == PLAY else s.printed[space, index]
    row = cx.cards[printed].first_ability + (extra & 3)
    if space != PLAY and cx.cards[printed].type == Type.ACTION:
        play_card(s, cx, seat, space, index, NO_BASE, row, NOBODY)
        f = s.frames[s.depth - 1]
        aim_off_table(cx.trigger_scope, s, space, index)
        spend(s, cx, cx.trigger_scope, row)
    else:
        f = push(s, cx, row, index if space == PLAY else NO_SLOT, s.n_triggers)
        if space != PLAY:
            aim_off_table(f, s, space, index)
        elif cx.cards[printed].type == Type.BASE:
            f.ignoring, f.may_ignore = s.ignoring[s.base_of[index]], may_ignore(s, s.base_of[index]) & ~(1 << seat)
        f.you, f.users = seat, 1 << seat
        spend(s, cx, f, row)
        emit(s, cx, Log.USE, seat, printed, NOBODY, base_name(s, s.base_of[f.slot]), NOBODY, 0)
    if number != NO_TRIGGER:
        event = s.triggers[number]
        witness(f, event)
        event.used |= copies(s, space, index) if cx.abilities[row].limit == Limit.NAME_PER_EVENT else 1 << index
