"""Building up a change to the bases in `m.change`, and weighing it."""

from simcore.jit.bits import members
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import MAX_PLAYERS, NO_BASE
from simcore.smash_up.kernels.heuristic.bases import base_worth, set_prizes
from simcore.smash_up.kernels.heuristic.layout import Mind
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.layers import refresh


@kernel
def side_of(m: Mind, seat: int) -> float:
    """What turns a worth for `me` into one for a seat that chooses, or back. A rival picks what is worst for `me`."""
    return 1.0 if seat == m.me else -1.0


@kernel
def shift(m: Mind, base: int, seat: int, power: int, minions: int, fleeting: int) -> None:
    """Add to the change. `fleeting` is the part of the power that ends with this turn."""
    if base != NO_BASE:
        m.change.touched |= 1 << base
        m.change.power[base, seat] += power
        m.change.minions[base, seat] += minions
        m.change.fleeting[base, seat] += fleeting


@kernel
def promise(m: Mind, base: int, seat: int, cards: int) -> None:
    """Add to the change some cards that keep bringing minions to a base."""
    if base != NO_BASE and cards:
        m.change.touched |= 1 << base
        m.change.promised[base, seat] += cards


@kernel
def note_refresh(s: State, cx: Context, m: Mind) -> None:
    """After a change to the state itself, add the difference in power and breakpoints to the change."""
    s.stale = True
    refresh(s, cx)
    for base in range(s.n_bases):
        for seat in range(s.players):
            gain = s.totals[base, seat] - m.board.power[base, seat]
            if gain:
                shift(m, base, seat, gain, 0, 0)
        limit = max(s.breakpoints[base], 0) + cx.score_above_breakpoint
        m.change.limit[base] = limit - m.board.limit[base]
        if m.change.limit[base]:
            m.change.touched |= 1 << base


@kernel
def weigh(s: State, cx: Context, m: Mind) -> float:
    """What the change is worth. It is then forgotten."""
    gain, change = 0.0, m.change
    for base in members(change.touched):
        gain += base_worth(s, cx, m, base) - m.base_worth[base]
        change.limit[base] = 0
        for seat in range(MAX_PLAYERS):
            change.power[base, seat] = change.fleeting[base, seat] = 0
            change.minions[base, seat] = change.promised[base, seat] = 0
    change.touched = 0
    return gain


@kernel
def swap_worth(s: State, cx: Context, m: Mind, base: int, printed: int) -> float:
    """What it is worth to put another base in the place of one."""
    board = m.board
    old = board.printed[base]
    harder = m.cards[printed].breakpoint - m.cards[old].breakpoint
    set_prizes(s, cx, m, base, printed)
    m.change.limit[base] = harder
    m.change.touched = 1 << base
    board.later_limit[base] += harder
    worth = weigh(s, cx, m)
    board.later_limit[base] -= harder
    set_prizes(s, cx, m, base, old)
    return worth


@kernel
def ignoring_worth(s: State, cx: Context, m: Mind, base: int, seats: int) -> float:
    """What it is worth that these seats, and no others, ignore a base. The change stays."""
    board = m.board
    old = board.ignoring[base]
    before = base_worth(s, cx, m, base)
    board.ignoring[base] = seats
    set_prizes(s, cx, m, base, board.printed[base])
    after = base_worth(s, cx, m, base)
    board.ignoring[base] = old
    set_prizes(s, cx, m, base, board.printed[base])
    return after - before
