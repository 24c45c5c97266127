"""Recording a game for the statistics. `tallies` sums it up."""

from simcore.jit.bits import count
from simcore.jit.compiler import inlined, kernel
from simcore.jit.lanes import highest, where
from simcore.kernels.layout import NOBODY
from simcore.smiley_face.kernels.codes import LAST_RANK, MAX_PLAYERS, VALUES
from simcore.smiley_face.kernels.layout import Context, Round, State
from simcore.smiley_face.kernels.rules.areas import (
    area_score,
    area_scores,
    bonus_of,
    counts_as,
    has_in_area,
    score_at,
    top_seat,
)
from simcore.smiley_face.kernels.rules.pieces import card_of, emotion_card, group_of, suit_of, value_of
from simcore.smiley_face.kernels.rules.seats import is_supported, supporter_of


@inlined
def this_round(s: State, cx: Context) -> Round:
    return cx.history.results.rounds[s.round_no - 1]


@kernel
def note_start(s: State, cx: Context) -> None:
    row = this_round(s, cx)
    row.leader = s.leader
    row.token = row.suit_rank = row.gift = row.halfway_leader = NOBODY
    for seat in range(MAX_PLAYERS):
        cx.history.gifts[seat] = NOBODY


@inlined
def note_draw(s: State, cx: Context, number: int, seat: int, card: int) -> None:
    """One of this round's draws, which are numbered from 0."""
    cx.drawer[s.round_no - 1, number] = seat
    cx.drawn[s.round_no - 1, number] = group_of(card)


@kernel
def note_openings(s: State, cx: Context) -> None:
    """What each opening hand would score if it were all played."""
    for seat in range(s.players):
        best = 0
        for rank in range(LAST_RANK):
            suit = s.ranks[rank]
            score = 0
            for value in range(1, VALUES + 1):
                score += s.hand[seat, emotion_card(suit, value)] * (value + bonus_of(s, cx, suit))
            best = max(best, score)
        cx.history.results.opening[seat] = best


@inlined
def note_out(s: State, cx: Context) -> None:
    """After a turn that put a player out."""
    if count(s.active) == s.players // 2:
        this_round(s, cx).halfway_leader = top_seat(s, cx)


@kernel
def _note_gift(s: State, cx: Context, winner: int, gift: int) -> None:
    """Whether the winner still has the card that it was given, and would have failed without it."""
    row = this_round(s, cx)
    row.gift = value_of(card_of(gift))
    if not has_in_area(s, winner, card_of(gift)):
        return
    without = 0
    for rank in range(LAST_RANK):
        given = counts_as(s, cx, gift) if s.ranks[rank] == suit_of(card_of(gift)) else 0
        without = max(without, score_at(s, cx, winner, rank) - given)
    best_rival = highest(where(1 << winner, 0.0, area_scores(s, cx)))
    row.gift_decided = without <= best_rival


@inlined
def _scoring_rank(s: State, cx: Context, seat: int) -> int:
    """The rank, from 0, of an area's best suit: the higher of two equal ones."""
    top = area_score(s, cx, seat)
    if score_at(s, cx, seat, 0) == top:
        return 0
    return 1 if score_at(s, cx, seat, 1) == top else 2


@kernel
def note_end(s: State, cx: Context, winner: int) -> None:
    row = this_round(s, cx)
    row.winner = winner
    row.supporter = supporter_of(s, winner)
    row.supported = count(s.table.supported)
    row.top_score = NOBODY
    for seat in range(s.players):
        in_vain = is_supported(s, seat) & (seat != winner)
        cx.history.results.supported_in_vain[seat] += 1 if in_vain else 0
    if winner != NOBODY:
        row.top_score = area_score(s, cx, winner)
        row.suit_rank = _scoring_rank(s, cx, winner) + 1
        if cx.history.gifts[winner] != NOBODY:
            _note_gift(s, cx, winner, cx.history.gifts[winner])
