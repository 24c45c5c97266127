"""What a seat knows, as a row of numbers. The columns are public, and listed in the manual: only append."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import kernel
from simcore.jit.records import Ints
from simcore.kernels.layout import NOBODY
from simcore.smash_up.kernels.codes import MAX_BASES, MAX_PILE, MAX_PLAYERS, NO_BASE, NO_SLOT, PLAY, SLOTS
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.basics import base_name, has
from simcore.smash_up.kernels.rules.layers import refresh

PER_SEAT, PER_BASE, PER_SLOT, PER_CARD = 6, 3 + MAX_PLAYERS, 6, 3
# Where each part begins.
AT_SEATS = 8
AT_BASES = AT_SEATS + MAX_PLAYERS * PER_SEAT
AT_SLOTS = AT_BASES + MAX_BASES * PER_BASE
AT_PILES = AT_SLOTS + SLOTS * PER_SLOT
OBSERVATION_SIZE = AT_PILES + PLAY * MAX_PILE * PER_CARD
HELD, DISCARDED, DEPTH = range(PER_CARD)


@kernel
def _observe_turn(s: State, seat: int, out: Ints) -> None:
    out[0] = seat
    out[1] = s.players
    out[2] = s.current
    out[3] = s.turn
    out[4] = s.phase
    out[5] = NOBODY if s.scoring == NO_BASE else s.scoring
    if s.depth:
        out[6] = s.frames[s.depth - 1].printed
    for number in range(s.n_grants):
        out[7] += s.grants[number].left


@kernel
def _observe_table(s: State, out: Ints) -> None:
    for seat in range(s.players):
        at = AT_SEATS + seat * PER_SEAT
        out[at] = s.score[seat]
        out[at + 1] = count(s.hand[seat])
        out[at + 2] = s.deck_size[seat]
        out[at + 3] = s.minions_played[seat]
        out[at + 4], out[at + 5] = s.factions[seat, 0], s.factions[seat, 1]
    for base in range(s.n_bases):
        at = AT_BASES + base * PER_BASE
        out[at] = base_name(s, base)
        out[at + 1] = s.breakpoints[base]
        out[at + 2] = s.ignoring[base]
        for seat in range(s.players):
            out[at + 3 + seat] = s.totals[base, seat]
    for slot in members(s.minions | s.actions):
        at = AT_SLOTS + slot * PER_SLOT
        out[at] = s.slot_printed[slot]
        out[at + 1] = s.controller[slot]
        out[at + 2] = s.base_of[slot]
        out[at + 3] = s.power[slot]
        out[at + 4] = s.counters[slot]
        out[at + 5] = NOBODY if s.host[slot] == NO_SLOT else s.host[slot]


@kernel
def _column(s: State, owner: int, index: int) -> int:
    """Counts go under a card's first copy, so that nothing tells one copy from another."""
    return AT_PILES + (owner * MAX_PILE + s.first_copy[owner, index]) * PER_CARD


@kernel
def observe(s: State, cx: Context, seat: int, out: Ints) -> None:
    refresh(s, cx)
    _observe_turn(s, seat, out)
    _observe_table(s, out)
    for owner in range(PLAY):
        for index in members(s.hand[owner] if owner == seat else s.known[seat, owner]):
            out[_column(s, owner, index) + HELD] += 1
        for index in members(s.discards[owner]):
            out[_column(s, owner, index) + DISCARDED] += 1
        for place in range(s.deck_size[owner]):
            index = s.deck[owner, place]
            if has(s.seen[seat, owner], index):
                out[_column(s, owner, index) + DEPTH] = s.deck_size[owner] - place
