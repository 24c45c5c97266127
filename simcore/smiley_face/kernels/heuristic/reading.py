"""What the heuristic reads off the table and the deciding seat's hand."""

from simcore.jit.compiler import inlined
from simcore.jit.lanes import Lanes, highest, load, most, spread, where
from simcore.smiley_face.kernels.codes import ALL_EMOTIONS, FIVES, LAST_RANK, NOTHING, SUITS, VALUES
from simcore.smiley_face.kernels.heuristic.lanes import VALUE_LANES, only, printed_values
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.areas import bonus_of, counts_as, score_at
from simcore.smiley_face.kernels.rules.pieces import card_of, seat_of, suit_of
from simcore.smiley_face.kernels.rules.seats import others


@inlined
def rivals_in(s: State) -> int:
    return s.active & others(s)


@inlined
def is_contested(s: State) -> bool:
    return rivals_in(s) != 0


@inlined
def live_cards(s: State) -> int:
    """The emotion cards that are not void."""
    return ALL_EMOTIONS & ~FIVES if s.table.fives_void else ALL_EMOTIONS


@inlined
def held(s: State, suit: int, values: int) -> Lanes:
    """The deciding seat's copies of each value of a suit, within a set of lanes."""
    return where(values, load(s.hand[s.seat, suit * VALUES :]), 0.0)


@inlined
def counts(s: State, cx: Context, suit: int) -> Lanes:
    """What each value of a suit adds to its score."""
    live = live_cards(s) & VALUE_LANES
    scoring = 0 if suit == s.ranks[LAST_RANK] else live
    return where(scoring, printed_values() + bonus_of(s, cx, suit), 0.0)


@inlined
def counts_or_nothing(s: State, cx: Context, piece: int) -> int:
    return 0 if piece == NOTHING else counts_as(s, cx, piece)


@inlined
def top_count(s: State, cx: Context, cards: int, suit: int) -> float:
    """The most that one of a set of cards adds to a suit's score."""
    values = cards >> suit * VALUES
    return highest(where(values, counts(s, cx, suit), 0.0))


@inlined
def own_suits(s: State, cx: Context) -> Lanes:
    """The deciding seat's score on the table, by suit."""
    first = only(s.ranks[0], score_at(s, cx, s.seat, 0))
    second = only(s.ranks[1], score_at(s, cx, s.seat, 1))
    third = only(s.ranks[2], score_at(s, cx, s.seat, 2))
    return first + second + third


@inlined
def best_gifts(s: State, cx: Context) -> Lanes:
    """The most that one card of the deciding seat's area counts, by suit."""
    gifts = spread(0.0)
    for suit in range(SUITS):
        gifts = where(1 << suit, top_count(s, cx, s.table.area_set[s.seat], suit), gifts)
    for place in range(s.table.n_boosted):
        piece = s.table.boosted[place]
        amount = counts_as(s, cx, piece) if seat_of(piece) == s.seat else 0
        gifts = most(gifts, only(suit_of(card_of(piece)), amount))
    return gifts
