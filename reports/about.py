"""What a run is and what limits it, in the same words on the page and in the terminal."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.headline import game_counts
from analysis.stats import games_needed
from reports.words import count, listing
from simcore.game import definition

if TYPE_CHECKING:
    from simcore.store import Run


def describe(run: Run, game: str) -> str:
    plan, counts = run.plan(game), game_counts(run, game)
    agents = listing(dict.fromkeys(agent.name for agent in plan.agents))
    return (
        f"{count(run.count(game), 'game')} of {listing(plan.players)} players, played by {agents}, seed {plan.seed}. "
        f"Capped: {counts['capped'].sum():,}{' (left out of every estimate)' if counts['capped'].sum() else ''}."
    )


def partial_note(run: Run, game: str) -> str:
    """Empty for a whole run."""
    if run.count(game) >= run.planned(game):
        return ""
    played = f"{run.count(game):,} of {run.planned(game):,} games of {definition(game).title}"
    return f"This run is partial: it has {played}. `simulate --resume` finishes it."


def precision_note(run: Run, game: str, frame: pl.DataFrame, what: str, wanted: float = 0.02) -> str:
    """How many games would give a typical row of an estimate frame of shares to ±`wanted`. Empty if this run does."""
    reach = frame.select(((pl.col("high") - pl.col("low")) / 2).median()).item()
    if reach is None or reach <= wanted:
        return ""
    # A wide interval on a share is squeezed by 0 and 1, which its own count of games allows for.
    needed = games_needed(
        run.count(game), max(reach, frame.select(0.8 / pl.col("games").median().sqrt()).item()), wanted
    )
    return (
        f"This run knows {what} only to about ±{100 * reach:.1f} points. "
        f"For ±{100 * wanted:g}, run about {needed:,} games."
    )
