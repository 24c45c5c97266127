"""The heuristic's view of the bases: what each is likely to pay, and what a change of power would do to that.

Worths are in VP, for the seat `m.me`. `m` is the heuristic's `Mind`.
"""

import math

from simcore.jit.bits import count, members
from simcore.jit.compiler import inlined, kernel
from simcore.kernels.policy import Policy
from simcore.smash_up.kernels.codes import MAX_PLAYERS, NO_BASE, Phase
from simcore.smash_up.kernels.heuristic.layout import WEIGHTS, Mind, Outlook, W
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.abilities import watchers
from simcore.smash_up.kernels.rules.basics import every_base, next_seat
from simcore.smash_up.kernels.rules.layers import refresh
from simcore.smash_up.kernels.rules.piles import distinct
from simcore.smash_up.kernels.rules.scoring import scoring_total
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.words import Until

WIN = 30.0
NOT_YET = -1
USUAL_AMBUSH = 3  # The power that a rival's special is expected to bring to a scoring.
POWER, MINIONS, STAYS, LEAD, NOW = range(5)  # The rows of `m.seats`.


@kernel
def _odds(lead: float) -> float:
    """An S-curve from 0 to 1, without an exponential."""
    return 0.5 + 0.5 * lead / math.sqrt(1.0 + lead * lead)


@kernel
def is_fleeting(until: int) -> bool:
    return until == Until.END_OF_TURN or until == Until.END_OF_YOUR_TURN


@kernel
def is_spent(s: State, base: int) -> bool:
    """Whether a base has paid out, and its cards are about to be discarded."""
    return base == s.scoring and s.phase != Phase.RANK


@kernel
def vp_worth(cx: Context, m: Mind, score: int, vp: float) -> float:
    """What some more VP are worth to a seat. Each counts for more than the last, and for 1 halfway to the target."""
    return vp * (1.0 + m.w[W.LATE_VP] * (min((2.0 * score + vp) / cx.target_vp, 2.0) - 1.0))


@kernel
def _worth_now(s: State, cx: Context, m: Mind, base: int) -> float:
    """What a base pays if it scores as it stands."""
    card, worth, best, leader = m.cards[m.board.printed[base]], 0.0, cx.target_vp - 0.5, -1
    for seat in range(s.players):
        power, vp = m.seats[NOW, seat], 0.0
        if power >= 1 or m.seats[MINIONS, seat] > 0:
            place, heeds = 0, not (m.board.ignoring[base] >> seat) & 1
            for rival in range(s.players):
                place += m.seats[NOW, rival] > power
            vp = heeds * (card.per_minion * m.seats[MINIONS, seat] + (place == 0) * card.per_power * power)
            if place < 3:
                worth += m.rivalry[seat] * m.w[W.BASE_ABILITY] * card.perks[place] * heeds
                vp += card.vp[place]
        worth += m.rivalry[seat] * vp_worth(cx, m, s.score[seat], vp)
        if s.score[seat] + vp >= best:
            best, leader = s.score[seat] + vp, (seat if s.score[seat] + vp > best else -1)
    if leader >= 0:
        worth += WIN if leader == m.me else -WIN
    return worth + m.w[W.SCORE_NOW]


@kernel
def _worth_ready(s: State, cx: Context, m: Mind, base: int) -> float:
    """What a base pays that is ready to score, given that a rival's special may yet change the order."""
    plain = worth = _worth_now(s, cx, m, base)
    for seat in range(s.players if base != s.scoring else 0):
        if m.lurking[seat]:
            m.seats[NOW, seat] += USUAL_AMBUSH
            worth += m.w[W.LURKING] * m.lurking[seat] * (_worth_now(s, cx, m, base) - plain)
            m.seats[NOW, seat] -= USUAL_AMBUSH
    return worth


@kernel
def _set_prizes(s: State, cx: Context, m: Mind, base: int, printed: int) -> None:
    """Note what each seat's taking each place at a base, some turns from now, would be worth."""
    card, board = m.cards[printed], m.board
    board.printed[base] = printed
    m.deciding &= ~(1 << base)
    for seat in range(s.players):
        perks = 0.0 if (board.ignoring[base] >> seat) & 1 else m.w[W.BASE_ABILITY]
        for place in range(3):
            wins = s.score[seat] + card.vp[place] >= cx.target_vp
            vp = vp_worth(cx, m, s.score[seat], 1.0 * card.vp[place]) + perks * card.perks[place]
            m.prizes[base, seat, place] = m.rivalry[seat] * (vp + m.w[W.MATCH_POINT] * wins)
            for rival in range(s.players if wins else 0):
                wins &= rival == seat or s.score[rival] + card.vp[int(place == 0)] < s.score[seat] + card.vp[place]
            m.endings[base, seat, place] = m.rivalry[seat] * wins * m.w[W.BRINK if seat == s.current else W.NEXT_BRINK]
            m.deciding |= wins << base


@inlined
def _outlook(m: Mind, room: int) -> Outlook:
    room = min(max(room, 1), len(m.outlooks) - 1)
    if not (m.outlooks_known >> room) & 1:
        _fill_outlook(m, room)
    return m.outlooks[room]


@kernel
def _worth_later(s: State, m: Mind, base: int, room: int) -> float:
    """What a base is expected to pay, with `room` more power to come."""
    card, outlook, worth = m.cards[m.board.printed[base]], _outlook(m, room), 0.0
    for seat in range(s.players):
        turns = seat - m.next_up if seat >= m.next_up else seat - m.next_up + s.players
        m.seats[LEAD, seat] = m.seats[POWER, seat] + outlook.edge * (s.players - 1 - turns) / (s.players - 1)
        m.seats[STAYS, seat] = 1.0 if m.seats[MINIONS, seat] > 0 else outlook.joins_late if turns else outlook.joins
    for seat in range(s.players):
        first, second, third = m.seats[STAYS, seat], 0.0, 0.0
        for rival in range(s.players):
            if rival != seat:
                beaten = m.seats[STAYS, rival] * _odds((m.seats[LEAD, rival] - m.seats[LEAD, seat]) * outlook.scale)
                third += (second - third) * beaten
                second += (first - second) * beaten
                first -= first * beaten
        worth += first * m.prizes[base, seat, 0] + second * m.prizes[base, seat, 1] + third * m.prizes[base, seat, 2]
        worth += outlook.soon * (first * m.endings[base, seat, 0] + second * m.endings[base, seat, 1])
        if not (m.board.ignoring[base] >> seat) & 1:
            worth += m.rivalry[seat] * first * card.per_power * (m.seats[POWER, seat] + 0.5 * room)
            worth += m.rivalry[seat] * card.per_minion * m.seats[MINIONS, seat]
    return worth * outlook.discount + m.staying[base] * outlook.life


@kernel
def _fill_outlook(m: Mind, room: int) -> None:
    outlook = m.outlooks[room]
    outlook.scale = 1.0 / (abs(m.w[W.DOUBT]) + abs(m.w[W.DOUBT_PER_ROOM]) * room + 0.01)
    # Whoever moves next has the first chance to finish the base, which counts most when that is within a turn's reach.
    near = _odds((m.w[W.REACH] - room) * 0.4)
    outlook.edge = m.w[W.EDGE] + m.w[W.EDGE_IN_REACH] * near
    outlook.joins = room / (room + abs(m.w[W.LATE]) + 0.01)
    outlook.joins_late = outlook.joins * (1.0 - min(abs(m.w[W.SHUT_OUT]), 1.0) * near)
    outlook.soon, outlook.life = _odds((m.w[W.REACH] - room) * 0.18), life_with(room)
    outlook.discount = 1.0 / (1.0 + abs(m.w[W.DELAY]) * room)
    m.outlooks_known |= 1 << room


@inlined
def _standing(m: Mind, base: int, seat: int) -> tuple[int, int, int]:
    """With the change, a seat's power at a base, the part of it that will last, and its number of minions."""
    board, change = m.board, m.change
    power = max(board.power[base, seat] + change.power[base, seat], 0)
    kept = max(power - board.fleeting[base, seat] - change.fleeting[base, seat], 0)
    return power, kept, board.minions[base, seat] + change.minions[base, seat]


@inlined
def _to_come(m: Mind, base: int, seat: int) -> float:
    """With the change, the power that a seat's specials and ongoing extras are expected to bring to a base."""
    promised = m.board.promised[base, seat] + m.change.promised[base, seat]
    return m.w[W.AMBUSH] * m.board.reserve[base, seat] + m.w[W.FEED] * promised


@inlined
def _stake(m: Mind, seat: int, kept: int, minions: int) -> float:
    """What a seat's cards at a base are worth in themselves, whatever place they take."""
    style = m.w[W.FOCUS] * kept * kept * 0.05 + m.w[W.PRESENCE] * (minions > 0)
    return m.rivalry[seat] * (m.w[W.POWER] * kept + m.w[W.MINION] * minions) + style * (seat == m.me)


@kernel
def _base_worth(s: State, cx: Context, m: Mind, base: int) -> float:
    board, total, lasting, stake = m.board, 0, 0, 0.0
    for seat in range(s.players):
        power, kept, minions = _standing(m, base, seat)
        m.seats[NOW, seat] = power + board.reserve[base, seat]
        m.seats[POWER, seat] = kept + _to_come(m, base, seat)
        m.seats[MINIONS, seat] = minions
        total += power
        lasting += kept
        stake += _stake(m, seat, kept, minions)
    if total >= board.limit[base] + m.change.limit[base] or base == s.scoring:
        return 0.0 if is_spent(s, base) else _worth_ready(s, cx, m, base)
    return stake + _worth_later(s, m, base, board.later_limit[base] - lasting)


@kernel
def base_worth(s: State, cx: Context, m: Mind, base: int) -> float:
    """What a base is worth with the change that is being weighed.

    The commonest case, two players and an ordinary base that is not ready, is `_base_worth` with its loops written
    out. It was a seventh of the heuristic's time.
    """
    board, a, b = m.board, m.next_up ^ 1, m.next_up
    card = m.cards[board.printed[base]]
    unusual = card.per_power != 0 or card.per_minion != 0 or (m.deciding >> base) & 1
    if s.players != 2 or base == s.scoring or unusual:
        return _base_worth(s, cx, m, base)
    power_a, kept_a, minions_a = _standing(m, base, a)
    power_b, kept_b, minions_b = _standing(m, base, b)
    if power_a + power_b >= board.limit[base] + m.change.limit[base]:
        return _base_worth(s, cx, m, base)
    outlook = _outlook(m, board.later_limit[base] - kept_a - kept_b)
    lead = kept_a - kept_b + _to_come(m, base, a) - _to_come(m, base, b) - outlook.edge
    stays_a, stays_b = (1.0 if minions_a > 0 else outlook.joins_late), (1.0 if minions_b > 0 else outlook.joins)
    b_second = stays_a * stays_b * _odds(lead * outlook.scale)
    a_second = stays_a * stays_b - b_second
    worth = (stays_a - a_second) * m.prizes[base, a, 0] + a_second * m.prizes[base, a, 1]
    worth += (stays_b - b_second) * m.prizes[base, b, 0] + b_second * m.prizes[base, b, 1]
    worth = worth * outlook.discount + m.staying[base] * outlook.life
    return worth + _stake(m, a, kept_a, minions_a) + _stake(m, b, kept_b, minions_b)


@kernel
def held_reserve(s: State, m: Mind, cards: int) -> int:
    """The power that the specials among some of `me`'s cards could bring to one scoring."""
    power = 0
    for index in members(distinct(s, m.me, cards & s.special_cards[m.me])):
        power += m.cards[s.printed[m.me, index]].ambush
    return power


@kernel
def _count_reserves(s: State, m: Mind) -> None:
    held, reserve = held_reserve(s, m, s.hand[m.me]), m.board.reserve
    for base in range(s.n_bases):
        for seat in range(s.players):
            reserve[base, seat] = held * (seat == m.me and base != s.scoring)
    for slot in members(watchers(s, When.BEFORE_SCORING) & s.minions):
        for base in members(every_base(s) & ~(1 << s.base_of[slot] | 1 << s.scoring)):
            reserve[base, s.controller[slot]] += m.cards[s.slot_printed[slot]].ambush


@kernel
def _guess_lurking(s: State, m: Mind) -> None:
    """A rival's hand is taken for a fair draw from their hand and deck together, which are no secret."""
    for seat in range(s.players):
        unseen, none = s.hand[seat] | s.in_deck[seat], 1.0
        for index in members(unseen & s.special_cards[seat] if seat != m.me else 0):
            if m.cards[s.printed[seat, index]].ambush:
                none *= 1.0 - count(s.hand[seat]) / count(unseen)
        m.lurking[seat] = 1.0 - none


@kernel
def _count_abilities(s: State, m: Mind) -> None:
    """A scoring ends the abilities of the cards at a base, and starts those that work from the discard pile."""
    for slot in members(s.minions | s.actions):
        card, base, seat = m.cards[s.slot_printed[slot]], s.base_of[slot], s.controller[slot]
        m.staying[base] += m.rivalry[seat] * (m.w[W.STAYING] * card.presence - m.w[W.BURIAL] * card.afterlife)
        m.board.promised[base, seat] += card.feeds


@kernel
def survey(s: State, cx: Context, m: Mind) -> None:
    """Fill `m.board` from the table."""
    refresh(s, cx)
    board, m.guarded = m.board, NOT_YET
    for seat in range(s.players):
        m.digging[seat] = NOT_YET
    for weight in range(W.DOUBT, W.DELAY + 1):
        if m.outlook_weights[weight] != m.w[weight]:
            m.outlook_weights[weight], m.outlooks_known = m.w[weight], 0
    for base in range(s.n_bases):
        board.limit[base] = board.later_limit[base] = scoring_total(s, cx, base)
        board.ignoring[base], m.staying[base] = s.ignoring[base], 0.0
        _set_prizes(s, cx, m, base, s.slot_printed[s.base_slot[base]])
        for seat in range(s.players):
            board.power[base, seat], board.fleeting[base, seat], board.promised[base, seat] = s.totals[base, seat], 0, 0
            board.minions[base, seat] = count(s.at[base] & s.minions & s.controlled[seat])
    _count_reserves(s, m)
    _guess_lurking(s, m)
    _count_abilities(s, m)
    for number in range(s.n_lasting):
        lasting = s.lasting[number]
        for slot in members(lasting.slots & s.live if is_fleeting(lasting.until) else 0):
            if lasting.effect == Effect.POWER:
                board.fleeting[s.base_of[slot], s.controller[slot]] += lasting.amount
            elif lasting.effect == Effect.BREAKPOINT:
                board.later_limit[s.base_of[slot]] -= lasting.amount
    for base in range(s.n_bases):
        m.base_worth[base] = base_worth(s, cx, m, base)


@kernel
def adopt(m: Mind, policy: Policy) -> None:
    """Think with an agent's weights from now on."""
    for weight in range(WEIGHTS):
        m.w[weight] = policy.weights[weight]


@kernel
def take_sides(s: State, cx: Context, m: Mind, me: int) -> None:
    """Set what a VP for each seat is worth to `me`. A rival's counts the more, the further ahead they are."""
    m.me, total, furthest = me, 0.0, 0.0
    for seat in range(s.players):
        progress = min(s.score[seat] / cx.target_vp, 1.0)
        m.rivalry[seat] = 0.0 if seat == me else 1.0 + abs(m.w[W.LEADER]) * progress**2
        total, furthest = total + m.rivalry[seat], max(furthest, progress)
    m.patience = 1.0 - m.w[W.HASTE] * furthest
    m.next_up = s.current if s.phase < Phase.PLAY else next_seat(s, s.current)
    for seat in range(s.players):
        m.rivalry[seat] *= -m.w[W.RIVALS] / total
    m.rivalry[me] = 1.0


@kernel
def shift(m: Mind, base: int, seat: int, power: int, minions: int, fleeting: int) -> None:
    """Add to the change that is being weighed."""
    if base != NO_BASE:
        m.change.touched |= 1 << base
        m.change.power[base, seat] += power
        m.change.minions[base, seat] += minions
        m.change.fleeting[base, seat] += fleeting


@kernel
def promise(m: Mind, base: int, seat: int, cards: int) -> None:
    """Add to the change some cards that keep bringing minions to a base."""
    if base != NO_BASE and cards:
        m.change.touched |= 1 << base
        m.change.promised[base, seat] += cards


@kernel
def weigh(s: State, cx: Context, m: Mind) -> float:
    """What the change is worth. It is then forgotten."""
    gain, change = 0.0, m.change
    for base in members(change.touched):
        gain += base_worth(s, cx, m, base) - m.base_worth[base]
        change.limit[base] = 0
        for seat in range(MAX_PLAYERS):
            change.power[base, seat] = change.minions[base, seat] = change.fleeting[base, seat] = 0
            change.promised[base, seat] = 0
    change.touched = 0
    return gain


@kernel
def swap_worth(s: State, cx: Context, m: Mind, base: int, printed: int) -> float:
    """What it is worth to put another base in the place of one."""
    board, old = m.board, m.board.printed[base]
    harder = m.cards[printed].breakpoint - m.cards[old].breakpoint
    _set_prizes(s, cx, m, base, printed)
    m.change.limit[base], m.change.touched = harder, 1 << base
    board.later_limit[base] += harder
    worth = weigh(s, cx, m)
    board.later_limit[base] -= harder
    _set_prizes(s, cx, m, base, old)
    return worth


@kernel
def ignoring_worth(s: State, cx: Context, m: Mind, base: int, seats: int) -> float:
    """What it is worth that these seats, and no others, ignore a base. The change that is being weighed stays."""
    board = m.board
    before, old = base_worth(s, cx, m, base), board.ignoring[base]
    board.ignoring[base] = seats
    _set_prizes(s, cx, m, base, board.printed[base])
    after = base_worth(s, cx, m, base)
    board.ignoring[base] = old
    _set_prizes(s, cx, m, base, board.printed[base])
    return after - before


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
    return 0.0 if base == NO_BASE or base == s.scoring else life_with(room_at(s, m, base))
