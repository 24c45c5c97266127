"""Noticing that a long turn has come round with nothing gained. The rules allow that, but no agent goes round again."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import inlined, kernel, rare
from simcore.kernels.rng import derive
from simcore.smash_up.kernels.codes import (
    MAX_REMEMBERED,
    NO_LIMIT,
    NO_SLOT,
    PLAY,
    SHALLOW_TURN,
    SHORT_TURN,
    Choice,
)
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
    host = s.slot_printed[s.host[slot]] if s.host[slot] != NO_SLOT else 0
    return derive(_mixed(s.slot_printed[slot], s.base_of[slot], s.controller[slot], host), s.noted[slot])


@kernel
def _position_mark(s: State, cx: Context) -> int:
    """A hash of the scores, where the cards are, the deciding seat's power, and what it is asked.

    What piles up in a loop without helping that seat is left out: spare plays, unfinished abilities, rivals' power.
    """
    refresh(s, cx)
    mark = derive(s.seat, s.phase)
    for seat in range(s.players):
        mark = _mixed(mark, s.score[seat], count(s.hand[seat]), s.deck_size[seat])
        mark = _mixed(mark, count(s.discards[seat]), s.extra_turns[seat], count(s.lent[seat]))
    for base in range(s.n_bases):
        mark = derive(mark, s.totals[base, s.seat])
    if s.depth:
        f = s.frames[s.depth - 1]
        rounds = f.rounds if f.most_rounds < NO_LIMIT else 0
        mark = _mixed(_mixed(mark, f.step, f.stage, f.picks), f.actors, f.users, rounds)
    for slot in members(s.live):
        mark += _slot_mark(s, slot)
    return mark


@kernel
def _move_mark(s: State, position: int, option: int) -> int:
    kind, space, index, base, extra = unpack(s.options[option])
    is_in_play = space == PLAY and index != NO_SLOT
    card = derive(_slot_mark(s, index), s.power[index]) if is_in_play else printed_of(s, space, index)
    return derive(_mixed(position, kind, card, base), 0 if kind == Choice.PLAY else extra) >> 32


@rare
def _remember(s: State, cx: Context, option: int) -> None:
    s.remembered[s.n_remembered % MAX_REMEMBERED] = _move_mark(s, _position_mark(s, cx), option)
    s.n_remembered += 1


@rare
def _repeated(s: State, cx: Context) -> int:
    """Declining is never a repeat."""
    position, repeated = _position_mark(s, cx), 0
    for option in range(min(s.n_options, _MOST_OPTIONS)):
        mark = _move_mark(s, position, option)
        for number in range(min(s.n_remembered, MAX_REMEMBERED)):
            if s.remembered[number] == mark and unpack(s.options[option])[0] != Choice.STOP:
                repeated |= 1 << option
    return repeated


@inlined
def remember(s: State, cx: Context, option: int) -> None:
    """Note an option that is about to be taken."""
    if s.turn_decisions >= SHORT_TURN or s.depth > SHALLOW_TURN:
        _remember(s, cx, option)


@inlined
def repeats(s: State, cx: Context) -> int:
    return _repeated(s, cx) if s.n_remembered else 0
