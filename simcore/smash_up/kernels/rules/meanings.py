"""What the words for players, bases and particular cards mean within a frame."""

from simcore.jit.bits import members
from simcore.jit.compiler import inlined, kernel, rare
from simcore.smash_up.kernels.codes import NO_SLOT, PLAY
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Where
from simcore.smash_up.kernels.rules.basics import every_base, every_seat, first_in_turn, no_kernel
from simcore.smash_up.kernels.rules.frames import slot_set
from simcore.smash_up.mechanics.words import Holding, Place, Ref, Who


@kernel
def printed_of(s: State, space: int, index: int) -> int:
    return s.slot_printed[index] if space == PLAY else s.printed[space, index]


@kernel
def power_of(s: State, cx: Context, space: int, index: int) -> int:
    return s.power[index] if space == PLAY else cx.cards[s.printed[space, index]].power


@kernel
def present(s: State, base: int) -> int:
    """The seats with a minion at a base."""
    seats = 0
    for seat in range(s.players):
        if s.at[base] & s.minions & s.controlled[seat]:
            seats |= 1 << seat
    return seats


@rare
def _chosen_owners(s: State, f: Frame) -> int:
    seats = 0
    for slot in members(f.chosen[PLAY]):
        seats |= 1 << s.slot_owner[slot]
    for seat in range(s.players):
        if f.chosen[seat]:
            seats |= 1 << seat
    return seats


@rare
def _rarer_seats(s: State, f: Frame, who: int) -> int:
    if who == Who.CHOSEN:
        return 1 << f.chosen_seat
    if who == Who.CURRENT:
        return 1 << s.current
    if who == Who.ACTOR or who == Who.THAT_PLAYER:
        return 1 << f.event_actor
    if who == Who.ITS_OWNER:
        return 1 << (s.slot_owner[f.it] if f.it_space == PLAY else f.it_space)
    if who == Who.ITS_CONTROLLER:
        return 1 << (s.controller[f.it] if f.it_space == PLAY else f.it_space)
    if who == Who.HOST_CONTROLLER:
        return 1 << s.controller[s.host[f.slot]]
    if who == Who.WINNERS:
        return s.winners
    if who == Who.FIRST_WINNER:
        return 1 << first_in_turn(s, s.winners) if s.winners else 0
    if who == Who.RUNNERS_UP:
        return s.runners_up
    if who == Who.LOSERS:
        return ~s.winners
    if who == Who.PRESENT:
        return present(s, s.base_of[f.slot])
    if who == Who.CHOSEN_OWNER:
        return _chosen_owners(s, f)
    if who == Who.EACH_CONTROLLER:
        return 1 << (s.controller[f.each] if f.each_space == PLAY else f.each_space)
    if who == Who.DOERS:
        return f.doers
    if who == Who.ABSTAINERS:
        return f.abstainers
    return no_kernel(s)


@inlined
def seats_meant(s: State, f: Frame, who: int) -> int:
    if who == Who.YOU:
        return 1 << f.you
    if who == Who.EVERYONE:
        return every_seat(s)
    if who == Who.OTHERS:
        return every_seat(s) & ~(1 << f.you)
    return every_seat(s) & _rarer_seats(s, f, who)


@kernel
def places_meant(s: State, f: Frame, place: int) -> int:
    if place == Place.ANY:
        return every_base(s)
    if place == Place.HERE:
        bases = 1 << s.base_of[f.slot]
    elif place == Place.ELSEWHERE:
        bases = ~(1 << s.base_of[f.slot])
    elif place == Place.CHOSEN:
        bases = 1 << f.chosen_base
    elif place == Place.EVENT:
        bases = 1 << f.event_base
    elif place == Place.EACH:
        bases = 1 << s.base_of[f.each] if f.each_space == PLAY else 0
    else:
        bases = no_kernel(s)
    return every_base(s) & bases


@kernel
def bases_holding(s: State, you: int, bases: int, holding: int) -> int:
    if holding == Holding.ANYTHING:
        return bases
    if holding == Holding.YOUR_MINION or holding == Holding.NO_MINION_OF_YOURS:
        wanted = s.minions & s.controlled[you]
    elif holding == Holding.YOUR_ACTION:
        wanted = s.actions & ~s.hosted & s.controlled[you]
    elif holding == Holding.OTHERS_MINION:
        wanted = s.minions & ~s.controlled[you]
    else:
        wanted = no_kernel(s)
    found = 0
    for base in members(bases):
        if s.at[base] & wanted:
            found |= 1 << base
    return bases & ~found if holding == Holding.NO_MINION_OF_YOURS else found


@inlined
def bases_meant(s: State, f: Frame, where: Where) -> int:
    bases = places_meant(s, f, where.place)
    return bases if where.holding == Holding.ANYTHING else bases_holding(s, f.you, bases, where.holding)


@kernel
def cards_at(s: State, bases: int) -> int:
    slots = 0
    for base in members(bases):
        slots |= s.at[base]
    return slots


@kernel
def cards_of(s: State, seats: int) -> int:
    slots = 0
    for seat in members(seats):
        slots |= s.controlled[seat]
    return slots


@kernel
def referred(s: State, f: Frame, ref: int, space: int, following: bool) -> int:
    """The cards of one space that a reference means. `following` finds a card that has left play in its new pile."""
    slots, cards = 0, 0
    if ref == Ref.THIS:
        slots = 1 << f.slot
        if f.slot == NO_SLOT and f.owner == space:
            cards = 1 << f.index
    elif ref == Ref.IT:
        slots = slot_set(f.it_space, f.it)
        if f.it_space == space:
            cards = 1 << f.it
    elif ref == Ref.EACH:
        slots = slot_set(f.each_space, f.each)
        if f.each_space == space:
            cards = 1 << f.each
    elif ref == Ref.HOST:
        slots = 1 << s.host[f.slot]
    elif ref == Ref.CHOSEN:
        slots, cards = f.chosen[PLAY], f.chosen[space]
    elif ref == Ref.REVEALED:
        return f.revealed[space]
    else:
        return no_kernel(s)
    slots &= ~(1 << NO_SLOT)
    if space == PLAY:
        return slots
    if following:
        for slot in members(slots):
            if s.slot_owner[slot] == space:
                cards |= 1 << s.slot_index[slot]
    return cards
