"""What each option does.

A function here that returns a truth value says whether the turn is over and the next is still to be started.
"""

from simcore.jit.compiler import inlined, kernel
from simcore.kernels.layout import NOBODY
from simcore.kernels.log import emit
from simcore.kernels.rng import below
from simcore.smiley_face.kernels.codes import (
    CARDS,
    GO_OUT,
    NOTHING,
    PASS,
    PHASES,
    SUITS,
    SUPPORT,
    TRADED,
    Card,
    Phase,
    Stream,
    Verb,
)
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.areas import lift, move, put, recount
from simcore.smiley_face.kernels.rules.hands import hand_over, nth_card, play_from_hand, return_to_hand, show_hand
from simcore.smiley_face.kernels.rules.pieces import (
    boosts_of,
    card_of,
    group_of,
    is_card,
    is_mischief,
    is_support,
    piece_in,
    seat_of,
    with_a_boost,
)
from simcore.smiley_face.kernels.rules.rounds import end_round, offer_swap, pay
from simcore.smiley_face.kernels.rules.seats import left_of


@inlined
def _log_piece(s: State, cx: Context, verb: int, piece: int, other: int) -> None:
    emit(s, cx, verb, s.seat, NOBODY, card_of(piece), NOBODY, other, boosts_of(piece))


@inlined
def _go_out(s: State) -> None:
    s.active &= ~(1 << s.seat)


@inlined
def _play(s: State, cx: Context, card: int) -> None:
    play_from_hand(s, s.seat, card)
    s.table.last_played[s.seat] = card + 1
    emit(s, cx, Verb.PLAY, s.seat, card, NOBODY, NOBODY, NOBODY, 0)
    if s.recording:
        cx.history.plays[s.round_no - 1, group_of(card)] += 1


@inlined
def _support(s: State, cx: Context, seat: int) -> None:
    s.table.supported |= 1 << seat
    s.table.supporter[seat] = s.seat
    s.phase = Phase.GIFT
    s.other = seat
    if s.recording:
        cx.history.results.supports[s.seat] += 1


@inlined
def _start_mischief(s: State, cx: Context, card: int) -> bool:
    if GO_OUT >> card & 1:
        _go_out(s)
    if PHASES >> card & 1:
        s.phase = card
        return False
    if card == Card.VOID_FIVES:
        s.table.fives_void = 1
        recount(s)
        return True
    if card == Card.CANCEL_ROUND:
        end_round(s, cx, True)
        return False
    raise NotImplementedError("No rule says what this mischief card does.")


@inlined
def take_turn(s: State, cx: Context, choice: int) -> bool:
    """Take an option of a turn's first decision."""
    if is_card(choice):
        _play(s, cx, choice)
        if is_mischief(choice):
            return _start_mischief(s, cx, choice)
        put(s, piece_in(s.seat, choice))
        return True
    _go_out(s)
    if choice == PASS:
        emit(s, cx, Verb.PASS, s.seat, NOBODY, NOBODY, NOBODY, NOBODY, 0)
        return True
    if is_support(choice):
        emit(s, cx, Verb.SUPPORT, s.seat, NOBODY, NOBODY, NOBODY, choice - SUPPORT, 0)
        _support(s, cx, choice - SUPPORT)
        return False
    raise NotImplementedError("No rule says what this option of a turn does.")


@kernel
def _give(s: State, cx: Context, piece: int) -> None:
    move(s, piece, s.other)
    _log_piece(s, cx, Verb.GIVE, piece, s.other)
    if s.recording:
        cx.history.gifts[s.other] = piece


@kernel
def _start_trade(s: State, cx: Context, victim: int) -> None:
    s.phase = Phase.RETURN_CARD
    s.other = victim
    s.owed = min(TRADED, s.hand_size[victim])
    for _ in range(s.owed):
        place = below(s.streams, Stream.TRADES, s.hand_size[victim])
        card = nth_card(s, victim, place)
        hand_over(s, victim, s.seat, card)
        emit(s, cx, Verb.TAKE, s.seat, NOBODY, card, NOBODY, victim, 0)


@kernel
def _swap(s: State, cx: Context, one: int, another: int) -> None:
    move(s, one, seat_of(another))
    move(s, another, seat_of(one))
    _log_piece(s, cx, Verb.SWAP, one, seat_of(one))
    _log_piece(s, cx, Verb.SWAP, another, seat_of(another))


@kernel
def _promote(s: State, cx: Context, suit: int) -> None:
    emit(s, cx, Verb.PROMOTE, s.seat, NOBODY, CARDS + suit, CARDS + s.ranks[0], NOBODY, 0)
    for rank in range(SUITS):
        if s.ranks[rank] == suit:
            s.ranks[rank] = s.ranks[0]
    s.ranks[0] = suit


@kernel
def _answer_offer(s: State, cx: Context, choice: int) -> None:
    winner = s.other
    if choice != NOTHING:
        _play(s, cx, Card.SWAP_REWARDS)
        pay(s, cx, winner, True)
    elif left_of(s, s.seat) == winner:
        pay(s, cx, winner, False)
    else:
        offer_swap(s, cx, winner, left_of(s, s.seat))


@kernel
def follow_up(s: State, cx: Context, choice: int) -> bool:
    """Take an option of any decision but a turn's first."""
    phase = s.phase
    me = s.seat
    if phase == Phase.GIFT:
        if choice != NOTHING:
            _give(s, cx, choice)
        return True
    if phase == Phase.PEEK_TOKENS:
        s.tokens_seen[me] |= s.token_set[choice]
        emit(s, cx, Verb.PEEK, me, Card.PEEK_TOKENS, NOBODY, NOBODY, choice, 0)
        return True
    if phase == Phase.PEEK_HAND:
        show_hand(s, me, choice)
        emit(s, cx, Verb.PEEK, me, Card.PEEK_HAND, NOBODY, NOBODY, choice, 0)
        return True
    if phase == Phase.BOOST:
        lift(s, choice)
        put(s, with_a_boost(choice))
        _log_piece(s, cx, Verb.BOOST, choice, NOBODY)
        return True
    if phase == Phase.STEAL_THREE or phase == Phase.STEAL_FOUR:
        move(s, choice, me)
        _log_piece(s, cx, Verb.STEAL, choice, seat_of(choice))
        return True
    if phase == Phase.TRADE_HAND:
        _start_trade(s, cx, choice)
        return False
    if phase == Phase.RETURN_CARD:
        hand_over(s, me, s.other, choice)
        emit(s, cx, Verb.RETURN, me, NOBODY, choice, NOBODY, s.other, 0)
        s.owed -= 1
        return s.owed == 0
    if phase == Phase.SWAP_PLAYED:
        s.phase = Phase.SWAP_WITH
        s.picked = choice
        return False
    if phase == Phase.SWAP_WITH:
        _swap(s, cx, s.picked, choice)
        s.picked = 0
        return True
    if phase == Phase.PROMOTE_SUIT:
        _promote(s, cx, choice)
        return True
    if phase == Phase.TAKE_BACK:
        if choice == NOTHING:
            return True
        lift(s, choice)
        return_to_hand(s, me, card_of(choice))
        _log_piece(s, cx, Verb.TAKE_BACK, choice, NOBODY)
        return False
    if phase == Phase.OUST_SUPPORTER:
        emit(s, cx, Verb.OUST, me, NOBODY, NOBODY, NOBODY, s.table.supporter[choice], 0)
        emit(s, cx, Verb.SUPPORT, me, Card.OUST_SUPPORTER, NOBODY, NOBODY, choice, 0)
        _support(s, cx, choice)
        return False
    if phase == Phase.SWAP_REWARDS:
        _answer_offer(s, cx, choice)
        return False
    raise NotImplementedError("No rule says what an option of this phase does.")
