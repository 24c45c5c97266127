"""What a seat knows, as a row of numbers. The columns are public, and listed in the manual: only append."""

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import kernel
from simcore.jit.records import Ints
from simcore.kernels.layout import NOBODY
from simcore.smash_up.kernels.codes import (
    BASES,
    MAX_BASES,
    MAX_BUNDLES,
    MAX_PILE,
    MAX_PLAYERS,
    NO_BASE,
    NO_SLOT,
    PLAY,
    SLOTS,
)
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.basics import base_name, has
from simcore.smash_up.kernels.rules.layers import refresh

PER_SEAT, PER_BASE, PER_SLOT, PER_CARD = 6, 3 + MAX_PLAYERS, 6, 3
# Where each part begins.
AT_SEATS = 8
AT_BASES = AT_SEATS + MAX_PLAYERS * PER_SEAT
AT_SLOTS = AT_BASES + MAX_BASES * PER_BASE
AT_PILES = AT_SLOTS + SLOTS * PER_SLOT
MORE_PER_SEAT, MORE_PER_BASE, MORE_PER_SLOT = 4, 1 + 2 * MAX_PLAYERS, 4
AT_MORE = AT_PILES + PLAY * MAX_PILE * PER_CARD
AT_MORE_SEATS = AT_MORE + 3
AT_MORE_BASES = AT_MORE_SEATS + MAX_PLAYERS * MORE_PER_SEAT
AT_MORE_SLOTS = AT_MORE_BASES + MAX_BASES * MORE_PER_BASE
AT_GLIMPSED = AT_MORE_SLOTS + SLOTS * MORE_PER_SLOT
PER_GLIMPSED = 3
OBSERVATION_SIZE = AT_GLIMPSED + MAX_PLAYERS * MAX_PILE * PER_GLIMPSED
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
def _observe_more(s: State, cx: Context, out: Ints) -> None:
    """What only some cards use."""
    out[AT_MORE] = s.supply
    out[AT_MORE + 1] = s.due if s.in_extra_turn else NOBODY
    out[AT_MORE + 2] = s.printed[BASES, lowest(s.next_base)] if s.next_base else 0
    for seat in range(s.players):
        at = AT_MORE_SEATS + seat * MORE_PER_SEAT
        out[at] = cx.target_vp + s.handicap[seat]
        out[at + 1] = count(s.lent[seat])
        out[at + 2] = s.extra_turns[seat]
        out[at + 3] = s.extras_played[seat]
    for base in range(s.n_bases):
        at = AT_MORE_BASES + base * MORE_PER_BASE
        out[at] = has(s.frozen, base)
        for seat in range(s.players):
            out[at + 1 + seat] = s.played_at[base, seat]
            out[at + 1 + MAX_PLAYERS + seat] = s.destroyed_at[base, seat]
    for slot in members(s.minions | s.actions):
        at = AT_MORE_SLOTS + slot * MORE_PER_SLOT
        out[at] = s.slot_owner[slot]
        out[at + 1] = s.copied[slot]
        out[at + 2] = s.noted[slot]
        out[at + 3] = has(s.fresh, slot)


@kernel
def _observe_bundle(s: State, seat: int, owner: int, bundle: int, out: Ints) -> None:
    """For each card that the seat knows to be among some places: how many copies, and the depths that they span."""
    unseen = bundle & ~s.seen[seat, owner]
    nearest = 0 if owner != seat and unseen & s.hand[owner] else MAX_PILE
    deepest = 0
    for place in range(s.deck_size[owner]):
        if has(unseen, s.deck[owner, place]):
            nearest = min(nearest, s.deck_size[owner] - place)
            deepest = max(deepest, s.deck_size[owner] - place)
    for index in members(unseen & s.glimpsed[seat, owner]):
        at = AT_GLIMPSED + (owner * MAX_PILE + s.first_copy[owner, index]) * PER_GLIMPSED
        out[at + 1] = min(out[at + 1], nearest) if out[at] else nearest
        out[at + 2] = max(out[at + 2], deepest)
        out[at] += 1


@kernel
def _column(s: State, owner: int, index: int) -> int:
    """Counts go under a card's first copy, so that nothing tells one copy from another."""
    return AT_PILES + (owner * MAX_PILE + s.first_copy[owner, index]) * PER_CARD


@kernel
def observe(s: State, cx: Context, seat: int, out: Ints) -> None:
    refresh(s, cx)
    _observe_turn(s, seat, out)
    _observe_table(s, out)
    _observe_more(s, cx, out)
    for owner in range(s.players):
        if s.glimpsed[seat, owner]:
            for number in range(MAX_BUNDLES):
                _observe_bundle(s, seat, owner, s.bundles[owner, number], out)
    for owner in range(PLAY):
        for index in members(s.hand[owner] if owner == seat else s.known[seat, owner]):
            out[_column(s, owner, index) + HELD] += 1
        for index in members(s.discards[owner]):
            out[_column(s, owner, index) + DISCARDED] += 1
        for place in range(s.deck_size[owner]):
            index = s.deck[owner, place]
            if has(s.seen[seat, owner], index):
                out[_column(s, owner, index) + DEPTH] = s.deck_size[owner] - place
