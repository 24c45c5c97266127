"""What a base is likely to pay, as `m.board` has it and with the change that is being weighed."""

from simcore.jit.compiler import inlined, kernel
from simcore.smash_up.kernels.codes import Phase
from simcore.smash_up.kernels.heuristic.codes import WIN
from simcore.smash_up.kernels.heuristic.layout import Mind, W
from simcore.smash_up.kernels.heuristic.outlook import odds, outlook_with
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.basics import has

PLACES = 3  # Those that a base pays for.
NO_LEADER = -1
USUAL_AMBUSH = 3  # The power that a rival's special is expected to bring to a scoring.


@kernel
def is_spent(s: State, base: int) -> bool:
    """Whether a base has paid out, and its cards are about to be discarded."""
    return base == s.scoring and s.phase != Phase.RANK


@kernel
def vp_worth(cx: Context, m: Mind, score: int, vp: float) -> float:
    """What some more VP are worth to a seat. Each counts for more than the last, and for 1 halfway to the target."""
    lateness = min((2.0 * score + vp) / cx.target_vp, 2.0) - 1.0
    return vp * (1.0 + m.w[W.LATE_VP] * lateness)


@kernel
def set_prizes(s: State, cx: Context, m: Mind, base: int, printed: int) -> None:
    """Note what each seat's taking each place at a base, some turns from now, would be worth."""
    card = m.cards[printed]
    m.board.printed[base] = printed
    m.deciding &= ~(1 << base)
    for seat in range(s.players):
        perks = 0.0 if has(m.board.ignoring[base], seat) else m.w[W.BASE_ABILITY]
        for place in range(PLACES):
            prize = vp_worth(cx, m, s.score[seat], 1.0 * card.vp[place]) + perks * card.perks[place]
            score = s.score[seat] + card.vp[place]
            ending = 0.0
            if score >= cx.target_vp:
                prize += m.w[W.MATCH_POINT]
                best_left = card.vp[1] if place == 0 else card.vp[0]
                if score > best_rival_score(s, seat) + best_left:
                    brink = W.BRINK if seat == s.current else W.NEXT_BRINK
                    ending = m.rivalry[seat] * m.w[brink]
                    m.deciding |= 1 << base
            m.prizes[base, seat, place] = m.rivalry[seat] * prize
            m.endings[base, seat, place] = ending


@kernel
def best_rival_score(s: State, seat: int) -> int:
    best = 0
    for rival in range(s.players):
        if rival != seat:
            best = max(best, s.score[rival])
    return best


@kernel
def _worth_now(s: State, cx: Context, m: Mind, base: int) -> float:
    """What a base pays if it scores as it stands."""
    card, contest = m.cards[m.board.printed[base]], m.contest
    worth = 0.0
    best, leader = cx.target_vp - 0.5, NO_LEADER
    for seat in range(s.players):
        power, vp = contest.now[seat], 0.0
        if power >= 1 or contest.minions[seat] > 0:
            place = 0
            for rival in range(s.players):
                place += 1 if contest.now[rival] > power else 0
            if not has(m.board.ignoring[base], seat):
                vp = card.per_minion * contest.minions[seat]
                if place == 0:
                    vp += card.per_power * power
                if place < PLACES:
                    worth += m.rivalry[seat] * m.w[W.BASE_ABILITY] * card.perks[place]
            if place < PLACES:
                vp += card.vp[place]
        worth += m.rivalry[seat] * vp_worth(cx, m, s.score[seat], vp)
        score = s.score[seat] + vp
        if score > best:
            best, leader = score, seat
        elif score == best:
            leader = NO_LEADER
    if leader != NO_LEADER:
        worth += WIN if leader == m.me else -WIN
    return worth + m.w[W.SCORE_NOW]


@kernel
def _worth_ready(s: State, cx: Context, m: Mind, base: int) -> float:
    """What a base pays that is ready to score, given that a rival's special may yet change the order."""
    plain = worth = _worth_now(s, cx, m, base)
    if base == s.scoring:
        return plain
    for seat in range(s.players):
        if m.lurking[seat]:
            m.contest.now[seat] += USUAL_AMBUSH
            upset = _worth_now(s, cx, m, base) - plain
            m.contest.now[seat] -= USUAL_AMBUSH
            worth += m.w[W.LURKING] * m.lurking[seat] * upset
    return worth


@kernel
def _worth_later(s: State, m: Mind, base: int, room: int) -> float:
    """What a base is expected to pay, with `room` more power to come."""
    card, contest = m.cards[m.board.printed[base]], m.contest
    outlook = outlook_with(m, room)
    rivals = s.players - 1
    for seat in range(s.players):
        wait = seat - m.next_up  # In turns.
        if wait < 0:
            wait += s.players
        contest.lead[seat] = contest.later[seat] + outlook.edge * (rivals - wait) / rivals
        joins = outlook.joins_late if wait else outlook.joins
        contest.stays[seat] = 1.0 if contest.minions[seat] > 0 else joins
    worth = 0.0
    for seat in range(s.players):
        first, second, third = contest.stays[seat], 0.0, 0.0  # Its chance of each place.
        for rival in range(s.players):
            if rival != seat:
                behind = contest.lead[rival] - contest.lead[seat]
                beaten = contest.stays[rival] * odds(behind * outlook.scale)
                third += (second - third) * beaten
                second += (first - second) * beaten
                first -= first * beaten
        worth += first * m.prizes[base, seat, 0] + second * m.prizes[base, seat, 1] + third * m.prizes[base, seat, 2]
        worth += outlook.soon * (first * m.endings[base, seat, 0] + second * m.endings[base, seat, 1])
        if not has(m.board.ignoring[base], seat):
            final_power = contest.later[seat] + 0.5 * room
            worth += m.rivalry[seat] * first * card.per_power * final_power
            worth += m.rivalry[seat] * card.per_minion * contest.minions[seat]
    return worth * outlook.discount + m.staying[base] * outlook.life


@inlined
def _standing(m: Mind, base: int, seat: int) -> tuple[int, int, int]:
    """A seat's power at a base, the part of it that will last, and its number of minions."""
    board, change = m.board, m.change
    power = max(board.power[base, seat] + change.power[base, seat], 0)
    kept = max(power - board.fleeting[base, seat] - change.fleeting[base, seat], 0)
    return power, kept, board.minions[base, seat] + change.minions[base, seat]


@inlined
def _to_come(m: Mind, base: int, seat: int) -> float:
    """The power that a seat's specials and ongoing extras are expected to bring to a base."""
    promised = m.board.promised[base, seat] + m.change.promised[base, seat]
    return m.w[W.AMBUSH] * m.board.reserve[base, seat] + m.w[W.FEED] * promised


@inlined
def _stake(m: Mind, seat: int, kept: int, minions: int) -> float:
    """What a seat's cards at a base are worth in themselves, whatever place they take."""
    stake = m.rivalry[seat] * (m.w[W.POWER] * kept + m.w[W.MINION] * minions)
    focus = m.w[W.FOCUS] * kept * kept * 0.05
    presence = m.w[W.PRESENCE] if minions > 0 else 0.0
    style = focus + presence
    return stake + style if seat == m.me else stake


@kernel
def _base_worth(s: State, cx: Context, m: Mind, base: int) -> float:
    board, contest = m.board, m.contest
    total, lasting, stake = 0, 0, 0.0
    for seat in range(s.players):
        power, kept, minions = _standing(m, base, seat)
        contest.now[seat] = power + board.reserve[base, seat]
        contest.later[seat] = kept + _to_come(m, base, seat)
        contest.minions[seat] = minions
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
    out. It was a seventh of the heuristic's time. Seat `b` plays next, and `a` after it.
    """
    board = m.board
    card = m.cards[board.printed[base]]
    unusual = card.per_power != 0 or card.per_minion != 0 or has(m.deciding, base)
    if s.players != 2 or base == s.scoring or unusual:
        return _base_worth(s, cx, m, base)
    a, b = 1 - m.next_up, m.next_up
    power_a, kept_a, minions_a = _standing(m, base, a)
    power_b, kept_b, minions_b = _standing(m, base, b)
    if power_a + power_b >= board.limit[base] + m.change.limit[base]:
        return _base_worth(s, cx, m, base)
    outlook = outlook_with(m, board.later_limit[base] - kept_a - kept_b)
    lead = kept_a - kept_b + _to_come(m, base, a) - _to_come(m, base, b) - outlook.edge
    stays_a = 1.0 if minions_a > 0 else outlook.joins_late
    stays_b = 1.0 if minions_b > 0 else outlook.joins
    both_stay = stays_a * stays_b
    b_second = both_stay * odds(lead * outlook.scale)
    a_second = both_stay - b_second
    worth = (stays_a - a_second) * m.prizes[base, a, 0] + a_second * m.prizes[base, a, 1]
    worth += (stays_b - b_second) * m.prizes[base, b, 0] + b_second * m.prizes[base, b, 1]
    worth = worth * outlook.discount + m.staying[base] * outlook.life
    return worth + _stake(m, a, kept_a, minions_a) + _stake(m, b, kept_b, minions_b)
