"""A seat's view of the game, and each seat at the table."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import inlined, kernel
from simcore.jit.lanes import Lanes, equal, highest, lane, spread, where
from simcore.kernels.network.inputs import begin, note, note_amount, note_pair
from simcore.kernels.network.layout import Mind
from simcore.smiley_face.kernels.codes import ALL_EMOTIONS, CARDS, EMOTIONS, FOURS, SUITS, THREES
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.learned import inputs
from simcore.smiley_face.kernels.learned.boards import (
    best_other,
    best_others,
    board_of,
    gap_of,
    potentials_of,
    scores_of,
    sort_of,
    tie_to,
    who_tops,
    without_fives,
)
from simcore.smiley_face.kernels.rules.areas import counts_as
from simcore.smiley_face.kernels.rules.rounds import token_points
from simcore.smiley_face.kernels.rules.seats import is_in, is_supported


@inlined
def rounds_left(s: State, cx: Context) -> int:
    return cx.settings.rounds - s.round_no


@inlined
def others_in(s: State, me: int) -> int:
    return count(s.active & ~(1 << me))


@inlined
def points_of(s: State, me: int, seat: int) -> int:
    """As far as the viewer knows, with 1 for each token that it has not seen."""
    tokens, seen = s.token_set[seat], s.tokens_seen[me]
    return s.score[seat] + token_points(s, tokens & seen) + count(tokens & ~seen)


@kernel
def _tell_cards(s: State, m: Mind, me: int) -> None:
    emotions = 0
    for card in members(s.hand_set[me]):
        note_amount(m, inputs.HELD, sort_of(s, card), 4 * s.hand[me, card])
        emotions += s.hand[me, card] if card < EMOTIONS else 0
    note_pair(m, inputs.HAND, emotions, s.hand_size[me] - emotions)
    gone = 0
    for card in range(EMOTIONS, CARDS):
        gone |= (s.played[card] > 0) << card
    for card in members(gone):
        note_amount(m, inputs.GONE, card - EMOTIONS, 2 * s.played[card])


@kernel
def _tell_game(s: State, cx: Context, m: Mind, me: int, points: Lanes) -> None:
    settings = cx.settings
    at_stake, later = settings.points[s.round_no], 0
    for round_no in range(s.round_no + 1, settings.rounds + 1):
        later += settings.points[round_no]
    note_pair(m, inputs.ROUND, at_stake, later)
    note_pair(m, inputs.POINTS_LEAD, gap_of(points, me), rounds_left(s, cx))
    note_pair(m, inputs.LEAD_IF_WON, gap_of(points, me) + at_stake, rounds_left(s, cx))
    note(
        m, inputs.SWITCHES, settings.support_out_players + 2 * settings.support_needs_gift + 4 * settings.mutual_support
    )


@kernel
def _tell_round(s: State, cx: Context, m: Mind, me: int, scores: Lanes) -> None:
    most_cards = 0
    for seat in members(s.active & ~(1 << me)):
        most_cards = max(most_cards, s.hand_size[seat])
    note_pair(m, inputs.COMPANY, s.players, others_in(s, me))
    note_pair(m, inputs.TOP, who_tops(s, me, equal(scores, highest(scores))), others_in(s, me))
    note_pair(m, inputs.TOP_SCORE, int(highest(scores)), most_cards)
    if is_in(s, me):
        potential = int(highest(potentials_of(s, cx, me)))
        note_pair(m, inputs.POTENTIAL, potential - best_other(scores, me), others_in(s, me))
    if me == s.seat:
        note(m, inputs.PHASE, s.phase)
    if s.table.fives_void:
        note(m, inputs.FIVES_VOID, 0)


@kernel
def _tell_area(s: State, cx: Context, m: Mind, me: int, seat: int) -> None:
    longest = everything = 0
    for suit in range(SUITS):
        longest = max(longest, s.table.counted[suit, seat])
        everything += s.table.counted[suit, seat]
    note_pair(m, inputs.AREA, longest, everything - longest)
    area = s.table.area_set[seat]
    if area & (THREES | FOURS):
        note_pair(m, inputs.TEMPTING, count(area & THREES), count(area & FOURS))
    known = 0
    if seat != me:
        for card in members(s.watched[seat] & ALL_EMOTIONS):
            known += s.known[me, seat, card] * counts_as(s, cx, card)
    if known:
        note(m, inputs.KNOWN, known)


@kernel
def _tell_seat(s: State, cx: Context, m: Mind, me: int, seat: int, gap: int, points: Lanes, lead: int) -> None:
    """The seat's `gap` in this round and its `lead` in points are over the best other seat."""
    own_points, left = int(lane(points, me)), rounds_left(s, cx)
    note_pair(m, inputs.ORDER, seat - me + (s.players if seat < me else 0), is_in(s, seat))
    if seat == me:
        note_pair(m, inputs.OWN_STANDING, gap, is_supported(s, me))
    else:
        note_pair(m, inputs.STANDING, gap, is_in(s, seat))
        note_pair(m, inputs.TIE, tie_to(s, me, seat), is_supported(s, seat))
        note_pair(m, inputs.POINTS, int(lane(points, seat)) - own_points, left)
        note_pair(m, inputs.THREAT, lead + cx.settings.points[s.round_no], left)
    if is_in(s, seat):
        note_pair(m, inputs.CARDS_LEFT, s.hand_size[seat], s.kept[seat])
    if is_supported(s, seat):
        note(m, inputs.BACKER_POINTS, int(lane(points, s.table.supporter[seat])) - own_points)
    unseen = count(s.token_set[seat] & ~s.tokens_seen[me])
    if unseen:
        note(m, inputs.UNSEEN, unseen)


@kernel
def tell_table(s: State, cx: Context, m: Mind, me: int) -> None:
    board = board_of(s, cx)
    scores = scores_of(board)
    from_fives = scores - scores_of(without_fives(s, cx, board))
    points = spread(0.0)
    for seat in range(s.players):
        points = where(1 << seat, points_of(s, me, seat), points)
    begin(m)
    _tell_game(s, cx, m, me, points)
    _tell_round(s, cx, m, me, scores)
    _tell_cards(s, m, me)
    gaps, leads = scores - best_others(scores), points - best_others(points)
    for seat in range(s.players):
        begin(m)
        _tell_seat(s, cx, m, me, seat, int(lane(gaps, seat)), points, int(lane(leads, seat)))
        _tell_area(s, cx, m, me, seat)
        if lane(from_fives, seat):
            note(m, inputs.FIVES, int(lane(from_fives, seat)))
