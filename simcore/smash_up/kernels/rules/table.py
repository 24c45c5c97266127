"""Cards arriving on the table, moving and leaving. Nothing here checks protection or raises events."""

from simcore.jit.bits import lowest, members
from simcore.jit.compiler import kernel
from simcore.kernels.layout import NOBODY, Outcome
from simcore.kernels.log import emit
from simcore.smash_up.kernels.codes import (
    AURA,
    BASES,
    LOCAL_AURA,
    MAX_ABILITIES,
    MAX_LASTING,
    NO_BASE,
    NO_FACTION,
    NO_SEAT,
    NO_SLOT,
    POWERS,
    SLOTS,
    TRAITS,
    Log,
    Type,
)
from simcore.smash_up.kernels.layout import Context, State


@kernel
def cap(s: State) -> None:
    """End a game that has gone on too long or outgrown the state."""
    s.outcome = Outcome.CAPPED


@kernel
def every_seat(s: State) -> int:
    return (1 << s.players) - 1


@kernel
def every_base(s: State) -> int:
    return (1 << s.n_bases) - 1


@kernel
def next_seat(s: State, seat: int) -> int:
    return seat + 1 if seat + 1 < s.players else 0


@kernel
def first_in_turn(s: State, seats: int) -> int:
    """The first of some seats, clockwise from the current player."""
    later = seats >> s.current
    return s.current + lowest(later) if later else lowest(seats)


@kernel
def base_name(s: State, base: int) -> int:
    """For events: the printed base at a place on the table."""
    return NOBODY if base == NO_BASE else s.slot_printed[s.base_slot[base]]


@kernel
def fill_slot(s: State, slot: int, owner: int, index: int, controller: int) -> None:
    s.slot_printed[slot] = s.printed[owner, index]
    s.slot_owner[slot], s.slot_index[slot], s.controller[slot] = owner, index, controller
    s.base_of[slot], s.host[slot], s.named[slot], s.counters[slot] = NO_BASE, NO_SLOT, NO_FACTION, 0


@kernel
def under_aura(s: State, base: int) -> bool:
    """Whether a plain minion's arrival might do more to the table's power than add its own."""
    return (s.having[AURA] | s.having[LOCAL_AURA] & (s.at[base] | 1 << s.base_slot[base])) & s.live != 0


@kernel
def enter(s: State, cx: Context, owner: int, index: int, controller: int, base: int) -> int:
    """Give a card a slot: a minion or base at its place, or an action that is attached to nothing yet."""
    slot = lowest(~s.taken)
    if slot >= SLOTS:
        cap(s)
        return 0
    bit = 1 << slot
    fill_slot(s, slot, owner, index, controller)
    card = cx.cards[s.printed[owner, index]]
    s.taken |= bit
    s.live |= bit
    s.active |= bit
    s.controlled[controller] |= bit
    s.power[slot] = card.power
    s.gained_tags[slot] = 0
    for trait in members(card.traits):
        s.having[trait] |= bit
    if card.type != Type.ACTION:
        s.base_of[slot] = base
    if card.type == Type.MINION:
        s.minions |= bit
        s.at[base] |= bit
        s.totals[base, controller] += card.power
    s.stale |= card.type == Type.BASE or card.traits & POWERS != 0 or under_aura(s, base)
    return slot


@kernel
def lay_base(s: State, cx: Context, index: int, base: int) -> None:
    s.base_slot[base] = enter(s, cx, BASES, index, NO_SEAT, base)
    s.base_since[base] = s.turn
    emit(s, cx, Log.NEW_BASE, NOBODY, NOBODY, NOBODY, s.printed[BASES, index], NOBODY, base)


@kernel
def attachments(s: State, hosts: int) -> int:
    """The actions attached to any of some minions."""
    found = 0
    for action in members(s.hosted):
        found |= ((hosts >> s.host[action]) & 1) << action
    return found


@kernel
def relocate(s: State, slot: int, base: int) -> None:
    """Put a card at a base, with what is attached to it."""
    group = (1 << slot) | attachments(s, 1 << slot)
    s.at[s.base_of[slot]] &= ~group
    s.at[base] |= group
    for member in members(group):
        s.base_of[member] = base
    s.stale = True


@kernel
def attach(s: State, slot: int, base: int, host: int) -> None:
    """Attach an action to a minion, or with NO_SLOT to the base."""
    s.actions |= 1 << slot
    s.hosted = s.hosted & ~(1 << slot) if host == NO_SLOT else s.hosted | (1 << slot)
    s.host[slot] = host
    relocate(s, slot, base)


@kernel
def set_controller(s: State, slot: int, seat: int) -> None:
    s.controlled[s.controller[slot]] &= ~(1 << slot)
    s.controlled[seat] |= 1 << slot
    s.controller[slot] = seat
    s.stale = True


@kernel
def leave(s: State, slots: int) -> None:
    """Take cards off the table into their owners' discard piles, with what is attached to them."""
    slots = (slots | attachments(s, slots)) & s.live
    for slot in members(slots):
        s.discards[s.slot_owner[slot]] |= 1 << s.slot_index[slot]
        s.stale |= s.base_of[slot] != NO_BASE
    for number in range(s.n_grants if slots & s.granted else 0):
        if (slots >> s.grants[number].slot) & 1:
            s.grants[number].left = 0
    s.live &= ~slots
    s.active &= ~slots
    s.minions &= ~slots
    s.actions &= ~slots
    s.hosted &= ~slots
    s.countered &= ~slots


@kernel
def free_slots(s: State) -> None:
    """With nothing resolving, forget the cards that have left."""
    s.taken = s.live
    s.granted &= s.live
    for number in range(8):
        s.at[number] &= s.live
        s.controlled[number] &= s.live
    for trait in range(TRAITS):
        s.having[trait] &= s.live
    for number in range(MAX_ABILITIES):
        s.spent[number] &= s.live
    for number in range(s.n_lasting):
        s.lasting[number].slots &= s.live


@kernel
def add_lasting(s: State, do: int, slots: int, amount: int, until: int, seat: int, whom: int) -> None:
    if s.n_lasting == MAX_LASTING:
        cap(s)
        return
    lasting = s.lasting[s.n_lasting]
    lasting.do, lasting.slots, lasting.amount = do, slots, amount
    lasting.until, lasting.seat, lasting.whom = until, seat, whom
    s.n_lasting += 1
    s.stale = True
