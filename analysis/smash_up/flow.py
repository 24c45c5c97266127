"""How games go, and what each faction does in them: length, margins, comebacks, sources of VP, undoing."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.runs.margins import winning_margin
from analysis.runs.opening import taking_folders
from analysis.runs.scan import Batch, once, repeats, summed
from analysis.smash_up import GAME
from analysis.statistics.capped import known_rates, win_sums
from analysis.statistics.estimates import count_shares, means, shares, sums
from analysis.statistics.practice import widened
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
PENALTY = "Madness cards"  # A further source, in runs where some VP were lost to them.
# Over a game's seats: whether every winner was behind when somebody first had half the VP needed to win.
COMEBACK = pl.when(pl.col("win") > 0).then("half_score").max() < pl.col("half_score").max()
# Over a game's seats: the winning margin before any VP were lost at the end.
LEAD = winning_margin(pl.col("score") - pl.col("vp_penalty"))
_BY_FACTION = ["players", "faction"]


def with_penalty(seats: pl.LazyFrame) -> pl.LazyFrame:
    """Rows of `seats`, with a `vp_penalty` of 0 where the run stored none."""
    is_stored = "vp_penalty" in seats.collect_schema()
    return seats.with_columns(vp_penalty=pl.col("vp_penalty").fill_null(0) if is_stored else 0)


def by_faction(seats: pl.LazyFrame) -> pl.LazyFrame:
    """Each row of `seats` twice, once for each of its factions."""
    return pl.concat(
        seats.with_columns(
            faction=f"faction_{own}", undid=f"undid_{own}", vp_own=f"vp_cards_{own}", vp_partner=f"vp_cards_{partner}"
        )
        for own, partner in ("ab", "ba")
    )


def _queries(batch: Batch) -> dict[str, pl.LazyFrame]:
    seats = with_penalty(batch.table("seats")).collect().lazy()
    factions = by_faction(seats)
    unit = batch.unit if allows_overlap(batch.run.plan(GAME).rules) else batch.lone_unit
    queries = {name: sums(factions, name, _BY_FACTION, unit) for name in ("undid", "vp_penalty", *SOURCES.values())}
    win_unit = unit if isinstance(batch.deck_unit, str) else batch.deck_unit
    queries["win"] = win_sums(by_faction(batch.with_capped("seats")), _BY_FACTION, win_unit, batch.any_capped)
    games = seats.group_by("game_id").agg(margin=winning_margin(), lead=LEAD, comeback=COMEBACK)
    games = games.join(batch.table("games"), on="game_id").collect().lazy()
    queries |= {name: sums(games, name, ["players"], batch.lone_unit) for name in ("rounds", "margin", "comeback")}
    for name in ("rounds", "margin", "lead"):
        queries[f"by {name}"] = sums(games, pl.lit(1), ["players", name], None)
    queries["others undid"] = sums(factions.filter(pl.col("faction") != "Aliens"), "undid", ["players"], batch.unit)
    return queries


@once
def _totals(run: Run) -> dict[str, pl.DataFrame]:
    return summed(run, GAME, _queries)


@taking_folders
def faction_rates(run: Run) -> pl.DataFrame:
    """The win rate of the decks that hold each faction, by player count."""
    return widened(known_rates(_totals(run)["win"]), run.plan(GAME), "faction")


@taking_folders
def vp_sources(run: Run) -> pl.DataFrame:
    """The mean VP in a game of each faction's player, by `source`. VP lost to Madness cards are negative."""
    totals = _totals(run)
    sources = SOURCES | {PENALTY: "vp_penalty"} if totals["vp_penalty"]["x"].sum() else SOURCES
    parts = (means(totals[column].with_columns(source=pl.lit(name))) for name, column in sources.items())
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

    A comeback's winner was behind when somebody first had half the VP needed. A shared win has a margin of 0.
    """
    kinds = {"rounds": means, "margin": means, "comeback": shares}
    return pl.concat(kind(_totals(run)[name].with_columns(measure=pl.lit(name))) for name, kind in kinds.items())


def distribution(run: Run, measure: str) -> pl.DataFrame:
    """The share of games with each number of `rounds`, or each `margin`."""
    counts = _totals(run)[f"by {measure}"].with_columns(of=pl.col("games").sum().over("players"))
    return count_shares(counts["players", measure], counts["games"], counts["of"], repeats(run, GAME))


def runaways(run: Run, lead: int) -> pl.DataFrame:
    """The share of games won by more than `lead` VP, before any were lost at the end."""
    games = pl.col("games")
    counts = (
        _totals(run)["by lead"].group_by("players").agg(games.sum(), wide=games.filter(pl.col("lead") > lead).sum())
    )
    return count_shares(counts.select("players"), counts["wide"], counts["games"], repeats(run, GAME))
