"""Which abilities a card in play has, and which cards have abilities of a kind."""

from simcore.jit.bits import members
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import MAX_ABILITIES
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.printed import Text
from simcore.smash_up.kernels.rules.basics import has
from simcore.smash_up.mechanics.triggers import When


@kernel
def author_of(s: State, slot: int) -> int:
    """The printed card whose abilities a card in play has."""
    return s.copied[slot] or s.slot_printed[slot]


@kernel
def text_of(s: State, cx: Context, slot: int) -> Text:
    """The abilities of a card in play. No rule reads them by any other way."""
    return cx.cards[author_of(s, slot)]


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
def set_text(s: State, cx: Context, slot: int, printed: int) -> None:
    """Give a card in play the abilities of a printed card, or with 0 its own again."""
    toggle_index(s, cx, slot)
    s.copied[slot] = printed
    toggle_index(s, cx, slot)
    for number in range(MAX_ABILITIES):
        s.spent[number] &= ~(1 << slot)
    s.stale = True


@kernel
def used_talent(s: State, cx: Context, slot: int) -> int:
    """The row of a talent that a card has used this turn and still has, or 0."""
    text = text_of(s, cx, slot)
    for row in range(text.first_ability, text.last_ability):
        ability = cx.abilities[row]
        if ability.when == When.TALENT and has(s.spent[ability.number] & s.active, slot):
            return row
    return 0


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
