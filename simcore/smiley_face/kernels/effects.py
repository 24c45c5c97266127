"""What the heuristic expects of a gift or a mischief card's effect, in points."""

from simcore.kernels.bits import count, members
from simcore.kernels.compiler import inlined, kernel
from simcore.kernels.records import Floats
from simcore.smiley_face.kernels.areas import (
    card_of,
    counts_as,
    list_pieces,
    occupied,
    seat_of,
    suit_of,
    supporter_of,
    value_of,
)
from simcore.smiley_face.kernels.codes import ALL_EMOTIONS, EMOTIONS, NOTHING, ONES, SUITS, Card, W
from simcore.smiley_face.kernels.hidden import list_unseen_tokens
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.options import others
from simcore.smiley_face.kernels.outlook import (
    best_after,
    grown,
    keep_value,
    look_ahead,
    odds_of,
    potential,
    prospect,
    prospect_staying,
    prospect_supporting,
    settle_odds,
)

WORST = -1e6


@inlined
def as_it_stands(s: State, cx: Context) -> float:
    """The worth of playing on, to which the effects below compare."""
    return prospect_staying(s, cx, cx.outlook, s.seat, 0.0)


@inlined
def going_out_with(s: State, cx: Context, score: float) -> float:
    return prospect(s, cx, cx.outlook, odds_of(cx, cx.outlook, s.seat, score), s.seat, 0.0)


@inlined
def giving(s: State, cx: Context, ally: int, suit: int, amount: float, loss: float) -> float:
    """The worth of going out as a supporter, with a gift that adds to one area and takes from the other."""
    view = cx.outlook
    mine = odds_of(cx, view, s.seat, best_after(view, s.seat, suit, -loss))
    return prospect_supporting(s, cx, view, mine, ally, odds_of(cx, view, ally, best_after(view, ally, suit, amount)))


@kernel
def list_gifts(s: State, cx: Context) -> None:
    """Put the most that one card of the deciding seat's area counts, for each suit, in `by_suit[0]`."""
    for suit in range(SUITS):
        cx.by_suit[0, suit] = 0.0
    for place in range(list_pieces(s, 1 << s.seat, ALL_EMOTIONS, cx.pieces)):
        suit = suit_of(card_of(cx.pieces[place]))
        cx.by_suit[0, suit] = max(cx.by_suit[0, suit], counts_as(s, cx, cx.pieces[place]))


@inlined
def supporting(s: State, cx: Context, ally: int) -> float:
    """The worth of supporting a seat, with the card of `list_gifts` that helps it most or with none."""
    view, best, top = cx.outlook, 0, 0.0
    for suit in range(SUITS):
        raised = view.suits[ally, suit] + cx.by_suit[0, suit]
        best, top = suit if raised > top else best, max(top, raised)
    hope, amount = view.hope[ally], cx.by_suit[0, best]
    if not s.table.supported >> ally & 1:
        view.hope[ally] -= view.gift_hope  # Nobody else can bring a gift now.
    worth = giving(s, cx, ally, best, amount, amount)
    if amount > 0 and not cx.settings.support_needs_gift:
        worth = max(worth, giving(s, cx, ally, 0, 0.0, 0.0))
    view.hope[ally] = hope
    return worth


@inlined
def _shift(s: State, cx: Context, piece: int, taker: int, times: int) -> None:
    suit, amount = suit_of(card_of(piece)), times * counts_as(s, cx, piece)
    cx.outlook.suits[seat_of(piece), suit] -= amount
    cx.outlook.suits[taker, suit] += amount


@kernel
def taking(s: State, cx: Context, piece: int, own: int) -> float:
    """The worth of taking a rival's piece, in exchange for one's own or for NOTHING."""
    view, rival = cx.outlook, seat_of(piece)
    _shift(s, cx, piece, s.seat, 1)
    if own != NOTHING:
        _shift(s, cx, own, rival, 1)
    worth = prospect_staying(s, cx, view, rival, odds_of(cx, view, rival, best_after(view, rival, 0, 0.0)))
    _shift(s, cx, piece, s.seat, -1)
    if own != NOTHING:
        _shift(s, cx, own, rival, -1)
    return worth


@kernel
def swapping(s: State, cx: Context, one: int, another: int) -> float:
    if seat_of(one) == s.seat:
        return taking(s, cx, another, one)
    if seat_of(another) == s.seat:
        return taking(s, cx, one, another)
    worth = 0.0
    for times in (1, -1):
        _shift(s, cx, one, seat_of(another), times)
        _shift(s, cx, another, seat_of(one), times)
        settle_odds(s, cx, cx.outlook)
        worth = as_it_stands(s, cx) if times == 1 else worth
    return worth


@kernel
def best_swap_for(s: State, cx: Context, piece: int) -> float:
    """The worth of the best swap with a piece of a higher seat."""
    best = WORST
    for place in range(list_pieces(s, (1 << s.players) - (2 << seat_of(piece)), ALL_EMOTIONS, cx.pieces)):
        best = max(best, swapping(s, cx, piece, cx.pieces[place]))
    return best


@kernel
def _likely_swap(s: State, cx: Context, base: float) -> float:
    """A quick estimate of the best swap: one's least useful piece for a rival's. With nobody else in, try them all."""
    view, own, least, best, seats = cx.outlook, NOTHING, -WORST, WORST, occupied(s)
    if count(seats) < 2:
        return base
    if not s.active & others(s):
        n = list_pieces(s, seats, ALL_EMOTIONS, cx.pieces)
        for one in range(n):
            for another in range(one):
                if seat_of(cx.pieces[one]) != seat_of(cx.pieces[another]):
                    best = max(best, swapping(s, cx, cx.pieces[one], cx.pieces[another]))
        return best
    aim = potential(view, s.seat)
    for place in range(list_pieces(s, 1 << s.seat, ALL_EMOTIONS, cx.pieces)):
        piece, suit = cx.pieces[place], suit_of(card_of(cx.pieces[place]))
        use = counts_as(s, cx, piece) * (3.0 if view.suits[s.seat, suit] + view.hand[suit] >= aim else 1.0)
        if use < least:
            own, least = piece, use
    if own == NOTHING:
        return base
    best = base
    for place in range(list_pieces(s, others(s), ALL_EMOTIONS & ~(ONES | ONES << 1), cx.pieces)):
        best = max(best, taking(s, cx, cx.pieces[place], own))
    return best


@kernel
def boosting(s: State, cx: Context, piece: int) -> float:
    suit, amount = suit_of(card_of(piece)), min(1, counts_as(s, cx, piece))
    cx.outlook.suits[s.seat, suit] += amount
    worth = as_it_stands(s, cx)
    cx.outlook.suits[s.seat, suit] -= amount
    return worth


@kernel
def _imagining(s: State, cx: Context, w: Floats, first: int, last: int, void: bool) -> float:
    look_ahead(s, cx, w, cx.imagined, first, last, void)
    return prospect_staying(s, cx, cx.imagined, s.seat, 0.0)


@kernel
def promoting(s: State, cx: Context, w: Floats, suit: int) -> float:
    last = s.ranks[0] if suit == s.ranks[SUITS - 1] else s.ranks[SUITS - 1]
    return _imagining(s, cx, w, suit, last, s.table.fives_void != 0)


@kernel
def _best_promotion(s: State, cx: Context, w: Floats, base: float) -> float:
    """While others are in, only the last suit and the deciding seat's strongest middle one are worth the time."""
    view, second, third = cx.outlook, s.ranks[1], s.ranks[2]
    if view.suits[s.seat, third] + view.hand[third] > view.suits[s.seat, second] + view.hand[second]:
        second, third = third, second
    best = max(base, promoting(s, cx, w, s.ranks[SUITS - 1]), promoting(s, cx, w, second))
    return best if s.active & others(s) else max(best, promoting(s, cx, w, third))


@kernel
def use_of(s: State, cx: Context, w: Floats, card: int) -> float:
    """What a card in hand is worth, now or later."""
    worth = keep_value(s, cx, w, card)
    if card >= EMOTIONS:
        return worth + w[W.KEEP + card - EMOTIONS] * cx.settings.points[s.round_no]
    view, suit = cx.outlook, suit_of(card)
    base, amount = as_it_stands(s, cx), counts_as(s, cx, card)
    view.hand[suit] -= amount
    worth += base - as_it_stands(s, cx)
    view.hand[suit] += amount
    return worth + 1e-3 * amount


@kernel
def taking_back(s: State, cx: Context, w: Floats) -> float:
    """The worth of going out with all the good cards taken back, or with all but those of the best suit."""
    view, everything, spare = cx.outlook, 0.0, 0.0
    score = best_after(view, s.seat, 0, 0.0)
    for place in range(list_pieces(s, 1 << s.seat, ALL_EMOTIONS, cx.pieces)):
        card = card_of(cx.pieces[place])
        gain = max(0.0, keep_value(s, cx, w, card))
        everything += gain
        spare += gain if view.suits[s.seat, suit_of(card)] < score else 0.0
    return max(going_out_with(s, cx, score) + spare, going_out_with(s, cx, 0.0) + everything)


@kernel
def hand_to_look_at(s: State, cx: Context, w: Floats, holder: int, trading: bool) -> float:
    """Prefer a strong rival who is still in. Peek where most is unknown, and trade where good cards are known."""
    view, unknown, known_worth = cx.outlook, s.hand_size[holder] + 0, 0.0
    for card in members(s.watched[holder]):
        unknown -= s.known[s.seat, holder, card]
        known_worth += s.known[s.seat, holder, card] * (value_of(card) - 2.5 if card < EMOTIONS else 0.0)
    threat = (s.active >> holder & 1) * (1 + view.odds[holder] / (view.odds[holder] + view.rest[holder]))
    if trading:
        return 0.02 * (threat + min(s.hand_size[holder], 2) + 2 * known_worth / s.hand_size[holder])
    return 0.004 * unknown * (1 + threat)


@kernel
def swapping_rewards(s: State, cx: Context) -> float:
    """The gain from playing `swap_rewards`, averaged over the tokens that could be drawn."""
    stakes, me, winner = cx.stakes, s.seat, s.other
    supporter, n, gain, total = supporter_of(s, winner), list_unseen_tokens(s, cx, me), 0.0, 0.0
    card = grown(cx, cx.settings.points[s.round_no] * stakes.per_point)
    for seat in range(s.players):
        total += 0.0 if seat == winner or seat == supporter else stakes.standing[seat]
    for place in range(n):
        token = grown(cx, cx.unseen_tokens[place] * stakes.per_point)
        for sign, won, backed in ((1, token, card), (-1, card, token)):
            mine = won if me == winner else backed if me == supporter else 1.0
            gain += sign * mine / (total + stakes.standing[winner] * won + stakes.standing[supporter] * backed)
    return gain / n * stakes.scale


@kernel
def mischief_gain(s: State, cx: Context, w: Floats, card: int) -> float:
    """What a mischief card that leaves its player in would add to the worth of playing on."""
    if card == Card.PEEK_TOKENS:
        return 0.0
    if card == Card.PEEK_HAND:
        return w[W.PEEK] * (s.active & others(s) != 0)
    if card == Card.TRADE_HAND:
        return w[W.TRADE] * min(s.hand_size[s.seat] - 1, 4) * cx.settings.points[s.round_no]
    base, best = as_it_stands(s, cx), WORST
    if card == Card.VOID_FIVES:
        best = _imagining(s, cx, w, s.ranks[0], s.ranks[SUITS - 1], True)
    elif card == Card.PROMOTE_SUIT:
        best = _best_promotion(s, cx, w, base)
    elif card == Card.SWAP_PLAYED:
        best = _likely_swap(s, cx, base)
    elif card == Card.BOOST:
        for place in range(list_pieces(s, 1 << s.seat, ALL_EMOTIONS, cx.pieces)):
            best = max(best, boosting(s, cx, cx.pieces[place]))
    else:
        for place in range(list_pieces(s, others(s), ONES << (2 if card == Card.STEAL_THREE else 3), cx.pieces)):
            best = max(best, taking(s, cx, cx.pieces[place], NOTHING))
    return 0.0 if best == WORST else best - base
