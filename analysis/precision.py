"""Running until the win rates are as precise as asked.

The rule for stopping looks at the widths of intervals and never at whether a rate differs from another, so the
intervals keep their coverage at the counts where it stops (Chow and Robbins' fixed-width rule).
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from pathlib import Path

from simcore.errors import InputError
from simcore.options import MAX_GAMES
from simcore.plan import Plan
from simcore.pool import Pool
from simcore.runner import write_run
from simcore.store import Run, read_manifests

Z = 1.959964
MOST_GROWTH = 8  # From one stage to the next, since a small sample projects badly.


def widest_interval(run: Run, game: str) -> float:
    """The largest half-width, in points, among the 95% intervals of each seat's and each deck's win rate."""
    import polars as pl

    seats = run.scan(game, "seats").drop_nulls("win")
    share = pl.col("game_id") % len(run.plan(game).players)  # Player counts take turns, which spares a large join.
    cells = [["seat"], ["faction_a", "faction_b"]] if "faction_a" in seats.collect_schema() else [["seat"]]
    # Two added wins and two added losses keep a cell that has always won or lost from looking exact.
    count, wins, squares = pl.len() + 4, pl.col("win").sum() + 2, (pl.col("win") ** 2).sum() + 2
    width = 100 * Z * ((squares / count - (wins / count) ** 2) / count).sqrt()
    widths = pl.concat([seats.group_by(share, *cell).agg(width=width).select("width") for cell in cells])
    widest: float | None = widths.max().collect(engine="streaming").item()
    if widest is None:
        raise InputError(f"Every game of {game} so far was capped, so there are no win rates to make precise.")
    return widest


def run_to_precision(
    plans: Sequence[Plan],
    points: float,
    folder: str | Path | None = None,
    *,
    most: int = MAX_GAMES,
    resume: bool = False,
    pool: Pool | None = None,
) -> Run:
    """Extend a run until `widest_interval` is at most `points` for each game, or that game has `most` games."""
    if not 0.01 <= points <= 50:
        raise InputError(f"--precision is in percentage points, from 0.01 to 50, not {points}.")
    if any(plan.paired for plan in plans):
        raise InputError("The games of a paired plan are not independent, so it cannot be run to a precision.")
    pool = pool or Pool()
    stored = read_manifests(Path(folder)) if resume and folder else {}
    first = min(most, max(100, math.ceil((60 / points) ** 2)))  # Too few for any one rate near an eighth or more.
    counts = {plan.game: stored[plan.game].games if plan.game in stored else first for plan in plans}
    while True:
        run = write_run(plans, counts, folder, resume=resume, pool=pool)
        widths = {game: widest_interval(run, game) for game in counts}
        short = [game for game in counts if widths[game] > points and counts[game] < most]
        for game, width in widths.items():
            verdict = "going on" if game in short else "enough" if width <= points else "stopping at --games"
            pool.progress.note(f"{game}: win rates are within ±{width:.2f} after {counts[game]:,} games: {verdict}.")
        if not short:
            return run
        for game in short:
            counts[game] = min(most, math.ceil(counts[game] * min(MOST_GROWTH, 1.02 * (widths[game] / points) ** 2)))
        folder, resume = run.folder, True
