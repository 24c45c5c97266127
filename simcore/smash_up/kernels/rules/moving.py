"""The one way by which a card goes from one zone to another, and the events that this raises.

A `Deed` says who moves it and why. Only remaking a deck from its discards goes another way, since no card answers that.
"""

from simcore.jit.bits import clear_record, members
from simcore.jit.compiler import inlined, kernel, rare
from simcore.kernels.layout import NOBODY
from simcore.kernels.log import emit
from simcore.smash_up.kernels.codes import BASES, NO_BASE, NO_SEAT, PLAY
from simcore.smash_up.kernels.layout import Context, Deed, Frame, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.basics import every_seat, has, log_cards, needs, no_kernel
from simcore.smash_up.kernels.rules.bundles import note_leaving_deck, note_leaving_hand
from simcore.smash_up.kernels.rules.events import (
    EVERYBODY,
    UNCAUSED,
    announce,
    announce_cards,
    announce_leaving,
    causes_of,
    is_awaited,
)
from simcore.smash_up.kernels.rules.frames import answer, slot_set
from simcore.smash_up.kernels.rules.lasting import untether
from simcore.smash_up.kernels.rules.piles import (
    learn,
    lift_from_deck,
    lift_from_hand,
    put_in_deck,
    seat_of,
    top_card,
    top_up,
)
from simcore.smash_up.kernels.rules.table import attachments, enter, vacate
from simcore.smash_up.mechanics.events import UNLOGGED, Log
from simcore.smash_up.mechanics.rows import Need
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.verbs import Do, To


@inlined
def by_rules(cx: Context, seat: int) -> Deed:
    """A deed of the game itself, which raises no event and logs none."""
    deed = cx.deed
    clear_record(deed)
    deed.doer = deed.user = seat
    deed.source, deed.logs = NOBODY, UNLOGGED
    deed.causes = UNCAUSED
    return deed


@kernel
def settled_for(cx: Context, f: Frame, step: Step) -> int:
    """The slots for which nothing more can replace a step. What happens instead is not replaced in its turn."""
    replacing = cx.abilities[f.ability].when == step.instead
    return f.unrescued | (slot_set(f.it_space, f.it) if replacing else 0)


@kernel
def by_step(cx: Context, f: Frame, step: Step) -> Deed:
    deed = by_rules(cx, f.user)
    if step.do != Do.DESTROY:  # The destroyer is always the player whose ability it is.
        deed.doer = f.you
    deed.source = f.printed or NOBODY
    deed.causes = causes_of(cx, f)
    deed.raises, deed.instead, deed.logs = step.raises, step.instead, step.logs
    deed.settled = settled_for(cx, f, step)
    return deed


@inlined
def _put(s: State, cx: Context, owner: int, index: int, to: int, viewers: int, deed: Deed) -> None:
    """Put down a card that is nowhere. The `viewers` know which it is."""
    if to == To.HAND:
        s.hand[owner] |= 1 << index
        for viewer in members(viewers):
            learn(s, viewer, owner, index)
    elif to == To.TABLE:
        deed.slot = enter(s, cx, owner, index, deed.doer, deed.place)
    elif to == To.DISCARD:
        s.discards[owner] |= 1 << index
    elif to == To.DECK_TOP or to == To.DECK_BOTTOM:
        put_in_deck(s, owner, index, to == To.DECK_TOP, viewers)
    elif to == To.SUPPLY:
        s.lent[owner] &= ~(1 << index)
        s.supply += 1
    else:
        no_kernel(s)


@inlined
def _from_pile(s: State, cx: Context, owner: int, index: int, to: int, deed: Deed) -> None:
    into_deck = to == To.DECK_TOP or to == To.DECK_BOTTOM
    viewers = 1 << deed.doer if into_deck else every_seat(s)
    from_hand = has(s.hand[owner], index)
    if from_hand:
        if s.bundled[owner] & s.hand[owner]:
            note_leaving_hand(s, owner, index, not into_deck)
        lift_from_hand(s, owner, index, not into_deck)
    elif has(s.in_deck[owner], index):
        if has(s.bundled[owner], index) and not into_deck:
            note_leaving_deck(s, owner, index, False)
        knowing = lift_from_deck(s, owner, index)
        if into_deck:
            viewers |= knowing
    else:  # From the discards, or from the supply.
        s.discards[owner] &= ~(1 << index)
        viewers = every_seat(s)
    _put(s, cx, owner, index, to, viewers, deed)
    if deed.logs != UNLOGGED:
        emit(s, cx, deed.logs, deed.doer, deed.source, s.printed[owner, index], NOBODY, seat_of(owner), 0)
    if from_hand or deed.raises != When.DISCARDED:  # That trigger is only for cards from a hand.
        announce(s, cx, deed.raises, deed.user, owner, index, NO_BASE, deed.causes, EVERYBODY)


@kernel
def _from_piles(s: State, cx: Context, owner: int, cards: int, to: int, deed: Deed) -> None:
    for index in members(cards):
        _from_pile(s, cx, owner, index, to, deed)


@rare
def _spared(s: State, cx: Context, slots: int, deed: Deed) -> int:
    """Those of some cards for which an ability would take the place of the deed."""
    first, spared = s.n_triggers, 0
    for slot in members(slots & ~deed.settled):
        announce_cards(s, cx, deed.instead, deed.user, 1 << slot, deed.causes)
        if s.n_triggers > first:
            spared |= 1 << slot
        s.n_triggers = first
    return spared


@rare
def _count_destroyed(s: State, minions: int) -> None:
    for slot in members(minions):
        s.destroyed_at[s.base_of[slot], s.controller[slot]] += 1


@inlined
def _announce_exit(s: State, cx: Context, when: int, slots: int, group: int, to: int, deed: Deed) -> None:
    """The rest of the group is what is attached to the `slots`."""
    if is_awaited(s, when):
        announce_leaving(s, cx, when, deed.user, slots, to, deed.causes)
        announce_leaving(s, cx, when, deed.user, group & ~slots, To.DISCARD, deed.causes)


@kernel
def _from_table(s: State, cx: Context, slots: int, to: int, deed: Deed) -> int:
    spared = _spared(s, cx, slots, deed) if is_awaited(s, deed.instead) else 0
    slots &= ~spared
    # Raised while the group is still there, so that its members see each other go.
    if deed.raises != When.DISCARDED:
        announce_cards(s, cx, deed.raises, deed.user, slots, deed.causes)
    group = slots | attachments(s, slots)
    _announce_exit(s, cx, When.LEFT_BASE, slots, group, to, deed)
    if deed.raises == When.DESTROYED and needs(s, Need.HISTORY):
        _count_destroyed(s, slots & s.minions)
    first_at_once = s.n_triggers
    _announce_exit(s, cx, When.LEAVING_BASE, slots, group, to, deed)
    announce_cards(s, cx, deed.instead, deed.user, spared, deed.causes)
    if deed.logs != UNLOGGED:
        log_cards(s, cx, deed.logs, deed.doer, deed.source, slots, 0)
    vacate(s, group)
    if group & s.tethers:
        untether(s, cx, group)
    for slot in members(group):
        pile = to if has(slots, slot) else To.DISCARD
        _put(s, cx, s.slot_owner[slot], s.slot_index[slot], pile, every_seat(s), deed)
    answer(s, cx, first_at_once)
    return slots


@inlined
def move(s: State, cx: Context, space: int, cards: int, to: int, deed: Deed) -> int:
    """Send some cards of one space somewhere, and return those that went. What is attached to them is discarded."""
    if space == PLAY:
        return _from_table(s, cx, cards & s.live, to, deed)
    _from_piles(s, cx, space, cards, to, deed)
    return cards


@kernel
def draw(s: State, cx: Context, seat: int, wanted: int, source: int) -> int:
    """Draw cards, and return how many there were. They go face down, and no ability answers that."""
    for drawn in range(wanted):
        if s.deck_size[seat] == 0:
            top_up(s, cx, seat, 1)
            if s.deck_size[seat] == 0:
                return drawn
        index = top_card(s, seat)
        if has(s.bundled[seat], index):
            note_leaving_deck(s, seat, index, True)
        viewers = lift_from_deck(s, seat, index)
        _put(s, cx, seat, index, To.HAND, viewers, cx.deed)
        emit(s, cx, Log.DRAW, seat, source, s.printed[seat, index], NOBODY, NOBODY, 1)
    return max(wanted, 0)


@kernel
def put_in_play(s: State, cx: Context, owner: int, index: int, controller: int, base: int) -> int:
    """Bring a card from a pile to the table, and return its slot."""
    deed = by_rules(cx, controller)
    deed.place = base
    _from_pile(s, cx, owner, index, To.TABLE, deed)
    return deed.slot


@rare
def _forget_base(s: State, base: int) -> None:
    """What happened this turn at the old base did not happen at the new one."""
    for seat in range(s.players):
        s.played_at[base, seat] = s.destroyed_at[base, seat] = 0
    for slot in members(s.fresh):
        if s.played_on[slot] == base:
            s.played_on[slot] = NO_BASE


@kernel
def lay_base(s: State, cx: Context, index: int, base: int) -> None:
    s.base_slot[base] = put_in_play(s, cx, BASES, index, NO_SEAT, base)
    s.base_since[base] = s.turn
    if needs(s, Need.HISTORY):
        _forget_base(s, base)
    emit(s, cx, Log.NEW_BASE, NOBODY, NOBODY, NOBODY, s.printed[BASES, index], NOBODY, base)


@kernel
def clear_away(s: State, cx: Context, slots: int) -> None:
    """Discard cards from the table without destroying them."""
    move(s, cx, PLAY, slots, To.DISCARD, by_rules(cx, s.current))


@inlined
def discard_resolved(s: State, cx: Context, slot: int) -> None:
    """Discard an action that is attached to nothing, unless it has gone. It is at no base, so no event is raised."""
    if has(s.live, slot):
        vacate(s, 1 << slot)
        _put(s, cx, s.slot_owner[slot], s.slot_index[slot], To.DISCARD, 0, cx.deed)
        if has(s.tethers, slot):
            untether(s, cx, 1 << slot)


@kernel
def destroy_outright(s: State, cx: Context, slots: int, destroyer: int, source: int) -> None:
    """Destroy cards for a protection's sake. Nothing can happen instead."""
    deed = by_rules(cx, destroyer)
    deed.source = source
    deed.raises, deed.logs = When.DESTROYED, Log.DESTROY
    move(s, cx, PLAY, slots, To.DISCARD, deed)
