"""Which abilities a card in play has, and which cards have abilities of a kind."""

from simcore.jit.bits import members
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.printed import Text


@kernel
def text_of(s: State, cx: Context, slot: int) -> Text:
    """The abilities of a card in play. No rule reads them by any other way, so they can be swapped or copied here."""
    return cx.cards[s.slot_printed[slot]]


@kernel
def toggle_index(s: State, cx: Context, slot: int) -> None:
    """File a card under the triggers, effects and marks of its abilities, or take it out again."""
    text = text_of(s, cx, slot)
    for when in members(text.triggers):
        s.answering[when] ^= 1 << slot
    for effect in members(text.effects):
        s.having[effect] ^= 1 << slot
    for mark in members(text.marks):
        s.marked[mark] ^= 1 << slot


@kernel
def keep_indexed(s: State, slots: int) -> None:
    """Forget the abilities of all but some cards."""
    for when in range(len(s.answering)):
        s.answering[when] &= slots
    for effect in range(len(s.having)):
        s.having[effect] &= slots
    for mark in range(len(s.marked)):
        s.marked[mark] &= slots


@kernel
def watchers(s: State, when: int) -> int:
    """The cards in play that have a trigger, and whose abilities are not cancelled."""
    return s.answering[when] & s.active


@kernel
def sources(s: State, effect: int) -> int:
    """The same for an ongoing effect."""
    return s.having[effect] & s.active
