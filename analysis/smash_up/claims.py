"""Players' claims about Smash Up. The thresholds were fixed before any game was played: do not fit them to a run."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.runs.headline import seat_advantage
from analysis.smash_up import GAME
from analysis.smash_up.draft import draft_outcome
from analysis.smash_up.flow import undoing, undoing_without_aliens
from analysis.smash_up.lineups import field_of
from analysis.smash_up.strength import ranked_factions, ranked_pairs, synergies
from analysis.statistics.estimates import Estimate, simultaneous
from analysis.statistics.verdicts import Result, above, all_of, any_of, below, opposite

if TYPE_CHECKING:
    from simcore.runs.store import Run

FACTION_GAP = 0.02  # From a fair win rate, beyond which a faction is stronger or weaker than the rest.
PAIR_GAP = 0.05  # From a fair win rate, within which pairing has evened things out.
SYNERGY = 0.02
UNDOING_RATIO = 1.5  # Against the average other faction.
FIRST_SEAT = 0.01
DRAFTED_GAP = 0.03  # From a fair win rate, within which the draft has made up for the seat.


def _some_beyond(frame: pl.DataFrame, centre: float, gap: float, expected: int) -> Result:
    """Whether any of `expected` figures is further than `gap` from `centre`. Missing ones may lie anywhere."""
    figures = [Estimate.of(row) for row in simultaneous(frame).iter_rows(named=True)]
    results = [result for one in figures for result in (above(one, centre + gap), below(one, centre - gap))]
    if len(figures) < expected:
        results.append(Result.UNDECIDED)
    return any_of(results)


def _sizes(run: Run, players: int) -> tuple[int, int]:
    factions = len(field_of(run, players).factions)
    return factions, factions * (factions - 1) // 2


def faction_balance(run: Run, players: int) -> Result:
    factions, pairs = _sizes(run, players)
    unequal = _some_beyond(ranked_factions(run, players), 1 / players, FACTION_GAP, factions)
    return all_of([unequal, opposite(_some_beyond(ranked_pairs(run, players), 1 / players, PAIR_GAP, pairs))])


def pair_synergy(run: Run, players: int) -> Result:
    return _some_beyond(synergies(run, players), 0, SYNERGY, _sizes(run, players)[1])


def aliens_undoing(run: Run, players: int) -> tuple[Result, Estimate | None, Estimate | None]:
    """The verdict, and how much Aliens and the other factions undo in a game."""
    rows = [undoing(run).filter(players=players, faction="Aliens"), undoing_without_aliens(run).filter(players=players)]
    if not all(map(len, rows)):
        return Result.UNDECIDED, None, None
    aliens, others = (Estimate.of(frame.row(0, named=True)) for frame in rows)
    # The two share games. Adding their margins of error is safe whatever their correlation.
    low = aliens.low - UNDOING_RATIO * others.high
    high = aliens.high - UNDOING_RATIO * others.low
    return above(aliens._replace(low=low, high=high), 0), aliens, others


def first_player(run: Run, players: int) -> tuple[Result, Estimate, Estimate]:
    """The verdict, the first seat's advantage with decks dealt at random, and its advantage after the best draft."""
    dealt = Estimate.of(seat_advantage(run, GAME).filter(players=players, seat=0).row(0, named=True))
    drafted = Estimate.of(draft_outcome(run, players).filter(seat=0).row(0, named=True)).minus(1 / players)
    return all_of([above(dealt, FIRST_SEAT), below(drafted, DRAFTED_GAP), above(drafted, -DRAFTED_GAP)]), dealt, drafted
