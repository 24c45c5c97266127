"""The first figures of any run."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.runs.opening import taking_folders
from analysis.runs.scan import Batch, once, summed
from analysis.statistics.capped import capped_shares, known_rates, swamped, win_sums
from analysis.statistics.estimates import rescaled, shares, sums
from analysis.statistics.practice import widened

if TYPE_CHECKING:
    from simcore.runs.store import Run

FAIR = 1 / pl.col("players")
PAIR = pl.concat_str("faction_a", "faction_b", separator="+").alias("pair")


def holds(*factions: str) -> pl.Expr:
    """Whether a Smash Up row of `seats` has all these factions."""
    return pl.all_horizontal((pl.col("faction_a") == name) | (pl.col("faction_b") == name) for name in factions)


def _queries(batch: Batch) -> dict[str, pl.LazyFrame]:
    seats = batch.with_capped("seats")
    capped = batch.any_capped
    queries = {
        "capped": sums(batch.raw("games"), pl.col("outcome") == "capped", ["players"], None),
        "seats": win_sums(seats, ["players", "seat"], batch.lone_unit, capped),
    }
    if len(batch.run.plan(batch.game).agents) > 1:
        queries["agents"] = win_sums(seats, ["players", "agent"], batch.unit, capped)
    if batch.game == "smash-up":
        queries["pairs"] = win_sums(seats, ["players", "faction_a", "faction_b"], batch.deck_unit, capped)
    return queries


@once
def _totals(run: Run, game: str) -> dict[str, pl.DataFrame]:
    return summed(run, game, _queries)


@taking_folders
def game_counts(run: Run, game: str) -> pl.DataFrame:
    """For each player count, the games played and how many of them were capped."""
    return _totals(run, game)["capped"].select("players", "games", capped=pl.col("x").cast(pl.Int64)).sort("players")


def judged_counts(run: Run, game: str) -> list[int]:
    """The player counts at which enough games finished to give win rates."""
    return [players for players, games, capped in game_counts(run, game).rows() if not swamped(capped, games)]


def seat_rates(run: Run, game: str) -> pl.DataFrame:
    """Each seat's share of the wins, by player count. Seat 0 plays first."""
    return known_rates(_totals(run, game)["seats"])


@taking_folders
def seat_advantage(run: Run, game: str) -> pl.DataFrame:
    """How far each seat's share of the wins is above a fair one, by player count."""
    return rescaled(seat_rates(run, game), minus=FAIR)


def agent_rates(run: Run, game: str) -> pl.DataFrame | None:
    """The share of the wins for a seat played by each agent, or None if the run has one agent."""
    totals = _totals(run, game)
    return known_rates(totals["agents"]) if "agents" in totals else None


@taking_folders
def pair_rates(run: Run) -> pl.DataFrame:
    """Each Smash Up pair's win rate, by player count."""
    rates = widened(known_rates(_totals(run, "smash-up")["pairs"]), run.plan("smash-up"), "faction_a", "faction_b")
    return rates.select("players", PAIR, pl.exclude("players"))


def pairs_capped(run: Run) -> pl.DataFrame:
    """The share of each Smash Up pair's games that were `capped`, by player count."""
    return capped_shares(_totals(run, "smash-up")["pairs"])


def _round_queries(batch: Batch) -> dict[str, pl.LazyFrame]:
    seats = batch.with_capped("seats")
    winners = batch.raw("rounds").join(seats, left_on=["game_id", "winner"], right_on=["game_id", "seat"])
    return {"rounds": sums(winners, "win", ["players", "round", "points"], batch.lone_unit)}


@once
def _round_totals(run: Run) -> pl.DataFrame:
    return summed(run, "smiley-face", _round_queries)["rounds"]


@taking_folders
def round_values(run: Run) -> pl.DataFrame:
    """How much likelier a Smiley Face round's winner is to win the game than another player, by player count.

    Rounds without a winner are left out. This is a correlation: whatever won the round may also win later ones.
    """
    players = pl.col("players")
    # The others share what the round's winner does not take, so the gap is w - (1 - w) / (players - 1).
    return rescaled(shares(_round_totals(run)), minus=FAIR, times=players / (players - 1))
