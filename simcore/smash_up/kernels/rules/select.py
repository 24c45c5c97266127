"""The cards that a selector means, with its computed limits, conditions and rank."""

from simcore.jit.bits import members
from simcore.jit.compiler import inlined, kernel, rare
from simcore.smash_up.kernels.codes import MAX_AMOUNT, NO_SLOT, PLAY
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Selector
from simcore.smash_up.kernels.rules.filters import narrow, ranked, with_power
from simcore.smash_up.kernels.rules.meanings import referred
from simcore.smash_up.kernels.rules.values import amount_of, holds, is_conditional
from simcore.smash_up.mechanics.words import Rank


@inlined
def limits_of(s: State, cx: Context, f: Frame, selector: Selector) -> tuple[int, int]:
    """The least and the most power that a selector's computed limits allow."""
    least = amount_of(s, cx, f, selector.min_value)
    most = amount_of(s, cx, f, selector.max_value) if selector.max_value else MAX_AMOUNT
    return least, most


@rare
def meeting(s: State, cx: Context, f: Frame, selector: Selector, space: int, cards: int) -> int:
    """Those of some cards for which a selector's conditions hold."""
    if is_conditional(selector):
        for index in members(cards):
            f.each_space, f.each = space, index
            if not holds(s, cx, f, selector):
                cards ^= 1 << index
        f.each_space, f.each = PLAY, NO_SLOT  # It may have been a hidden card.
    return cards


@kernel
def _limited(s: State, cx: Context, f: Frame, selector: Selector, space: int, cards: int) -> int:
    least, most = limits_of(s, cx, f, selector)
    return meeting(s, cx, f, selector, space, with_power(s, cx, space, cards, least, most))


@inlined
def within_limits(s: State, cx: Context, f: Frame, selector: Selector, space: int, cards: int) -> int:
    """Those of some cards that meet a selector's computed limits and its conditions."""
    return _limited(s, cx, f, selector, space, cards) if selector.computed else cards


@kernel
def matching(s: State, cx: Context, f: Frame, selector: Selector, space: int, cards: int) -> int:
    """Those of some cards that fit a selector, wherever they are."""
    return within_limits(s, cx, f, selector, space, narrow(s, cx, f, selector, space, cards))


@kernel
def select(s: State, cx: Context, f: Frame, selector: Selector) -> int:
    """The cards in play that a selector means."""
    if selector.bare:
        return referred(s, f, selector.ref, PLAY, False) & (s.minions | s.actions)
    cards = matching(s, cx, f, selector, PLAY, s.minions | s.actions)
    return cards if selector.rank == Rank.NONE else ranked(s, cx, selector, PLAY, cards)


@kernel
def amount_for(s: State, cx: Context, f: Frame, row: int, slot: int) -> int:
    """A value, as it reads for one card in play."""
    f.each_space, f.each = PLAY, slot
    return amount_of(s, cx, f, row)
