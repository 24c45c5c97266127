"""What the heuristic expects of the mischief cards that leave their player in. In points."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import inlined, kernel
from simcore.jit.lanes import Lanes, highest, load, most, spread, where, wide
from simcore.jit.records import Floats
from simcore.smiley_face.kernels.codes import ALL_EMOTIONS, EMOTIONS, NOTHING, ONES, SUITS, VALUES, Card, W
from simcore.smiley_face.kernels.heuristic.outlook import as_ranked, best_after, keep_value, playing_on
from simcore.smiley_face.kernels.heuristic.stakes import only
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.areas import (
    card_of,
    counts_as,
    list_pieces,
    occupied,
    seat_of,
    suit_of,
    value_of,
)
from simcore.smiley_face.kernels.rules.options import others

WORST = -1e6


@kernel
def changing(s: State, cx: Context, suit: int, change: Lanes) -> float:
    """The worth of playing on after a change to the seats' scores in one suit."""
    return playing_on(s, cx, best_after(cx.outlook, suit, change), cx.outlook.bar)


@inlined
def _moving(s: State, cx: Context, piece: int, taker: int) -> Lanes:
    amount = counts_as(s, cx, piece)
    return where(1 << taker, amount, only(seat_of(piece), -amount))


@inlined
def stealing(s: State, cx: Context, piece: int) -> float:
    return changing(s, cx, suit_of(card_of(piece)), _moving(s, cx, piece, s.seat))


@inlined
def boosting(s: State, cx: Context, piece: int) -> float:
    return changing(s, cx, suit_of(card_of(piece)), only(s.seat, min(1, counts_as(s, cx, piece))))


@kernel
def swapping(s: State, cx: Context, one: int, another: int) -> float:
    there, back, best = _moving(s, cx, one, seat_of(another)), _moving(s, cx, another, seat_of(one)), spread(0.0)
    for suit in range(SUITS):
        change = there * int(suit == suit_of(card_of(one))) + back * int(suit == suit_of(card_of(another)))
        best = most(best, load(cx.outlook.ahead[suit]) + change)
    return playing_on(s, cx, best, cx.outlook.bar)


@kernel
def best_swap_for(s: State, cx: Context, piece: int, seats: int, cards: int) -> float:
    """The worth of the best swap of a piece with one of a set of cards in a set of areas."""
    best = WORST
    for place in range(list_pieces(s, seats, cards, cx.pieces)):
        best = max(best, swapping(s, cx, piece, cx.pieces[place]))
    return best


@kernel
def _likely_swap(s: State, cx: Context) -> float:
    """A quick estimate of the best swap: one's least useful piece for a rival's. With nobody else in, try them all."""
    view, own, least, best, seats = cx.outlook, NOTHING, -WORST, WORST, occupied(s)
    if count(seats) > 1 and not s.active & others(s):
        for one in range(list_pieces(s, seats, ALL_EMOTIONS, cx.pieces)):
            for another in range(one):
                if seat_of(cx.pieces[one]) != seat_of(cx.pieces[another]):
                    best = max(best, swapping(s, cx, cx.pieces[one], cx.pieces[another]))
        return best
    for place in range(list_pieces(s, 1 << s.seat, ALL_EMOTIONS, cx.pieces)):
        piece = cx.pieces[place]
        use = counts_as(s, cx, piece) * (1 + 2 * (view.ahead[suit_of(card_of(piece)), s.seat] >= view.best[s.seat]))
        own, least = piece if use < least else own, min(least, use)
    return WORST if own == NOTHING else best_swap_for(s, cx, own, others(s), ALL_EMOTIONS & ~(ONES | ONES << 1))


@inlined
def _shown(s: State, cx: Context, suit: int, first: int, last: int) -> Lanes:
    bonus = cx.settings.first_suit_bonus * (suit == first)
    return (load(s.table.total[suit]) + load(s.table.counted[suit]) * bonus) * int(suit != last)


@kernel
def promoting(s: State, cx: Context, first: int) -> float:
    last, best, shown = s.ranks[0 if first == s.ranks[SUITS - 1] else SUITS - 1], spread(0.0), spread(0.0)
    for suit in range(SUITS):
        best, shown = most(best, as_ranked(s, cx, suit, first, last)), most(shown, _shown(s, cx, suit, first, last))
    return playing_on(s, cx, best, highest(shown))


@kernel
def _voiding(s: State, cx: Context) -> float:
    best, shown = spread(0.0), spread(0.0)
    for suit in range(SUITS):
        five = suit * VALUES + VALUES - 1
        lost = load(s.table.area[five]) * counts_as(s, cx, five)
        for place in range(s.table.n_boosted):
            piece = s.table.boosted[place]
            lost += only(seat_of(piece), counts_as(s, cx, piece) * (card_of(piece) == five))
        shown = most(shown, _shown(s, cx, suit, s.ranks[0], s.ranks[SUITS - 1]) - lost)
        best = most(
            best, load(cx.outlook.ahead[suit]) - lost - only(s.seat, s.hand[s.seat, five] * counts_as(s, cx, five))
        )
    return playing_on(s, cx, best, highest(shown))


@kernel
def use_of(s: State, cx: Context, w: Floats, card: int) -> float:
    """What a card in hand is worth, now or later."""
    worth = keep_value(s, cx, w, card)
    if card >= EMOTIONS:
        return worth + w[W.KEEP + card - EMOTIONS] * cx.settings.points[s.round_no]
    amount = counts_as(s, cx, card)
    worth += changing(s, cx, 0, spread(0.0)) - changing(s, cx, suit_of(card), only(s.seat, -amount))
    return worth + 1e-3 * amount


@kernel
def hand_to_look_at(s: State, cx: Context, holder: int, trading: bool) -> float:
    """Prefer a strong rival who is still in. Peek where most is unknown, and trade where good cards are known."""
    view, unknown, known_worth = cx.outlook, s.hand_size[holder] + 0, 0.0
    for card in members(s.watched[holder]):
        unknown -= s.known[s.seat, holder, card]
        known_worth += s.known[s.seat, holder, card] * (value_of(card) - 2.5 if card < EMOTIONS else 0.0)
    threat = (s.active >> holder & 1) * (1 + wide(view.odds[holder]) / view.rivals)
    if trading:
        return 0.02 * (threat + min(s.hand_size[holder], 2) + 2 * known_worth / s.hand_size[holder])
    return 0.004 * unknown * (1 + threat)


@inlined
def mischief_gain(s: State, cx: Context, w: Floats, card: int, unchanged: float) -> float:
    """What a card would add to the worth of playing on."""
    best = WORST
    if card == Card.PEEK_TOKENS:
        return 0.0
    if card == Card.PEEK_HAND:
        return w[W.PEEK] * (s.active & others(s) != 0)
    if card == Card.TRADE_HAND:
        return w[W.TRADE] * min(s.hand_size[s.seat] - 1, 4) * cx.settings.points[s.round_no]
    if card == Card.VOID_FIVES:
        best = _voiding(s, cx)
    elif card == Card.PROMOTE_SUIT:
        best = max(unchanged, promoting(s, cx, s.ranks[1]), promoting(s, cx, s.ranks[2]), promoting(s, cx, s.ranks[3]))
    elif card == Card.SWAP_PLAYED:
        best = _likely_swap(s, cx)
    elif card == Card.BOOST:
        for place in range(list_pieces(s, 1 << s.seat, ALL_EMOTIONS, cx.pieces)):
            best = max(best, boosting(s, cx, cx.pieces[place]))
    else:
        for place in range(list_pieces(s, others(s), ONES << (2 if card == Card.STEAL_THREE else 3), cx.pieces)):
            best = max(best, stealing(s, cx, cx.pieces[place]))
    return 0.0 if best == WORST else best - unchanged
