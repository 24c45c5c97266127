"""The power that the heuristic could still bring to a base in its turn, after the play that it is weighing."""

from simcore.jit.bits import lowest, members
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import MAX_PILE, Phase
from simcore.smash_up.kernels.heuristic.layout import CardSketch, Mind
from simcore.smash_up.kernels.layout import State
from simcore.smash_up.kernels.rules.basics import has
from simcore.smash_up.kernels.rules.grants import open_grants
from simcore.smash_up.kernels.rules.piles import copies
from simcore.smash_up.mechanics.words import Holding, Type

NO_PLAY = -1  # In place of the most power that a play allows.


@kernel
def strongest(s: State, slots: int) -> int:
    best = lowest(slots)
    for slot in members(slots):
        if s.power[slot] > s.power[best]:
            best = slot
    return best


@kernel
def is_playing(s: State, m: Mind) -> bool:
    return s.phase == Phase.PLAY and s.current == m.me


@kernel
def _surge(s: State, m: Mind, card: CardSketch, base: int) -> int:
    """The power that an action could add to a base, once one more minion is there."""
    surge = card.surge + card.surge_each * (m.board.minions[base, m.me] + 1)
    elsewhere = s.minions & s.controlled[m.me] & ~s.at[base]
    for _ in range(card.pulls):
        if elsewhere:
            slot = strongest(s, elsewhere)
            surge += s.power[slot]
            elsewhere ^= 1 << slot
    return surge


@kernel
def note_actions(s: State, m: Mind) -> None:
    """Fill `m.surges` and `m.summons` from `me`'s hand, once for a decision."""
    m.summons = NO_PLAY
    for base in range(s.n_bases):
        m.surges[base] = 0
    if not is_playing(s, m) or not open_grants(s, Type.ACTION):
        return
    for index in members(s.hand[m.me] & s.of_type[m.me, Type.ACTION]):
        card = m.cards[s.printed[m.me, index]]
        if not card.spreads:
            m.summons = max(m.summons, card.follow_up)
        if card.surge or card.surge_each or card.pulls:
            for base in range(s.n_bases):
                m.surges[base] = max(m.surges[base], _surge(s, m, card, base))


@kernel
def _best_minion(s: State, m: Mind, cards: int, limit: int) -> int:
    """The power that one play could bring from some of `me`'s minions, with the chain of extras that may follow."""
    cards &= s.of_type[m.me, Type.MINION]
    best, chain = 0, 0
    while limit > NO_PLAY:
        link, next_limit = MAX_PILE, NO_PLAY  # The minion that gives the best extra.
        for index in members(cards):
            card = m.cards[s.printed[m.me, index]]
            if card.power <= limit:
                best = max(best, chain + card.power)
                if card.sure_follow_up and card.follow_up > next_limit:
                    link, next_limit = index, card.follow_up
        if next_limit > NO_PLAY:
            chain += m.cards[s.printed[m.me, link]].power
            cards &= ~(1 << link)
        limit = next_limit
    return best


@kernel
def reach_after(s: State, m: Mind, index: int, base: int) -> int:
    """The power that `me` could add to a base in this turn after playing one of its minions there."""
    if not is_playing(s, m):
        return 0
    me, revived = m.me, 0
    unused_specials = s.discards[me] & s.special_cards[me] & ~s.spent_names[me, me]
    for other in members(unused_specials & ~copies(s, me, index)):
        revived = max(revived, m.cards[s.printed[me, other]].revival)
    limit = m.cards[s.printed[me, index]].follow_up
    for number in members(open_grants(s, Type.MINION)):
        grant = s.grants[number]
        if has(grant.bases, base) and grant.holding != Holding.NO_MINION_OF_YOURS:
            limit = max(limit, grant.max_power)
    rest = s.hand[me] & ~(1 << index)
    if limit > NO_PLAY:
        return revived + m.surges[base] + _best_minion(s, m, rest, limit)
    return revived + max(m.surges[base], _best_minion(s, m, rest, m.summons))  # Its one action does either.
