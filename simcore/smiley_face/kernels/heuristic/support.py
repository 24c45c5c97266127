"""What the heuristic expects of going out: by passing, as a supporter, or with cards taken back. In points."""

from simcore.jit.compiler import inlined, kernel
from simcore.jit.lanes import Lanes, highest, if_below, lane, load, most, spread, where, wide
from simcore.jit.records import Floats
from simcore.smiley_face.kernels.codes import ALL_EMOTIONS, LAST_RANK, NOTHING
from simcore.smiley_face.kernels.heuristic.keeping import keep_value
from simcore.smiley_face.kernels.heuristic.lanes import by_suit, only
from simcore.smiley_face.kernels.heuristic.layout import Mind
from simcore.smiley_face.kernels.heuristic.outlook import best_after, going_out, odds_of, own_odds, supporting
from simcore.smiley_face.kernels.heuristic.reading import counts_or_nothing, own_suits
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.areas import list_pieces
from simcore.smiley_face.kernels.rules.pieces import card_of, suit_of


@inlined
def _supporting_each(s: State, m: Mind, own_scores: Lanes, their_scores: Lanes) -> Lanes:
    view = m.outlook
    hope = load(view.hope) - where(s.table.supported, 0.0, view.gift_hope)  # Nobody else can bring a gift now.
    mine = own_odds(s, view, own_scores)
    theirs = odds_of(view, their_scores, hope)
    return supporting(s, m, mine, load(view.odds), theirs, load(m.stakes.worth), load(m.stakes.backed))


@inlined
def supports(s: State, cx: Context, m: Mind, own: Lanes, gifts: Lanes) -> Lanes:
    """The worth of supporting each seat, with the gift that helps it most or with none."""
    view = m.outlook
    score = spread(highest(own))
    raised = load(view.best)  # Each seat's score with the best gift so far,
    left = score  # and what the giver is left with.
    for rank in range(LAST_RANK):
        suit = s.ranks[rank]
        gift = lane(gifts, suit)
        with_gift = load(view.ahead[suit]) + gift
        left = if_below(raised, with_gift, highest(own - only(suit, gift)), left)
        raised = most(raised, with_gift)
    worth = _supporting_each(s, m, left, raised)
    if cx.settings.support_needs_gift:
        return worth
    return most(worth, _supporting_each(s, m, score, load(view.best)))


@inlined
def preparing_gifts(s: State, m: Mind, score: float, cards: Lanes) -> Lanes:
    """The worth of playing a card of each suit now, and supporting the favourite with it next turn."""
    view = m.outlook
    ally = view.favourite
    raised = most(by_suit(view.ahead, ally) + cards, view.best[ally])
    hope = wide(view.hope[ally]) - view.gift_hope
    mine = own_odds(s, view, spread(score))
    before = spread(view.odds[ally])
    after = odds_of(view, raised, hope)
    return supporting(s, m, mine, before, after, spread(m.stakes.worth[ally]), spread(m.stakes.backed[ally]))


@inlined
def _score_without(s: State, cx: Context, piece: int) -> Lanes:
    lost = only(suit_of(card_of(piece)), counts_or_nothing(s, cx, piece))
    return spread(highest(own_suits(s, cx) - lost))


@kernel
def giving(s: State, cx: Context, m: Mind, piece: int) -> float:
    """The worth of a gift, or of NOTHING, to the seat just supported."""
    gift = spread(counts_or_nothing(s, cx, piece))
    theirs = best_after(m.outlook, suit_of(card_of(piece)), gift)
    return lane(_supporting_each(s, m, _score_without(s, cx, piece), theirs), s.other)


@kernel
def taking_back(s: State, cx: Context, m: Mind, w: Floats, piece: int) -> float:
    kept = 0.0 if piece == NOTHING else keep_value(s, cx, w, card_of(piece))
    odds = own_odds(s, m.outlook, _score_without(s, cx, piece))
    return lane(going_out(s, m, odds), 0) + kept


@kernel
def taking_all_back(s: State, cx: Context, m: Mind, w: Floats) -> float:
    """The worth of going out with all the good cards taken back, or with all but those of the best suit."""
    own = own_suits(s, cx)
    score = highest(own)
    everything = spare = 0.0
    for place in range(list_pieces(s, 1 << s.seat, ALL_EMOTIONS, m.pieces)):
        card = card_of(m.pieces[place])
        gain = max(0.0, keep_value(s, cx, w, card))
        everything += gain
        if lane(own, suit_of(card)) < score:
            spare += gain
    worth = going_out(s, m, own_odds(s, m.outlook, only(0, score)))  # With its score in lane 0, and none in lane 1.
    return max(lane(worth, 0) + spare, lane(worth, 1) + everything)
