"""Tables of pairs and of meetings, as one faction sees them."""

import polars as pl

from analysis.runs.headline import holds


def by_partner(pairs: pl.DataFrame, faction: str) -> pl.DataFrame:
    """The rows of the pairs that hold a faction, with the other one as `partner`."""
    partner = pl.when(faction_a=faction).then("faction_b").otherwise("faction_a")
    return pairs.filter(holds(faction)).with_columns(partner=partner)


def by_opponent(meetings: pl.DataFrame, faction: str) -> pl.DataFrame:
    """A faction's edge `against` each other one, worst first. `strength.counters` has a meeting from one side only."""
    turned = meetings.filter(against=faction).with_columns(
        -pl.col("estimate", "flag"), faction="against", against="faction", low=-pl.col("high"), high=-pl.col("low")
    )
    return pl.concat([meetings.filter(faction=faction), turned]).sort("estimate")
