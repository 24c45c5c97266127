"""The heuristic: each option's expected points, less what the cards that it spends would be worth next round."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import inlined, kernel
from simcore.jit.lanes import Lanes, highest, if_below, lane, load, most, spread, store, total, where, wide
from simcore.jit.records import Floats
from simcore.kernels.layout import NOBODY
from simcore.kernels.policy import Policy
from simcore.smiley_face.kernels.codes import ALL_EMOTIONS, NOTHING, PEEKS, SUITS, VALUES, Card, Phase
from simcore.smiley_face.kernels.heuristic.certain import favour_sure_wins
from simcore.smiley_face.kernels.heuristic.codes import WORST, W
from simcore.smiley_face.kernels.heuristic.effects import (
    best_swap_for,
    boosting,
    mischief_gain,
    peeking_at_hand,
    peeking_at_tokens,
    promoting,
    stealing,
    swapping,
    trading,
    use_of,
)
from simcore.smiley_face.kernels.heuristic.keeping import keep_value, keep_values
from simcore.smiley_face.kernels.heuristic.lanes import VALUE_LANES, by_suit
from simcore.smiley_face.kernels.heuristic.layout import Mind
from simcore.smiley_face.kernels.heuristic.outlook import chance, going_out, look_ahead, own_odds, playing_on
from simcore.smiley_face.kernels.heuristic.reading import best_gifts, counts, held, is_contested, own_suits, top_count
from simcore.smiley_face.kernels.heuristic.stakes import swapping_rewards, weigh_stakes
from simcore.smiley_face.kernels.heuristic.support import (
    giving,
    preparing_gifts,
    supports,
    taking_all_back,
    taking_back,
)
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.options import oustable, playable, supportable
from simcore.smiley_face.kernels.rules.pieces import seat_of
from simcore.smiley_face.kernels.rules.seats import seats_above

RATING_PER_POINT = 40.0  # A typical move is worth a quarter of a point.
_NO_SUIT = SUITS  # The lane for playing no more cards.


@inlined
def _survey_hand(s: State, cx: Context, m: Mind, w: Floats) -> tuple[Lanes, Lanes]:
    """Fill `keeps`. Return, by suit, what the good cards in hand are worth to keep, and the most that one counts."""
    costs = tops = spread(0.0)
    for suit in range(SUITS):
        keeps = keep_values(s, cx, w, suit)
        store(m.keeps[suit], keeps)
        cost = total(held(s, suit, VALUE_LANES) * most(keeps, 0.0))
        costs = where(1 << suit, cost, costs)
        tops = where(1 << suit, top_count(s, cx, s.hand_set[s.seat], suit), tops)
    return costs, tops


@inlined
def _playing_out(s: State, m: Mind, score: float, best_support: float) -> tuple[float, Lanes]:
    """The worth of passing with this score, and that of playing out each suit."""
    view = m.outlook
    odds = own_odds(s, view, most(by_suit(view.ahead, s.seat), score))
    worths = going_out(s, m, odds)
    passing = lane(worths, _NO_SUIT)
    # A seat that fails may still support somebody, if the place is not taken by then.
    failing = 1.0 - chance(view, odds, view.rivals)
    token = view.patience * max(0.0, best_support - passing)
    token_if_failing = token / max(lane(failing, _NO_SUIT), 1e-6)
    return passing, worths + failing * token_if_failing


@inlined
def _rate_emotions(
    s: State, cx: Context, m: Mind, w: Floats, own: Lanes, gifts: Lanes, best_support: float
) -> tuple[float, float]:
    """Fill `card_ratings` for the emotion cards. Return the worth of passing and of staying in."""
    view = m.outlook
    score = highest(own)
    costs, tops = _survey_hand(s, cx, m, w)
    passing, played_out = _playing_out(s, m, score, best_support)
    fights = played_out - costs * w[W.COMMIT]
    staying = highest(fights)
    prepared = spread(WORST)  # The worth of playing each suit's top card, to give it to the favourite.
    if view.favourite != NOBODY:
        later = (preparing_gifts(s, m, score, tops) - passing) * view.patience + passing
        prepared = if_below(gifts, tops, later, WORST)
    contested = is_contested(s)
    at_stake = cx.settings.points[s.round_no] if contested else 0
    wait = w[W.WAIT] * at_stake
    bluff = w[W.BLUFF] if contested else 0.0
    show = w[W.SHOW] if contested else 0.0
    for suit in range(SUITS):
        keeps = load(m.keeps[suit])
        amounts = counts(s, cx, suit)
        fight = lane(fights, suit)
        as_fighter = most(keeps, 0.0) * w[W.COMMIT] + fight
        as_gift = if_below(amounts, lane(tops, suit), WORST, lane(prepared, suit))
        worth = most(most(as_fighter, staying), as_gift)
        shown = most(amounts + lane(own - score, suit), 0.0)
        is_best_suit = fight >= staying
        worth += shown * (bluff + show * is_best_suit)  # A product, since a branch here is hard to guess.
        worth += if_below(amounts, 1.0, w[W.IDLE], amounts * w[W.SPEND]) * at_stake
        store(m.card_ratings[suit * VALUES :], (worth + wait - keeps) * RATING_PER_POINT)
    return passing, staying + wait


@inlined
def _staying_with(s: State, cx: Context, m: Mind, w: Floats, card: int, staying: float, unchanged: float) -> float:
    """The worth of a mischief card that leaves its player in."""
    gain = mischief_gain(s, cx, m, w, card, unchanged)
    if not is_contested(s):
        return staying + gain
    worth = staying + gain * w[W.TIMING]
    if PEEKS >> card & 1:
        return worth
    # An effect can wait for a later turn, when less can undo it.
    return worth - w[W.DELAY] * cx.settings.points[s.round_no]


@inlined
def _rate_turn(s: State, cx: Context, m: Mind, policy: Policy, w: Floats) -> None:
    """Rate the options in the order in which a turn lists them."""
    own = own_suits(s, cx)
    gifts = best_gifts(s, cx)
    free = supportable(s, cx)
    allied = supports(s, cx, m, own, gifts)
    best_support = highest(where(free, allied, WORST))
    passing, staying = _rate_emotions(s, cx, m, w, own, gifts, best_support)
    n_emotions = count(playable(s) & ALL_EMOTIONS)
    for option in range(n_emotions):
        policy.ratings[option] = m.card_ratings[s.options[option]]
    option = n_emotions
    unchanged = playing_on(s, m, load(m.outlook.best), m.outlook.bar)
    for card in members(playable(s) & ~ALL_EMOTIONS):
        if card == Card.TAKE_BACK:
            worth = taking_all_back(s, cx, m, w)
        elif card == Card.OUST_SUPPORTER:
            targets = oustable(s, cx)
            worth = highest(where(targets, allied, WORST)) if targets else passing
        elif card == Card.CANCEL_ROUND:
            worth = 0.0  # Every worth is measured against a round with no winner.
        else:
            worth = _staying_with(s, cx, m, w, card, staying, unchanged)
        policy.ratings[option] = RATING_PER_POINT * (worth - keep_value(s, cx, w, card))
        option += 1
    policy.ratings[option] = RATING_PER_POINT * passing
    liking = w[W.SUPPORT] if is_contested(s) else 0.0
    store(m.seat_ratings, allied + liking)
    for seat in members(free):
        option += 1
        policy.ratings[option] = RATING_PER_POINT * wide(m.seat_ratings[seat])


@kernel
def _target_worth(s: State, cx: Context, m: Mind, w: Floats, choice: int) -> float:
    phase = s.phase
    if phase == Phase.GIFT:
        return giving(s, cx, m, choice)
    if phase == Phase.TAKE_BACK:
        return taking_back(s, cx, m, w, choice)
    if phase == Phase.PEEK_TOKENS:
        return peeking_at_tokens(s, m, choice)
    if phase == Phase.PEEK_HAND:
        return peeking_at_hand(s, m, choice)
    if phase == Phase.TRADE_HAND:
        return trading(s, m, choice)
    if phase == Phase.BOOST:
        return boosting(s, cx, m, choice)
    if phase == Phase.STEAL_THREE or phase == Phase.STEAL_FOUR:
        return stealing(s, cx, m, choice)
    if phase == Phase.RETURN_CARD:
        return -use_of(s, cx, m, w, choice)
    if phase == Phase.SWAP_PLAYED:
        return best_swap_for(s, cx, m, choice, seats_above(s, seat_of(choice)), ALL_EMOTIONS)
    if phase == Phase.SWAP_WITH:
        return swapping(s, cx, m, s.picked, choice)
    if phase == Phase.PROMOTE_SUIT:
        return promoting(s, cx, m, choice)
    if phase == Phase.OUST_SUPPORTER:
        return lane(supports(s, cx, m, own_suits(s, cx), best_gifts(s, cx)), choice)
    if phase == Phase.SWAP_REWARDS and choice != NOTHING:
        return swapping_rewards(s, cx, m) - keep_value(s, cx, w, Card.SWAP_REWARDS)
    return 0.0  # For leaving the rewards alone, and for any decision that the heuristic does not know.


@kernel
def rate(s: State, cx: Context, m: Mind, policy: Policy, seed: int) -> None:
    w = policy.weights
    weigh_stakes(s, cx, m, w)
    look_ahead(s, cx, m, w)
    if s.phase == Phase.TURN:
        _rate_turn(s, cx, m, policy, w)
    else:
        for option in range(s.n_options):
            policy.ratings[option] = RATING_PER_POINT * _target_worth(s, cx, m, w, s.options[option])
    favour_sure_wins(s, cx, m, policy)
