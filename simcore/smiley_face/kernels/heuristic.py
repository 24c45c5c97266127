"""The heuristic: each option's expected points, less what the cards that it spends would be worth next round."""

from simcore.kernels.bits import count, members
from simcore.kernels.compiler import kernel
from simcore.kernels.layout import NOBODY, Policy
from simcore.kernels.records import Floats
from simcore.smiley_face.kernels.areas import card_of, counts_as, suit_of
from simcore.smiley_face.kernels.certain import favour_sure_wins
from simcore.smiley_face.kernels.codes import EMOTIONS, NOTHING, SUITS, SUPPORT, Card, Phase, W
from simcore.smiley_face.kernels.effects import (
    WORST,
    best_swap_for,
    boosting,
    giving,
    going_out_with,
    hand_to_look_at,
    list_gifts,
    mischief_gain,
    promoting,
    supporting,
    swapping,
    swapping_rewards,
    taking,
    taking_back,
    use_of,
)
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.options import others, oustable
from simcore.smiley_face.kernels.outlook import (
    best_after,
    chance,
    keep_value,
    look_ahead_now,
    odds_of,
    prospect,
    weigh_stakes,
)

RATING_PER_POINT = 40.0  # A typical move is worth a quarter of a point.
GIFT, COST, FIGHT = range(3)  # Rows of `by_suit`. `list_gifts` fills the first.


@kernel
def _rate_fights(s: State, cx: Context, w: Floats, passing: float, token: float) -> float:
    """Work out what playing out each suit is worth, after its cost. Return the best worth of staying in."""
    view, me = cx.outlook, s.seat
    score, staying = best_after(view, me, 0, 0.0), passing + token
    for suit in range(SUITS):
        cx.by_suit[FIGHT, suit] = passing + token - w[W.COMMIT] * cx.by_suit[COST, suit]
        if view.suits[me, suit] + view.hand[suit] > score:
            odds = odds_of(cx, view, me, view.suits[me, suit] + view.hand[suit])
            fight = prospect(s, cx, view, odds, me, 0.0) + token * (1 - chance(view, odds, odds + view.rest[me]))
            cx.by_suit[FIGHT, suit] = fight - w[W.COMMIT] * cx.by_suit[COST, suit]
            staying = max(staying, cx.by_suit[FIGHT, suit])
    return staying


@kernel
def _rate_going_out(s: State, cx: Context, w: Floats, card: int, passing: float) -> float:
    """For the mischief cards that end their player's round."""
    if card == Card.CANCEL_ROUND:
        return 0.0
    if card == Card.TAKE_BACK:
        return taking_back(s, cx, w)
    allies = oustable(s, cx)
    best = WORST if allies else passing
    for ally in members(allies):
        best = max(best, supporting(s, cx, ally))
    return best


@kernel
def _rate_turn(s: State, cx: Context, w: Floats) -> None:
    view, me, contested = cx.outlook, s.seat, s.active & others(s) != 0
    score = best_after(view, me, 0, 0.0)
    passing = going_out_with(s, cx, score)
    list_gifts(s, cx)
    for suit in range(SUITS):
        cx.by_suit[COST, suit] = 0.0
    n_cards = count(s.hand_set[me] & ~(1 << Card.SWAP_REWARDS))
    for option in range(n_cards):
        card = s.options[option]
        cx.ratings[option] = -keep_value(s, cx, w, card)
        if card < EMOTIONS:
            cx.by_suit[COST, suit_of(card)] += s.hand[me, card] * max(0.0, -cx.ratings[option])
    cx.ratings[n_cards] = best_out = passing
    for option in range(n_cards + 1, s.n_options):
        worth = supporting(s, cx, s.options[option] - SUPPORT)
        best_out = max(best_out, worth)
        cx.ratings[option] = worth + w[W.SUPPORT] * contested
    staying = _rate_fights(s, cx, w, passing, view.patience * (best_out - passing))
    wait = w[W.WAIT] * cx.settings.points[s.round_no] * contested
    ally = view.favourite
    for option in range(n_cards):
        card = s.options[option]
        if card < EMOTIONS:
            suit, amount = suit_of(card), counts_as(s, cx, card)
            worth = max(staying, cx.by_suit[FIGHT, suit] + w[W.COMMIT] * max(0.0, -cx.ratings[option]))
            if ally != NOBODY and amount > cx.by_suit[GIFT, suit]:  # Play it now, to give it next turn.
                gift = giving(s, cx, ally, suit, amount - view.gift_hope, 0.0)
                worth = max(worth, passing + view.patience * (gift - passing))
            shown = max(0.0, view.suits[me, suit] + amount - score) * contested
            worth += wait + shown * (w[W.BLUFF] + w[W.SHOW] * (cx.by_suit[FIGHT, suit] >= staying))
        elif card >= Card.TAKE_BACK:
            worth = _rate_going_out(s, cx, w, card, passing)
        else:
            # An effect can wait for a later turn, when less can undo it.
            worth = staying + wait + mischief_gain(s, cx, w, card) * (w[W.TIMING] if contested else 1.0)
        cx.ratings[option] += worth


@kernel
def _rate_target(s: State, cx: Context, w: Floats, choice: int) -> float:
    phase, view = s.phase, cx.outlook
    if phase == Phase.GIFT or phase == Phase.TAKE_BACK:
        suit, amount = suit_of(card_of(choice)), 0 if choice == NOTHING else counts_as(s, cx, choice)
        if phase == Phase.GIFT:
            return giving(s, cx, s.other, suit, amount, amount)
        kept = 0.0 if choice == NOTHING else keep_value(s, cx, w, card_of(choice))
        return going_out_with(s, cx, best_after(view, s.seat, suit, -amount)) + kept
    if phase == Phase.PEEK_TOKENS:
        unseen = count(s.token_set[choice] & ~s.tokens_seen[s.seat])
        return 0.01 * unseen * cx.stakes.standing[choice] / (1 + cx.stakes.standing[choice])
    if phase == Phase.PEEK_HAND or phase == Phase.TRADE_HAND:
        return hand_to_look_at(s, cx, w, choice, phase == Phase.TRADE_HAND)
    if phase == Phase.BOOST:
        return boosting(s, cx, choice)
    if phase == Phase.STEAL_THREE or phase == Phase.STEAL_FOUR:
        return taking(s, cx, choice, NOTHING)
    if phase == Phase.RETURN_CARD:
        return -use_of(s, cx, w, choice)
    if phase == Phase.SWAP_PLAYED:
        return best_swap_for(s, cx, choice)
    if phase == Phase.SWAP_WITH:
        return swapping(s, cx, s.picked, choice)
    if phase == Phase.PROMOTE_SUIT:
        return promoting(s, cx, w, choice)
    if phase == Phase.OUST_SUPPORTER:
        list_gifts(s, cx)
        return supporting(s, cx, choice)
    return 0.0 if choice == NOTHING else swapping_rewards(s, cx) - keep_value(s, cx, w, Card.SWAP_REWARDS)


@kernel
def rate(s: State, cx: Context, policy: Policy, seed: int) -> None:
    w = policy.weights
    weigh_stakes(s, cx, w)
    look_ahead_now(s, cx, w)
    if s.phase == Phase.TURN:
        _rate_turn(s, cx, w)
    else:
        for option in range(s.n_options):
            cx.ratings[option] = _rate_target(s, cx, w, s.options[option])
    for option in range(s.n_options):
        cx.ratings[option] *= RATING_PER_POINT
    favour_sure_wins(s, cx)
