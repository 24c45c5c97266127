"""What a run is and what limits it, in the same words on the page and in the terminal."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.runs.headline import game_counts
from analysis.runs.loops import stored_loops
from analysis.statistics.capped import swamped
from analysis.statistics.sharpness import games_for_shares, narrowable_half_width
from reports.wording.capped import capped_answer, capped_caveat
from reports.wording.words import count, listing
from simcore.registry import definition

if TYPE_CHECKING:
    from simcore.runs.plan import Plan
    from simcore.runs.store import Run


def describe(run: Run, game: str) -> str:
    plan, counts = run.plan(game), game_counts(run, game)
    agents = listing(dict.fromkeys(agent.name for agent in plan.agents))
    return (
        f"{count(run.count(game), 'game')} of {listing(plan.players)} players, played by {agents}, seed {plan.seed}. "
        f"Capped: {counts['capped'].sum():,}."
    )


def capped_notes(run: Run, game: str) -> list[str]:
    """What capped games mean: the answer at each player count that they swamp, and a caveat elsewhere."""
    counts = game_counts(run, game).filter(pl.col("capped") > 0)
    if counts.is_empty():
        return []
    loops, notes = stored_loops(run, game), []
    for players, games, capped in counts.rows():
        among = f"{players} players: " if len(run.plan(game).players) > 1 else ""
        if swamped(capped, games):
            notes.append(among + capped_answer(capped, games, loops))
        else:
            notes.append(capped_caveat(loops))
    return list(dict.fromkeys(notes))


def partial_note(run: Run, game: str) -> str:
    """Empty for a whole run."""
    if run.count(game) >= run.planned(game):
        return ""
    played = f"{run.count(game):,} of {run.planned(game):,} games of {definition(game).title}"
    return f"This run is partial: it has {played}. `simulate --resume` finishes it."


def precision_note(run: Run, game: str, frame: pl.DataFrame, what: str, wanted: float = 0.02) -> str:
    """How many games would give a typical row of an estimate frame of shares to ±`wanted`. Empty if this run does."""
    reach = narrowable_half_width(frame)
    if reach is None or reach <= wanted:
        return ""
    needed = games_for_shares(frame, run.count(game), wanted)
    if game_counts(run, game)["capped"].sum():
        what = f"{what} in the finished games"
    return (
        f"This run knows {what} only to about ±{100 * reach:.1f} percentage points. "
        f"For ±{100 * wanted:g}, run about {needed:,} games."
    )


def setting(plan: Plan) -> str:
    """Such as "2 players, played by heuristic, seed 1"."""
    return f"{listing(plan.players)} players, played by {listing(a.name for a in plan.agents)}, seed {plan.seed}"
