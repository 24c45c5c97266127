"""Summing up a game that is over, from its history."""

from simcore.jit.bits import copy_record
from simcore.jit.compiler import kernel
from simcore.smiley_face.kernels.codes import GROUPS
from simcore.smiley_face.kernels.layout import Context, Row, State, Tally

_BYTE = 8  # Each seat's draws are counted in one byte of an integer, which stays in a register.


@kernel
def _tally_draws(s: State, cx: Context, tally: Tally, stage: int, start: int, stop: int) -> None:
    """Compare who drew each card of one shuffled run with who drew the run's others.

    Any order of the run was equally likely, so gain / exposure estimates what a card causes. An edge for its holder
    is also a loss shared among the rest, hence the factor of players / (players - 1).
    """
    if start == stop:
        return
    players = s.players
    counts = 0
    for place in range(start, stop):
        counts += 1 << _BYTE * cx.drawer[stage, place]
    share_per_draw = 1 / (stop - start)
    mean_win = 0.0
    for seat in range(players):
        draws = counts >> _BYTE * seat & 0xFF
        share = draws * share_per_draw
        cx.exposures[seat] = (1 - share) * (players / (players - 1))
        mean_win += share * s.win[seat]
    for place in range(start, stop):
        seat, group = cx.drawer[stage, place], cx.drawn[stage, place]
        cx.gains[group] += s.win[seat] - mean_win
        tally.exposure[players, stage, group] += cx.exposures[seat]
        tally.drawn[players, stage, group] += 1


@kernel
def summarise(s: State, cx: Context, row: Row, tally: Tally) -> None:
    history = cx.history
    players = s.players
    copy_record(row.results, history.results)
    for stage in range(cx.settings.rounds):
        for group in range(GROUPS):
            cx.gains[group] = 0.0
        _tally_draws(s, cx, tally, stage, 0, history.shuffled_at[stage])
        _tally_draws(s, cx, tally, stage, history.shuffled_at[stage], history.n_draws[stage])
        for group in range(GROUPS):
            tally.played[players, stage, group] += history.plays[stage, group]
            tally.gain[players, stage, group] += cx.gains[group]
            tally.gain_sq[players, stage, group] += cx.gains[group] * cx.gains[group]
