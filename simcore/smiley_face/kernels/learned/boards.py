"""The areas' scores as they are, or as a move would leave them."""

from typing import NamedTuple

from simcore.jit.bits import count, lowest
from simcore.jit.compiler import inlined, kernel
from simcore.jit.lanes import Lanes, equal, highest, lane, load, most, where
from simcore.smiley_face.kernels.codes import EMOTIONS, LAST_RANK, SUITS, VALUES
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.learned.inputs import Tie
from simcore.smiley_face.kernels.rules.areas import counts_as
from simcore.smiley_face.kernels.rules.pieces import card_of, emotion_card, seat_of, suit_of, value_of
from simcore.smiley_face.kernels.rules.seats import supporter_of


class Board(NamedTuple):
    """Every area's score in the three suits that count."""

    first: Lanes
    second: Lanes
    third: Lanes


@inlined
def rank_of(s: State, suit: int) -> int:
    return (s.ranks[1] == suit) + 2 * (s.ranks[2] == suit) + LAST_RANK * (s.ranks[LAST_RANK] == suit)


@inlined
def sort_of(s: State, card: int) -> int:
    return card if card >= EMOTIONS else emotion_card(rank_of(s, suit_of(card)), value_of(card))


@inlined
def _ranked(s: State, cx: Context, first: int, second: int, third: int) -> Board:
    table = s.table
    bonuses = load(table.counted[first]) * cx.settings.first_suit_bonus
    return Board(load(table.total[first]) + bonuses, load(table.total[second]), load(table.total[third]))


@inlined
def board_of(s: State, cx: Context) -> Board:
    return _ranked(s, cx, s.ranks[0], s.ranks[1], s.ranks[2])


@inlined
def promoted(s: State, cx: Context, suit: int) -> Board:
    second = s.ranks[0] if s.ranks[1] == suit else s.ranks[1]
    third = s.ranks[0] if s.ranks[2] == suit else s.ranks[2]
    return _ranked(s, cx, suit, second, third)


@inlined
def added(board: Board, rank: int, seat: int, amount: int) -> Board:
    first, second, third = board
    return Board(
        first + where((rank == 0) << seat, amount, 0),
        second + where((rank == 1) << seat, amount, 0),
        third + where((rank == 2) << seat, amount, 0),
    )


@inlined
def moved(s: State, cx: Context, board: Board, piece: int, seat: int) -> Board:
    rank, amount = rank_of(s, suit_of(card_of(piece))), counts_as(s, cx, piece)
    return added(added(board, rank, seat_of(piece), -amount), rank, seat, amount)


@inlined
def _fives(s: State, cx: Context, rank: int) -> Lanes:
    five = emotion_card(s.ranks[rank], VALUES)
    return load(s.table.area[five]) * counts_as(s, cx, five)


@inlined
def without_fives(s: State, cx: Context, board: Board) -> Board:
    """Boosted fives, which are rare, are left in."""
    return Board(board.first - _fives(s, cx, 0), board.second - _fives(s, cx, 1), board.third - _fives(s, cx, 2))


@inlined
def scores_of(board: Board) -> Lanes:
    return most(most(board.second, board.third), board.first)


@inlined
def score_in(board: Board, rank: int, seat: int) -> int:
    scores = board.first if rank == 0 else board.second if rank == 1 else board.third
    return int(lane(scores, seat)) if rank < SUITS - 1 else 0


@inlined
def best_other(scores: Lanes, seat: int) -> int:
    return int(highest(where(1 << seat, 0, scores)))


@inlined
def gap_of(scores: Lanes, seat: int) -> int:
    return int(lane(scores, seat)) - best_other(scores, seat)


@kernel
def tie_to(s: State, me: int, seat: int) -> int:
    if seat == me:
        return Tie.SELF
    if supporter_of(s, seat) == me:
        return Tie.BACKED
    return Tie.BACKER if supporter_of(s, me) == seat else Tie.RIVAL


@inlined
def who_tops(s: State, me: int, scores: Lanes) -> int:
    """The `Tie` of the seat that would win the round."""
    holders = equal(scores, highest(scores))
    return tie_to(s, me, lowest(holders)) if count(holders) == 1 else Tie.NOBODY
