"""Walking through the modifiers in force that have one effect, and reading what each covers.

An ongoing modifier belongs to a card in play, and its words are read afresh each time. A lasting one was made by a
step, which fixed what it covers and its amount. A kernel that walks through them need not know which it has:

    walk = begin_walk(cx.walk, Effect.BAN, sources(s, Effect.BAN), lasting_with(s, Effect.BAN))
    while advance(s, cx, walk):
        ... seats_covered(s, cx, walk) ...
"""

from simcore.jit.bits import lowest, members
from simcore.jit.compiler import inlined, kernel
from simcore.smash_up.kernels.codes import BASES, MAX_LASTING, NO_BASE, NO_SEAT, NO_SLOT, PLAY
from simcore.smash_up.kernels.layout import Context, Frame, State, Walk
from simcore.smash_up.kernels.printed import Modifier
from simcore.smash_up.kernels.rules.abilities import text_of
from simcore.smash_up.kernels.rules.basics import every_base, every_seat
from simcore.smash_up.kernels.rules.frames import aim
from simcore.smash_up.kernels.rules.meanings import bases_meant, cards_of, seats_meant
from simcore.smash_up.kernels.rules.select import select
from simcore.smash_up.kernels.rules.values import amount_of, holds

ONGOING = MAX_LASTING  # In place of a lasting modifier's number.


@kernel
def exempt(s: State, slot: int) -> int:
    """The seats that a card's ongoing effects pass by: for a base, those that ignore it."""
    if s.slot_owner[slot] != BASES:
        return 0
    return s.ignoring[s.base_of[slot]] | s.opted_out[s.base_of[slot]]


@inlined
def begin_walk(walk: Walk, effect: int, slots: int, lasting: int) -> Walk:
    """Go through some places in `s.lasting`, and then the ongoing modifiers of some cards."""
    walk.effect = effect
    walk.slots_left, walk.lasting_left = slots, lasting
    walk.next_row = walk.last_row = 0
    walk.actor = NO_SEAT
    return walk


@inlined
def _next_ongoing(s: State, cx: Context, walk: Walk) -> bool:
    while True:
        while walk.next_row == walk.last_row:
            if not walk.slots_left:
                return False
            walk.slot = lowest(walk.slots_left)
            walk.slots_left ^= 1 << walk.slot
            text = text_of(s, cx, walk.slot)
            walk.next_row, walk.last_row = text.first_modifier, text.last_modifier
        walk.row = walk.next_row
        walk.next_row += 1
        modifier = cx.modifiers[walk.row]
        arrived = s.base_of[walk.slot] != NO_BASE  # An action does nothing until it is attached.
        if modifier.effect == walk.effect and arrived and exempt(s, walk.slot) != every_seat(s):
            aim(walk.scope, s, walk.slot)
            walk.scope.event_actor = walk.actor
            if holds(s, cx, walk.scope, modifier):
                return True


@inlined
def advance(s: State, cx: Context, walk: Walk) -> bool:
    """Go on to the next modifier in force, if there is one. The walk's `scope` then speaks for its card."""
    if walk.lasting_left:
        walk.number = lowest(walk.lasting_left)
        walk.lasting_left ^= 1 << walk.number
        walk.row = s.lasting[walk.number].modifier
        aim(walk.scope, s, NO_SLOT)
        return True
    walk.number = ONGOING
    more = walk.slots_left != 0 or walk.next_row != walk.last_row
    return more and _next_ongoing(s, cx, walk)


@kernel
def covered(s: State, cx: Context, f: Frame, modifier: Modifier) -> int:
    """The cards in play to which an ongoing modifier of the frame's card applies."""
    cards = select(s, cx, f, cx.selectors[modifier.cards])
    return cards & ~cards_of(s, exempt(s, f.slot)) if f.owner == BASES else cards


@kernel
def cards_covered(s: State, cx: Context, walk: Walk) -> int:
    if walk.number != ONGOING:
        return s.lasting[walk.number].slots & s.live
    return covered(s, cx, walk.scope, cx.modifiers[walk.row])


@kernel
def seats_covered(s: State, cx: Context, walk: Walk) -> int:
    if walk.number != ONGOING:
        return s.lasting[walk.number].seats
    return seats_meant(s, walk.scope, cx.modifiers[walk.row].who) & ~exempt(s, walk.slot)


@kernel
def bases_covered(s: State, cx: Context, walk: Walk) -> int:
    if walk.number == ONGOING:
        return bases_meant(s, walk.scope, cx.modifiers[walk.row].at)
    lasting = s.lasting[walk.number]
    if lasting.on_seats:
        return every_base(s)
    bases = 0
    for slot in members(lasting.slots & s.live):
        bases |= 1 << s.base_of[slot]
    return bases


@kernel
def amount_given(s: State, cx: Context, walk: Walk) -> int:
    if walk.number != ONGOING:
        return s.lasting[walk.number].amount
    return amount_of(s, cx, walk.scope, cx.modifiers[walk.row].amount)


@kernel
def amount_on(s: State, cx: Context, walk: Walk, slot: int) -> int:
    """The same for one of the cards that it covers."""
    walk.scope.each_space, walk.scope.each = PLAY, slot
    return amount_given(s, cx, walk)
