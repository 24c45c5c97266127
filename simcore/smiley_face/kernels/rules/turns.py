"""Smiley Face as a state machine. docs/smiley-face.md gives the rules as implemented, and our rulings.

A turn is one TURN decision (a card, passing, or whom to support) and then that move's own decisions: a gift, a target,
each card returned or taken back. Every move plays a card or puts a player out, so every game ends.
"""

from simcore.jit.bits import clear_record, lowest
from simcore.jit.compiler import inlined, kernel
from simcore.kernels.layout import NOBODY, Outcome, Seating
from simcore.kernels.log import emit
from simcore.kernels.rng import below, derive, shuffle
from simcore.smiley_face.kernels.codes import (
    BOOST_SHIFT,
    CARDS,
    EMOTIONS,
    NOTHING,
    PASS,
    SEAT_SHIFT,
    STREAMS,
    SUITS,
    SUPPORT,
    TRADED,
    Card,
    Phase,
    Stream,
    Verb,
)
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.areas import (
    area_score,
    boosts_of,
    card_of,
    group_of,
    lift,
    move,
    put,
    recount,
    seat_of,
)
from simcore.smiley_face.kernels.rules.hands import (
    hand_over,
    index_hands,
    nth_card,
    play_from_hand,
    return_to_hand,
    show_hand,
)
from simcore.smiley_face.kernels.rules.history import note_openings, note_out
from simcore.smiley_face.kernels.rules.options import list_options
from simcore.smiley_face.kernels.rules.rounds import end_round, gather_discards, left_of, offer_swap, pay, start_round


@kernel
def _log_scores(s: State, cx: Context) -> None:
    for seat in range(s.players):
        score = area_score(s, cx, seat)
        if score != cx.logged_scores[seat]:
            cx.logged_scores[seat] = score
            emit(s, cx, Verb.TABLE, seat, NOBODY, NOBODY, NOBODY, NOBODY, score)


@inlined
def _log_piece(s: State, cx: Context, verb: int, piece: int, other: int) -> None:
    emit(s, cx, verb, s.seat, NOBODY, card_of(piece), NOBODY, other, boosts_of(piece))


@inlined
def _end_turn(s: State, cx: Context) -> None:
    if s.logging:
        _log_scores(s, cx)
    if s.recording and not s.active >> s.seat & 1:
        note_out(s, cx)
    s.phase, s.other = Phase.TURN, 0
    if s.active:
        later = s.active & -(2 << s.seat)
        s.seat = lowest(later if later else s.active)
    else:
        end_round(s, cx, False)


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
    s.phase, s.other = Phase.GIFT, seat
    if s.recording:
        cx.history.results.supports[s.seat] += 1


@inlined
def _take_turn(s: State, cx: Context, choice: int) -> bool:
    """Make a turn's move. Return whether the turn is over and the next is still to be started."""
    if choice >= PASS:
        s.active &= ~(1 << s.seat)
        if choice == PASS:
            emit(s, cx, Verb.PASS, s.seat, NOBODY, NOBODY, NOBODY, NOBODY, 0)
            return True
        emit(s, cx, Verb.SUPPORT, s.seat, NOBODY, NOBODY, NOBODY, choice - SUPPORT, 0)
        _support(s, cx, choice - SUPPORT)
        return False
    _play(s, cx, choice)
    if choice < EMOTIONS:
        put(s, s.seat << SEAT_SHIFT | choice)
        return True
    if choice == Card.VOID_FIVES:
        s.table.fives_void = 1
        recount(s)
        return True
    if choice == Card.CANCEL_ROUND:
        end_round(s, cx, True)
        return False
    if choice == Card.TAKE_BACK or choice == Card.OUST_SUPPORTER:
        s.active &= ~(1 << s.seat)
    s.phase = choice
    return False


@kernel
def _start_trade(s: State, cx: Context, victim: int) -> None:
    s.phase, s.other, s.owed = Phase.RETURN_CARD, victim, min(TRADED, s.hand_size[victim])
    for _ in range(s.owed):
        card = nth_card(s, victim, below(s.streams, Stream.TRADES, s.hand_size[victim]))
        hand_over(s, victim, s.seat, card)
        emit(s, cx, Verb.TAKE, s.seat, NOBODY, card, NOBODY, victim, 0)


@kernel
def _promote(s: State, suit: int) -> None:
    for rank in range(SUITS):
        if s.ranks[rank] == suit:
            s.ranks[rank] = s.ranks[0]
    s.ranks[0] = suit


@kernel
def _answer_offer(s: State, cx: Context, choice: int) -> None:
    winner = s.other
    if choice != NOTHING:
        _play(s, cx, Card.SWAP_REWARDS)
    if choice != NOTHING or left_of(s, s.seat) == winner:
        pay(s, cx, winner, choice != NOTHING)
    else:
        offer_swap(s, cx, winner, left_of(s, s.seat))


@kernel
def _follow_up(s: State, cx: Context, choice: int) -> bool:
    """Take an option of any decision but a turn's first. Returns as `_take_turn` does."""
    phase, me = s.phase, s.seat
    if phase == Phase.SWAP_REWARDS:
        _answer_offer(s, cx, choice)
        return False
    if choice == NOTHING:
        return True
    if phase == Phase.GIFT:
        move(s, choice, s.other)
        _log_piece(s, cx, Verb.GIVE, choice, s.other)
        if s.recording:
            cx.history.gifts[s.other] = choice
    elif phase == Phase.PEEK_TOKENS:
        s.tokens_seen[me] |= s.token_set[choice]
        emit(s, cx, Verb.PEEK, me, Card.PEEK_TOKENS, NOBODY, NOBODY, choice, 0)
    elif phase == Phase.PEEK_HAND:
        show_hand(s, me, choice)
        emit(s, cx, Verb.PEEK, me, Card.PEEK_HAND, NOBODY, NOBODY, choice, 0)
    elif phase == Phase.BOOST:
        lift(s, choice)
        put(s, choice + (1 << BOOST_SHIFT))
        _log_piece(s, cx, Verb.BOOST, choice, NOBODY)
    elif phase == Phase.STEAL_THREE or phase == Phase.STEAL_FOUR:
        move(s, choice, me)
        _log_piece(s, cx, Verb.STEAL, choice, seat_of(choice))
    elif phase == Phase.TRADE_HAND:
        _start_trade(s, cx, choice)
    elif phase == Phase.RETURN_CARD:
        hand_over(s, me, s.other, choice)
        emit(s, cx, Verb.RETURN, me, NOBODY, choice, NOBODY, s.other, 0)
        s.owed -= 1
    elif phase == Phase.SWAP_PLAYED:
        s.phase, s.picked = Phase.SWAP_WITH, choice
    elif phase == Phase.SWAP_WITH:
        move(s, s.picked, seat_of(choice))
        move(s, choice, seat_of(s.picked))
        _log_piece(s, cx, Verb.SWAP, s.picked, seat_of(s.picked))
        _log_piece(s, cx, Verb.SWAP, choice, seat_of(choice))
        s.picked = 0
    elif phase == Phase.PROMOTE_SUIT:
        emit(s, cx, Verb.PROMOTE, me, NOBODY, CARDS + choice, CARDS + s.ranks[0], NOBODY, 0)
        _promote(s, choice)
    elif phase == Phase.TAKE_BACK:
        lift(s, choice)
        return_to_hand(s, me, card_of(choice))
        _log_piece(s, cx, Verb.TAKE_BACK, choice, NOBODY)
    else:
        emit(s, cx, Verb.OUST, me, NOBODY, NOBODY, NOBODY, s.table.supporter[choice], 0)
        emit(s, cx, Verb.SUPPORT, me, Card.OUST_SUPPORTER, NOBODY, NOBODY, choice, 0)
        _support(s, cx, choice)
    return s.phase == phase and phase != Phase.TAKE_BACK and not s.owed


@kernel
def _run(s: State, cx: Context, choice: int) -> None:
    """Take an option, unless it is NOBODY, and then all forced ones until there is a real choice."""
    turn_over = False
    while True:
        if choice != NOBODY:
            turn_over = _take_turn(s, cx, choice) if s.phase == Phase.TURN else _follow_up(s, cx, choice)
        if turn_over:
            _end_turn(s, cx)
        if s.outcome != Outcome.PLAYING:
            return
        n = list_options(s, cx)
        if n > 1:
            s.n_options = n
            return
        if n == 0:
            emit(s, cx, Verb.NO_TARGET, s.seat, s.phase, NOBODY, NOBODY, NOBODY, 0)
        choice, turn_over = s.options[0] if n else NOBODY, n == 0


@inlined
def apply(s: State, cx: Context, option: int) -> None:
    s.decisions += 1
    _run(s, cx, s.options[option])


@kernel
def seed_streams(s: State, seed: int) -> None:
    for stream in range(STREAMS):
        s.streams[stream] = derive(seed, stream)


@kernel
def deal(s: State, cx: Context, seating: Seating) -> None:
    s.players, s.recording = seating.players, 1
    clear_record(cx.history)
    seed_streams(s, seating.seed)
    for card in range(CARDS):
        s.played[card] = cx.settings.copies[card]
    gather_discards(s)
    for suit in range(SUITS):
        s.ranks[suit] = suit
    shuffle(s.ranks, 0, SUITS, s.streams, Stream.RANKS)
    for place in range(cx.settings.n_tokens):
        s.tokens[place] = cx.settings.tokens[place]
    shuffle(s.tokens, 0, cx.settings.n_tokens, s.streams, Stream.TOKENS)
    start_round(s, cx)
    note_openings(s, cx)
    _run(s, cx, NOBODY)


@kernel
def resume(s: State, cx: Context) -> None:
    """Python writes the counts of cards. The sets, sizes and totals are worked out here."""
    index_hands(s)
    for seat in range(s.players):
        cx.logged_scores[seat] = s.table.area_set[seat] = 0
        for card in range(EMOTIONS):
            s.table.area_set[seat] |= (s.table.area[card, seat] != 0) << card
    recount(s)
    if s.phase == Phase.TURN and not s.active >> s.seat & 1:
        _end_turn(s, cx)
    _run(s, cx, NOBODY)
