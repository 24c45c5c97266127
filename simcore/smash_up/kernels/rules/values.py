"""What a value comes to within a frame, and whether conditions hold."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import inlined, kernel
from simcore.smash_up.kernels.codes import PLAY
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Guarded, Selector
from simcore.smash_up.kernels.rules.basics import bounded, no_kernel
from simcore.smash_up.kernels.rules.filters import in_zone, ranked, sortable, spaces_meant
from simcore.smash_up.kernels.rules.meanings import power_of, referred
from simcore.smash_up.mechanics.words import Rank, Stat, Zone


@kernel
def _measure(s: State, cx: Context, f: Frame, stat: int, selector: Selector) -> int:
    total = 0
    for space in members(spaces_meant(s, f, selector)):
        cards = in_zone(s, cx, f, selector, space)
        if selector.rank != Rank.NONE:
            cards = ranked(s, cx, selector, space, cards)
        if stat == Stat.COUNT:
            total += count(cards)
            continue
        if space != PLAY:
            cards &= sortable(s, f, space)
        elif selector.zone == Zone.WHEREVER:
            gone = s.taken & ~s.live
            cards |= referred(s, f, selector.ref, PLAY, False) & gone  # As it was when it left.
        for index in members(cards):
            if stat == Stat.POWER:
                total += power_of(s, cx, space, index)
            elif stat == Stat.COUNTERS:
                total += s.counters[index] if space == PLAY else 0
            else:
                no_kernel(s)
    return total


@kernel
def _computed(s: State, cx: Context, f: Frame, row: int) -> int:
    value = cx.values[row]
    if value.cards:
        total = _measure(s, cx, f, value.stat, cx.selectors[value.cards])
    elif value.stat == Stat.VP:
        total = s.score[f.you]
    elif value.stat == Stat.YOUR_TURN:
        total = 1 if s.current == f.you else 0
    elif value.stat == Stat.MINIONS_PLAYED:
        total = s.minions_played[f.you]
    elif value.stat == Stat.ACTIONS_PLAYED:
        total = s.actions_played[f.you]
    elif value.stat == Stat.DONE:
        total = f.done
    elif value.stat == Stat.BREAKPOINT:
        total = s.breakpoints[s.base_of[f.slot]]
    else:
        total = no_kernel(s)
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
    return not is_conditional(guarded) or _all_hold(s, cx, f, guarded.first_condition, guarded.last_condition)


@kernel
def _all_hold(s: State, cx: Context, f: Frame, first: int, last: int) -> bool:
    for row in range(first, last):
        condition = cx.conditions[row]
        value = amount_of(s, cx, f, condition.value)
        if not amount_of(s, cx, f, condition.at_least) <= value <= amount_of(s, cx, f, condition.at_most):
            return False
    return True
