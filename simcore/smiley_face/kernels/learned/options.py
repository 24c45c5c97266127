"""Each option of the pending decision, with the scores that it would leave.

A card that asks for a target next is told with the target that would leave its player furthest ahead.
"""

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import inlined, kernel
from simcore.jit.lanes import Lanes, equal, highest, lane
from simcore.kernels.network.inputs import begin_part, note, note_pair
from simcore.kernels.network.layout import NOWHERE, Mind
from simcore.smiley_face.kernels.codes import (
    ALL_EMOTIONS,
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
    board_of,
    gap_of,
    moved,
    promoted,
    rank_of,
    score_in,
    scores_of,
    sort_of,
    who_tops,
    without_fives,
)
from simcore.smiley_face.kernels.learned.inputs import Move
from simcore.smiley_face.kernels.learned.table import best_potential, others_in, points_of, rounds_left, worth_in_hand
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


@inlined
def _rank(s: State, piece: int) -> int:
    return rank_of(s, suit_of(card_of(piece)))


@kernel
def _tell_outcome(s: State, cx: Context, m: Mind, after: Lanes) -> None:
    me, before = s.seat, scores_of(board_of(s, cx))
    own_gain = int(lane(after, me) - lane(before, me))
    note_pair(m, inputs.GAP_AFTER, gap_of(after, me), others_in(s, me))
    note_pair(m, inputs.GAIN, own_gain, best_other(after, me) - best_other(before, me))
    note_pair(m, inputs.TOP_AFTER, who_tops(s, me, after), who_tops(s, me, before))
    holders = equal(after, highest(after))
    if count(holders) == 1 and holders != equal(before, highest(before)) and holders != 1 << me:
        note_pair(m, inputs.TOP_POINTS, points_of(s, me, lowest(holders)) - points_of(s, me, me), rounds_left(s, cx))


@inlined
def _swapped(s: State, cx: Context, board: Board, one: int, another: int) -> Lanes:
    return scores_of(moved(s, cx, moved(s, cx, board, one, seat_of(another)), another, seat_of(one)))


@inlined
def _better(best: Lanes, gap: int, scores: Lanes, seat: int) -> tuple[Lanes, int]:
    new_gap = gap_of(scores, seat)
    return (scores, new_gap) if new_gap > gap else (best, gap)


@kernel
def _best_move(s: State, cx: Context, seats: int, cards: int, taker: int) -> tuple[Lanes, int]:
    """The scores and the taker's gap after it gets the best of some cards from some areas."""
    board = board_of(s, cx)
    best, gap = scores_of(board), _WORST
    for seat in members(seats):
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
        return _best_move(s, cx, others(s), THREES if card == Card.STEAL_THREE else FOURS, me)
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


@kernel
def _tell_support(s: State, cx: Context, m: Mind, seat: int) -> None:
    scores, gap = _best_move(s, cx, 1 << s.seat, ALL_EMOTIONS, seat)
    note_pair(m, inputs.THEIR_GAP, gap_of(scores, seat) if gap == _WORST else gap, others_in(s, s.seat))


@kernel
def _tell_suit(s: State, cx: Context, m: Mind, card: int, best: int) -> None:
    """How far the card's suit could take the seat."""
    me, board, suit = s.seat, board_of(s, cx), suit_of(card)
    potential = score_in(board, rank_of(s, suit), me) + worth_in_hand(s, cx, me, suit)
    note_pair(m, inputs.SUIT_POTENTIAL, potential - best_other(scores_of(board), me), best - potential)


@kernel
def _tell_turn(s: State, cx: Context, m: Mind, choice: int, potential: int) -> None:
    begin_part(m, choice - SUPPORT if choice >= SUPPORT else NOWHERE, NOWHERE)
    if is_emotion(choice):
        note(m, inputs.MOVE, sort_of(s, choice))
        _tell_suit(s, cx, m, choice, potential)
        _tell_outcome(s, cx, m, scores_of(added(board_of(s, cx), _rank(s, choice), s.seat, counts_as(s, cx, choice))))
    elif is_mischief(choice):
        note(m, inputs.MOVE, choice)
        scores, gap = _best_use(s, cx, choice)
        if gap == _WORST:
            note(m, inputs.NO_TARGET, 0)
        _tell_outcome(s, cx, m, scores)
    elif choice == PASS:
        note(m, inputs.MOVE, Move.PASS)
    else:
        note(m, inputs.MOVE, Move.SUPPORT)
        _tell_support(s, cx, m, choice - SUPPORT)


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
def _tell_piece(s: State, cx: Context, m: Mind, piece: int, potential: int) -> None:
    after = _after_piece(s, cx, piece)
    note(m, inputs.SUBJECT, sort_of(s, card_of(piece)))
    note_pair(m, inputs.COUNTS, counts_as(s, cx, piece), seat_of(piece) == s.seat)
    _tell_outcome(s, cx, m, after)
    if s.phase == Phase.GIFT:
        note_pair(m, inputs.THEIR_GAP, gap_of(after, s.other), others_in(s, s.seat))
    else:
        _tell_suit(s, cx, m, card_of(piece), potential)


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
def _tell_follow_up(s: State, cx: Context, m: Mind, choice: int, potential: int) -> None:
    at, origin = _places_of(s, choice)
    begin_part(m, at, origin)
    note_pair(m, inputs.STAGE, s.phase, choice == NOTHING)
    if choice == NOTHING:
        note(m, inputs.MOVE, Move.NOTHING)
    elif PIECE_PHASES >> s.phase & 1:
        _tell_piece(s, cx, m, choice, potential)
    elif s.phase == Phase.RETURN_CARD:
        note(m, inputs.SUBJECT, sort_of(s, choice))
        if is_emotion(choice):
            _tell_suit(s, cx, m, choice, potential)
    elif s.phase == Phase.PROMOTE_SUIT:
        note_pair(m, inputs.PROMOTED, rank_of(s, choice), _values_held(s, choice))
        _tell_outcome(s, cx, m, scores_of(promoted(s, cx, choice)))
    elif s.phase == Phase.OUST_SUPPORTER:
        _tell_support(s, cx, m, choice)


@kernel
def tell_options(s: State, cx: Context, m: Mind) -> None:
    potential = best_potential(s, cx, s.seat)
    for number in range(s.n_options):
        if s.phase == Phase.TURN:
            _tell_turn(s, cx, m, s.options[number], potential)
        else:
            _tell_follow_up(s, cx, m, s.options[number], potential)
