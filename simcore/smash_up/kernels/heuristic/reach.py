"""The power that the heuristic could still bring to a base in its turn, after the play that it is weighing."""

from simcore.jit.bits import lowest, members
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import MAX_PILE, Phase
from simcore.smash_up.kernels.heuristic.layout import Mind
from simcore.smash_up.kernels.layout import State
from simcore.smash_up.kernels.rules.grants import open_grants
from simcore.smash_up.kernels.rules.piles import copies
from simcore.smash_up.mechanics.words import Holding, Type


@kernel
def strongest(s: State, slots: int) -> int:
    best = lowest(slots)
    for slot in members(slots):
        best = slot if s.power[slot] > s.power[best] else best
    return best


@kernel
def _is_playing(s: State, m: Mind) -> bool:
    return s.phase == Phase.PLAY and s.current == m.me


@kernel
def note_actions(s: State, m: Mind) -> None:
    """Fill `m.surges` and `m.summons` from `me`'s hand, once for a decision."""
    me, m.summons = m.me, -1
    for base in range(s.n_bases):
        m.surges[base] = 0
    may_act = _is_playing(s, m) and open_grants(s, Type.ACTION) != 0
    for index in members(s.hand[me] & s.of_type[me, Type.ACTION] if may_act else 0):
        card = m.cards[s.printed[me, index]]
        if not card.spreads:
            m.summons = max(m.summons, card.follow_up)
        for base in range(s.n_bases if card.surge or card.surge_each or card.pulls else 0):
            surge = card.surge + card.surge_each * (m.board.minions[base, me] + 1)
            elsewhere = s.minions & s.controlled[me] & ~s.at[base]
            for _ in range(card.pulls):
                if elsewhere:
                    slot = strongest(s, elsewhere)
                    surge, elsewhere = surge + s.power[slot], elsewhere ^ 1 << slot
            m.surges[base] = max(m.surges[base], surge)


@kernel
def _best_minion(s: State, m: Mind, cards: int, limit: int) -> int:
    """The power that one play could bring from some of `me`'s minions, with the chain of extras that may follow."""
    cards &= s.of_type[m.me, Type.MINION]
    best, chain = 0, 0
    while limit >= 0:
        link, following = MAX_PILE, -1
        for index in members(cards):
            card = m.cards[s.printed[m.me, index]]
            if card.power <= limit:
                best = max(best, chain + card.power)
                if card.sure_follow_up and card.follow_up > following:
                    link, following = index, card.follow_up
        if following >= 0:
            chain += m.cards[s.printed[m.me, link]].power
        cards, limit = cards & ~(1 << link), following
    return best


@kernel
def reach_after(s: State, m: Mind, index: int, base: int) -> int:
    """The power that `me` could add to a base in this turn after playing one of its minions there."""
    if not _is_playing(s, m):
        return 0
    me, revived = m.me, 0
    for other in members(s.discards[me] & s.special_cards[me] & ~s.spent_names[me, me] & ~copies(s, me, index)):
        revived = max(revived, m.cards[s.printed[me, other]].revival)
    rest, limit = s.hand[me] & ~(1 << index), m.cards[s.printed[me, index]].follow_up
    for number in members(open_grants(s, Type.MINION)):
        grant = s.grants[number]
        if (grant.bases >> base) & 1 and grant.holding != Holding.NO_MINION_OF_YOURS:
            limit = max(limit, grant.max_power)
    if limit >= 0:
        return revived + m.surges[base] + _best_minion(s, m, rest, limit)
    return revived + max(m.surges[base], _best_minion(s, m, rest, m.summons))
