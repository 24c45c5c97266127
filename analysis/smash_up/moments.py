"""What foretells the winner at the start of a turn of Smash Up: VP, power on the table, the turn and the decks."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.runs.gains import total_so_far
from analysis.smash_up import GAME
from analysis.smash_up.flow import faction_rates

if TYPE_CHECKING:
    from simcore.runs.store import Run

_USUAL_BREAKPOINT = 20  # It only scales a feature.
_MOST_PROGRESS = 1.5  # Of the target. A loop can give hundreds of VP.


def gains(events: pl.DataFrame) -> pl.DataFrame:
    """The changes of score."""
    scored = events.filter(pl.col("verb").is_in(["gain_vp", "penalty"]))
    return scored.select("game_id", "step", "amount", seat="actor")


def _power_changes(events: pl.DataFrame) -> pl.DataFrame:
    """A minion counts with the power that it was played with, until the base on which it was played scores."""
    keys = ["game_id", "place"]
    plays = events.filter(pl.col("place").is_not_null(), verb="play").select(*keys, "step", "amount", seat="actor")
    scorings = events.filter(verb="score").select(*keys, "step", until="step").sort("step")
    spans = plays.sort("step").join_asof(scorings, on="step", by=keys, strategy="forward", check_sortedness=False)
    leaving = spans.drop_nulls("until").with_columns(-pl.col("amount"), step="until")
    return pl.concat([spans, leaving])


def _with_strength(run: Run, seats: pl.DataFrame) -> pl.DataFrame:
    """Add how far the win rates of a seat's two factions are above a fair one, in fair shares."""
    rates = faction_rates(run).select("players", "faction", edge=pl.col("estimate") * pl.col("players") - 1)
    for half in "ab":
        named = rates.rename({"faction": f"faction_{half}", "edge": f"edge_{half}"})
        seats = seats.join(named, on=["players", f"faction_{half}"], how="left")
    return seats.with_columns(strength=pl.sum_horizontal("edge_a", "edge_b"))


def moments(run: Run, events: pl.DataFrame, seats: pl.DataFrame) -> pl.DataFrame:
    """See `analysis.runs.chances.moments`."""
    turns = events.filter(verb="turn").select("game_id", "step", "actor", turn="amount")
    rows = turns.join(_with_strength(run, seats).select("game_id", "seat", "win", "strength"), on="game_id")
    rows = total_so_far(rows, gains(events), "vp")
    rows = total_so_far(rows, _power_changes(events), "power")
    vp = (pl.col("vp") / run.plan(GAME).rules["settings"]["target_vp"]).clip(upper_bound=_MOST_PROGRESS)
    progress = vp.max().over("game_id", "step")
    features = {
        "vp": vp,
        "power": (pl.col("power") / _USUAL_BREAKPOINT).clip(upper_bound=3),
        "to_play": (pl.col("actor") == pl.col("seat")).cast(pl.Float64),
        "strength": pl.col("strength"),
    }
    late = {f"{name}_late": feature * progress for name, feature in features.items()}
    features |= late | {"vp_last": vp * progress**3}
    return rows.with_columns(**{f"x_{name}": feature for name, feature in features.items()})
