"""Noticing that a long turn has come back to where it was. The rules allow that, but no agent goes round again."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import inlined, kernel, rare
from simcore.kernels.rng import derive
from simcore.smash_up.kernels.codes import MAX_ABILITIES, MAX_REMEMBERED, NO_LIMIT, NO_SLOT, PLAY, SHORT_TURN
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.layers import refresh
from simcore.smash_up.kernels.rules.meanings import printed_of
from simcore.smash_up.kernels.rules.options import unpack

_MOST_OPTIONS = 63


@kernel
def _mixed(mark: int, a: int, b: int, c: int) -> int:
    return derive(derive(derive(mark, a), b), c)


@kernel
def _slot_mark(s: State, slot: int) -> int:
    """It goes by what the card is, since one that leaves and comes back has another slot."""
    mark = _mixed(s.slot_printed[slot], s.base_of[slot], s.controller[slot], s.counters[slot])
    return _mixed(mark, s.power[slot], s.slot_printed[s.host[slot]] if s.host[slot] != NO_SLOT else 0, s.noted[slot])


@kernel
def _position_mark(s: State, cx: Context) -> int:
    """A hash of what everybody can see, less the counts of what has been done this turn."""
    refresh(s, cx)
    mark = _mixed(s.seat, s.phase, s.n_triggers, s.n_lasting)
    for seat in range(s.players):
        mark = _mixed(mark, s.score[seat], count(s.hand[seat]), s.deck_size[seat])
        mark = _mixed(mark, count(s.discards[seat]), s.extra_turns[seat], count(s.lent[seat]))
    for depth in range(s.depth):
        f = s.frames[depth]
        rounds = f.rounds if f.most_rounds < NO_LIMIT else 0
        mark = _mixed(_mixed(mark, f.step, f.stage, f.picks), f.actors, f.users, rounds)
    for number in range(MAX_ABILITIES):
        mark = derive(mark, count(s.spent[number] & s.live))
    for number in range(s.n_grants):
        mark += derive(s.grants[number].type, s.grants[number].max_power) * s.grants[number].left
    for slot in members(s.live):
        mark += _slot_mark(s, slot)
    return mark


@kernel
def _move_mark(s: State, position: int, option: int) -> int:
    kind, space, index, base, extra = unpack(s.options[option])
    card = _slot_mark(s, index) if space == PLAY and index != NO_SLOT else printed_of(s, space, index)
    return derive(_mixed(position, kind, card, base), extra) >> 32


@rare
def _remember(s: State, cx: Context, option: int) -> None:
    s.remembered[(s.turn_decisions - SHORT_TURN) % MAX_REMEMBERED] = _move_mark(s, _position_mark(s, cx), option)


@rare
def _repeated(s: State, cx: Context) -> int:
    position, repeated = _position_mark(s, cx), 0
    for option in range(min(s.n_options, _MOST_OPTIONS)):
        mark = _move_mark(s, position, option)
        for number in range(min(s.turn_decisions - SHORT_TURN, MAX_REMEMBERED)):
            if s.remembered[number] == mark:
                repeated |= 1 << option
    return repeated


@inlined
def remember(s: State, cx: Context, option: int) -> None:
    """Note an option that is about to be taken."""
    if s.turn_decisions >= SHORT_TURN:
        _remember(s, cx, option)


@inlined
def repeats(s: State, cx: Context) -> int:
    return _repeated(s, cx) if s.turn_decisions > SHORT_TURN else 0
