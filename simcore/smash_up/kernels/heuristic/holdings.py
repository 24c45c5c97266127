"""What cards that are not in play are worth to the heuristic: in a hand, a deck or a discard pile."""

from simcore.jit.bits import count
from simcore.jit.compiler import kernel
from simcore.jit.records import Floats
from simcore.smash_up.kernels.codes import BASES, Do, Type, W
from simcore.smash_up.kernels.heuristic.board import swap_worth
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.rules.piles import copies

BIG_SWING = 6  # An action that can shift this much power may decide a base.


@kernel
def scarcity(s: State, cx: Context, w: Floats, seat: int) -> float:
    """How much one card more or less matters to a hand: less as it nears the limit."""
    spare = cx.hand_limit - cx.draw - count(s.hand[seat])
    return w[W.GLUT] + (1.0 - w[W.GLUT]) * max(0.0, min(spare / 5.0, 1.0))


@kernel
def quality(s: State, cx: Context, w: Floats, owner: int, index: int) -> float:
    """How much better than an ordinary card one is to hold."""
    card = cx.cards[s.printed[owner, index]]
    if card.type == Type.BLANK:
        return -w[W.CARD]
    worth = w[W.CARD_ABILITY] * (card.worth + card.presence - 0.35)
    if card.type == Type.MINION:
        worth += w[W.CARD_POWER] * (card.power - 1.0)
    return worth


@kernel
def keep_worth(s: State, cx: Context, w: Floats, owner: int, index: int) -> float:
    """What a card is worth in its owner's hand, to its owner."""
    worth = w[W.CARD] * scarcity(s, cx, w, owner) + quality(s, cx, w, owner, index)
    if owner == cx.me and (s.of_type[owner, Type.MINION] >> index) & 1:
        worth += w[W.NEED_MINION] / (1.0 + count(s.hand[owner] & s.of_type[owner, Type.MINION] & ~(1 << index)))
    return worth


@kernel
def grave_worth(s: State, cx: Context, w: Floats, owner: int, index: int) -> float:
    """What a card is worth in its owner's discard pile."""
    worth = w[W.GRAVE] * cx.cards[s.printed[owner, index]].afterlife
    worth /= 1.0 + count(copies(s, owner, index) & s.discards[owner] & ~(1 << index))
    if (s.of_type[owner, Type.MINION] >> index) & 1:
        worth += w[W.GRAVE_MINION] * s.digging[owner] / (2.0 + count(s.discards[owner] & s.of_type[owner, Type.MINION]))
    return worth


@kernel
def price(s: State, cx: Context, w: Floats, owner: int, index: int) -> float:
    """What its owner gives up by using a card now."""
    card = cx.cards[s.printed[owner, index]]
    if (s.discards[owner] >> index) & 1:
        return grave_worth(s, cx, w, owner, index) * w[W.DIG_COST]
    if not (s.hand[owner] >> index) & 1:
        return 0.0
    if card.type == Type.MINION:
        cost, later = w[W.MINION_COST], w[W.HOLD_POWER] * card.power + w[W.HOLD_MINION] * card.worth
    else:
        cost, later = w[W.ACTION_COST], w[W.HOLD_ACTION] * (card.worth + card.presence)
        later += w[W.HOLD_SWING] * (card.swing >= BIG_SWING and not card.enables)
    return (cost + later * cx.patience) * scarcity(s, cx, w, owner)


@kernel
def pile_worth(s: State, cx: Context, w: Floats, h: Frame, do: int, owner: int, index: int) -> float:
    """What it is worth to send a card that is not in play, and that `me` knows, from its pile to another."""
    if do == Do.REPLACE_BASE:
        return swap_worth(s, cx, w, h.chosen_base, s.printed[owner, index])
    if owner == BASES:
        card = cx.cards[s.printed[owner, index]]
        return 0.1 * card.vp[0] / max(card.breakpoint, 1)
    good = quality(s, cx, w, owner, index)
    if do == Do.ARRANGE:
        return cx.rivalry[owner] * good
    if (s.hand[owner] >> index) & 1:
        worth = -keep_worth(s, cx, w, owner, index)
    elif (s.discards[owner] >> index) & 1:
        worth = -grave_worth(s, cx, w, owner, index)
    else:
        worth = -(1.0 if (s.seen[cx.me, owner] >> index) & 1 else w[W.DECK]) * (good - w[W.USUAL])
    if do == Do.TAKE:
        worth += keep_worth(s, cx, w, owner, index)
    elif do == Do.DISCARD:
        worth += grave_worth(s, cx, w, owner, index)
    else:
        worth += (1.0 if do == Do.DECK_TOP else w[W.DECK]) * (good - w[W.USUAL])
    return cx.rivalry[owner] * worth
