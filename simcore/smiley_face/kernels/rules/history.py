"""Recording a game for the statistics, and summing it up."""

from simcore.jit.bits import copy_record, count
from simcore.jit.compiler import inlined, kernel
from simcore.jit.lanes import highest, where
from simcore.kernels.layout import NOBODY
from simcore.smiley_face.kernels.codes import GROUPS, MAX_PLAYERS, SUITS, VALUES
from simcore.smiley_face.kernels.layout import Context, Round, Row, State, Tally
from simcore.smiley_face.kernels.rules.areas import (
    area_score,
    area_scores,
    card_of,
    counts_as,
    list_pieces,
    score_at,
    suit_of,
    supporter_of,
    top_seat,
    value_of,
)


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


@kernel
def note_openings(s: State, cx: Context) -> None:
    """What each opening hand would score if it were all played."""
    for seat in range(s.players):
        best = 0
        for rank in range(SUITS - 1):
            score, bonus = 0, cx.settings.first_suit_bonus * (rank == 0)
            for value in range(VALUES):
                score += s.hand[seat, s.ranks[rank] * VALUES + value] * (value + 1 + bonus)
            best = max(best, score)
        cx.history.results.opening[seat] = best


@inlined
def note_out(s: State, cx: Context) -> None:
    """After a turn that put a player out."""
    if count(s.active) == s.players >> 1:
        this_round(s, cx).halfway_leader = top_seat(s, cx)


@kernel
def _note_gift(s: State, cx: Context, winner: int, gift: int) -> None:
    """Whether the winner still has the card that it was given, and would have failed without it."""
    row = this_round(s, cx)
    row.gift = value_of(card_of(gift))
    if not list_pieces(s, 1 << winner, 1 << card_of(gift), cx.pieces):
        return
    without = 0
    for rank in range(SUITS - 1):
        given = counts_as(s, cx, gift) if s.ranks[rank] == suit_of(card_of(gift)) else 0
        without = max(without, score_at(s, cx, winner, rank) - given)
    row.gift_decided = without <= highest(where(1 << winner, 0.0, area_scores(s, cx)))


@kernel
def note_end(s: State, cx: Context, winner: int) -> None:
    row = this_round(s, cx)
    row.winner, row.supporter, row.supported = winner, supporter_of(s, winner), count(s.table.supported)
    row.top_score = NOBODY
    for seat in range(s.players):
        cx.history.results.supported_in_vain[seat] += s.table.supported >> seat & (seat != winner)
    if winner != NOBODY:
        top = area_score(s, cx, winner)
        row.top_score = top
        row.suit_rank = 1 if score_at(s, cx, winner, 0) == top else 2 if score_at(s, cx, winner, 1) == top else 3
        if cx.history.gifts[winner] != NOBODY:
            _note_gift(s, cx, winner, cx.history.gifts[winner])


@kernel
def _tally_draws(s: State, cx: Context, tally: Tally, stage: int, start: int, stop: int) -> None:
    """Compare who drew each card of one shuffled run with who drew the run's others.

    Any order of the run was equally likely, so gain / exposure estimates what a card causes. An edge for its holder
    is also a loss shared among the rest, hence the factor of players / (players - 1).
    """
    if start == stop:
        return
    players, share, counts, mean = s.players, 1 / (stop - start), 0, 0.0
    for place in range(start, stop):
        counts += 1 << 8 * (cx.draws[stage, place] & 7)  # A byte for each seat.
    for seat in range(players):
        own = (counts >> 8 * seat & 255) * share
        cx.by_seat[seat] = (1 - own) * (players / (players - 1))
        mean += own * s.win[seat]
    for place in range(start, stop):
        seat, group = cx.draws[stage, place] & 7, cx.draws[stage, place] >> 3 & 31
        cx.by_group[group] += s.win[seat] - mean
        tally.exposure[players, stage, group] += cx.by_seat[seat]
        tally.drawn[players, stage, group] += 1


@kernel
def summarise(s: State, cx: Context, row: Row, tally: Tally) -> None:
    history, players = cx.history, s.players
    copy_record(row.results, history.results)
    for stage in range(cx.settings.rounds):
        for group in range(GROUPS):
            cx.by_group[group] = 0.0
        _tally_draws(s, cx, tally, stage, 0, history.shuffled_at[stage])
        _tally_draws(s, cx, tally, stage, history.shuffled_at[stage], history.n_draws[stage])
        for group in range(GROUPS):
            tally.played[players, stage, group] += history.plays[stage, group]
            tally.gain[players, stage, group] += cx.by_group[group]
            tally.gain_sq[players, stage, group] += cx.by_group[group] * cx.by_group[group]
