"""What foretells the winner at the start of a round of Smiley Face: points, secret tokens included, and the lead."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.runs.gains import total_so_far
from analysis.smiley_face.figures import round_points

if TYPE_CHECKING:
    from simcore.runs.store import Run


def gains(events: pl.DataFrame) -> pl.DataFrame:
    """The changes of score."""
    scored = events.filter(pl.col("verb").is_in(["gain_points", "gain_token"]))
    return scored.select("game_id", "step", "amount", seat="actor")


def moments(run: Run, events: pl.DataFrame, seats: pl.DataFrame) -> pl.DataFrame:
    """See `analysis.runs.chances.moments`."""
    starts = events.filter(verb="round").select("game_id", "step", "actor", turn="round")
    rows = total_so_far(starts.join(seats.select("game_id", "seat", "win"), on="game_id"), gains(events), "points")
    worth = round_points(run)
    # The spread of what is still to be won. The 1 stands for a round's token.
    spreads = {done + 1: sum(points**2 + 1 for points in worth[done:]) ** 0.5 for done in range(len(worth))}
    spread = pl.col("turn").replace_strict(spreads, return_dtype=pl.Float64)
    cards_left = pl.col("turn").replace_strict({done + 1: sum(worth[done:]) for done in range(len(worth))})
    points, moment = pl.col("points"), ("game_id", "step")
    gap = points.max().over(moment) - points
    lead = (points - points.top_k(2).min().over(moment)).clip(0)
    features = {
        "behind": gap / spread,
        "far_behind": (gap / spread) ** 2,
        "behind_late": gap / spread**2,
        "ahead": lead / spread,
        "ahead_late": lead / spread**2,
        "alone_ahead": lead > 0,
        "can_only_tie": gap == cards_left,
        "out_of_reach": gap > cards_left,
        "plays_first": (pl.col("actor") == pl.col("seat")) / spread,
    }
    return rows.with_columns(**{f"x_{name}": feature.cast(pl.Float64) for name, feature in features.items()})
