"""What the heuristic expects of a base from its room alone, which is the power that it still needs to score."""

import math

from simcore.jit.bits import members
from simcore.jit.compiler import inlined, kernel
from simcore.smash_up.kernels.codes import NO_BASE
from simcore.smash_up.kernels.heuristic.layout import CardSketch, Mind, Outlook, W
from simcore.smash_up.kernels.layout import State
from simcore.smash_up.kernels.rules.basics import has

_USED = (W.DOUBT, W.DOUBT_PER_ROOM, W.LATE, W.SHUT_OUT, W.EDGE, W.EDGE_IN_REACH, W.REACH, W.DELAY)
_OUTLOOK_WEIGHTS = sum(1 << weight for weight in _USED)  # The set of those that `_fill_outlook` reads.


@kernel
def odds(lead: float) -> float:
    """An S-curve from 0 to 1, without an exponential."""
    return 0.5 + 0.5 * lead / math.sqrt(1.0 + lead * lead)


@kernel
def room_at(s: State, m: Mind, base: int) -> int:
    """How much more power a base needs to score in this turn."""
    room = m.board.limit[base]
    for seat in range(s.players):
        room -= m.board.power[base, seat]
    return room


@kernel
def life_with(room: int) -> float:
    """From 0 to 1: how long cards are likely to stay at a base that needs so much more power."""
    return 0.0 if room <= 0 else min(0.25 + room / 20.0, 1.0)


@kernel
def life_left(s: State, m: Mind, base: int) -> float:
    if base == NO_BASE or base == s.scoring:
        return 0.0
    return life_with(room_at(s, m, base))


@kernel
def over_life(card: CardSketch, worth: float, life: float) -> float:
    """What is left of some worth of a card's abilities in a short stay. Those that answer a scoring lose nothing."""
    return worth * life + card.parting * (1.0 - life)


@kernel
def _fill_outlook(m: Mind, room: int) -> None:
    outlook = m.outlooks[room]
    outlook.scale = 1.0 / (abs(m.w[W.DOUBT]) + abs(m.w[W.DOUBT_PER_ROOM]) * room + 0.01)
    # Whoever moves next has the first chance to finish the base, which counts most when that is within a turn's reach.
    spare_reach = m.w[W.REACH] - room
    near = odds(spare_reach * 0.4)
    outlook.edge = m.w[W.EDGE] + m.w[W.EDGE_IN_REACH] * near
    outlook.joins = room / (room + abs(m.w[W.LATE]) + 0.01)
    shut_out = min(abs(m.w[W.SHUT_OUT]), 1.0) * near
    outlook.joins_late = outlook.joins * (1.0 - shut_out)
    outlook.soon = odds(spare_reach * 0.18)
    outlook.life = life_with(room)
    outlook.discount = 1.0 / (1.0 + abs(m.w[W.DELAY]) * room)
    m.outlooks_known |= 1 << room


@inlined
def outlook_with(m: Mind, room: int) -> Outlook:
    room = min(max(room, 1), len(m.outlooks) - 1)
    if not has(m.outlooks_known, room):
        _fill_outlook(m, room)
    return m.outlooks[room]


@kernel
def forget_stale_outlooks(m: Mind) -> None:
    """They hold only for the weights that they were made with."""
    for weight in members(_OUTLOOK_WEIGHTS):
        if m.outlook_weights[weight] != m.w[weight]:
            m.outlook_weights[weight] = m.w[weight]
            m.outlooks_known = 0
