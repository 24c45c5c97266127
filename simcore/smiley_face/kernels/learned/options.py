"""Each option of the pending decision, with the scores that it would leave.

A card that asks for a target next is told with the target that would leave its player furthest ahead.
"""

from typing import NamedTuple

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import inlined, kernel
from simcore.jit.lanes import Lanes, equal, highest, lane, most, spread
from simcore.kernels.network.inputs import begin_part, note, note_pair
from simcore.kernels.network.layout import NOWHERE, Mind
from simcore.smiley_face.kernels.codes import (
    FOURS,
    NOTHING,
    PASS,
    PIECE_PHASES,
    SEAT_PHASES,
    SUITS,
    SUPPORT,
    THREES,
    VALUES,
    Card,
    Phase,
)
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.learned import inputs
from simcore.smiley_face.kernels.learned.boards import (
    Board,
    added,
    best_other,
    best_others,
    board_of,
    gap_of,
    if_given,
    moved,
    potentials_of,
    promoted,
    rank_of,
    scores_of,
    sort_of,
    who_tops,
    without_fives,
)
from simcore.smiley_face.kernels.learned.inputs import Move
from simcore.smiley_face.kernels.learned.table import others_in, points_of, rounds_left
from simcore.smiley_face.kernels.rules.areas import counts_as, occupied
from simcore.smiley_face.kernels.rules.options import oustable
from simcore.smiley_face.kernels.rules.pieces import (
    card_of,
    emotion_card,
    is_emotion,
    is_mischief,
    piece_in,
    seat_of,
    suit_of,
)
from simcore.smiley_face.kernels.rules.seats import others, seats_above, supporter_of

_WORST = -1 << 20


class Before(NamedTuple):
    """What all the options of a decision are set against."""

    own: int  # The deciding seat's score,
    rival: int  # and the best other.
    holders: int  # The set of the seats with the highest,
    top: int  # and their `Tie`.
    potential: int  # The highest of
    potentials: Lanes  # its `potentials_of`.
    gaps_with_gift: Lanes  # Each seat's gap, with the best card that a supporter could give it.


@inlined
def _rank(s: State, piece: int) -> int:
    return rank_of(s, suit_of(card_of(piece)))


@kernel
def _gaps_with_gift(s: State, cx: Context) -> Lanes:
    board, cards = board_of(s, cx), s.table.area_set[s.seat]
    if not cards:
        return scores_of(board) - best_others(scores_of(board))
    gaps = spread(_WORST)
    for card in members(cards):
        rank, amount = _rank(s, card), counts_as(s, cx, card)
        without = scores_of(added(board, rank, s.seat, -amount))
        gaps = most(gaps, if_given(board, rank, amount) - best_others(without))
    return gaps


@inlined
def _before(s: State, cx: Context) -> Before:
    me, scores, potentials = s.seat, scores_of(board_of(s, cx)), potentials_of(s, cx, s.seat)
    own, rival = int(lane(scores, me)), best_other(scores, me)
    holders = equal(scores, max(own, rival))
    top = who_tops(s, me, holders)
    return Before(own, rival, holders, top, int(highest(potentials)), potentials, _gaps_with_gift(s, cx))


@inlined
def _tell_outcome(s: State, cx: Context, m: Mind, before: Before, after: Lanes) -> None:
    me = s.seat
    own, rival = int(lane(after, me)), best_other(after, me)
    holders = equal(after, max(own, rival))
    note_pair(m, inputs.GAP_AFTER, own - rival, others_in(s, me))
    note_pair(m, inputs.GAIN, own - before.own, rival - before.rival)
    note_pair(m, inputs.TOP_AFTER, who_tops(s, me, holders), before.top)
    if (count(holders) == 1) & (holders != before.holders) & (holders != 1 << me):
        note_pair(m, inputs.TOP_POINTS, points_of(s, me, lowest(holders)) - points_of(s, me, me), rounds_left(s, cx))


@inlined
def _swapped(s: State, cx: Context, board: Board, one: int, another: int) -> Lanes:
    return scores_of(moved(s, cx, moved(s, cx, board, one, seat_of(another)), another, seat_of(one)))


@inlined
def _better(best: Lanes, gap: int, scores: Lanes, seat: int) -> tuple[Lanes, int]:
    new_gap = gap_of(scores, seat)
    return (scores, new_gap) if new_gap > gap else (best, gap)


@kernel
def _best_theft(s: State, cx: Context, cards: int) -> tuple[Lanes, int]:
    """The scores and the deciding seat's gap after it takes the best of some cards from another area."""
    board, taker = board_of(s, cx), s.seat
    best, gap = scores_of(board), _WORST
    for seat in members(others(s)):
        for card in members(s.table.area_set[seat] & cards):
            best, gap = _better(best, gap, scores_of(moved(s, cx, board, piece_in(seat, card), taker)), taker)
    return best, gap


@kernel
def _best_swap(s: State, cx: Context, piece: int, seats: int) -> tuple[Lanes, int]:
    board = board_of(s, cx)
    best, gap = scores_of(board), _WORST
    for seat in members(seats):
        for card in members(s.table.area_set[seat]):
            best, gap = _better(best, gap, _swapped(s, cx, board, piece, piece_in(seat, card)), s.seat)
    return best, gap


@kernel
def _best_use(s: State, cx: Context, card: int) -> tuple[Lanes, int]:
    """For a mischief card. The gap is _WORST if it has no target."""
    me, board = s.seat, board_of(s, cx)
    best, gap = scores_of(board), _WORST
    if card == Card.STEAL_THREE or card == Card.STEAL_FOUR:
        return _best_theft(s, cx, THREES if card == Card.STEAL_THREE else FOURS)
    if card == Card.VOID_FIVES:
        return scores_of(without_fives(s, cx, board)), 0
    if card == Card.PROMOTE_SUIT:
        for suit in range(SUITS):
            best, gap = _better(best, gap, scores_of(promoted(s, cx, suit)), me)
    elif card == Card.BOOST:
        for own in members(s.table.area_set[me]):
            best, gap = _better(best, gap, scores_of(added(board, _rank(s, own), me, 1)), me)
    elif card == Card.SWAP_PLAYED:
        for own in members(s.table.area_set[me]):
            scores, swap_gap = _best_swap(s, cx, piece_in(me, own), others(s))
            if swap_gap > gap:
                best, gap = scores, swap_gap
    elif card == Card.OUST_SUPPORTER:
        gap = 0 if oustable(s, cx) else _WORST
    elif card == Card.TAKE_BACK:
        gap = 0 if occupied(s) >> me & 1 else _WORST
    else:
        gap = 0
    return best, gap


@inlined
def _tell_support(s: State, m: Mind, before: Before, seat: int) -> None:
    note_pair(m, inputs.THEIR_GAP, int(lane(before.gaps_with_gift, seat)), others_in(s, s.seat))


@inlined
def _tell_suit(s: State, m: Mind, before: Before, card: int) -> None:
    """How far the card's suit could take the seat."""
    potential = int(lane(before.potentials, _rank(s, card)))
    note_pair(m, inputs.SUIT_POTENTIAL, potential - before.rival, before.potential - potential)


@kernel
def _tell_turn(s: State, cx: Context, m: Mind, before: Before, choice: int) -> None:
    begin_part(m, choice - SUPPORT if choice >= SUPPORT else NOWHERE, NOWHERE)
    if is_emotion(choice):
        note(m, inputs.MOVE, sort_of(s, choice))
        _tell_suit(s, m, before, choice)
        after = added(board_of(s, cx), _rank(s, choice), s.seat, counts_as(s, cx, choice))
        _tell_outcome(s, cx, m, before, scores_of(after))
    elif is_mischief(choice):
        note(m, inputs.MOVE, choice)
        scores, gap = _best_use(s, cx, choice)
        if gap == _WORST:
            note(m, inputs.NO_TARGET, 0)
        _tell_outcome(s, cx, m, before, scores)
    elif choice == PASS:
        note(m, inputs.MOVE, Move.PASS)
    else:
        note(m, inputs.MOVE, Move.SUPPORT)
        _tell_support(s, m, before, choice - SUPPORT)


@kernel
def _after_piece(s: State, cx: Context, piece: int) -> Lanes:
    board, phase = board_of(s, cx), s.phase
    if phase == Phase.GIFT:
        return scores_of(moved(s, cx, board, piece, s.other))
    if phase == Phase.BOOST:
        return scores_of(added(board, _rank(s, piece), s.seat, 1 if counts_as(s, cx, piece) else 0))
    if phase == Phase.TAKE_BACK:
        return scores_of(added(board, _rank(s, piece), s.seat, -counts_as(s, cx, piece)))
    if phase == Phase.SWAP_PLAYED:
        return _best_swap(s, cx, piece, seats_above(s, seat_of(piece)))[0]
    if phase == Phase.SWAP_WITH:
        return _swapped(s, cx, board, s.picked, piece)
    return scores_of(moved(s, cx, board, piece, s.seat))


@kernel
def _tell_piece(s: State, cx: Context, m: Mind, before: Before, piece: int) -> None:
    after = _after_piece(s, cx, piece)
    note(m, inputs.SUBJECT, sort_of(s, card_of(piece)))
    note_pair(m, inputs.COUNTS, counts_as(s, cx, piece), seat_of(piece) == s.seat)
    _tell_outcome(s, cx, m, before, after)
    if s.phase == Phase.GIFT:
        note_pair(m, inputs.THEIR_GAP, gap_of(after, s.other), others_in(s, s.seat))
    else:
        _tell_suit(s, m, before, card_of(piece))


@kernel
def _values_held(s: State, suit: int) -> int:
    held = 0
    for value in range(1, VALUES + 1):
        held += value * s.hand[s.seat, emotion_card(suit, value)]
    return held


@kernel
def _places_of(s: State, choice: int) -> tuple[int, int]:
    """The seats that a follow-up is about."""
    phase = s.phase
    if phase == Phase.SWAP_REWARDS:
        return s.other, supporter_of(s, s.other)
    if phase == Phase.GIFT or phase == Phase.RETURN_CARD:
        return s.other, NOWHERE
    if SEAT_PHASES >> phase & 1:
        return choice, NOWHERE
    if choice == NOTHING or phase == Phase.PROMOTE_SUIT:
        return NOWHERE, NOWHERE
    return seat_of(s.picked) if phase == Phase.SWAP_WITH else NOWHERE, seat_of(choice)


@kernel
def _tell_follow_up(s: State, cx: Context, m: Mind, before: Before, choice: int) -> None:
    at, origin = _places_of(s, choice)
    begin_part(m, at, origin)
    note_pair(m, inputs.STAGE, s.phase, choice == NOTHING)
    if choice == NOTHING:
        note(m, inputs.MOVE, Move.NOTHING)
    elif PIECE_PHASES >> s.phase & 1:
        _tell_piece(s, cx, m, before, choice)
    elif s.phase == Phase.RETURN_CARD:
        note(m, inputs.SUBJECT, sort_of(s, choice))
        if is_emotion(choice):
            _tell_suit(s, m, before, choice)
    elif s.phase == Phase.PROMOTE_SUIT:
        note_pair(m, inputs.PROMOTED, rank_of(s, choice), _values_held(s, choice))
        _tell_outcome(s, cx, m, before, scores_of(promoted(s, cx, choice)))
    elif s.phase == Phase.OUST_SUPPORTER:
        _tell_support(s, m, before, choice)


@kernel
def tell_options(s: State, cx: Context, m: Mind) -> None:
    before = _before(s, cx)
    for number in range(s.n_options):
        if s.phase == Phase.TURN:
            _tell_turn(s, cx, m, before, s.options[number])
        else:
            _tell_follow_up(s, cx, m, before, s.options[number])
