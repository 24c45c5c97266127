"""Running until the win rates are as precise as asked.

The rule for stopping looks at the widths of intervals and never at whether a rate differs from another, so the
intervals keep their coverage at the counts where it stops (Chow and Robbins' fixed-width rule). The widths are those of
the finished games' sampling error, since no number of games narrows what capped games leave open.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from analysis.statistics.confidence import Z
from simcore.errors import InputError
from simcore.inputs.options import MAX_GAMES
from simcore.runs.plan import Plan
from simcore.runs.pool import Pool
from simcore.runs.resuming import advising, how_to_resume, stored_manifests
from simcore.runs.runner import write_run
from simcore.runs.store import Run

MOST_GROWTH = 8  # From one stage to the next, since a small sample projects badly.
_SURELY = 3  # Standard errors by which capped games must outnumber finished ones before a win rate is given up.


class Spread(NamedTuple):
    """How well the win rates of a run's seats and decks are known."""

    width: float  # The largest 95% half-width, in pp, among the finished games of those that are not hopeless.
    capped: float  # The largest share of capped games that any of them has.
    hopeless: int  # How many have most of their games capped. Waiting for these could take for ever.
    rates: int


def spread(run: Run, game: str) -> Spread:
    import polars as pl

    seats = run.scan(game, "seats")
    share = pl.col("game_id") % len(run.plan(game).players)  # Player counts take turns, which spares a large join.
    cells = [["seat"], ["faction_a", "faction_b"]] if "faction_a" in seats.collect_schema() else [["seat"]]
    finished = pl.col("win").count().cast(pl.Int64)
    capped = pl.col("win").null_count().cast(pl.Int64)
    # Two added wins and two added losses keep a cell that has always won or lost from looking exact.
    count = finished + 4
    wins = pl.col("win").sum() + 2
    squares = (pl.col("win") ** 2).sum() + 2
    figures = {
        "width": 100 * Z * ((squares / count - (wins / count) ** 2) / count).sqrt(),
        "capped": capped / pl.len(),
        "hopeless": capped - finished > _SURELY * pl.len().sqrt(),
    }
    rates = pl.concat([seats.group_by(share, *cell).agg(**figures).select(*figures) for cell in cells])
    found = rates.collect(engine="streaming")
    width = max(found.filter(~pl.col("hopeless"))["width"], default=0.0)
    return Spread(width, max(found["capped"]), int(found["hopeless"].sum()), len(found))


def run_to_precision(
    plans: Sequence[Plan],
    precision: float | None,
    folder: str | Path | None = None,
    *,
    most: int | None = None,
    resume: bool = False,
    pool: Pool | None = None,
) -> Run:
    """Extend a run until the width of its `spread` is at most `precision` for each game, or that game has `most` games.

    A resumed run remembers both, so either may be None.
    """
    if any(plan.paired for plan in plans):
        raise InputError("The games of a paired plan are not independent, so it cannot be run to a precision.")
    pool = pool or Pool()
    stored = stored_manifests(folder, resume)
    goal: dict[str, Any] = next((each.goals["precision"] for each in stored.values() if "precision" in each.goals), {})
    precision = goal.get("points") if precision is None else precision
    most = most or goal.get("most", MAX_GAMES)
    if not (isinstance(precision, int | float) and 0.01 <= precision <= 50):
        raise InputError(f"--precision is in percentage points, from 0.01 to 50, not {precision}.")
    first = min(most, max(100, math.ceil((60 / precision) ** 2)))  # Too few for any one rate near an eighth or more.
    counts = {plan.game: stored[plan.game].games if plan.game in stored else first for plan in plans}
    goals = {game: {"precision": {"points": precision, "most": most}} for game in counts}
    while True:
        run = write_run(plans, counts, folder, resume=resume, pool=pool, goals=goals, command="simulate")
        with advising(how_to_resume("simulate", run.folder), pool.progress.note):
            spreads = {game: spread(run, game) for game in counts}
        short = [game for game in counts if spreads[game].width > precision and counts[game] < most]
        for game, found in spreads.items():
            if found.width <= precision:
                verdict = "enough"
            elif game in short:
                verdict = "going on"
            else:
                verdict = "stopping at --games"
            pool.progress.note(f"{game}: {_in_words(found, counts[game], verdict)}")
        if not short:
            return run
        for game in short:
            growth = min(MOST_GROWTH, 1.02 * (spreads[game].width / precision) ** 2)
            counts[game] = min(most, math.ceil(counts[game] * growth))
        folder, resume = run.folder, True


def _in_words(found: Spread, games: int, verdict: str) -> str:
    if found.hopeless == found.rates:
        return f"most of {games:,} games were capped, so more games would settle no win rate: stopping."
    if not found.capped:
        return f"win rates are within ±{found.width:.2f} percentage points after {games:,} games: {verdict}."
    words = (
        f"the finished games' sampling error is within ±{found.width:.2f} percentage points "
        f"after {games:,} games: {verdict}. "
        f"Up to {max(found.capped, 0.001):.1%} of a seat's or deck's games were capped, "
        "which leaves its win rate that far open."
    )
    if found.hopeless:
        words += f" That leaves out {found.hopeless} of {found.rates} seats and decks, whose games were mostly capped."
    return words
