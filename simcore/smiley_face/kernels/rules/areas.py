"""The players' areas: moving pieces, and what they score."""

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import inlined, kernel
from simcore.jit.lanes import Lanes, equal, highest, load, most
from simcore.jit.records import Ints
from simcore.kernels.layout import NOBODY
from simcore.smiley_face.kernels.codes import BOOST_SHIFT, EMOTIONS, SEAT_SHIFT, SUITS, VALUES
from simcore.smiley_face.kernels.layout import Context, State


@inlined
def suit_of(card: int) -> int:
    return (card * 13) >> 6  # card // 5 for every emotion card, without the cost of rounding a negative number.


@inlined
def value_of(card: int) -> int:
    return card - suit_of(card) * VALUES + 1


@inlined
def group_of(card: int) -> int:
    return card - VALUES * min(suit_of(card), SUITS - 1)


@inlined
def sort_of(s: State, card: int) -> int:
    if card >= EMOTIONS:
        return card - VALUES
    return (1 - (suit_of(card) == s.ranks[0]) + (suit_of(card) == s.ranks[SUITS - 1])) * VALUES + value_of(card) - 1


@inlined
def card_of(piece: int) -> int:
    return piece & ((1 << BOOST_SHIFT) - 1)


@inlined
def boosts_of(piece: int) -> int:
    return (piece & ((1 << SEAT_SHIFT) - 1)) >> BOOST_SHIFT


@inlined
def seat_of(piece: int) -> int:
    return piece >> SEAT_SHIFT


@inlined
def moved_to(piece: int, seat: int) -> int:
    """The same card with its boosts, in another area."""
    return piece & ((1 << SEAT_SHIFT) - 1) | seat << SEAT_SHIFT


@inlined
def _tally(s: State, piece: int, copies: int) -> None:
    card = card_of(piece)
    if value_of(card) != VALUES or not s.table.fives_void:
        s.table.total[suit_of(card), seat_of(piece)] += copies * (value_of(card) + boosts_of(piece))
        s.table.counted[suit_of(card), seat_of(piece)] += copies


@kernel
def _put_boosted(s: State, piece: int) -> None:
    table, place = s.table, s.table.n_boosted + 0
    while place and table.boosted[place - 1] > piece:
        table.boosted[place] = table.boosted[place - 1]
        place -= 1
    table.boosted[place] = piece
    table.n_boosted += 1


@inlined
def put(s: State, piece: int) -> None:
    """Add a piece to its area."""
    _tally(s, piece, 1)
    if boosts_of(piece):
        _put_boosted(s, piece)
    else:
        s.table.area[card_of(piece), seat_of(piece)] += 1
        s.table.area_set[seat_of(piece)] |= 1 << card_of(piece)


@kernel
def lift(s: State, piece: int) -> None:
    """Take a piece out of its area."""
    table, seat, card = s.table, seat_of(piece), card_of(piece)
    _tally(s, piece, -1)
    if boosts_of(piece):
        table.n_boosted -= 1
        for place in range(table.n_boosted):
            if table.boosted[place] >= piece:
                table.boosted[place] = table.boosted[place + 1]
        table.boosted[table.n_boosted] = 0
    else:
        table.area[card, seat] -= 1
        table.area_set[seat] ^= (table.area[card, seat] == 0) << card


@kernel
def move(s: State, piece: int, seat: int) -> None:
    lift(s, piece)
    put(s, moved_to(piece, seat))


@kernel
def recount(s: State) -> None:
    """Work out the suit totals afresh from the pieces."""
    table = s.table
    for seat in range(s.players):
        for suit in range(SUITS):
            table.total[suit, seat] = table.counted[suit, seat] = 0
        for card in members(table.area_set[seat]):
            _tally(s, seat << SEAT_SHIFT | card, table.area[card, seat])
    for place in range(table.n_boosted):
        _tally(s, table.boosted[place], 1)


@kernel
def list_pieces(s: State, seats: int, cards: int, out: Ints) -> int:
    """List the distinct pieces of a set of cards in a set of areas. Return how many there are."""
    table, n = s.table, 0
    for seat in members(seats):
        for card in members(table.area_set[seat] & cards):
            out[n] = seat << SEAT_SHIFT | card
            n += 1
    for place in range(table.n_boosted):
        piece = table.boosted[place]
        if seats >> seat_of(piece) & cards >> card_of(piece) & 1 and (n == 0 or out[n - 1] != piece):
            out[n] = piece
            n += 1
    return n


@kernel
def occupied(s: State) -> int:
    """The set of seats with a card in their area."""
    seats = 0
    for seat in range(s.players):
        seats |= (s.table.area_set[seat] != 0) << seat
    for place in range(s.table.n_boosted):
        seats |= 1 << seat_of(s.table.boosted[place])
    return seats


@inlined
def counts_as(s: State, cx: Context, piece: int) -> int:
    """What a piece adds to its suit's score."""
    suit, value = suit_of(card_of(piece)), value_of(card_of(piece))
    live = (suit != s.ranks[SUITS - 1]) & ((value != VALUES) | (s.table.fives_void == 0))
    return live * (value + boosts_of(piece) + cx.settings.first_suit_bonus * (suit == s.ranks[0]))


@inlined
def score_at(s: State, cx: Context, seat: int, rank: int) -> int:
    """An area's score in the suit of a rank, from 0, other than the last."""
    suit = s.ranks[rank]
    return s.table.total[suit, seat] + (cx.settings.first_suit_bonus * s.table.counted[suit, seat] if rank == 0 else 0)


@inlined
def area_score(s: State, cx: Context, seat: int) -> int:
    return max(score_at(s, cx, seat, 0), score_at(s, cx, seat, 1), score_at(s, cx, seat, 2))


@inlined
def suit_scores(s: State, cx: Context, rank: int) -> Lanes:
    """Every area's score in the suit of a rank, from 0."""
    scores = load(s.table.total[s.ranks[rank]])
    if rank == 0:
        return scores + load(s.table.counted[s.ranks[rank]]) * cx.settings.first_suit_bonus
    return scores * int(rank != SUITS - 1)


@inlined
def area_scores(s: State, cx: Context) -> Lanes:
    return most(most(suit_scores(s, cx, 1), suit_scores(s, cx, 2)), suit_scores(s, cx, 0))


@kernel
def top_seat(s: State, cx: Context) -> int:
    """The seat with the single highest score, or NOBODY."""
    scores = area_scores(s, cx)
    holders = equal(scores, highest(scores))
    return lowest(holders) if count(holders) == 1 else NOBODY


@inlined
def supporter_of(s: State, seat: int) -> int:
    """The supporter of a seat. NOBODY has, and may be, none."""
    return s.table.supporter[seat] if seat != NOBODY and s.table.supported >> seat & 1 else NOBODY
