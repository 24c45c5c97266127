"""The shared supply: a count of identical cards. A seat that takes one lends it a spare index of its own."""

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import kernel, rare
from simcore.kernels.layout import NOBODY
from simcore.kernels.log import emit
from simcore.smash_up.kernels.codes import NO_SEAT, NO_SLOT, PLAY
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.rules.basics import cap, has
from simcore.smash_up.kernels.rules.moving import by_rules, move
from simcore.smash_up.mechanics.events import Log
from simcore.smash_up.mechanics.verbs import To


@rare
def lend(s: State, seat: int) -> int:
    """Take a card out of the supply, and return its index. A seat that has none to spare ends the game as capped."""
    spare = s.lendable[seat] & ~s.lent[seat]
    if not spare:
        cap(s)
        return NO_SLOT
    s.lent[seat] |= spare & -spare
    s.supply -= 1
    return lowest(spare)


@kernel
def _into_hand(s: State, cx: Context, seat: int) -> bool:
    index = lend(s, seat)
    if index != NO_SLOT:
        move(s, cx, seat, 1 << index, To.HAND, by_rules(cx, seat))
    return index != NO_SLOT


@rare
def draw_supply(s: State, cx: Context, seat: int, wanted: int, source: int) -> int:
    """Draw cards from it face up, and return how many there were."""
    drawn = 0
    while drawn < wanted and s.supply and _into_hand(s, cx, seat):
        emit(s, cx, Log.DRAW_SUPPLY, seat, source, cx.supply_card, NOBODY, NOBODY, 1)
        drawn += 1
    return drawn


@rare
def give(s: State, cx: Context, f: Frame, owner: int, cards: int) -> None:
    """Hand some of an owner's cards of the supply to the chosen player."""
    if f.chosen_seat != NO_SEAT:
        for index in members(cards):
            move(s, cx, owner, 1 << index, To.SUPPLY, by_rules(cx, owner))
            _into_hand(s, cx, f.chosen_seat)
            emit(s, cx, Log.GIVE, f.you, f.printed, cx.supply_card, NOBODY, f.chosen_seat, 1)


@rare
def supplied(s: State, space: int, cards: int) -> int:
    """Those of some cards that are from the supply."""
    if space != PLAY:
        return cards & s.lent[space]
    for slot in members(cards):
        if not has(s.lent[s.slot_owner[slot]], s.slot_index[slot]):
            cards ^= 1 << slot
    return cards


@rare
def pay_for_supply(s: State, cx: Context) -> None:
    """At the end, the cards that a seat has kept cost it VP, even below 0."""
    for seat in range(s.players):
        lost = count(s.lent[seat]) // cx.supply_per_vp
        if lost:
            s.score[seat] -= lost
            emit(s, cx, Log.PENALTY, seat, NOBODY, cx.supply_card, NOBODY, NOBODY, -lost)
