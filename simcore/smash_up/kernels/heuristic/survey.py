"""Taking stock before a decision: whose side the heuristic is on, and its summary of the table."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import kernel
from simcore.kernels.policy import Policy
from simcore.smash_up.kernels.codes import Phase
from simcore.smash_up.kernels.heuristic.bases import base_worth, set_prizes
from simcore.smash_up.kernels.heuristic.codes import NOT_YET
from simcore.smash_up.kernels.heuristic.known import is_fleeting
from simcore.smash_up.kernels.heuristic.layout import WEIGHTS, Mind, W
from simcore.smash_up.kernels.heuristic.outlook import forget_stale_outlooks
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.abilities import watchers
from simcore.smash_up.kernels.rules.basics import every_base, next_seat
from simcore.smash_up.kernels.rules.layers import refresh
from simcore.smash_up.kernels.rules.piles import distinct
from simcore.smash_up.kernels.rules.scoring import scoring_total
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.triggers import When


@kernel
def adopt(m: Mind, policy: Policy) -> None:
    """Think with an agent's weights from now on."""
    for weight in range(WEIGHTS):
        m.w[weight] = policy.weights[weight]


@kernel
def is_before_play(s: State) -> bool:
    """Whether the current player's Play phase is still to come."""
    return s.phase == Phase.MULLIGAN or s.phase == Phase.START or s.phase == Phase.OPEN_PLAY


@kernel
def take_sides(s: State, cx: Context, m: Mind, me: int) -> None:
    """Set what a VP for each seat is worth to `me`. A rival's counts the more, the further ahead they are."""
    m.me = me
    total, furthest = 0.0, 0.0
    for seat in range(s.players):
        progress = min(s.score[seat] / cx.target_vp, 1.0)
        threat = 1.0 + abs(m.w[W.LEADER]) * progress**2
        m.rivalry[seat] = 0.0 if seat == me else threat
        total += m.rivalry[seat]
        furthest = max(furthest, progress)
    for seat in range(s.players):
        m.rivalry[seat] *= -m.w[W.RIVALS] / total
    m.rivalry[me] = 1.0
    m.patience = 1.0 - m.w[W.HASTE] * furthest
    m.next_up = s.current if is_before_play(s) else next_seat(s, s.current)


@kernel
def held_reserve(s: State, m: Mind, cards: int) -> int:
    """The power that the specials among some of `me`'s cards could bring to one scoring."""
    power = 0
    for index in members(distinct(s, m.me, cards & s.special_cards[m.me])):
        power += m.cards[s.printed[m.me, index]].ambush
    return power


@kernel
def _count_reserves(s: State, m: Mind) -> None:
    """They are the specials in `me`'s hand, and anybody's minions that can move to a scoring."""
    reserve = m.board.reserve
    held = held_reserve(s, m, s.hand[m.me])
    for base in range(s.n_bases):
        for seat in range(s.players):
            reserve[base, seat] = held if seat == m.me and base != s.scoring else 0
    waiting = every_base(s) & ~(1 << s.scoring)
    for slot in members(watchers(s, When.BEFORE_SCORING) & s.minions):
        for base in members(waiting & ~(1 << s.base_of[slot])):
            reserve[base, s.controller[slot]] += m.cards[s.slot_printed[slot]].ambush


@kernel
def _guess_lurking(s: State, m: Mind) -> None:
    """A rival's hand is taken for a fair draw from their hand and deck together, which are no secret."""
    for seat in range(s.players):
        holds_none = 1.0
        if seat != m.me:
            unseen = s.hand[seat] | s.in_deck[seat]
            for index in members(unseen & s.special_cards[seat]):
                if m.cards[s.printed[seat, index]].ambush:
                    holds_none *= 1.0 - count(s.hand[seat]) / count(unseen)
        m.lurking[seat] = 1.0 - holds_none


@kernel
def _count_abilities(s: State, m: Mind) -> None:
    """A scoring ends the abilities of the cards at a base, and starts those that work from the discard pile."""
    for slot in members(s.minions | s.actions):
        card = m.cards[s.slot_printed[slot]]
        base, seat = s.base_of[slot], s.controller[slot]
        m.staying[base] += m.rivalry[seat] * (m.w[W.STAYING] * card.presence - m.w[W.BURIAL] * card.afterlife)
        m.board.promised[base, seat] += card.feeds


@kernel
def _count_fleeting(s: State, m: Mind) -> None:
    """Note the changes to power and breakpoints that end with this turn."""
    for number in range(s.n_lasting):
        lasting = s.lasting[number]
        if not is_fleeting(lasting.until):
            continue
        for slot in members(lasting.slots & s.live):
            if lasting.effect == Effect.POWER:
                m.board.fleeting[s.base_of[slot], s.controller[slot]] += lasting.amount
            elif lasting.effect == Effect.BREAKPOINT:
                m.board.later_limit[s.base_of[slot]] -= lasting.amount


@kernel
def survey(s: State, cx: Context, m: Mind) -> None:
    """Fill `m.board` from the table."""
    refresh(s, cx)
    forget_stale_outlooks(m)
    m.guarded = NOT_YET
    for seat in range(s.players):
        m.digging[seat] = NOT_YET
    board = m.board
    for base in range(s.n_bases):
        board.limit[base] = board.later_limit[base] = scoring_total(s, cx, base)
        board.ignoring[base] = s.ignoring[base]
        m.staying[base] = 0.0
        set_prizes(s, cx, m, base, s.slot_printed[s.base_slot[base]])
        for seat in range(s.players):
            board.power[base, seat] = s.totals[base, seat]
            board.fleeting[base, seat] = board.promised[base, seat] = 0
            board.minions[base, seat] = count(s.at[base] & s.minions & s.controlled[seat])
    _count_reserves(s, m)
    _guess_lurking(s, m)
    _count_abilities(s, m)
    _count_fleeting(s, m)
    for base in range(s.n_bases):
        m.base_worth[base] = base_worth(s, cx, m, base)
