"""What cards that are not in play are worth to the heuristic: in a hand, a deck or a discard pile."""

from simcore.jit.bits import count
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import BASES
from simcore.smash_up.kernels.heuristic.changes import swap_worth
from simcore.smash_up.kernels.heuristic.codes import NOT_YET
from simcore.smash_up.kernels.heuristic.known import knows_type
from simcore.smash_up.kernels.heuristic.layout import Mind, W
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.rules.basics import has
from simcore.smash_up.kernels.rules.piles import copies
from simcore.smash_up.mechanics.verbs import Do
from simcore.smash_up.mechanics.words import Type

BIG_SWING = 6  # An action that can shift this much power may decide a base.
USUAL_ABILITIES = 0.35  # What those of an ordinary card are worth.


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
    if not knows_type(card.type):
        return 0.0
    worth = m.w[W.CARD_ABILITY] * (card.worth + card.presence - USUAL_ABILITIES)
    if card.type == Type.MINION:
        worth += m.w[W.CARD_POWER] * (card.power - 1.0)
    return worth


@kernel
def keep_worth(s: State, cx: Context, m: Mind, owner: int, index: int) -> float:
    """What a card is worth in its owner's hand, to its owner."""
    worth = m.w[W.CARD] * scarcity(s, cx, m, owner) + quality(s, m, owner, index)
    minions = s.of_type[owner, Type.MINION]
    if owner == m.me and has(minions, index):
        others = count(s.hand[owner] & minions & ~(1 << index))
        worth += m.w[W.NEED_MINION] / (1.0 + others)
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
    other_copies = count(copies(s, owner, index) & s.discards[owner] & ~(1 << index))
    worth /= 1.0 + other_copies
    minions = s.of_type[owner, Type.MINION]
    if has(minions, index):
        buried = count(s.discards[owner] & minions)
        worth += m.w[W.GRAVE_MINION] * _digging(s, m, owner) / (2.0 + buried)
    return worth


@kernel
def price(s: State, cx: Context, m: Mind, owner: int, index: int) -> float:
    """What its owner gives up by using a card now."""
    card = m.cards[s.printed[owner, index]]
    if has(s.discards[owner], index):
        return grave_worth(s, m, owner, index) * m.w[W.DIG_COST]
    if not has(s.hand[owner], index) or not knows_type(card.type):
        return 0.0
    if card.type == Type.MINION:
        cost = m.w[W.MINION_COST]
        later = m.w[W.HOLD_POWER] * card.power + m.w[W.HOLD_MINION] * card.worth
    else:
        cost = m.w[W.ACTION_COST]
        later = m.w[W.HOLD_ACTION] * (card.worth + card.presence)
        if card.swing >= BIG_SWING and not card.enables:
            later += m.w[W.HOLD_SWING]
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
    as_next_draw = good - m.w[W.USUAL]
    somewhere_in_deck = m.w[W.DECK] * as_next_draw
    if has(s.hand[owner], index):
        worth = -keep_worth(s, cx, m, owner, index)
    elif has(s.discards[owner], index):
        worth = -grave_worth(s, m, owner, index)
    elif has(s.seen[m.me, owner], index):
        worth = -as_next_draw
    else:
        worth = -somewhere_in_deck
    if do == Do.TAKE:
        worth += keep_worth(s, cx, m, owner, index)
    elif do == Do.DISCARD:
        worth += grave_worth(s, m, owner, index)
    elif do == Do.DECK_TOP:
        worth += as_next_draw
    else:
        worth += somewhere_in_deck
    return m.rivalry[owner] * worth
