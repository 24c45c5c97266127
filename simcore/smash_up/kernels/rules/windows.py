"""The order of effects: compulsory answers to an event, then optional ones clockwise, and specials."""

from simcore.jit.bits import copy_record, members
from simcore.jit.compiler import kernel, rare
from simcore.kernels.layout import NOBODY
from simcore.kernels.log import emit
from simcore.smash_up.kernels.codes import (
    BASES,
    MAX_ABILITIES,
    NO_BASE,
    NO_SEAT,
    NO_SLOT,
    PLAY,
    Choice,
    Manner,
    Phase,
    Stage,
)
from simcore.smash_up.kernels.layout import Context, Frame, State, Trigger
from simcore.smash_up.kernels.printed import Ability
from simcore.smash_up.kernels.rules.abilities import text_of, watchers
from simcore.smash_up.kernels.rules.bans import legal_bases
from simcore.smash_up.kernels.rules.basics import base_name, has, next_seat
from simcore.smash_up.kernels.rules.events import (
    BY_PLAY,
    UNCAUSED,
    announce,
    announce_cards,
    answers,
    describe_event,
    greet_latecomer,
    spend,
    unspent,
)
from simcore.smash_up.kernels.rules.flow import can_begin
from simcore.smash_up.kernels.rules.frames import aim, aim_at_trigger, aim_off_table, push, witness
from simcore.smash_up.kernels.rules.lasting import may_ignore
from simcore.smash_up.kernels.rules.meanings import seats_meant
from simcore.smash_up.kernels.rules.modifiers import exempt
from simcore.smash_up.kernels.rules.moving import discard_resolved
from simcore.smash_up.kernels.rules.options import merged, offer, offer_plain, twins, unpack
from simcore.smash_up.kernels.rules.piles import copies, distinct
from simcore.smash_up.kernels.rules.plays import play_card
from simcore.smash_up.kernels.rules.values import holds
from simcore.smash_up.mechanics.events import Log
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.words import Limit, Type, Zone

NO_TRIGGER = 63  # In an option: a talent, or a special of the Play phase, which answers no event.


@kernel
def _offer_use(s: State, space: int, index: int, trigger: int, ability: Ability) -> None:
    offer(s, Choice.USE, space, index, NO_BASE, trigger * MAX_ABILITIES + ability.number)


@kernel
def unpack_use(s: State, cx: Context, space: int, index: int, extra: int) -> tuple[int, int]:
    """The trigger that a USE option answers, and the row of its ability."""
    text = text_of(s, cx, index) if space == PLAY else cx.cards[s.printed[space, index]]
    return extra // MAX_ABILITIES, text.first_ability + extra % MAX_ABILITIES


@kernel
def _drop(s: State, number: int) -> None:
    s.n_triggers -= 1
    for later in range(number, s.n_triggers):
        copy_record(s.triggers[later], s.triggers[later + 1])


@rare
def _take_place(s: State, cx: Context, f: Frame) -> None:
    """An ability has happened instead of an event. No other does, and the step that is waiting drops the card."""
    window, waiting = s.frames[s.depth - 2], s.frames[max(s.depth - 3, 0)]
    for number in range(f.first_trigger - 1, window.first_trigger - 1, -1):
        rival = s.triggers[number]
        if rival.when == cx.abilities[f.ability].when and rival.it == f.it:
            _drop(s, number)
            f.first_trigger -= 1
    waiting.picked[PLAY] &= ~(waiting.unrescued & 1 << f.it)


@kernel
def open_window(s: State, cx: Context, f: Frame) -> None:
    """A frame's own steps are done."""
    f.stage = Stage.COMPULSORY
    if cx.abilities[f.ability].instead and not f.unpaid:
        _take_place(s, cx, f)
    if not f.played:
        return
    if s.phase == Phase.OPEN_PLAY:
        greet_latecomer(s, cx, f.slot)
    for number in range(s.n_triggers - 1, f.first_trigger - 1, -1):
        trigger = s.triggers[number]
        if trigger.when == When.PLAYED and trigger.slot != NO_SLOT and not has(s.live, trigger.slot):
            _drop(s, number)  # It was not in play when the play ended.
    if cx.cards[f.printed].type == Type.ACTION:
        announce(s, cx, When.PLAYED, s.controller[f.slot], PLAY, f.slot, s.base_of[f.slot], BY_PLAY, f.witnesses)


@kernel
def _close(s: State, cx: Context, f: Frame) -> None:
    s.n_triggers = f.first_trigger
    s.depth -= 1
    if f.played and not has(s.minions | s.actions, f.slot):
        discard_resolved(s, cx, f.slot)


@kernel
def _usable(s: State, cx: Context, f: Frame, ability: Ability) -> bool:
    if not unspent(s, f, ability) or not holds(s, cx, f, ability):
        return False
    if f.slot == NO_SLOT and cx.cards[f.printed].type == Type.ACTION:
        return legal_bases(s, cx, f.you, f.owner, f.index, 0, Manner.SPECIAL) != 0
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
        unused = pile & s.special_cards[seat] & ~event.used
        for index in members(distinct(s, seat, unused)):
            card = cx.cards[s.printed[seat, index]]
            # If the event is about one of the copies, that is the one that may answer.
            about_it = event.it_space == seat and has(unused & copies(s, seat, index), event.it)
            copy = event.it if about_it else index
            for row in range(card.first_ability, card.last_ability):
                ability = cx.abilities[row]
                if ability.zone == zone and ability.when == event.when:
                    aim_off_table(f, s, seat, copy)
                    if answers(s, cx, f, ability, event) and _usable(s, cx, f, ability):
                        s.could_play[seat] |= 1 << copy
                        _offer_use(s, seat, copy, number, ability)


@kernel
def offer_talents(s: State, cx: Context) -> None:
    """Offer the current player the abilities that can be used in the Play phase."""
    seat, f = s.current, cx.trigger_scope
    for slot in members(merged(s, PLAY, watchers(s, When.YOUR_TURN) | watchers(s, When.TALENT))):
        text = text_of(s, cx, slot)
        aim(f, s, slot)
        for row in range(text.first_ability, text.last_ability):
            ability = cx.abilities[row]
            if ability.zone != Zone.PLAY or not ability.by_choice:
                continue
            f.you = f.user
            users = seats_meant(s, f, ability.who) & ~exempt(s, slot)
            f.you = seat
            if has(users, seat) and _usable(s, cx, f, ability):
                _offer_use(s, PLAY, slot, NO_TRIGGER, ability)
    if has(s.specials[seat], When.YOUR_TURN):
        describe_event(cx, When.YOUR_TURN, seat, PLAY, NO_SLOT, NO_BASE, UNCAUSED)
        _offer_specials(s, cx, seat, cx.event, NO_TRIGGER)


@kernel
def next_compulsory(s: State, cx: Context, f: Frame) -> None:
    s.seat = s.current
    for number in range(f.first_trigger, s.n_triggers):
        if s.triggers[number].seat == NO_SEAT:
            _offer_trigger(s, number)
    if s.n_triggers == f.first_trigger:
        _close(s, cx, f)
    elif not s.n_options:
        f.stage = Stage.OPTIONAL
        f.asking, f.passes = s.current, 0


@kernel
def _still_stands(s: State, cx: Context, trigger: Trigger) -> bool:
    """A card that has since left, or moved from the base, has lost its chance, unless its trigger outlasts that."""
    f, ability = cx.trigger_scope, cx.abilities[trigger.ability]
    aim_at_trigger(f, s, trigger)
    in_place = has(s.live, trigger.slot) and answers(s, cx, f, ability, trigger)
    return (in_place or ability.outlasts != 0) and _usable(s, cx, f, ability)


@kernel
def next_optional(s: State, cx: Context, f: Frame) -> None:
    while f.passes < s.players:
        seat = s.seat = f.asking
        for number in range(f.first_trigger, s.n_triggers):
            trigger = s.triggers[number]
            if trigger.seat != seat or has(trigger.ignoring, seat):
                continue
            if trigger.slot == NO_SLOT:
                _offer_specials(s, cx, seat, trigger, number)
            elif _still_stands(s, cx, trigger):
                _offer_trigger(s, number)
        if s.n_options:
            offer_plain(s, Choice.STOP, NO_BASE, 0)
            return
        pass_on(s, f)
    _close(s, cx, f)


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


@rare
def _drop_namesakes(s: State, f: Frame) -> None:
    """An ability that is limited to once for an event takes the chance of its controller's other copies."""
    window = s.frames[max(s.depth - 2, 0)]
    for number in range(s.n_triggers - 1, window.first_trigger - 1, -1):
        twin = s.triggers[number]
        same_event = twin.it == f.it and twin.it_space == f.it_space and twin.actor == f.event_actor
        if twin.ability == f.ability and same_event and s.controller[twin.slot] == s.controller[f.slot]:
            _drop(s, number)
    f.first_trigger = s.n_triggers


@kernel
def take_trigger(s: State, cx: Context, number: int) -> None:
    _note_use(s)
    trigger = s.triggers[number]
    ability = cx.abilities[trigger.ability]
    compulsory = trigger.seat == NO_SEAT
    f = push(s, cx, trigger.ability, trigger.slot, s.n_triggers - 1)
    aim_at_trigger(f, s, trigger)
    f.unpaid = ability.instead  # Until its steps begin.
    f.ignoring = trigger.ignoring
    f.may_ignore = trigger.may_ignore & ~(1 << trigger.seat)
    if unspent(s, f, ability):
        f.users = seats_meant(s, f, ability.who) if compulsory else 1 << trigger.seat
        spend(s, f, ability)
    if not compulsory:
        emit(s, cx, Log.USE, f.user, f.printed, NOBODY, base_name(s, s.base_of[f.slot]), NOBODY, 0)
    _drop(s, number)
    if ability.limit == Limit.NAME_PER_EVENT:
        _drop_namesakes(s, f)


@kernel
def _play_special(s: State, cx: Context, owner: int, index: int, row: int) -> Frame:
    s.extras_played[s.seat] += 1
    play_card(s, cx, s.seat, owner, index, NO_BASE, row, NOBODY)
    aim_off_table(cx.trigger_scope, s, owner, index)
    spend(s, cx.trigger_scope, cx.abilities[row])
    return s.frames[s.depth - 1]


@kernel
def _use_in_place(s: State, cx: Context, space: int, index: int, row: int) -> Frame:
    seat = s.seat
    f = push(s, cx, row, index if space == PLAY else NO_SLOT, s.n_triggers)
    base = s.base_of[f.slot]
    if space != PLAY:
        aim_off_table(f, s, space, index)
    elif f.owner == BASES:
        f.ignoring = s.ignoring[base]
        f.may_ignore = may_ignore(s, base) & ~(1 << seat)
    f.you, f.users = seat, 1 << seat
    spend(s, f, cx.abilities[row])
    emit(s, cx, Log.USE, seat, f.printed, NOBODY, base_name(s, base), NOBODY, 0)
    if cx.abilities[row].when == When.TALENT and f.owner != BASES:
        announce_cards(s, cx, When.TALENT_USED, seat, 1 << f.slot, UNCAUSED)
    return f


@kernel
def take_special(s: State, cx: Context, space: int, index: int, extra: int) -> None:
    """Use a talent or a special. An action's special plays the action."""
    _note_use(s)
    number, row = unpack_use(s, cx, space, index, extra)
    if space != PLAY and has(s.of_type[space, Type.ACTION], index):
        f = _play_special(s, cx, space, index, row)
    else:
        f = _use_in_place(s, cx, space, index, row)
    if number != NO_TRIGGER:
        event = s.triggers[number]
        witness(f, event)
        once = cx.abilities[row].limit == Limit.NAME_PER_EVENT
        event.used |= copies(s, space, index) if once else 1 << index
