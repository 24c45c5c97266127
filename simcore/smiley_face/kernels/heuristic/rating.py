"""The heuristic: each option's expected points, less what the cards that it spends would be worth next round."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import inlined, kernel
from simcore.jit.lanes import (
    Lanes,
    highest,
    if_below,
    lane,
    load,
    most,
    spread,
    store,
    total,
    where,
    wide,
)
from simcore.jit.records import Floats
from simcore.kernels.layout import NOBODY, Policy
from simcore.smiley_face.kernels.codes import ALL_EMOTIONS, NOTHING, SUITS, VALUES, Card, Phase, W
from simcore.smiley_face.kernels.heuristic.certain import favour_sure_wins
from simcore.smiley_face.kernels.heuristic.effects import (
    WORST,
    best_swap_for,
    boosting,
    hand_to_look_at,
    mischief_gain,
    promoting,
    stealing,
    swapping,
    use_of,
)
from simcore.smiley_face.kernels.heuristic.layout import Mind
from simcore.smiley_face.kernels.heuristic.outlook import (
    chance,
    counts,
    going_out,
    keep_value,
    keep_values,
    look_ahead,
    playing_on,
    top_count,
)
from simcore.smiley_face.kernels.heuristic.stakes import swapping_rewards, weigh_stakes
from simcore.smiley_face.kernels.heuristic.support import (
    best_gifts,
    by_suit,
    giving,
    own_odds,
    own_suits,
    preparing_gifts,
    supports,
    taking_all_back,
    taking_back,
)
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.areas import seat_of
from simcore.smiley_face.kernels.rules.options import others, oustable, supportable

RATING_PER_POINT = 40.0  # A typical move is worth a quarter of a point.
_FIVE_LANES = (1 << VALUES) - 1
NO_SUIT = SUITS  # The lane for playing no more cards.


@inlined
def _rate_emotions(
    s: State, cx: Context, w: Floats, own: Lanes, gifts: Lanes, best_support: float
) -> tuple[float, float]:
    """Rate the emotion cards, which are the first options. Return the worth of passing and of staying in."""
    view, me, contested = cx.outlook, s.seat, s.active & others(s) != 0
    costs, tops = spread(0.0), spread(0.0)
    for suit in range(SUITS):
        keeps, copies = keep_values(s, cx, w, suit), where(_FIVE_LANES, load(s.hand[me, suit * VALUES :]), 0.0)
        store(cx.keeps[suit], keeps)
        costs = where(1 << suit, total(copies * most(keeps, 0.0)), costs)
        tops = where(1 << suit, top_count(s, cx, s.hand_set[me], suit), tops)
    # Playing out each suit. A seat that fails may still support somebody, if the place is not taken by then.
    score = highest(own)
    odds = own_odds(s, cx, most(by_suit(view.ahead, me), score))
    worths, failing = going_out(s, cx, odds), 1.0 - chance(view, odds, view.rivals)
    passing = lane(worths, NO_SUIT)
    token = view.patience * max(0.0, best_support - passing)
    fights = worths + failing * (token / max(lane(failing, NO_SUIT), 1e-6)) - costs * w[W.COMMIT]
    staying, prepared = highest(fights), spread(WORST)
    if view.favourite != NOBODY:
        later = (preparing_gifts(s, cx, score, tops) - passing) * view.patience + passing
        prepared = if_below(gifts, tops, later, WORST)
    at_stake, ratings = cx.settings.points[s.round_no] * contested, cx.card_ratings
    wait = w[W.WAIT] * at_stake
    for suit in range(SUITS):
        keeps, amounts, fight = load(cx.keeps[suit]), counts(s, cx, suit), lane(fights, suit)
        worth = most(most(keeps, 0.0) * w[W.COMMIT] + fight, staying)
        worth = most(worth, if_below(amounts, lane(tops, suit), WORST, lane(prepared, suit)))
        shown = most(amounts + lane(own - score, suit), 0.0)
        worth += shown * ((w[W.BLUFF] + w[W.SHOW] * (fight >= staying)) * contested)
        worth += if_below(amounts, 1.0, w[W.IDLE], amounts * w[W.SPEND]) * at_stake
        store(ratings[suit * VALUES :], (worth + wait - keeps) * RATING_PER_POINT)
    for option in range(count(s.hand_set[me] & ALL_EMOTIONS)):
        cx.ratings[option] = ratings[s.options[option]]
    return passing, staying + wait


@inlined
def _rate_turn(s: State, cx: Context, w: Floats) -> None:
    own, gifts, free, contested = own_suits(s, cx), best_gifts(s, cx), supportable(s, cx), s.active & others(s) != 0
    allied = supports(s, cx, own, gifts)
    passing, staying = _rate_emotions(s, cx, w, own, gifts, highest(where(free, allied, WORST)))
    option = count(s.hand_set[s.seat] & ALL_EMOTIONS)
    mischief = s.hand_set[s.seat] & ~ALL_EMOTIONS & ~(1 << Card.SWAP_REWARDS)
    unchanged = playing_on(s, cx, load(cx.outlook.best), cx.outlook.bar)
    for card in members(mischief):
        if card < Card.TAKE_BACK:
            # An effect can wait for a later turn, when less can undo it.
            worth = staying + mischief_gain(s, cx, w, card, unchanged) * (w[W.TIMING] if contested else 1.0)
            worth -= w[W.DELAY] * cx.settings.points[s.round_no] * contested * (card > Card.PEEK_HAND)
        elif card == Card.TAKE_BACK:
            worth = taking_all_back(s, cx, w)
        elif card == Card.OUST_SUPPORTER:
            worth = highest(where(oustable(s, cx), allied, WORST)) if oustable(s, cx) else passing
        else:
            worth = 0.0
        cx.ratings[option] = RATING_PER_POINT * (worth - keep_value(s, cx, w, card))
        option += 1
    cx.ratings[option] = RATING_PER_POINT * passing
    store(cx.seat_ratings, allied + w[W.SUPPORT] * contested)
    for seat in members(free):
        option += 1
        cx.ratings[option] = RATING_PER_POINT * wide(cx.seat_ratings[seat])


@kernel
def _rate_target(s: State, cx: Context, w: Floats, choice: int) -> float:
    phase = s.phase
    if phase == Phase.GIFT:
        return giving(s, cx, choice)
    if phase == Phase.TAKE_BACK:
        return taking_back(s, cx, w, choice)
    if phase == Phase.PEEK_TOKENS:
        unseen, standing = count(s.token_set[choice] & ~s.tokens_seen[s.seat]), wide(cx.stakes.standing[choice])
        return 0.01 * unseen * standing / (1 + standing)
    if phase == Phase.PEEK_HAND or phase == Phase.TRADE_HAND:
        return hand_to_look_at(s, cx, choice, phase == Phase.TRADE_HAND)
    if phase == Phase.BOOST:
        return boosting(s, cx, choice)
    if phase == Phase.STEAL_THREE or phase == Phase.STEAL_FOUR:
        return stealing(s, cx, choice)
    if phase == Phase.RETURN_CARD:
        return -use_of(s, cx, w, choice)
    if phase == Phase.SWAP_PLAYED:
        return best_swap_for(s, cx, choice, (1 << s.players) - (2 << seat_of(choice)), ALL_EMOTIONS)
    if phase == Phase.SWAP_WITH:
        return swapping(s, cx, s.picked, choice)
    if phase == Phase.PROMOTE_SUIT:
        return promoting(s, cx, choice)
    if phase == Phase.OUST_SUPPORTER:
        return lane(supports(s, cx, own_suits(s, cx), best_gifts(s, cx)), choice)
    return 0.0 if choice == NOTHING else swapping_rewards(s, cx) - keep_value(s, cx, w, Card.SWAP_REWARDS)


@kernel
def rate(s: State, cx: Context, m: Mind, policy: Policy, seed: int) -> None:
    w = policy.weights
    weigh_stakes(s, cx, w)
    look_ahead(s, cx, w)
    if s.phase == Phase.TURN:
        _rate_turn(s, cx, w)
    else:
        for option in range(s.n_options):
            cx.ratings[option] = RATING_PER_POINT * _rate_target(s, cx, w, s.options[option])
    favour_sure_wins(s, cx)
