"""Players' claims about Smiley Face, each with the figure and threshold that decide it.

The thresholds say what the claim's words mean, and are not to be moved to suit a result. A claim about the game as a
whole is judged at each player count of the run.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

import polars as pl

from analysis.smiley_face import figures
from analysis.smiley_face.experiments import DUMPING
from analysis.smiley_face.totals import GAME
from analysis.statistics.estimates import COLUMNS, Estimate, difference, rescaled, simultaneous
from analysis.statistics.verdicts import Result, above, all_of, below, overall
from analysis.studies.folder import study_tables

if TYPE_CHECKING:
    from simcore.runs.store import Run

COMEBACKS = 0.25
CONTENTION_GAP = 0.02
DUMPING_GAIN = 0.01
SUPPORTED = (3.5, 4.5)
HIGH_GIFTS = 0.10
RICHER_SUPPORTS = 0.05
DOMINANT_CARD = 0.05
FORESEEN = 0.5
MISLED = 0.02
SAME_WINNER = 0.75

Test = Callable[[Estimate | None, float], Result]


class Judgement(NamedTuple):
    result: Result
    figures: pl.DataFrame  # An estimate frame with `players`. Empty if the run cannot speak to the claim.
    by_players: Mapping[int, Result] = {}  # Empty for a claim that names its own player counts.


_NO_FIGURES = Judgement(Result.UNDECIDED, pl.DataFrame(schema=["players", *COLUMNS]))


def _every(frame: pl.DataFrame, test: Test, threshold: float) -> Result:
    """Each row must pass by its own interval. One row can refute the whole, so that takes simultaneous intervals."""
    each, together = (
        all_of(test(Estimate.of(row), threshold) for row in rows.iter_rows(named=True))
        for rows in (frame, simultaneous(frame))
    )
    return each if each == Result.SUPPORTED else together


def _at_each_count(run: Run, frame: pl.DataFrame, test: Test, threshold: float) -> dict[int, Result]:
    return {players: _every(frame.filter(players=players), test, threshold) for players in run.plan(GAME).players}


def _throughout(run: Run, frame: pl.DataFrame, test: Test, threshold: float) -> Judgement:
    results = _at_each_count(run, frame, test, threshold)
    return Judgement(overall(results.values()), frame, results)


def _gaps(frame: pl.DataFrame, higher: Sequence[int], lower: Sequence[int]) -> pl.DataFrame | None:
    """Each of some player counts less each of some others. None unless all were played."""
    if not {*higher, *lower} <= set(frame["players"]):
        return None
    at = {players: frame.filter(players=players).select(*COLUMNS, on=0) for players in (*higher, *lower)}
    return pl.concat(difference(at[high], at[low], ["on"]) for high in higher for low in lower)


def _player_count(run: Run) -> Judgement:
    frame = figures.round_shares(run, "in contention")
    gaps = _gaps(frame, (4, 5, 6), (7, 8))
    return Judgement(Result.UNDECIDED if gaps is None else _every(gaps, above, CONTENTION_GAP), frame)


def _seat_and_luck(run: Run) -> Judgement:
    parts = {"deal": figures.opening_luck(run), "seat order": figures.seat_order(run)}
    deal, order = (rescaled(frame, times=pl.col("players")) for frame in parts.values())
    # Seat order may favour either end of the table. The size of an estimate varies no more than the estimate does.
    sizes = deal, order.with_columns(pl.col("estimate").abs())
    gaps = [gap for frame in sizes if (gap := _gaps(frame, (7, 8), (5,))) is not None]
    shown = pl.concat(frame.with_columns(what=pl.lit(name)) for name, frame in parts.items())
    result = _every(pl.concat(gaps), above, 0) if len(gaps) == len(parts) else Result.UNDECIDED
    return Judgement(result, shown.filter(pl.col("players").is_in([5, 7, 8])))


def _support_rate(run: Run) -> Judgement:
    frame = figures.support_counts(run).filter(players=6)
    return Judgement(all_of([_every(frame, above, SUPPORTED[0]), _every(frame, below, SUPPORTED[1])]), frame)


def _mischief_balance(run: Run) -> Judgement:
    cards = figures.hand_card_values(run, False).filter(~pl.col("card").str.starts_with("emotion"))
    kinds = sum(map(bool, run.plan(GAME).rules["settings"]["mischief_copies"]))
    results = _at_each_count(run, cards, below, DOMINANT_CARD)
    for players, result in results.items():
        if result == Result.SUPPORTED and len(cards.filter(players=players)) < kinds:
            results[players] = Result.UNDECIDED
    best = cards.sort("players", "estimate").unique("players", keep="last", maintain_order=True)
    return Judgement(overall(results.values()), best.rename({"card": "what"}), results)


def judge(run: Run) -> dict[str, Judgement]:
    """Each claim's result by its id. Two need a study."""
    studied = study_tables(run, GAME)
    early = pl.col("round") == figures.before_late_rounds(run)

    def share(measure: str, test: Test, threshold: float) -> Judgement:
        return _throughout(run, figures.round_shares(run, measure), test, threshold)

    def experiment(table: str, threshold: float, **row: str) -> Judgement:
        if table not in studied:
            return _NO_FIGURES
        return _throughout(run, studied[table].filter(True, **row), above, threshold)

    return {
        "late-rounds": _throughout(run, figures.comebacks(run).filter(early), above, COMEBACKS),
        "player-count": _player_count(run),
        "seat-and-luck": _seat_and_luck(run),
        "dump-bad-cards": experiment("styles", DUMPING_GAIN, style=DUMPING),
        "support-rate": _support_rate(run),
        "gift-decides": share("a gift of a 4 or 5 decides", above, HIGH_GIFTS),
        "support-pays": share("supporter earns more", above, RICHER_SUPPORTS),
        "mischief-balance": _mischief_balance(run),
        "suspense": share("halfway leader wins", below, FORESEEN),
        "bluffing": experiment("bluffing", MISLED),
        "too-long": _throughout(run, figures.settling(run).filter(early, measure="same winner"), above, SAME_WINNER),
    }
