"""Smiley Face as a state machine. docs/smiley-face.md gives the rules as implemented, and our rulings.

A turn is one TURN decision (a card, passing, or whom to support) and then that move's own decisions: a gift, a target,
each card returned or taken back. Every move plays a card or puts a player out, so every game ends.
"""

from simcore.jit.bits import clear_record, lowest
from simcore.jit.compiler import inlined, kernel
from simcore.kernels.layout import NOBODY, Outcome, Seating
from simcore.kernels.log import emit
from simcore.kernels.rng import derive, shuffle
from simcore.smiley_face.kernels.codes import CARDS, EMOTIONS, STREAMS, SUITS, Phase, Stream, Verb
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.areas import area_score, recount
from simcore.smiley_face.kernels.rules.hands import index_hands
from simcore.smiley_face.kernels.rules.history import note_openings, note_out
from simcore.smiley_face.kernels.rules.moves import follow_up, take_turn
from simcore.smiley_face.kernels.rules.options import list_options
from simcore.smiley_face.kernels.rules.rounds import end_round, gather_discards, start_round
from simcore.smiley_face.kernels.rules.seats import is_in, seats_above


@kernel
def _log_scores(s: State, cx: Context) -> None:
    for seat in range(s.players):
        score = area_score(s, cx, seat)
        if score != cx.logged_scores[seat]:
            cx.logged_scores[seat] = score
            emit(s, cx, Verb.TABLE, seat, NOBODY, NOBODY, NOBODY, NOBODY, score)


@inlined
def _end_turn(s: State, cx: Context) -> None:
    if s.logging:
        _log_scores(s, cx)
    if s.recording and not is_in(s, s.seat):
        note_out(s, cx)
    s.phase = Phase.TURN
    s.other = 0
    if s.active:
        later = s.active & seats_above(s, s.seat)
        s.seat = lowest(later if later else s.active)
    else:
        end_round(s, cx, False)


@kernel
def _run(s: State, cx: Context, choice: int) -> None:
    """Take an option, unless it is NOBODY, and then all forced ones until there is a real choice."""
    turn_over = False
    while True:
        if choice != NOBODY:
            turn_over = take_turn(s, cx, choice) if s.phase == Phase.TURN else follow_up(s, cx, choice)
        if turn_over:
            _end_turn(s, cx)
        if s.outcome != Outcome.PLAYING:
            return
        n = list_options(s, cx)
        if n > 1:
            s.n_options = n
            return
        if n == 1:
            choice = s.options[0]
        else:
            emit(s, cx, Verb.NO_TARGET, s.seat, s.phase, NOBODY, NOBODY, NOBODY, 0)
            choice = NOBODY
            turn_over = True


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
    s.players = seating.players
    s.recording = 1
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
        cx.logged_scores[seat] = 0
        s.table.area_set[seat] = 0
        for card in range(EMOTIONS):
            if s.table.area[card, seat]:
                s.table.area_set[seat] |= 1 << card
    recount(s)
    if s.phase == Phase.TURN and not is_in(s, s.seat):
        _end_turn(s, cx)
    _run(s, cx, NOBODY)
