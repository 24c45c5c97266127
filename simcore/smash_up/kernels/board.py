"""The heuristic's view of the bases: what each is likely to pay, and what a change of power would do to that.

Worths are in VP, for the seat `cx.me`. `w` is the agent's weights.
"""

import math

from simcore.kernels.bits import count, members
from simcore.kernels.compiler import inlined, kernel
from simcore.kernels.layout import Policy
from simcore.kernels.records import Floats
from simcore.smash_up.kernels.codes import MAX_PLAYERS, NO_BASE, Do, Phase, Until, W, When
from simcore.smash_up.kernels.layout import Context, Outlook, State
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
def _set_prizes(s: State, cx: Context, w: Floats, base: int, printed: int) -> None:
    """Note what each seat's taking each place at a base, some turns from now, would be worth."""
    card, board = cx.cards[printed], cx.board
    board.printed[base] = printed
    cx.deciding &= ~(1 << base)
    for seat in range(s.players):
        for place in range(3):
            wins = s.score[seat] + card.vp[place] >= cx.target_vp
            vp = card.vp[place] + w[W.BASE_ABILITY] * card.perks[place] + w[W.MATCH_POINT] * wins
            cx.prizes[base, seat, place] = cx.rivalry[seat] * vp
            for rival in range(s.players if wins else 0):
                wins &= rival == seat or s.score[rival] + card.vp[int(place == 0)] < s.score[seat] + card.vp[place]
            cx.endings[base, seat, place] = cx.rivalry[seat] * wins * w[W.BRINK if seat == s.current else W.NEXT_BRINK]
            cx.deciding |= wins << base


@inlined
def _outlook(cx: Context, w: Floats, room: int) -> Outlook:
    room = min(max(room, 1), len(cx.outlooks) - 1)
    if not (cx.outlooks_known >> room) & 1:
        _fill_outlook(cx, w, room)
    return cx.outlooks[room]


@kernel
def _worth_later(s: State, cx: Context, w: Floats, base: int, room: int) -> float:
    """What a base is expected to pay, with `room` more power to come."""
    card, outlook, worth = cx.cards[cx.board.printed[base]], _outlook(cx, w, room), 0.0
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
        worth += first * cx.prizes[base, seat, 0] + second * cx.prizes[base, seat, 1] + third * cx.prizes[base, seat, 2]
        worth += outlook.near * (first * cx.endings[base, seat, 0] + second * cx.endings[base, seat, 1])
        extra = (
            first * card.per_power * (cx.seats[POWER, seat] + 0.5 * room) + card.per_minion * cx.seats[MINIONS, seat]
        )
        worth += cx.rivalry[seat] * extra
    return worth * outlook.discount


@kernel
def _fill_outlook(cx: Context, w: Floats, room: int) -> None:
    outlook = cx.outlooks[room]
    outlook.scale = 1.0 / (abs(w[W.DOUBT]) + abs(w[W.DOUBT_PER_ROOM]) * room + 0.01)
    outlook.joins = room / (room + abs(w[W.LATE]) + 0.01)
    # Whoever moves next has the first chance to finish the base, which counts most when that is within a turn's reach.
    outlook.near = _odds((w[W.REACH] - room) * 0.4)
    outlook.edge = w[W.EDGE] + w[W.EDGE_IN_REACH] * outlook.near
    outlook.discount = 1.0 / (1.0 + abs(w[W.DELAY]) * room)
    cx.outlooks_known |= 1 << room


@inlined
def _standing(cx: Context, base: int, seat: int) -> tuple[int, int, int]:
    """With the change, a seat's power at a base, the part of it that will last, and its number of minions."""
    board, change = cx.board, cx.change
    power = max(board.power[base, seat] + change.power[base, seat], 0)
    kept = max(power - board.fleeting[base, seat] - change.fleeting[base, seat], 0)
    return power, kept, board.minions[base, seat] + change.minions[base, seat]


@inlined
def _stake(cx: Context, w: Floats, seat: int, kept: int, minions: int) -> float:
    """What a seat's cards at a base are worth in themselves, whatever place they take."""
    style = w[W.FOCUS] * kept * kept * 0.05 + w[W.PRESENCE] * (minions > 0)
    return cx.rivalry[seat] * (w[W.POWER] * kept + w[W.MINION] * minions) + style * (seat == cx.me)


@kernel
def _base_worth(s: State, cx: Context, w: Floats, base: int) -> float:
    board, total, lasting, stake = cx.board, 0, 0, 0.0
    for seat in range(s.players):
        power, kept, minions = _standing(cx, base, seat)
        reserve = board.reserve[base, seat]
        cx.seats[NOW, seat], cx.seats[POWER, seat] = power + reserve, kept + w[W.AMBUSH] * reserve
        cx.seats[MINIONS, seat] = minions
        total += power
        lasting += kept
        stake += _stake(cx, w, seat, kept, minions)
    if total >= board.limit[base] + cx.change.limit[base] or base == s.scoring:
        return 0.0 if is_spent(s, base) else _worth_now(s, cx, w, base)
    return stake + _worth_later(s, cx, w, base, board.later_limit[base] - lasting)


@kernel
def base_worth(s: State, cx: Context, w: Floats, base: int) -> float:
    """What a base is worth with the change that is being weighed.

    The commonest case, two players and an ordinary base that is not ready, is `_base_worth` with its loops written
    out. It was a seventh of the heuristic's time.
    """
    board, a, b = cx.board, s.current, s.current ^ 1
    card = cx.cards[board.printed[base]]
    unusual = card.per_power != 0 or card.per_minion != 0 or (cx.deciding >> base) & 1
    if s.players != 2 or base == s.scoring or unusual:
        return _base_worth(s, cx, w, base)
    power_a, kept_a, minions_a = _standing(cx, base, a)
    power_b, kept_b, minions_b = _standing(cx, base, b)
    if power_a + power_b >= board.limit[base] + cx.change.limit[base]:
        return _base_worth(s, cx, w, base)
    outlook = _outlook(cx, w, board.later_limit[base] - kept_a - kept_b)
    lead = kept_a - kept_b + w[W.AMBUSH] * (board.reserve[base, a] - board.reserve[base, b]) - outlook.edge
    stays_a, stays_b = (1.0 if minions_a > 0 else outlook.joins), (1.0 if minions_b > 0 else outlook.joins)
    b_second = stays_a * stays_b * _odds(lead * outlook.scale)
    a_second = stays_a * stays_b - b_second
    worth = (stays_a - a_second) * cx.prizes[base, a, 0] + a_second * cx.prizes[base, a, 1]
    worth += (stays_b - b_second) * cx.prizes[base, b, 0] + b_second * cx.prizes[base, b, 1]
    return worth * outlook.discount + _stake(cx, w, a, kept_a, minions_a) + _stake(cx, w, b, kept_b, minions_b)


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
        _set_prizes(s, cx, w, base, s.slot_printed[s.base_slot[base]])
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
    _set_prizes(s, cx, w, base, printed)
    cx.change.limit[base], cx.change.touched = harder, 1 << base
    board.later_limit[base] += harder
    worth = weigh(s, cx, w)
    board.later_limit[base] -= harder
    _set_prizes(s, cx, w, base, old)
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
