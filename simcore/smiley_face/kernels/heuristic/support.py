"""What the heuristic expects of going out: by passing, as a supporter, or with cards taken back. In points."""

from simcore.jit.compiler import inlined, kernel
from simcore.jit.lanes import Lanes, highest, if_below, lane, load, most, spread, where, wide
from simcore.jit.records import Floats
from simcore.smiley_face.kernels.codes import ALL_EMOTIONS, NOTHING, SUITS
from simcore.smiley_face.kernels.heuristic.outlook import (
    best_after,
    going_out,
    keep_value,
    odds_of,
    supporting,
    top_count,
)
from simcore.smiley_face.kernels.heuristic.stakes import only
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.areas import card_of, counts_as, list_pieces, score_at, seat_of, suit_of


@inlined
def own_suits(s: State, cx: Context) -> Lanes:
    """The deciding seat's score on the table, by suit."""
    suits = only(s.ranks[0], score_at(s, cx, s.seat, 0)) + only(s.ranks[1], score_at(s, cx, s.seat, 1))
    return suits + only(s.ranks[2], score_at(s, cx, s.seat, 2))


@inlined
def by_suit(scores: Floats, seat: int) -> Lanes:
    """One seat's entries of an array by suit and seat."""
    low = where(1, scores[0, seat], where(2, scores[1, seat], 0.0))
    return where(4, scores[2, seat], where(8, scores[3, seat], low))


@inlined
def own_odds(s: State, cx: Context, scores: Lanes) -> Lanes:
    return odds_of(cx.outlook, scores, cx.outlook.hope[s.seat])


@inlined
def best_gifts(s: State, cx: Context) -> Lanes:
    """The most that one card of the deciding seat's area counts, by suit."""
    gifts = spread(0.0)
    for suit in range(SUITS):
        gifts = where(1 << suit, top_count(s, cx, s.table.area_set[s.seat], suit), gifts)
    for place in range(s.table.n_boosted):
        piece = s.table.boosted[place]
        gifts = most(gifts, only(suit_of(card_of(piece)), counts_as(s, cx, piece) * (seat_of(piece) == s.seat)))
    return gifts


@inlined
def _supporting_each(s: State, cx: Context, own_scores: Lanes, their_scores: Lanes) -> Lanes:
    view = cx.outlook
    hope = load(view.hope) - where(s.table.supported, 0.0, view.gift_hope)  # Nobody else can bring a gift now.
    mine, theirs = own_odds(s, cx, own_scores), odds_of(view, their_scores, hope)
    return supporting(s, cx, mine, load(view.odds), theirs, load(cx.stakes.worth), load(cx.stakes.backed))


@inlined
def supports(s: State, cx: Context, own: Lanes, gifts: Lanes) -> Lanes:
    """The worth of supporting each seat, with the gift that helps it most or with none."""
    view, score = cx.outlook, spread(highest(own))
    raised, left = load(view.best), score
    for rank in range(SUITS - 1):
        suit = s.ranks[rank]
        gift = lane(gifts, suit)
        with_gift = load(view.ahead[suit]) + gift
        left = if_below(raised, with_gift, highest(own - only(suit, gift)), left)
        raised = most(raised, with_gift)
    worth = _supporting_each(s, cx, left, raised)
    return worth if cx.settings.support_needs_gift else most(worth, _supporting_each(s, cx, score, load(view.best)))


@inlined
def preparing_gifts(s: State, cx: Context, score: float, cards: Lanes) -> Lanes:
    """The worth of playing a card of each suit now, and supporting the favourite with it next turn."""
    view, ally = cx.outlook, cx.outlook.favourite
    theirs = odds_of(
        view, most(by_suit(view.ahead, ally) + cards, view.best[ally]), wide(view.hope[ally]) - view.gift_hope
    )
    worth, backed = spread(cx.stakes.worth[ally]), spread(cx.stakes.backed[ally])
    return supporting(s, cx, own_odds(s, cx, spread(score)), spread(view.odds[ally]), theirs, worth, backed)


@inlined
def _score_without(s: State, cx: Context, piece: int) -> Lanes:
    lost = only(suit_of(card_of(piece)), 0 if piece == NOTHING else counts_as(s, cx, piece))
    return spread(highest(own_suits(s, cx) - lost))


@kernel
def giving(s: State, cx: Context, piece: int) -> float:
    """The worth of a gift, or of NOTHING, to the seat just supported."""
    gift = spread(0 if piece == NOTHING else counts_as(s, cx, piece))
    theirs = best_after(cx.outlook, suit_of(card_of(piece)), gift)
    return lane(_supporting_each(s, cx, _score_without(s, cx, piece), theirs), s.other)


@kernel
def taking_back(s: State, cx: Context, w: Floats, piece: int) -> float:
    kept = 0.0 if piece == NOTHING else keep_value(s, cx, w, card_of(piece))
    return lane(going_out(s, cx, own_odds(s, cx, _score_without(s, cx, piece))), 0) + kept


@kernel
def taking_all_back(s: State, cx: Context, w: Floats) -> float:
    """The worth of going out with all the good cards taken back, or with all but those of the best suit."""
    own, everything, spare = own_suits(s, cx), 0.0, 0.0
    score = highest(own)
    for place in range(list_pieces(s, 1 << s.seat, ALL_EMOTIONS, cx.pieces)):
        card = card_of(cx.pieces[place])
        gain = max(0.0, keep_value(s, cx, w, card))
        everything += gain
        spare += gain * (lane(own, suit_of(card)) < score)
    worth = going_out(s, cx, own_odds(s, cx, only(0, score)))
    return max(lane(worth, 0) + spare, lane(worth, 1) + everything)
