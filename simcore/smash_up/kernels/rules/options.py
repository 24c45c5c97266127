"""The options of a decision, each packed into one integer: kind, card (space and index), base and one more number."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import inlined, kernel
from simcore.kernels.layout import MAX_OPTIONS
from simcore.smash_up.kernels.codes import (
    BASE_BIT,
    EXTRA_BIT,
    INDEX_BIT,
    MAX_ABILITIES,
    MAX_CHOICES,
    NO_BASE,
    NO_SLOT,
    PLAY,
    SPACE_BIT,
)
from simcore.smash_up.kernels.layout import State
from simcore.smash_up.kernels.rules.basics import cap
from simcore.smash_up.kernels.rules.frames import is_answering, slot_set
from simcore.smash_up.kernels.rules.piles import distinct


@kernel
def pack(kind: int, space: int, index: int, base: int, extra: int) -> int:
    return kind | space << SPACE_BIT | index << INDEX_BIT | base << BASE_BIT | extra << EXTRA_BIT


@kernel
def unpack(option: int) -> tuple[int, int, int, int, int]:
    kind = option & (MAX_CHOICES - 1)
    space = (option >> SPACE_BIT) & 7
    index = (option >> INDEX_BIT) & 63
    base = (option >> BASE_BIT) & 7
    return kind, space, index, base, option >> EXTRA_BIT


@kernel
def offer(s: State, kind: int, space: int, index: int, base: int, extra: int) -> None:
    if s.n_options == MAX_OPTIONS:
        cap(s)
    else:
        s.options[s.n_options] = pack(kind, space, index, base, extra)
        s.n_options += 1


@inlined
def offer_at_each(s: State, kind: int, space: int, index: int, bases: int, extra: int) -> None:
    """Offer one card with each of some bases."""
    number = s.n_options
    if number + count(bases) > MAX_OPTIONS:
        cap(s)
        return
    for base in members(bases):
        s.options[number] = pack(kind, space, index, base, extra)
        number += 1
    s.n_options = number


@kernel
def offer_plain(s: State, kind: int, base: int, extra: int) -> None:
    """Offer an option that names no card."""
    offer(s, kind, PLAY, NO_SLOT, base, extra)


@kernel
def ask(s: State, seat: int, first: int, second: int) -> None:
    """Put a question with two answers."""
    s.seat = seat
    offer_plain(s, first, NO_BASE, 0)
    offer_plain(s, second, NO_BASE, 0)


@kernel
def _singled_out(s: State) -> int:
    """The slots to which something has been done that a copy beside them might not share."""
    slots = s.countered | s.granted | s.fresh | s.tethers | s.captors
    for number in range(s.n_grants):
        slots |= s.grants[number].hosts
    for action in members(s.hosted):
        slots |= 1 << s.host[action]
    for number in range(MAX_ABILITIES):
        slots |= s.spent[number]
    for number in range(s.n_lasting):
        slots |= s.lasting[number].slots
    for depth in range(s.depth):
        f = s.frames[depth]
        if not is_answering(f):
            slots |= 1 << f.slot | slot_set(f.it_space, f.it)
            slots |= f.chosen[PLAY] | f.shielded | f.affected
    return slots


@kernel
def twins(s: State, a: int, b: int) -> bool:
    """Whether two slots hold cards that no effect could tell apart, leaving aside the triggers that wait on them."""
    return a == b or (
        s.slot_printed[a] == s.slot_printed[b]
        and s.base_of[a] == s.base_of[b]
        and s.controller[a] == s.controller[b]
        and s.slot_owner[a] == s.slot_owner[b]
        and s.host[a] == s.host[b]
        and s.named[a] == s.named[b]
        and s.copied[a] == s.copied[b]
        and s.noted[a] == s.noted[b]
        and _singled_out(s) & (1 << a | 1 << b) == 0
    )


@kernel
def merged(s: State, space: int, cards: int) -> int:
    """Some cards, with one standing for each group that differs only in which copy is meant."""
    if space != PLAY:
        discarded = cards & s.discards[space]
        return distinct(s, space, discarded) | distinct(s, space, cards & ~discarded)
    waited_on = 0
    for number in range(s.n_triggers):
        trigger = s.triggers[number]
        waited_on |= 1 << trigger.slot | slot_set(trigger.it_space, trigger.it)
    for slot in members(cards & ~waited_on):
        neighbours = cards & ~waited_on & s.at[s.base_of[slot]]
        for earlier in members(neighbours & ((1 << slot) - 1)):
            if twins(s, slot, earlier):
                cards ^= 1 << slot
                break
    return cards
