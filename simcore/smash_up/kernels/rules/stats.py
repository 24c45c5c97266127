"""The numbers that a value can read of players and bases."""

from simcore.jit.bits import members
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Value
from simcore.smash_up.kernels.rules.basics import base_name, has, no_kernel
from simcore.smash_up.kernels.rules.meanings import places_meant, seats_meant
from simcore.smash_up.mechanics.words import Place, Stat


@kernel
def _at_base(s: State, cx: Context, stat: int, seat: int, base: int) -> int:
    if stat == Stat.BREAKPOINT:
        return s.breakpoints[base]
    if stat == Stat.PRINTED_BREAKPOINT:
        return cx.cards[base_name(s, base)].breakpoint
    if stat == Stat.TOTAL_POWER:
        return s.totals[base, seat]
    if stat == Stat.MINIONS_PLAYED:
        return s.played_at[base, seat]
    if stat == Stat.MINIONS_DESTROYED:
        return s.destroyed_at[base, seat]
    if stat == Stat.SCORING:
        return 1 if s.scoring == base else 0
    return no_kernel(s)


@kernel
def _of_seat(s: State, cx: Context, f: Frame, value: Value, seat: int) -> int:
    stat = value.stat
    if stat == Stat.YOUR_TURN:
        return 1 if s.current == seat else 0
    if stat == Stat.MINIONS_PLAYED and value.at == Place.ANY:
        return s.minions_played[seat]
    if stat == Stat.ACTIONS_PLAYED:
        return s.actions_played[seat]
    if stat == Stat.EXTRAS_PLAYED:
        return s.extras_played[seat]
    if stat == Stat.VP:
        return s.score[seat]
    if stat == Stat.WON:
        return 1 if has(s.winners, seat) else 0
    if stat == Stat.PLAYERS:
        return 1
    total = 0
    for base in members(places_meant(s, f, value.at)):
        total += _at_base(s, cx, stat, seat, base)
    return total


@kernel
def stat_of(s: State, cx: Context, f: Frame, value: Value) -> int:
    if value.stat == Stat.DONE:
        return f.done
    if value.stat == Stat.NOTED:
        return s.noted[f.slot]
    total = 0
    for seat in members(seats_meant(s, f, value.whose)):
        own = _of_seat(s, cx, f, value, seat)
        total = max(total, own) if value.highest else total + own
    return total
