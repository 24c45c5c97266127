"""The options of a decision, each packed into one integer: kind, card (space and index), base and one more number."""

from simcore.jit.bits import members
from simcore.jit.compiler import kernel
from simcore.kernels.layout import MAX_OPTIONS
from simcore.smash_up.kernels.codes import MAX_ABILITIES, NO_BASE, NO_SLOT, PLAY, Stage
from simcore.smash_up.kernels.layout import State
from simcore.smash_up.kernels.rules.piles import distinct
from simcore.smash_up.kernels.rules.table import cap


@kernel
def pack(kind: int, space: int, index: int, base: int, extra: int) -> int:
    return kind | space << 4 | index << 7 | base << 13 | extra << 16


@kernel
def unpack(option: int) -> tuple[int, int, int, int, int]:
    return option & 15, (option >> 4) & 7, (option >> 7) & 63, (option >> 13) & 7, option >> 16


@kernel
def offer(s: State, kind: int, space: int, index: int, base: int, extra: int) -> None:
    if s.n_options == MAX_OPTIONS:
        cap(s)
    else:
        s.options[s.n_options] = pack(kind, space, index, base, extra)
        s.n_options += 1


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
def _marked(s: State) -> int:
    """The slots to which something has been done that a copy beside them might not share."""
    marked = s.countered | s.granted
    for action in members(s.hosted):
        marked |= 1 << s.host[action]
    for number in range(MAX_ABILITIES):
        marked |= s.spent[number]
    for number in range(s.n_lasting):
        marked |= s.lasting[number].slots
    for depth in range(s.depth):
        f = s.frames[depth]
        if f.stage < Stage.COMPULSORY:
            marked |= 1 << f.slot | (f.it_space == PLAY) << f.it | f.chosen[PLAY] | f.shielded | f.affected
    return marked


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
        and _marked(s) & (1 << a | 1 << b) == 0
    )


@kernel
def merged(s: State, space: int, cards: int) -> int:
    """Some cards, with one standing for each group that differs only in which copy is meant."""
    if space != PLAY:
        return distinct(s, space, cards)
    waited_on = 0
    for number in range(s.n_triggers):
        trigger = s.triggers[number]
        waited_on |= 1 << trigger.slot | (trigger.it_space == PLAY) << trigger.it
    for slot in members(cards & ~waited_on):
        for earlier in members(cards & ~waited_on & s.at[s.base_of[slot]] & ((1 << slot) - 1)):
            if twins(s, slot, earlier):
                cards ^= 1 << slot
                break
    return cards
