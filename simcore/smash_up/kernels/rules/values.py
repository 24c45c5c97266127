"""What a value comes to within a frame, and whether conditions hold."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import inlined, kernel, rare
from simcore.smash_up.kernels.codes import PLAY
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Guarded, Value
from simcore.smash_up.kernels.rules.basics import bounded, has, no_kernel
from simcore.smash_up.kernels.rules.filters import in_zone, name_of, ranked, sortable, spaces_meant, with_name
from simcore.smash_up.kernels.rules.meanings import power_of, printed_of, referred
from simcore.smash_up.kernels.rules.stats import stat_of
from simcore.smash_up.mechanics.words import Group, Rank, Stat, Zone


@kernel
def _sum_over(s: State, cx: Context, stat: int, space: int, cards: int) -> int:
    if stat == Stat.COUNT:
        return count(cards)
    total = 0
    for index in members(cards):
        if stat == Stat.POWER:
            total += power_of(s, cx, space, index)
        elif stat == Stat.PRINTED_POWER:
            total += cx.cards[printed_of(s, space, index)].power
        elif stat == Stat.COUNTERS:
            total += s.counters[index] if space == PLAY else 0
        else:
            no_kernel(s)
    return total


@rare
def _group_of(s: State, cx: Context, groups: int, space: int, index: int, cards: int) -> int:
    """Those of some cards that are grouped with one of them. A pile is one player's, and at no base."""
    if has(groups, Group.CARD):
        return 1 << index
    if has(groups, Group.BASE) and space == PLAY:
        cards &= s.at[s.base_of[index]]
    if has(groups, Group.PLAYER) and space == PLAY:
        cards &= s.controlled[s.controller[index]]
    if has(groups, Group.NAME):
        cards = with_name(s, cx, space, cards, name_of(s, cx, space, index))
    return cards


@kernel
def _measure(s: State, cx: Context, f: Frame, value: Value) -> int:
    total, selector = 0, cx.selectors[value.cards]
    for space in members(spaces_meant(s, f, selector)):
        cards = in_zone(s, cx, f, selector, space)
        if selector.rank != Rank.NONE:
            cards = ranked(s, cx, selector, space, cards)
        if value.stat != Stat.COUNT and space != PLAY:
            cards &= sortable(s, f, space)
        elif value.stat != Stat.COUNT and selector.zone == Zone.WHEREVER:
            gone = s.taken & ~s.live
            cards |= referred(s, f, selector.ref, PLAY, False) & gone  # As it was when it left.
        if not value.highest:
            total += _sum_over(s, cx, value.stat, space, cards)
            continue
        for index in members(cards):
            group = _group_of(s, cx, value.highest, space, index, cards)
            total = max(total, _sum_over(s, cx, value.stat, space, group))
    return total


@kernel
def _computed(s: State, cx: Context, f: Frame, row: int) -> int:
    value = cx.values[row]
    total = _measure(s, cx, f, value) if value.cards else stat_of(s, cx, f, value)
    if value.per != 1:
        total //= value.per
    return bounded(total * value.times + value.plus)


@inlined
def amount_of(s: State, cx: Context, f: Frame, row: int) -> int:
    return cx.values[row].plus if cx.values[row].stat == Stat.NUMBER else _computed(s, cx, f, row)


@kernel
def is_conditional(guarded: Guarded) -> bool:
    return guarded.first_condition < guarded.last_condition


@inlined
def holds(s: State, cx: Context, f: Frame, guarded: Guarded) -> bool:
    """Whether all the conditions of an ability, step or modifier hold."""
    return not is_conditional(guarded) or all_hold(s, cx, f, guarded.first_condition, guarded.last_condition)


@kernel
def all_hold(s: State, cx: Context, f: Frame, first: int, last: int) -> bool:
    for row in range(first, last):
        condition = cx.conditions[row]
        value = amount_of(s, cx, f, condition.value)
        if not amount_of(s, cx, f, condition.at_least) <= value <= amount_of(s, cx, f, condition.at_most):
            return False
    return True
