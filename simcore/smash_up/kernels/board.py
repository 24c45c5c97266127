"""The heuristic's view of the bases: what each is likely to pay, and what a change of power would do to that.

Worths are in VP, for the seat `cx.me`. `w` is the agent's weights.
"""

import math

from simcore.kernels.bits import count, members
from simcore.kernels.compiler import kernel
from simcore.kernels.layout import Policy
from simcore.kernels.records import Floats
from simcore.smash_up.kernels.codes import MAX_PLAYERS, NO_BASE, Do, Phase, Until, W, When
from simcore.smash_up.kernels.layout import Context, Printed, State
from simcore.smash_up.kernels.piles import distinct
from simcore.smash_up.kernels.standing import refresh, scoring_total, sources
from simcore.smash_up.kernels.table import every_base

WIN = 30.0
NOT_YET = -1
POWER, MINIONS, STAYS, LEAD, NOW = range(5)  # The rows of `cx.seats`.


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
    card, worth, best, leader = cx.cards[cx.board.printed[base]], 0.0, cx.target_vp - 0.5, -1
    for seat in range(s.players):
        power, vp = cx.seats[NOW, seat], 0.0
        if power >= 1 or cx.seats[MINIONS, seat] > 0:
            place = 0
            for rival in range(s.players):
                place += cx.seats[NOW, rival] > power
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
def _expected(
    s: State, cx: Context, w: Floats, card: Printed, seat: int, room: float, places: tuple[float, float, float]
) -> float:
    """What a seat's chances of the three places are worth."""
    first, second, third = places
    vp = first * (
        card.vp[0] + w[W.BASE_ABILITY] * card.perks[0] + card.per_power * (cx.seats[POWER, seat] + 0.5 * room)
    )
    vp += second * (card.vp[1] + w[W.BASE_ABILITY] * card.perks[1]) + third * card.vp[2]
    vp += card.per_minion * cx.seats[MINIONS, seat]
    if s.score[seat] + card.vp[0] >= cx.target_vp:
        vp += w[W.MATCH_POINT] * (first + (s.score[seat] + card.vp[1] >= cx.target_vp) * second)
    return cx.rivalry[seat] * vp


@kernel
def _worth_later(s: State, cx: Context, w: Floats, base: int, room: int) -> float:
    """What a base is expected to pay, with `room` more power to come."""
    card, worth = cx.cards[cx.board.printed[base]], 0.0
    outlook = cx.outlooks[min(room, len(cx.outlooks) - 1)]
    if not (cx.outlooks_known >> min(room, len(cx.outlooks) - 1)) & 1:
        _fill_outlook(cx, w, min(room, len(cx.outlooks) - 1))
    if s.players == 2:  # The loops below, written out.
        me, you = s.current, 1 - s.current
        odds = _odds((cx.seats[POWER, me] - cx.seats[POWER, you] - outlook.edge) * outlook.scale)
        mine = 1.0 if cx.seats[MINIONS, me] > 0 else outlook.joins
        yours = 1.0 if cx.seats[MINIONS, you] > 0 else outlook.joins
        both = mine * yours
        worth += _expected(s, cx, w, card, me, room, (mine - both * (1.0 - odds), both * (1.0 - odds), 0.0))
        worth += _expected(s, cx, w, card, you, room, (yours - both * odds, both * odds, 0.0))
        return worth * outlook.discount
    for seat in range(s.players):
        turns = seat - s.current - 1 if seat > s.current else seat - s.current - 1 + s.players
        cx.seats[LEAD, seat] = cx.seats[POWER, seat] + outlook.edge * (s.players - 1 - turns) / (s.players - 1)
        cx.seats[STAYS, seat] = 1.0 if cx.seats[MINIONS, seat] > 0 else outlook.joins
    for seat in range(s.players):
        first, second, third = cx.seats[STAYS, seat], 0.0, 0.0
        for rival in range(s.players):
            if rival != seat:
                beaten = cx.seats[STAYS, rival] * _odds((cx.seats[LEAD, rival] - cx.seats[LEAD, seat]) * outlook.scale)
                third += (second - third) * beaten
                second += (first - second) * beaten
                first -= first * beaten
        worth += _expected(s, cx, w, card, seat, room, (first, second, third))
    return worth * outlook.discount


@kernel
def _fill_outlook(cx: Context, w: Floats, room: int) -> None:
    outlook = cx.outlooks[room]
    outlook.scale = 1.0 / (abs(w[W.DOUBT]) + abs(w[W.DOUBT_PER_ROOM]) * room + 0.01)
    outlook.joins = room / (room + abs(w[W.LATE]) + 0.01)
    # Whoever moves next has the first chance to finish the base, which counts most when that is within a turn's reach.
    outlook.edge = w[W.EDGE] + w[W.EDGE_IN_REACH] * _odds((w[W.REACH] - room) * 0.4)
    outlook.discount = 1.0 / (1.0 + abs(w[W.DELAY]) * room)
    cx.outlooks_known |= 1 << room


@kernel
def base_worth(s: State, cx: Context, w: Floats, base: int) -> float:
    """What a base is worth with the change that is being weighed."""
    if is_spent(s, base):
        return 0.0
    board, change, total, lasting, stake = cx.board, cx.change, 0, 0, 0.0
    for seat in range(s.players):
        power = max(board.power[base, seat] + change.power[base, seat], 0)
        minions = board.minions[base, seat] + change.minions[base, seat]
        kept = max(power - board.fleeting[base, seat] - change.fleeting[base, seat], 0)
        reserve = board.reserve[base, seat]
        cx.seats[NOW, seat], cx.seats[POWER, seat] = power + reserve, kept + w[W.AMBUSH] * reserve
        cx.seats[MINIONS, seat] = minions
        total += power
        lasting += kept
        stake += cx.rivalry[seat] * (w[W.POWER] * kept + w[W.MINION] * minions)
    if total >= board.limit[base] + change.limit[base] or base == s.scoring:
        return _worth_now(s, cx, w, base)
    mine = cx.seats[POWER, cx.me]
    stake += w[W.FOCUS] * mine * mine * 0.05 + w[W.PRESENCE] * (cx.seats[MINIONS, cx.me] > 0)
    return stake + _worth_later(s, cx, w, base, max(board.later_limit[base] - lasting, 1))


@kernel
def held_reserve(s: State, cx: Context, cards: int) -> int:
    """The power that the specials among some of `me`'s cards could bring to one scoring."""
    power = 0
    for index in members(distinct(s, cx.me, cards & s.special_cards[cx.me])):
        power += cx.cards[s.printed[cx.me, index]].ambush
    return power


@kernel
def _count_reserves(s: State, cx: Context) -> None:
    held, reserve = held_reserve(s, cx, s.hand[cx.me]), cx.board.reserve
    for base in range(s.n_bases):
        for seat in range(s.players):
            reserve[base, seat] = held * (seat == cx.me and base != s.scoring)
    for slot in members(sources(s, When.BEFORE_SCORING) & s.minions):
        for base in members(every_base(s) & ~(1 << s.base_of[slot] | 1 << s.scoring)):
            reserve[base, s.controller[slot]] += cx.cards[s.slot_printed[slot]].ambush


@kernel
def survey(s: State, cx: Context, w: Floats) -> None:
    """Fill `cx.board` from the table."""
    refresh(s, cx)
    board, cx.guarded = cx.board, NOT_YET
    for weight in range(W.DOUBT, W.DELAY + 1):
        if cx.outlook_weights[weight] != w[weight]:
            cx.outlook_weights[weight], cx.outlooks_known = w[weight], 0
    for base in range(s.n_bases):
        board.limit[base] = board.later_limit[base] = scoring_total(s, cx, base)
        board.printed[base] = s.slot_printed[s.base_slot[base]]
        for seat in range(s.players):
            board.power[base, seat], board.fleeting[base, seat] = s.totals[base, seat], 0
            board.minions[base, seat] = count(s.at[base] & s.minions & s.controlled[seat])
    _count_reserves(s, cx)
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
def shift(cx: Context, base: int, seat: int, power: int, minions: int, fleeting: int) -> None:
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
        change.limit[base] = 0
        for seat in range(MAX_PLAYERS):
            change.power[base, seat] = change.minions[base, seat] = change.fleeting[base, seat] = 0
    change.touched = 0
    return gain


@kernel
def swap_worth(s: State, cx: Context, w: Floats, base: int, printed: int) -> float:
    """What it is worth to put another base in the place of one."""
    board, old = cx.board, cx.board.printed[base]
    harder = cx.cards[printed].breakpoint - cx.cards[old].breakpoint
    board.printed[base], cx.change.limit[base], cx.change.touched = printed, harder, 1 << base
    board.later_limit[base] += harder
    worth = weigh(s, cx, w)
    board.later_limit[base] -= harder
    board.printed[base] = old
    return worth


@kernel
def room_at(s: State, cx: Context, base: int) -> int:
    """How much more power a base needs to score in this turn."""
    room = cx.board.limit[base]
    for seat in range(s.players):
        room -= cx.board.power[base, seat]
    return room


@kernel
def life_with(room: int) -> float:
    """From 0 to 1: how long cards are likely to stay at a base that needs so much more power."""
    return 0.0 if room <= 0 else min(0.25 + room / 20.0, 1.0)


@kernel
def life_left(s: State, cx: Context, base: int) -> float:
    return 0.0 if base == NO_BASE or base == s.scoring else life_with(room_at(s, cx, base))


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
