"""Allowing for what practice leaves open about a new faction's win rate."""

import polars as pl

from analysis.statistics.confidence import Z
from analysis.statistics.estimates import count_shares
from simcore.networks.files import Curves, last_movement, weights_of
from simcore.runs.plan import Plan

LUCK = 0.006  # The standard deviation of a new faction's win rate over seeds of practice. See docs/measurements.md.


def practice_curves(plan: Plan) -> Curves:
    """For each faction that a plan's agents have practised, its win rate after so many games."""
    kept = (weights_of(network, plan.game) for network in plan.networks if network.content)
    return {faction: curve for weights in kept for faction, curve in weights.curves.items()}


def practice_curve(plan: Plan, faction: str) -> pl.DataFrame:
    """One of those as an estimate frame, by the games `practised`. Empty if the faction needed no practice."""
    points = pl.DataFrame(practice_curves(plan).get(faction, []), ["practised", "rate", "tries"], orient="row")
    if points.is_empty():
        return points
    return count_shares(points.select("practised"), points["rate"] * points["tries"], points["tries"])


def widened(rates: pl.DataFrame, plan: Plan, *columns: str) -> pl.DataFrame:
    """Win rates, each wider by the luck of practice, and by how far its new factions moved late in it.

    `columns` name factions or decks.
    """
    curves = practice_curves(plan)
    if not curves:
        return rates
    names = pl.concat_str(columns, separator="+").str.split("+")
    moved = pl.sum_horizontal(names.list.contains(name) * last_movement(curve) for name, curve in curves.items())
    luck = pl.sum_horizontal(names.list.contains(name) * LUCK**2 for name in curves)

    def reach(end: str) -> pl.Expr:
        return ((pl.col(end) - pl.col("estimate")) ** 2 + Z**2 * luck).sqrt() + moved

    return rates.with_columns(
        low=(pl.col("estimate") - reach("low")).clip(lower_bound=0),
        high=(pl.col("estimate") + reach("high")).clip(upper_bound=1),
        se=(pl.col("se") ** 2 + luck).sqrt() + moved / Z,
    )
