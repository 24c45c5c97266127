"""The players' areas: moving pieces, and what they score."""

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import inlined, kernel
from simcore.jit.lanes import Lanes, equal, highest, load, most
from simcore.jit.records import Ints
from simcore.kernels.layout import NOBODY
from simcore.smiley_face.kernels.codes import LAST_RANK, SUITS, VALUES
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.pieces import boosts_of, card_of, moved_to, piece_in, seat_of, suit_of, value_of


@inlined
def _is_void(s: State, card: int) -> bool:
    return (value_of(card) == VALUES) & (s.table.fives_void != 0)


@inlined
def _tally(s: State, piece: int, copies: int) -> None:
    card = card_of(piece)
    if not _is_void(s, card):
        s.table.total[suit_of(card), seat_of(piece)] += copies * (value_of(card) + boosts_of(piece))
        s.table.counted[suit_of(card), seat_of(piece)] += copies


@kernel
def _put_boosted(s: State, piece: int) -> None:
    table = s.table
    place = table.n_boosted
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
    table = s.table
    seat, card = seat_of(piece), card_of(piece)
    _tally(s, piece, -1)
    if boosts_of(piece):
        table.n_boosted -= 1
        for place in range(table.n_boosted):
            if table.boosted[place] >= piece:
                table.boosted[place] = table.boosted[place + 1]
        table.boosted[table.n_boosted] = 0
    else:
        table.area[card, seat] -= 1
        was_last = table.area[card, seat] == 0
        table.area_set[seat] ^= 1 << card if was_last else 0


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
            _tally(s, piece_in(seat, card), table.area[card, seat])
    for place in range(table.n_boosted):
        _tally(s, table.boosted[place], 1)


@kernel
def list_pieces(s: State, seats: int, cards: int, out: Ints) -> int:
    """List the distinct pieces of a set of cards in a set of areas. Return how many there are."""
    table = s.table
    n = 0
    for seat in members(seats):
        for card in members(table.area_set[seat] & cards):
            out[n] = piece_in(seat, card)
            n += 1
    for place in range(table.n_boosted):
        piece = table.boosted[place]
        wanted = seats >> seat_of(piece) & 1 and cards >> card_of(piece) & 1
        repeated = n > 0 and out[n - 1] == piece
        if wanted and not repeated:
            out[n] = piece
            n += 1
    return n


@kernel
def has_in_area(s: State, seat: int, card: int) -> bool:
    """Whether an area holds a copy of a card, with or without boosts."""
    for place in range(s.table.n_boosted):
        piece = s.table.boosted[place]
        if seat_of(piece) == seat and card_of(piece) == card:
            return True
    return s.table.area[card, seat] != 0


@kernel
def occupied(s: State) -> int:
    """The set of seats with a card in their area."""
    seats = 0
    for seat in range(s.players):
        if s.table.area_set[seat]:
            seats |= 1 << seat
    for place in range(s.table.n_boosted):
        seats |= 1 << seat_of(s.table.boosted[place])
    return seats


@inlined
def bonus_of(s: State, cx: Context, suit: int) -> int:
    """How much more each card of a suit counts."""
    bonus = cx.settings.first_suit_bonus
    return bonus if suit == s.ranks[0] else 0


@inlined
def counts_as(s: State, cx: Context, piece: int) -> int:
    """What a piece adds to its suit's score."""
    card = card_of(piece)
    amount = value_of(card) + boosts_of(piece) + bonus_of(s, cx, suit_of(card))
    worthless = (suit_of(card) == s.ranks[LAST_RANK]) | _is_void(s, card)
    return 0 if worthless else amount


@inlined
def score_at(s: State, cx: Context, seat: int, rank: int) -> int:
    """An area's score in the suit of a rank, from 0, other than the last."""
    suit = s.ranks[rank]
    bonus = cx.settings.first_suit_bonus if rank == 0 else 0
    return s.table.total[suit, seat] + bonus * s.table.counted[suit, seat]


@inlined
def area_score(s: State, cx: Context, seat: int) -> int:
    return max(score_at(s, cx, seat, 0), score_at(s, cx, seat, 1), score_at(s, cx, seat, 2))


@inlined
def _suit_scores(s: State, cx: Context, rank: int) -> Lanes:
    """Every area's score in the suit of a rank, from 0, other than the last."""
    scores = load(s.table.total[s.ranks[rank]])
    if rank == 0:
        return scores + load(s.table.counted[s.ranks[rank]]) * cx.settings.first_suit_bonus
    return scores


@inlined
def area_scores(s: State, cx: Context) -> Lanes:
    return most(most(_suit_scores(s, cx, 1), _suit_scores(s, cx, 2)), _suit_scores(s, cx, 0))


@kernel
def top_seat(s: State, cx: Context) -> int:
    """The seat with the single highest score, or NOBODY."""
    scores = area_scores(s, cx)
    holders = equal(scores, highest(scores))
    return lowest(holders) if count(holders) == 1 else NOBODY
