"""The heuristic's view of the bases: what each is likely to pay, and what a change of power would do to that.

Worths are in VP, for the seat `cx.me`. `w` is the agent's weights.
"""

import math

from simcore.kernels.bits import count, members
from simcore.kernels.compiler import kernel
from simcore.kernels.layout import Policy
from simcore.kernels.records import Floats
from simcore.smash_up.kernels.codes import MAX_PLAYERS, NO_BASE, Do, Phase, Until, W
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.standing import refresh, scoring_total

WIN = 30.0
POWER, MINIONS, STAYS = range(3)  # The rows of `cx.seats`.


@kernel
def _odds(lead: float) -> float:
    """An S-curve from 0 to 1, without an exponential."""
    return 0.5 + 0.5 * lead / math.sqrt(1.0 + lead * lead)


@kernel
def is_spent(s: State, base: int) -> bool:
    """Whether a base has paid out, and its cards are about to be discarded."""
    return base == s.scoring and s.phase != Phase.RANK


@kernel
def _worth_now(s: State, cx: Context, w: Floats, base: int) -> float:
    """What a base pays if it scores as it stands."""
    card, worth, best, leader = cx.cards[s.slot_printed[s.base_slot[base]]], 0.0, cx.target_vp - 0.5, -1
    for seat in range(s.players):
        power, vp = cx.seats[POWER, seat], 0.0
        if power >= 1 or cx.seats[MINIONS, seat] > 0:
            place = 0
            for rival in range(s.players):
                place += cx.seats[POWER, rival] > power
            vp = card.per_minion * cx.seats[MINIONS, seat] + (place == 0) * card.per_power * power
            if place < 3:
                worth += cx.rivalry[seat] * w[W.BASE_ABILITY] * card.perks[place]
                vp += card.vp[place]
        worth += cx.rivalry[seat] * vp
        if s.score[seat] + vp >= best:
            best, leader = s.score[seat] + vp, (seat if s.score[seat] + vp > best else -1)
    if leader >= 0:
        worth += WIN if leader == cx.me else -WIN
    return worth + w[W.SCORE_NOW]


@kernel
def _worth_later(s: State, cx: Context, w: Floats, base: int, room: float) -> float:
    """What a base is expected to pay, with `room` more power to come."""
    card, worth = cx.cards[s.slot_printed[s.base_slot[base]]], 0.0
    scale = 1.0 / (abs(w[W.DOUBT]) + abs(w[W.DOUBT_PER_ROOM]) * room + 0.01)
    joins = room / (room + abs(w[W.LATE]) + 0.01)
    # Whoever moves next has the first chance to finish the base, which counts most when that is within one turn's reach.
    edge = w[W.EDGE] + w[W.EDGE_IN_REACH] * _odds((w[W.REACH] - room) * 0.4)
    for seat in range(s.players):
        turns = seat - s.current - 1 if seat > s.current else seat - s.current - 1 + s.players
        cx.seats[POWER, seat] += edge * (s.players - 1 - turns) / (s.players - 1)
        cx.seats[STAYS, seat] = 1.0 if cx.seats[MINIONS, seat] > 0 else joins
    for seat in range(s.players):
        first, second, third = cx.seats[STAYS, seat], 0.0, 0.0
        for rival in range(s.players):
            if rival != seat:
                beaten = cx.seats[STAYS, rival] * _odds((cx.seats[POWER, rival] - cx.seats[POWER, seat]) * scale)
                third += (second - third) * beaten
                second += (first - second) * beaten
                first -= first * beaten
        vp = first * (card.vp[0] + card.per_power * (cx.seats[POWER, seat] + 0.5 * room)) + second * card.vp[1]
        vp += third * card.vp[2] + card.per_minion * cx.seats[MINIONS, seat]
        vp += w[W.BASE_ABILITY] * (first * card.perks[0] + second * card.perks[1])
        if s.score[seat] + card.vp[0] >= cx.target_vp:
            vp += w[W.MATCH_POINT] * (first + (s.score[seat] + card.vp[1] >= cx.target_vp) * second)
        worth += cx.rivalry[seat] * vp
    return worth / (1.0 + abs(w[W.DELAY]) * room)


@kernel
def base_worth(s: State, cx: Context, w: Floats, base: int) -> float:
    """What a base is worth with the change that is being weighed."""
    if is_spent(s, base):
        return 0.0
    board, change, total = cx.board, cx.change, 0.0
    for seat in range(s.players):
        cx.seats[POWER, seat] = max(board.power[base, seat] + change.power[base, seat], 0.0)
        cx.seats[MINIONS, seat] = board.minions[base, seat] + change.minions[base, seat]
        total += cx.seats[POWER, seat]
    if total >= board.limit[base] + change.limit[base] or base == s.scoring:
        return _worth_now(s, cx, w, base)
    total, stake = 0.0, 0.0
    for seat in range(s.players):
        power = max(cx.seats[POWER, seat] - board.fleeting[base, seat] - change.fleeting[base, seat], 0.0)
        cx.seats[POWER, seat] = power
        total += power
        stake += cx.rivalry[seat] * (w[W.POWER] * power + w[W.MINION] * cx.seats[MINIONS, seat])
    mine = cx.seats[POWER, cx.me]
    stake += w[W.FOCUS] * mine * mine / max(board.limit[base], 1.0) + w[W.PRESENCE] * (cx.seats[MINIONS, cx.me] > 0)
    return stake + _worth_later(s, cx, w, base, max(board.later_limit[base] - total, 0.5))


@kernel
def survey(s: State, cx: Context, w: Floats) -> None:
    """Fill `cx.board` from the table."""
    refresh(s, cx)
    board = cx.board
    for base in range(s.n_bases):
        board.limit[base] = board.later_limit[base] = scoring_total(s, cx, base)
        for seat in range(s.players):
            board.power[base, seat], board.fleeting[base, seat] = s.totals[base, seat], 0.0
            board.minions[base, seat] = count(s.at[base] & s.minions & s.controlled[seat])
    for number in range(s.n_lasting):
        lasting = s.lasting[number]
        for slot in members(lasting.slots & s.live if lasting.until <= Until.END_OF_YOUR_TURN else 0):
            if lasting.do == Do.BOOST:
                board.fleeting[s.base_of[slot], s.controller[slot]] += lasting.amount
            elif lasting.do == Do.BREAKPOINT:
                board.later_limit[s.base_of[slot]] -= lasting.amount
    for base in range(s.n_bases):
        cx.base_worth[base] = base_worth(s, cx, w, base)


@kernel
def take_sides(s: State, cx: Context, w: Floats, me: int) -> None:
    """Set what a VP for each seat is worth to `me`. A rival's counts the more, the further ahead they are."""
    cx.me, total = me, 0.0
    for seat in range(s.players):
        threat = 1.0 + abs(w[W.LEADER]) * min(s.score[seat] / cx.target_vp, 1.0) ** 2
        cx.rivalry[seat] = 0.0 if seat == me else threat
        total += cx.rivalry[seat]
    for seat in range(s.players):
        cx.rivalry[seat] *= -w[W.RIVALS] / total
    cx.rivalry[me] = 1.0


@kernel
def shift(cx: Context, base: int, seat: int, power: float, minions: float, fleeting: float) -> None:
    """Add to the change that is being weighed."""
    if base != NO_BASE:
        cx.change.touched |= 1 << base
        cx.change.power[base, seat] += power
        cx.change.minions[base, seat] += minions
        cx.change.fleeting[base, seat] += fleeting


@kernel
def weigh(s: State, cx: Context, w: Floats) -> float:
    """What the change is worth. It is then forgotten."""
    gain, change = 0.0, cx.change
    for base in members(change.touched):
        gain += base_worth(s, cx, w, base) - cx.base_worth[base]
        change.limit[base] = 0.0
        for seat in range(MAX_PLAYERS):
            change.power[base, seat] = change.minions[base, seat] = change.fleeting[base, seat] = 0.0
    change.touched = 0
    return gain


@kernel
def room_at(s: State, cx: Context, base: int) -> float:
    """How much more power a base needs to score in this turn."""
    room = cx.board.limit[base]
    for seat in range(s.players):
        room -= cx.board.power[base, seat]
    return room


@kernel
def life_left(s: State, cx: Context, base: int) -> float:
    """From 0 to 1: how long cards at a base are likely to stay."""
    if base == NO_BASE or base == s.scoring:
        return 0.0
    room = room_at(s, cx, base)
    return 0.0 if room <= 0 else min(0.25 + room / 20.0, 1.0)


@kernel
def evaluate(s: State, cx: Context, policy: Policy) -> None:
    """Each seat's chance to win, from its VP, its share of the bases and its hand."""
    w, top, total = policy.weights, 0, 0.0
    for seat in range(s.players):
        top = max(top, s.score[seat])
    sharpness = w[W.SHARPNESS] / math.sqrt(max(cx.target_vp - top, 0) + 3.0)
    for me in range(s.players):
        cx.me = me
        for seat in range(s.players):
            cx.rivalry[seat] = 1.0 if seat == me else 0.0
        survey(s, cx, w)
        standing = s.score[me] - top + w[W.HAND] * min(count(s.hand[me]), cx.hand_limit)
        standing += w[W.TO_MOVE] * (me == s.current)
        for base in range(s.n_bases):
            standing += w[W.BOARD] * cx.base_worth[base]
        for slot in members((s.minions | s.actions) & s.controlled[me]):
            standing += w[W.BOARD] * w[W.ONGOING] * cx.cards[s.slot_printed[slot]].presence
        cx.chances[me] = math.exp(max(-30.0, min(sharpness * standing, 30.0)))
        total += cx.chances[me]
    for me in range(s.players):
        cx.chances[me] /= total
