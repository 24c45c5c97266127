"""What cards that are not in play are worth to the heuristic: in a hand, a deck or a discard pile."""

from simcore.jit.bits import count
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import BASES
from simcore.smash_up.kernels.heuristic.board import NOT_YET, swap_worth
from simcore.smash_up.kernels.heuristic.layout import Mind, W
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.rules.piles import copies
from simcore.smash_up.mechanics.verbs import Do
from simcore.smash_up.mechanics.words import Type

BIG_SWING = 6  # An action that can shift this much power may decide a base.


@kernel
def scarcity(s: State, cx: Context, m: Mind, seat: int) -> float:
    """How much one card more or less matters to a hand: less as it nears the limit."""
    spare = cx.hand_limit - cx.draw - count(s.hand[seat])
    return m.w[W.GLUT] + (1.0 - m.w[W.GLUT]) * max(0.0, min(spare / 5.0, 1.0))


@kernel
def quality(s: State, m: Mind, owner: int, index: int) -> float:
    """How much better than an ordinary card one is to hold."""
    card = m.cards[s.printed[owner, index]]
    if card.type == Type.BLANK:
        return -m.w[W.CARD]
    worth = m.w[W.CARD_ABILITY] * (card.worth + card.presence - 0.35)
    if card.type == Type.MINION:
        worth += m.w[W.CARD_POWER] * (card.power - 1.0)
    return worth


@kernel
def keep_worth(s: State, cx: Context, m: Mind, owner: int, index: int) -> float:
    """What a card is worth in its owner's hand, to its owner."""
    worth = m.w[W.CARD] * scarcity(s, cx, m, owner) + quality(s, m, owner, index)
    if owner == m.me and (s.of_type[owner, Type.MINION] >> index) & 1:
        worth += m.w[W.NEED_MINION] / (1.0 + count(s.hand[owner] & s.of_type[owner, Type.MINION] & ~(1 << index)))
    return worth


@kernel
def _digging(s: State, m: Mind, owner: int) -> int:
    if m.digging[owner] == NOT_YET:
        m.digging[owner] = 0
        for index in range(s.n_cards[owner]):
            m.digging[owner] += m.cards[s.printed[owner, index]].digs
    return m.digging[owner]


@kernel
def grave_worth(s: State, m: Mind, owner: int, index: int) -> float:
    """What a card is worth in its owner's discard pile."""
    worth = m.w[W.GRAVE] * m.cards[s.printed[owner, index]].afterlife
    worth /= 1.0 + count(copies(s, owner, index) & s.discards[owner] & ~(1 << index))
    if (s.of_type[owner, Type.MINION] >> index) & 1:
        worth += (
            m.w[W.GRAVE_MINION]
            * _digging(s, m, owner)
            / (2.0 + count(s.discards[owner] & s.of_type[owner, Type.MINION]))
        )
    return worth


@kernel
def price(s: State, cx: Context, m: Mind, owner: int, index: int) -> float:
    """What its owner gives up by using a card now."""
    card = m.cards[s.printed[owner, index]]
    if (s.discards[owner] >> index) & 1:
        return grave_worth(s, m, owner, index) * m.w[W.DIG_COST]
    if not (s.hand[owner] >> index) & 1:
        return 0.0
    if card.type == Type.MINION:
        cost, later = m.w[W.MINION_COST], m.w[W.HOLD_POWER] * card.power + m.w[W.HOLD_MINION] * card.worth
    else:
        cost, later = m.w[W.ACTION_COST], m.w[W.HOLD_ACTION] * (card.worth + card.presence)
        later += m.w[W.HOLD_SWING] * (card.swing >= BIG_SWING and not card.enables)
    return (cost + later * m.patience) * scarcity(s, cx, m, owner)


@kernel
def pile_worth(s: State, cx: Context, m: Mind, h: Frame, do: int, owner: int, index: int) -> float:
    """What it is worth to send a card that is not in play, and that `me` knows, from its pile to another."""
    if do == Do.REPLACE_BASE:
        return swap_worth(s, cx, m, h.chosen_base, s.printed[owner, index])
    if owner == BASES:
        card = m.cards[s.printed[owner, index]]
        return 0.1 * card.vp[0] / max(card.breakpoint, 1)
    good = quality(s, m, owner, index)
    if do == Do.ARRANGE:
        return m.rivalry[owner] * good
    if (s.hand[owner] >> index) & 1:
        worth = -keep_worth(s, cx, m, owner, index)
    elif (s.discards[owner] >> index) & 1:
        worth = -grave_worth(s, m, owner, index)
    else:
        worth = -(1.0 if (s.seen[m.me, owner] >> index) & 1 else m.w[W.DECK]) * (good - m.w[W.USUAL])
    if do == Do.TAKE:
        worth += keep_worth(s, cx, m, owner, index)
    elif do == Do.DISCARD:
        worth += grave_worth(s, m, owner, index)
    else:
        worth += (1.0 if do == Do.DECK_TOP else m.w[W.DECK]) * (good - m.w[W.USUAL])
    return m.rivalry[owner] * worth
