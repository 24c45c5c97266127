"""The areas' scores as they are, or as a move would leave them."""

from typing import NamedTuple

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import inlined, kernel
from simcore.jit.lanes import Lanes, equal, highest, lane, load, most, spread, where
from simcore.smiley_face.kernels.codes import ALL_EMOTIONS, EMOTIONS, LAST_RANK, VALUES
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.learned.inputs import Tie
from simcore.smiley_face.kernels.rules.areas import counts_as, score_at
from simcore.smiley_face.kernels.rules.pieces import card_of, emotion_card, seat_of, suit_of, value_of
from simcore.smiley_face.kernels.rules.seats import is_supported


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
def if_given(board: Board, rank: int, amount: int) -> Lanes:
    """Each area's score, if that one alone got an amount in the suit of a rank."""
    first, second, third = board
    return scores_of(Board(first + (rank == 0) * amount, second + (rank == 1) * amount, third + (rank == 2) * amount))


@kernel
def potentials_of(s: State, cx: Context, seat: int) -> Lanes:
    """By rank: what a seat would score in that suit, if it played all its emotions."""
    potentials = spread(0.0)
    for rank in range(LAST_RANK):
        potentials = where(1 << rank, score_at(s, cx, seat, rank), potentials)
    for card in members(s.hand_set[seat] & ALL_EMOTIONS):
        worth = s.hand[seat, card] * counts_as(s, cx, card)
        potentials += where(1 << rank_of(s, suit_of(card)), worth, 0)
    return potentials


@inlined
def best_other(scores: Lanes, seat: int) -> int:
    return int(highest(where(1 << seat, 0, scores)))


@inlined
def best_others(scores: Lanes) -> Lanes:
    """`best_other` for every seat."""
    top = highest(scores)
    leader = lowest(equal(scores, top))
    return where(1 << leader, best_other(scores, leader), top)


@inlined
def gap_of(scores: Lanes, seat: int) -> int:
    return int(lane(scores, seat)) - best_other(scores, seat)


@inlined
def _backs(s: State, backer: int, seat: int) -> bool:
    return is_supported(s, seat) & (s.table.supporter[seat] == backer)


@inlined
def tie_to(s: State, me: int, seat: int) -> int:
    tie = Tie.BACKER if _backs(s, seat, me) else Tie.RIVAL
    tie = Tie.BACKED if _backs(s, me, seat) else tie
    return Tie.SELF if seat == me else tie


@inlined
def who_tops(s: State, me: int, holders: int) -> int:
    """The `Tie` of the seat that would win the round, from the set of those with the highest score."""
    tie = tie_to(s, me, lowest(holders))
    return tie if count(holders) == 1 else Tie.NOBODY
