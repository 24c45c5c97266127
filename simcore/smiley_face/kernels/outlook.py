"""The heuristic's picture of a round: who is likely to win it, and what that is worth. Reads only what a seat knows.

Both the round and the game are pictured as odds that grow exponentially with a score, and faster as less is left to
happen. A move is judged by changing one or two seats' odds.
"""

from simcore.kernels.bits import count, members
from simcore.kernels.compiler import inlined, kernel
from simcore.kernels.layout import NOBODY, Policy
from simcore.kernels.records import Floats
from simcore.smiley_face.kernels.areas import (
    area_score,
    boosts_of,
    card_of,
    counts_as,
    seat_of,
    suit_of,
    supporter_of,
    value_of,
)
from simcore.smiley_face.kernels.codes import ALL_EMOTIONS, EMOTIONS, SUITS, VALUES, Card, W
from simcore.smiley_face.kernels.layout import GROWTH_MIDDLE, GROWTH_STEPS, Context, Outlook, State
from simcore.smiley_face.kernels.options import others, supportable
from simcore.smiley_face.kernels.rounds import token_points

SHARPEST = 0.15  # The least doubt, in points: one point then decides all but one case in a thousand.


@inlined
def grown(cx: Context, power: float) -> float:
    """About e to a power, within the table's range."""
    place = min(max(power * GROWTH_STEPS + (GROWTH_MIDDLE + 0.5), 0.0), 2.0 * GROWTH_MIDDLE - 1)
    return cx.growth[int(place) & (2 * GROWTH_MIDDLE - 1)]  # The mask spares a test for a negative index.


@inlined
def _per_game_point(s: State, cx: Context, w: Floats) -> float:
    return 1 / max(SHARPEST, w[W.HORIZON] + w[W.HORIZON_PER_POINT] * cx.settings.to_come[s.round_no])


@kernel
def weigh_stakes(s: State, cx: Context, w: Floats) -> None:
    stakes, me, points = cx.stakes, s.seat, cx.settings.points[s.round_no]
    per_point, total = _per_game_point(s, cx, w), 0.0
    own = s.score[me] + token_points(s, s.token_set[me])
    for seat in range(s.players):
        held = s.token_set[seat]
        lead = s.score[seat] - own + cx.settings.mean_token * count(held & ~s.tokens_seen[me])
        stakes.standing[seat] = grown(cx, (lead + token_points(s, held & s.tokens_seen[me])) * per_point)
        total += stakes.standing[seat]
    # The deciding seat's own standing is 1, so its chance is 1 / total.
    card, token = grown(cx, points * per_point), grown(cx, cx.settings.mean_token * per_point)
    swaps = s.hand[me, Card.SWAP_REWARDS] != 0 and card > token
    now, worst = 1 / total, 0.0
    for seat in range(s.players):
        won = total + stakes.standing[seat] * (card - 1)
        supporter = supporter_of(s, seat)
        paid = won if supporter == NOBODY or supporter == me else won + stakes.standing[supporter] * (token - 1)
        stakes.worth[seat] = (card if seat == me else 1.0) / paid - now
        backed = card / (total + stakes.standing[seat] * (token - 1) + card - 1) if swaps else token / (won + token - 1)
        stakes.backed[seat] = backed - 1 / paid
        worst = min(worst, stakes.worth[seat])
    scale = max(points, 1) / max(card / (total + card - 1) - now - worst, now * 1e-9)
    stakes.per_point, stakes.scale = per_point, scale
    for seat in range(s.players):
        stakes.worth[seat] *= scale if seat == me else scale * w[W.RIVALRY]
        stakes.backed[seat] *= scale * w[W.TOKEN]


@inlined
def odds_of(cx: Context, view: Outlook, seat: int, score: float) -> float:
    lead = score - view.bar
    return grown(cx, (lead + view.hope[seat] - (view.behind if lead < 0 else 0.0)) * view.per_point)


@inlined
def best_after(view: Outlook, seat: int, suit: int, change: float) -> float:
    """A seat's final score if one suit changed."""
    best = view.suits[seat, suit] + change
    return max(best, view.suits[seat, suit ^ 1], view.suits[seat, suit ^ 2], view.suits[seat, suit ^ 3])


@inlined
def potential(view: Outlook, me: int) -> float:
    """The deciding seat's score if it played on in its best suit."""
    best = 0.0
    for suit in range(SUITS):
        best = max(best, view.suits[me, suit] + view.hand[suit])
    return best


@kernel
def _drop_fives(s: State, view: Outlook, first: int, last: int, bonus: int) -> None:
    for seat in range(s.players):
        for suit in range(SUITS):
            if suit != last:
                copies = s.table.area[seat, suit * VALUES + VALUES - 1]
                view.suits[seat, suit] -= copies * (VALUES + bonus * (suit == first))
    for place in range(s.table.n_boosted):
        piece = s.table.boosted[place]
        suit = suit_of(card_of(piece))
        if value_of(card_of(piece)) == VALUES and suit != last:
            view.suits[seat_of(piece), suit] -= VALUES + boosts_of(piece) + bonus * (suit == first)


@kernel
def settle_odds(s: State, cx: Context, view: Outlook) -> None:
    """Work out every rival's odds from `suits` and `hope`, and the sums that leave one out."""
    odds = worth = 0.0
    for seat in range(s.players):
        view.rest[seat], view.rest_worth[seat] = odds, worth
        view.odds[seat] = 0.0 if seat == s.seat else odds_of(cx, view, seat, best_after(view, seat, 0, 0.0))
        odds += view.odds[seat]
        worth += view.odds[seat] * cx.stakes.worth[seat]
    # Summed from both ends, because subtracting a clear favourite from the total would leave only rounding error.
    odds = worth = 0.0
    for seat in range(s.players - 1, -1, -1):
        view.rest[seat] += odds
        view.rest_worth[seat] += worth
        odds += view.odds[seat]
        worth += view.odds[seat] * cx.stakes.worth[seat]


@kernel
def look_ahead(s: State, cx: Context, w: Floats, view: Outlook, first: int, last: int, void: bool) -> None:
    """Picture the end of the round under these first and last suits, with 5s void or not."""
    me, bonus, rivals, bar = s.seat, cx.settings.first_suit_bonus, s.active & others(s), 0.0
    for seat in range(s.players):
        for suit in range(SUITS):
            view.suits[seat, suit] = s.table.total[seat, suit]
        view.suits[seat, first] += bonus * s.table.counted[seat, first]
        view.suits[seat, last] = 0.0
    if void and not s.table.fives_void:
        _drop_fives(s, view, first, last, bonus)
    live = ALL_EMOTIONS & ~(((1 << VALUES) - 1) << last * VALUES)
    for suit in range(SUITS):
        view.hand[suit] = 0.0
        live &= ~(void << (suit * VALUES + VALUES - 1))
    for card in members(s.hand_set[me] & live if s.active >> me & 1 else 0):
        view.hand[suit_of(card)] += s.hand[me, card] * (value_of(card) + bonus * (suit_of(card) == first))
    open_play = min(count(rivals), 2) / 2
    view.gift_hope, view.behind, unplayed = w[W.GIFT_HOPE] * open_play, w[W.BEHIND] * open_play, 0
    for seat in range(s.players):
        bar = max(bar, best_after(view, seat, 0, 0.0))
        view.hope[seat] = 0.0 if s.table.supported >> seat & 1 else view.gift_hope
        if not rivals >> seat & 1:
            continue
        unknown = s.hand_size[seat] + 0
        unplayed += unknown + 1
        for card in members(s.watched[seat]):
            unknown -= s.known[me, seat, card]
            if live >> card & 1:
                gain = value_of(card) + bonus * (suit_of(card) == first)
                view.suits[seat, suit_of(card)] += s.known[me, seat, card] * gain
        momentum, reach = 1 + w[W.MOMENTUM] * unknown, w[W.REACH] * unknown
        for suit in range(SUITS):
            view.suits[seat, suit] = view.suits[seat, suit] * momentum + reach
        view.suits[seat, first] += w[W.REACH_FIRST] * unknown
        view.suits[seat, last] = 0.0
        view.hope[seat] += w[W.REACH_ANY] * min(unknown, 3)
    doubt = w[W.DOUBT] + w[W.DOUBT_PER_CARD] * unplayed**0.5 if rivals else 0.0
    view.bar, view.per_point = bar, 1 / max(SHARPEST, doubt)
    view.tie = grown(cx, max(0.0, w[W.TIE] if rivals else 0.5) * view.per_point)
    view.patience = grown(cx, -max(0.0, 1 - w[W.PATIENCE]) * count(rivals))
    settle_odds(s, cx, view)
    view.favourite, best = NOBODY, 0.0
    for seat in members(supportable(s, cx) if s.active >> me & 1 else 0):
        view.favourite = seat if view.odds[seat] > best else view.favourite
        best = max(best, view.odds[seat])


@kernel
def look_ahead_now(s: State, cx: Context, w: Floats) -> None:
    look_ahead(s, cx, w, cx.outlook, s.ranks[0], s.ranks[SUITS - 1], s.table.fives_void != 0)


@inlined
def chance(view: Outlook, odds: float, total: float) -> float:
    """The chance of a clear win."""
    return odds / (odds + view.tie * (total - odds))


@inlined
def prospect(s: State, cx: Context, view: Outlook, mine: float, other: int, theirs: float) -> float:
    """What the round is worth with these odds for the deciding seat and one other, before any token of its own."""
    total = mine + theirs + view.rest[other]
    lost = (view.rest_worth[other] + theirs * cx.stakes.worth[other]) / total
    return cx.stakes.worth[s.seat] * chance(view, mine, total) + lost


@inlined
def prospect_supporting(s: State, cx: Context, view: Outlook, mine: float, ally: int, theirs: float) -> float:
    token = cx.stakes.backed[ally] * chance(view, theirs, mine + theirs + view.rest[ally])
    return prospect(s, cx, view, mine, ally, theirs) + token


@kernel
def prospect_staying(s: State, cx: Context, view: Outlook, other: int, theirs: float) -> float:
    """The same for a seat that plays on in its best suit, and may yet support the favourite."""
    mine = odds_of(cx, view, s.seat, potential(view, s.seat))
    worth, ally = prospect(s, cx, view, mine, other, theirs), view.favourite
    if ally != NOBODY:
        total = mine + theirs + view.rest[other]
        worth += (
            view.patience * cx.stakes.backed[ally] * chance(view, theirs if ally == other else view.odds[ally], total)
        )
    return worth


@inlined
def keep_value(s: State, cx: Context, w: Floats, card: int) -> float:
    """How much better a card is to hold for the next round than the draw that would replace it, in points."""
    coming = cx.settings.points[s.round_no + 1]
    if card >= EMOTIONS:
        return coming * w[W.KEEP + card - EMOTIONS]
    value = value_of(card)
    # The last suit ranks first next round. Each other suit comes last one time in three.
    surplus = (value + w[W.LAST_SUIT] if suit_of(card) == s.ranks[SUITS - 1] else value * (2 / 3)) - w[W.PAR]
    saved = w[W.SAVE] if value >= VALUES - 1 and s.round_no < cx.settings.rounds - 1 else 0.0
    return coming * surplus * (w[W.HOLD] if surplus > 0 else w[W.DUMP]) + saved


@kernel
def evaluate(s: State, cx: Context, policy: Policy) -> None:
    """The hands are a guess already, so this reads them all."""
    w, sums, top, total = policy.weights, cx.by_suit[0], 0.0, 0.0
    for seat in range(s.players):
        for suit in range(SUITS):
            sums[suit] = s.table.total[seat, suit]
        sums[s.ranks[0]] += cx.settings.first_suit_bonus * s.table.counted[seat, s.ranks[0]]
        sums[s.ranks[SUITS - 1]] = 0.0
        for card in members(s.hand_set[seat] & ALL_EMOTIONS if s.active >> seat & 1 else 0):
            sums[suit_of(card)] += s.hand[seat, card] * counts_as(s, cx, card)
        cx.by_seat[seat] = max(sums[0], sums[1], sums[2], sums[3], area_score(s, cx, seat))
        top = max(top, cx.by_seat[seat])
    per_point = 1 / (SHARPEST + 1.1 * count(s.active) ** 0.5)
    for seat in range(s.players):
        cx.by_seat[seat] = grown(cx, (cx.by_seat[seat] - top) * per_point)
        total += cx.by_seat[seat]
        cx.chances[seat] = s.score[seat] + token_points(s, s.token_set[seat])
    for seat in range(s.players):
        cx.chances[seat] += cx.settings.points[s.round_no] * cx.by_seat[seat] / total
        if supporter_of(s, seat) != NOBODY:
            cx.chances[supporter_of(s, seat)] += cx.settings.mean_token * cx.by_seat[seat] / total
    per_point, top, total = _per_game_point(s, cx, w), 0.0, 0.0
    for seat in range(s.players):
        top = max(top, cx.chances[seat])
    for seat in range(s.players):
        cx.chances[seat] = grown(cx, (cx.chances[seat] - top) * per_point)
        total += cx.chances[seat]
    for seat in range(s.players):
        cx.chances[seat] /= total
