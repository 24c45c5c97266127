"""A seat's view of the game, and each base."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import inlined, kernel
from simcore.kernels.network.inputs import begin, note, note_amount, note_entry, note_pair
from simcore.kernels.network.layout import Mind
from simcore.smash_up.kernels.codes import MAX_PILE, Phase
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.learned import inputs
from simcore.smash_up.kernels.learned.standings import contest, ending_of, nearness
from simcore.smash_up.kernels.learned.tables import Table
from simcore.smash_up.kernels.rules.abilities import author_of
from simcore.smash_up.kernels.rules.basics import base_name, has, next_seat
from simcore.smash_up.kernels.rules.frames import is_in_step
from simcore.smash_up.kernels.rules.grants import open_grants
from simcore.smash_up.kernels.rules.layers import refresh
from simcore.smash_up.kernels.rules.scoring import PAID_PLACES, ready_bases
from simcore.smash_up.kernels.rules.winning import standing
from simcore.smash_up.mechanics.words import Type


@inlined
def is_asking(s: State) -> bool:
    """Whether the pending decision belongs to a step."""
    return s.depth > 0 and is_in_step(s.frames[s.depth - 1])


@kernel
def _plays_left(s: State, me: int, kind: int) -> int:
    left = 0
    if me == s.current and s.phase == Phase.PLAY:
        for number in members(open_grants(s, kind)):
            left += s.grants[number].left
    return left


@kernel
def _tell_scores(s: State, cx: Context, m: Mind, me: int) -> None:
    best, fewest_lent = -cx.target_vp, MAX_PILE
    for seat in range(s.players):
        side = Table.OWN_FACTION if seat == me else Table.RIVAL_FACTION
        if seat == me or seat == next_seat(s, me):
            note_entry(m, side, s.factions[seat, 0])
            note_entry(m, side, s.factions[seat, 1])
        if seat != me:
            best = max(best, standing(s, seat))
            fewest_lent = min(fewest_lent, count(s.lent[seat]))
    own = standing(s, me)
    note_pair(m, inputs.NEEDS, cx.target_vp - own, cx.target_vp - best)
    note_pair(m, inputs.VP_LEAD, own - best, s.players)
    if s.lent[me] or fewest_lent:
        note_pair(m, inputs.MADNESS, count(s.lent[me]), fewest_lent)
    ready = ready_bases(s, cx)
    if ready:
        gain = loss = 0
        for base in members(ready):
            there = contest(s, cx, base, me, me, 0)
            gain += there.vp
            loss += there.vp - there.vp_on_leader
        note_pair(m, inputs.PENDING, gain - loss, ending_of(cx, own + gain, best + loss))


@kernel
def _tell_hand(s: State, cx: Context, m: Mind, me: int) -> int:
    """Return the highest power in it."""
    hand, minions = s.hand[me], s.of_type[me, Type.MINION]
    best = 0
    for index in members(hand):
        note_entry(m, Table.IN_HAND, s.printed[me, index])
        best = max(best, cx.cards[s.printed[me, index]].power)
    note(m, inputs.BEST_HELD, best)
    note_pair(m, inputs.HAND, count(hand & minions), count(hand & ~minions))
    note_pair(m, inputs.HAND_SIZE, count(hand), count(s.hand[next_seat(s, me)]))
    note_pair(m, inputs.PILES, s.deck_size[me] >> 2, count(s.discards[me] & minions))
    return best


@kernel
def _tell_turn(s: State, m: Mind, me: int, minion_plays: int) -> None:
    wait = me - s.current
    note_pair(m, inputs.WAIT, s.players, wait + s.players if wait < 0 else wait)
    note_pair(m, inputs.PHASE, s.phase, me == s.current)
    note_pair(m, inputs.PLAYS, minion_plays, _plays_left(s, me, Type.ACTION))
    if me == s.seat and is_asking(s):
        f = s.frames[s.depth - 1]
        note_entry(m, Table.ASKING, f.step)
        note_pair(m, inputs.PICKS, f.picks, f.most - f.picks)


@kernel
def _tell_cards_at(s: State, m: Mind, me: int, base: int) -> None:
    here, own = s.at[base] & (s.minions | s.actions), s.controlled[me]
    note_entry(m, Table.OWN_IN_PLAY, base_name(s, base))
    note_pair(m, inputs.CROWD, count(here & s.minions & own), count(here & s.minions & ~own))
    for slot in members(here & s.active):
        note_entry(m, Table.OWN_IN_PLAY if has(own, slot) else Table.RIVAL_IN_PLAY, author_of(s, slot))
    for slot in members(here & s.hosted):
        note_pair(m, inputs.ATTACHED, not has(own, slot), not has(own, s.host[slot]))
    for slot in members(here & s.countered):
        note_amount(m, inputs.COUNTERS, not has(own, slot), s.counters[slot])


@kernel
def _tell_base(s: State, cx: Context, m: Mind, me: int, base: int, best_held: int, may_play: bool) -> None:
    begin(m)
    there = contest(s, cx, base, me, me, 0)
    near = nearness(there.left)
    note_pair(m, inputs.LEFT, there.left, s.players)
    note_pair(m, inputs.RACE, there.left, there.lead)
    note_pair(m, inputs.OWN_POWER, s.totals[base, me], there.second_lead if s.players > 2 else 0)
    note_pair(m, inputs.PAYOUT, there.vp_lead, near)
    note_pair(m, inputs.ENDING, there.ending, near)
    note_pair(m, inputs.REACH, there.left - best_held, may_play)
    if s.players > 2:
        note_pair(m, inputs.LEADER_PAYOUT, there.vp_on_leader, near)
    for place in range(min(PAID_PLACES, s.players)):
        note_amount(m, inputs.PRIZE, place, 2 * cx.cards[base_name(s, base)].vp[place] - 4)
    if base == s.scoring:
        note(m, inputs.SCORING, 0)
    _tell_cards_at(s, m, me, base)


@kernel
def tell_table(s: State, cx: Context, m: Mind, me: int) -> None:
    refresh(s, cx)
    begin(m)
    minion_plays = _plays_left(s, me, Type.MINION)
    _tell_scores(s, cx, m, me)
    _tell_turn(s, m, me, minion_plays)
    best_held = _tell_hand(s, cx, m, me)
    for base in range(s.n_bases):
        _tell_base(s, cx, m, me, base, best_held, minion_plays > 0)
