"""Starting, scoring and paying a round, and ending the game."""

from simcore.jit.bits import clear_record, members
from simcore.jit.compiler import inlined, kernel
from simcore.kernels.layout import NOBODY, TICKS, Outcome
from simcore.kernels.log import emit
from simcore.kernels.rng import below, shuffle
from simcore.smiley_face.kernels.codes import CARDS, LAST_RANK, MAX_EMOTION_COPIES, SUITS, Card, Phase, Stream, Verb
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.areas import area_score, top_seat
from simcore.smiley_face.kernels.rules.hands import add_card
from simcore.smiley_face.kernels.rules.history import note_draw, note_end, note_start, this_round
from simcore.smiley_face.kernels.rules.seats import all_seats, left_of, supporter_of


@kernel
def token_points(s: State, tokens: int) -> int:
    """The value of a set of places in `tokens`."""
    points = 0
    for token in members(tokens):
        points += s.tokens[token]
    return points


@inlined
def stack(s: State, size: int, card: int, copies: int) -> int:
    """Put copies of a card on a deck of some size, and return the new size. Past that, it leaves rubbish."""
    for place in range(MAX_EMOTION_COPIES):  # A fixed count, which the processor does not have to guess.
        s.deck[size + place] = card
    return size + copies


@kernel
def gather_discards(s: State) -> None:
    """Turn the discards into the deck. Both the deck and the areas are empty."""
    size = 0
    for card in range(CARDS):
        size = stack(s, size, card, s.played[card])
        s.played[card] = 0
    s.n_deck = size


@inlined
def _draw(s: State, cx: Context, seat: int) -> int:
    """Move a random card of the deck into a hand, and return it."""
    place = below(s.streams, Stream.DECK, s.n_deck)
    card = s.deck[place]
    s.n_deck -= 1
    s.deck[place] = s.deck[s.n_deck]
    add_card(s, seat, card)
    emit(s, cx, Verb.DRAW, seat, NOBODY, card, NOBODY, NOBODY, 0)
    return card


@kernel
def _refill(s: State, cx: Context) -> None:
    full = cx.settings.hand_size[s.players]
    stage = s.round_no - 1
    seat = s.leader
    draws = 0
    for _ in range(s.players):
        s.kept[seat] = min(s.hand_size[seat], full)
        for _ in range(full - s.hand_size[seat]):
            if s.n_deck == 0:
                gather_discards(s)
                if s.n_deck == 0:
                    break
                emit(s, cx, Verb.SHUFFLE, NOBODY, NOBODY, NOBODY, NOBODY, NOBODY, s.n_deck)
                if s.recording:
                    cx.history.shuffled_at[stage] = draws
            card = _draw(s, cx, seat)
            if s.recording:
                note_draw(s, cx, draws, seat, card)
            draws += 1
        seat = left_of(s, seat)
    if s.recording:
        cx.history.n_draws[stage] = draws


@kernel
def start_round(s: State, cx: Context) -> None:
    s.round_no += 1
    s.phase = Phase.TURN
    s.seat = s.leader
    s.active = all_seats(s)
    if s.logging:
        emit(s, cx, Verb.ROUND, s.leader, NOBODY, NOBODY, NOBODY, NOBODY, cx.settings.points[s.round_no])
        for rank in range(SUITS):
            emit(s, cx, Verb.RANK, NOBODY, NOBODY, CARDS + s.ranks[rank], NOBODY, NOBODY, rank + 1)
        for seat in range(s.players):
            cx.logged_scores[seat] = 0
    if s.recording:
        note_start(s, cx)
    if not s.no_refills:
        _refill(s, cx)


@kernel
def _end_game(s: State, cx: Context) -> None:
    top = 0
    for seat in range(s.players):
        s.score[seat] += token_points(s, s.token_set[seat])
        top = max(top, s.score[seat])
    winners = 0
    for seat in range(s.players):
        if s.score[seat] == top:
            winners += 1
    for seat in range(s.players):
        s.win[seat] = 1 / winners if s.score[seat] == top else 0.0
        emit(s, cx, Verb.END, seat, NOBODY, NOBODY, NOBODY, NOBODY, s.score[seat])
    s.outcome = Outcome.FINISHED
    s.n_options = 0
    s.phase = Phase.TURN
    s.seat = 0


@kernel
def _next_round(s: State, cx: Context) -> None:
    s.other = 0
    if s.round_no == cx.settings.rounds:
        _end_game(s, cx)
        return
    clear_record(s.table)
    s.ranks[0], s.ranks[LAST_RANK] = s.ranks[LAST_RANK], s.ranks[0]
    shuffle(s.ranks, 1, SUITS, s.streams, Stream.RANKS)
    start_round(s, cx)


@kernel
def pay(s: State, cx: Context, winner: int, swapped: bool) -> None:
    """Hand out the round card and any token, and go on to the next round."""
    supporter = supporter_of(s, winner)
    points = cx.settings.points[s.round_no]
    takes_card, takes_token = (supporter, winner) if swapped else (winner, supporter)
    s.score[takes_card] += points
    emit(s, cx, Verb.GAIN_POINTS, takes_card, NOBODY, NOBODY, NOBODY, NOBODY, points)
    if supporter != NOBODY:
        s.tokens_held[takes_token] += 1
        s.token_set[takes_token] |= 1 << s.n_tokens
        s.tokens_seen[takes_token] |= 1 << s.n_tokens
        emit(s, cx, Verb.GAIN_TOKEN, takes_token, NOBODY, NOBODY, NOBODY, NOBODY, s.tokens[s.n_tokens])
        if s.recording:
            this_round(s, cx).token = s.tokens[s.n_tokens]
            this_round(s, cx).swapped = swapped
        s.n_tokens += 1
    s.leader = winner
    _next_round(s, cx)


@kernel
def offer_swap(s: State, cx: Context, winner: int, seat: int) -> None:
    """Ask the next holder of `swap_rewards`, from a seat round to the winner's right. Pay if there is none."""
    while True:
        if s.hand[seat, Card.SWAP_REWARDS]:
            s.phase = Phase.SWAP_REWARDS
            s.seat = seat
            s.other = winner
            return
        seat = left_of(s, seat)
        if seat == winner:
            pay(s, cx, winner, False)
            return


@kernel
def end_round(s: State, cx: Context, cancelled: bool) -> None:
    winner = NOBODY if cancelled else top_seat(s, cx)
    if s.recording:
        this_round(s, cx).cancelled = cancelled
        note_end(s, cx, winner)
    if winner == NOBODY:
        cause = Card.CANCEL_ROUND if cancelled else NOBODY
        emit(s, cx, Verb.NO_WINNER, NOBODY, cause, NOBODY, NOBODY, NOBODY, 0)
        _next_round(s, cx)
        return
    supporter = supporter_of(s, winner)
    if s.logging:
        emit(s, cx, Verb.WIN_ROUND, winner, NOBODY, NOBODY, NOBODY, supporter, area_score(s, cx, winner))
    if supporter == NOBODY:
        pay(s, cx, winner, False)
    else:
        offer_swap(s, cx, winner, winner)


@kernel
def clock(s: State) -> int:
    return TICKS * s.round_no
