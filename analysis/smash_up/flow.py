"""How games go, and what each faction does in them: length, margins, comebacks, sources of VP, undoing."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.runs.opening import taking_folders
from analysis.runs.scan import Batch, once, repeats, summed
from analysis.smash_up import GAME
from analysis.statistics.capped import known_rates, win_sums
from analysis.statistics.estimates import count_shares, means, shares, sums
from simcore.runs.plan import allows_overlap

if TYPE_CHECKING:
    from simcore.runs.store import Run

SOURCES = {
    "first places": "vp_first",
    "lower places": "vp_lower",
    "base abilities": "vp_bases",
    "own cards": "vp_own",
    "partner's cards": "vp_partner",
}
# True for a seat that was behind when somebody first had half the VP needed to win.
BEHIND = pl.col("half_score") < pl.col("half_score").max().over("game_id")
_BY_FACTION = ["players", "faction"]


def by_faction(seats: pl.LazyFrame) -> pl.LazyFrame:
    """Each row of `seats` twice, once for each of its factions."""
    return pl.concat(
        seats.with_columns(
            faction=f"faction_{own}", undid=f"undid_{own}", vp_own=f"vp_cards_{own}", vp_partner=f"vp_cards_{partner}"
        )
        for own, partner in ("ab", "ba")
    )


def _queries(batch: Batch) -> dict[str, pl.LazyFrame]:
    seats = batch.table("seats").collect().lazy()
    factions = by_faction(seats)
    unit = batch.unit if allows_overlap(batch.run.plan(GAME).rules) else batch.lone_unit
    queries = {name: sums(factions, name, _BY_FACTION, unit) for name in ("undid", *SOURCES.values())}
    queries["win"] = win_sums(by_faction(batch.with_capped("seats")), _BY_FACTION, unit, batch.any_capped)
    won = pl.col("win") > 0
    games = seats.group_by("game_id").agg(
        margin=pl.col("score").max() - pl.when(~won).then("score").max(),
        comeback=pl.when(won).then("half_score").max() < pl.col("half_score").max(),
    )
    games = games.join(batch.table("games"), on="game_id").collect().lazy()
    queries |= {name: sums(games, name, ["players"], batch.lone_unit) for name in ("rounds", "margin", "comeback")}
    for name in ("rounds", "margin"):
        queries[f"by {name}"] = sums(games, pl.lit(1), ["players", name], None)
    queries["others undid"] = sums(factions.filter(pl.col("faction") != "Aliens"), "undid", ["players"], batch.unit)
    return queries


@once
def _totals(run: Run) -> dict[str, pl.DataFrame]:
    return summed(run, GAME, _queries)


@taking_folders
def faction_rates(run: Run) -> pl.DataFrame:
    """The win rate of the decks that hold each faction, by player count."""
    return known_rates(_totals(run)["win"])


@taking_folders
def vp_sources(run: Run) -> pl.DataFrame:
    """The mean VP in a game of each faction's player, by `source`."""
    parts = (means(_totals(run)[column].with_columns(source=pl.lit(name))) for name, column in SOURCES.items())
    return pl.concat(parts).sort(_BY_FACTION, maintain_order=True)


@taking_folders
def undoing(run: Run) -> pl.DataFrame:
    """How many of other players' cards in play each faction destroys, returns, moves or buries in a game."""
    return means(_totals(run)["undid"])


def undoing_without_aliens(run: Run) -> pl.DataFrame:
    return means(_totals(run)["others undid"])


@taking_folders
def game_flow(run: Run) -> pl.DataFrame:
    """By `measure`: mean `rounds`, mean winning `margin` in VP, and the share of games that are a `comeback`.

    A comeback's winner was behind when somebody first had half the VP needed.
    """
    kinds = {"rounds": means, "margin": means, "comeback": shares}
    return pl.concat(kind(_totals(run)[name].with_columns(measure=pl.lit(name))) for name, kind in kinds.items())


def distribution(run: Run, measure: str) -> pl.DataFrame:
    """The share of games with each number of `rounds`, or each `margin`."""
    counts = _totals(run)[f"by {measure}"].with_columns(of=pl.col("games").sum().over("players"))
    return count_shares(counts["players", measure], counts["games"], counts["of"], repeats(run, GAME))


def runaways(run: Run, lead: int) -> pl.DataFrame:
    """The share of games won by more than `lead` VP."""
    games = pl.col("games")
    counts = (
        _totals(run)["by margin"].group_by("players").agg(games.sum(), wide=games.filter(pl.col("margin") > lead).sum())
    )
    return count_shares(counts.select("players"), counts["wide"], counts["games"], repeats(run, GAME))
