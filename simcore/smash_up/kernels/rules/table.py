"""The slots: cards arriving on the table, changing place and leaving. `moving.py` raises the events for it."""

from simcore.jit.bits import lowest, members
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import MAX_ABILITIES, NO_BASE, NO_FACTION, NO_SLOT, SLOTS, Mark
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.abilities import keep_indexed, toggle_index
from simcore.smash_up.kernels.rules.basics import cap, has
from simcore.smash_up.mechanics.effects import LAYERED
from simcore.smash_up.mechanics.words import Type


@kernel
def fill_slot(s: State, slot: int, owner: int, index: int, controller: int) -> None:
    s.slot_printed[slot] = s.printed[owner, index]
    s.slot_owner[slot], s.slot_index[slot] = owner, index
    s.controller[slot] = controller
    s.base_of[slot], s.host[slot] = NO_BASE, NO_SLOT
    s.named[slot] = NO_FACTION
    s.counters[slot] = s.copied[slot] = s.noted[slot] = 0


@kernel
def under_aura(s: State, base: int) -> bool:
    """Whether a plain minion's arrival might do more to the table's power than add its own."""
    nearby = s.at[base] | 1 << s.base_slot[base]
    auras = s.marked[Mark.AURA] | (s.marked[Mark.LOCAL_AURA] & nearby)
    return auras & s.live != 0


@kernel
def enter(s: State, cx: Context, owner: int, index: int, controller: int, base: int) -> int:
    """Give a card a slot: a minion or base at its place, or an action that is attached to nothing yet."""
    slot = lowest(~s.taken)
    if slot >= SLOTS:
        cap(s)
        return 0
    bit, card = 1 << slot, cx.cards[s.printed[owner, index]]
    fill_slot(s, slot, owner, index, controller)
    toggle_index(s, cx, slot)
    s.taken |= bit
    s.live |= bit
    s.active |= bit
    s.controlled[controller] |= bit
    s.power[slot] = card.power
    s.gained_tags[slot] = 0
    if card.type != Type.ACTION:
        s.base_of[slot] = base
    if card.type == Type.MINION:
        s.minions |= bit
        s.minion_slots |= bit
        s.at[base] |= bit
        s.totals[base, controller] += card.power
    s.stale |= card.type == Type.BASE or card.effects & LAYERED != 0 or under_aura(s, base)
    return slot


@kernel
def attachments(s: State, hosts: int) -> int:
    """The actions attached to any of some minions."""
    found = 0
    for action in members(s.hosted):
        if has(hosts, s.host[action]):
            found |= 1 << action
    return found


@kernel
def relocate(s: State, slot: int, base: int) -> None:
    """Put a card at a base, with what is attached to it."""
    group = 1 << slot | attachments(s, 1 << slot)
    s.at[s.base_of[slot]] &= ~group
    s.at[base] |= group
    for member in members(group):
        s.base_of[member] = base
    s.stale = True


@kernel
def attach(s: State, slot: int, base: int, host: int) -> None:
    """Attach an action to a minion, or with NO_SLOT to the base."""
    s.actions |= 1 << slot
    if host == NO_SLOT:
        s.hosted &= ~(1 << slot)
    else:
        s.hosted |= 1 << slot
    s.host[slot] = host
    relocate(s, slot, base)


@kernel
def set_controller(s: State, slot: int, seat: int) -> None:
    s.controlled[s.controller[slot]] &= ~(1 << slot)
    s.controlled[seat] |= 1 << slot
    s.controller[slot] = seat
    s.stale = True


@kernel
def vacate(s: State, slots: int) -> None:
    """Take cards off the table. The extra plays that they gave go with them."""
    for slot in members(slots):
        s.stale |= s.base_of[slot] != NO_BASE
    if slots & s.granted:
        for number in range(s.n_grants):
            if has(slots, s.grants[number].slot):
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
    s.fresh &= s.live
    s.captives &= s.live
    s.captors &= s.live
    s.minion_slots &= s.live
    keep_indexed(s, s.live)
    for number in range(len(s.at)):
        s.at[number] &= s.live
        s.controlled[number] &= s.live
    for number in range(MAX_ABILITIES):
        s.spent[number] &= s.live
    for number in range(s.n_lasting):
        s.lasting[number].slots &= s.live
    for number in range(s.n_grants):
        if s.grants[number].hosts and not s.grants[number].hosts & s.live:
            s.grants[number].left = 0
        s.grants[number].hosts &= s.live
