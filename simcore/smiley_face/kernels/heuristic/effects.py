"""What the heuristic expects of the mischief cards that leave their player in. In points."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import inlined, kernel
from simcore.jit.lanes import Lanes, highest, load, most, spread, where, wide
from simcore.jit.records import Floats
from simcore.smiley_face.kernels.codes import (
    ALL_EMOTIONS,
    FIVES,
    FOURS,
    LAST_RANK,
    NOTHING,
    SUITS,
    THREES,
    TRADED,
    Card,
)
from simcore.smiley_face.kernels.heuristic.codes import WORST, W
from simcore.smiley_face.kernels.heuristic.keeping import keep_value, mischief_weight
from simcore.smiley_face.kernels.heuristic.lanes import only, when
from simcore.smiley_face.kernels.heuristic.layout import Mind
from simcore.smiley_face.kernels.heuristic.outlook import as_ranked, best_after, playing_on
from simcore.smiley_face.kernels.heuristic.reading import is_contested
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.areas import counts_as, list_pieces
from simcore.smiley_face.kernels.rules.pieces import card_of, emotion_card, is_mischief, seat_of, suit_of, value_of
from simcore.smiley_face.kernels.rules.seats import all_seats, is_in, others

_WORTH_A_SWAP = THREES | FOURS | FIVES


@kernel
def _changing(s: State, m: Mind, suit: int, change: Lanes) -> float:
    """The worth of playing on after a change to the seats' scores in one suit."""
    return playing_on(s, m, best_after(m.outlook, suit, change), m.outlook.bar)


@inlined
def _moving(s: State, cx: Context, piece: int, taker: int) -> Lanes:
    amount = counts_as(s, cx, piece)
    return where(1 << taker, amount, only(seat_of(piece), -amount))


@inlined
def stealing(s: State, cx: Context, m: Mind, piece: int) -> float:
    return _changing(s, m, suit_of(card_of(piece)), _moving(s, cx, piece, s.seat))


@inlined
def _best_steal(s: State, cx: Context, m: Mind, cards: int) -> float:
    best = WORST
    for place in range(list_pieces(s, others(s), cards, m.pieces)):
        best = max(best, stealing(s, cx, m, m.pieces[place]))
    return best


@inlined
def boosting(s: State, cx: Context, m: Mind, piece: int) -> float:
    gain = 1 if counts_as(s, cx, piece) else 0
    return _changing(s, m, suit_of(card_of(piece)), only(s.seat, gain))


@inlined
def _best_boost(s: State, cx: Context, m: Mind) -> float:
    best = WORST
    for place in range(list_pieces(s, 1 << s.seat, ALL_EMOTIONS, m.pieces)):
        best = max(best, boosting(s, cx, m, m.pieces[place]))
    return best


@kernel
def swapping(s: State, cx: Context, m: Mind, one: int, another: int) -> float:
    there = _moving(s, cx, one, seat_of(another))
    back = _moving(s, cx, another, seat_of(one))
    best = spread(0.0)
    for suit in range(SUITS):
        change = when(suit == suit_of(card_of(one)), there) + when(suit == suit_of(card_of(another)), back)
        best = most(best, load(m.outlook.ahead[suit]) + change)
    return playing_on(s, m, best, m.outlook.bar)


@kernel
def best_swap_for(s: State, cx: Context, m: Mind, piece: int, seats: int, cards: int) -> float:
    """The worth of the best swap of a piece with one of a set of cards in a set of areas."""
    best = WORST
    for place in range(list_pieces(s, seats, cards, m.pieces)):
        best = max(best, swapping(s, cx, m, piece, m.pieces[place]))
    return best


@kernel
def _best_swap(s: State, cx: Context, m: Mind) -> float:
    best = WORST
    for one in range(list_pieces(s, all_seats(s), ALL_EMOTIONS, m.pieces)):
        for another in range(one):
            if seat_of(m.pieces[one]) != seat_of(m.pieces[another]):
                best = max(best, swapping(s, cx, m, m.pieces[one], m.pieces[another]))
    return best


@kernel
def _likely_swap(s: State, cx: Context, m: Mind) -> float:
    """A quick estimate of the best swap: one's least useful piece for a rival's."""
    view = m.outlook
    spare = NOTHING
    least = -WORST
    for place in range(list_pieces(s, 1 << s.seat, ALL_EMOTIONS, m.pieces)):
        piece = m.pieces[place]
        in_best_suit = view.ahead[suit_of(card_of(piece)), s.seat] >= view.best[s.seat]
        use = counts_as(s, cx, piece) * (3 if in_best_suit else 1)
        if use < least:
            spare = piece
            least = use
    if spare == NOTHING:
        return WORST
    return best_swap_for(s, cx, m, spare, others(s), _WORTH_A_SWAP)


@inlined
def _shown(s: State, cx: Context, suit: int, first: int, last: int) -> Lanes:
    """Each area's score in a suit, under these ranks."""
    bonus = cx.settings.first_suit_bonus if suit == first else 0
    return when(suit != last, load(s.table.total[suit]) + load(s.table.counted[suit]) * bonus)


@kernel
def promoting(s: State, cx: Context, m: Mind, first: int) -> float:
    last = s.ranks[0] if first == s.ranks[LAST_RANK] else s.ranks[LAST_RANK]
    best = shown = spread(0.0)
    for suit in range(SUITS):
        best = most(best, as_ranked(m.outlook, suit, first, last))
        shown = most(shown, _shown(s, cx, suit, first, last))
    return playing_on(s, m, best, highest(shown))


@kernel
def _voiding(s: State, cx: Context, m: Mind) -> float:
    best = shown = spread(0.0)
    for suit in range(SUITS):
        five = emotion_card(suit, 5)
        lost = load(s.table.area[five]) * counts_as(s, cx, five)
        for place in range(s.table.n_boosted):
            piece = s.table.boosted[place]
            amount = counts_as(s, cx, piece) if card_of(piece) == five else 0
            lost += only(seat_of(piece), amount)
        lost_in_hand = only(s.seat, s.hand[s.seat, five] * counts_as(s, cx, five))
        shown = most(shown, _shown(s, cx, suit, s.ranks[0], s.ranks[LAST_RANK]) - lost)
        best = most(best, load(m.outlook.ahead[suit]) - lost - lost_in_hand)
    return playing_on(s, m, best, highest(shown))


@kernel
def use_of(s: State, cx: Context, m: Mind, w: Floats, card: int) -> float:
    """What a card in hand is worth, now or later."""
    later = keep_value(s, cx, w, card)
    if is_mischief(card):
        return later + mischief_weight(w, card) * cx.settings.points[s.round_no]
    amount = counts_as(s, cx, card)
    with_it = _changing(s, m, 0, spread(0.0))
    without = _changing(s, m, suit_of(card), only(s.seat, -amount))
    tie_break = 1e-3 * amount
    return later + (with_it - without) + tie_break


@inlined
def _threat(s: State, m: Mind, seat: int) -> float:
    """From 1 to 2 for a rival who is in, by its chance in the round, and 0 for one who is out."""
    if not is_in(s, seat):
        return 0.0
    return 1 + wide(m.outlook.odds[seat]) / m.outlook.rivals


@kernel
def peeking_at_tokens(s: State, m: Mind, holder: int) -> float:
    """Prefer a rival who stands well in the game, with many unseen tokens."""
    unseen = count(s.token_set[holder] & ~s.tokens_seen[s.seat])
    standing = wide(m.stakes.standing[holder])
    return 0.01 * unseen * standing / (1 + standing)


@kernel
def peeking_at_hand(s: State, m: Mind, holder: int) -> float:
    """Prefer a strong rival who is still in, with many unknown cards."""
    unknown = s.hand_size[holder]
    for card in members(s.watched[holder]):
        unknown -= s.known[s.seat, holder, card]
    return 0.004 * unknown * (1 + _threat(s, m, holder))


@kernel
def trading(s: State, m: Mind, holder: int) -> float:
    """Prefer a strong rival who is still in, and is known to hold good cards."""
    known_worth = 0.0
    for card in members(s.watched[holder] & ALL_EMOTIONS):
        known_worth += s.known[s.seat, holder, card] * (value_of(card) - 2.5)
    taken = min(s.hand_size[holder], TRADED)
    return 0.02 * (_threat(s, m, holder) + taken + TRADED * known_worth / s.hand_size[holder])


@inlined
def mischief_gain(s: State, cx: Context, m: Mind, w: Floats, card: int, unchanged: float) -> float:
    """What a card would add to the worth of playing on."""
    if card == Card.PEEK_HAND:
        return w[W.PEEK] if is_contested(s) else 0.0
    if card == Card.TRADE_HAND:
        other_cards = s.hand_size[s.seat] - 1
        return w[W.TRADE] * min(other_cards, 4) * cx.settings.points[s.round_no]
    if card == Card.VOID_FIVES:
        best = _voiding(s, cx, m)
    elif card == Card.PROMOTE_SUIT:
        best = unchanged
        for rank in range(1, SUITS):
            best = max(best, promoting(s, cx, m, s.ranks[rank]))
    elif card == Card.SWAP_PLAYED:
        best = _likely_swap(s, cx, m) if is_contested(s) else _best_swap(s, cx, m)
    elif card == Card.BOOST:
        best = _best_boost(s, cx, m)
    elif card == Card.STEAL_THREE or card == Card.STEAL_FOUR:
        best = _best_steal(s, cx, m, THREES if card == Card.STEAL_THREE else FOURS)
    else:
        return 0.0  # For `peek_tokens`, and for any card that the heuristic does not know.
    has_target = best != WORST
    return best - unchanged if has_target else 0.0
