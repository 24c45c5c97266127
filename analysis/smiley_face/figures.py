"""What a plain Smiley Face run shows. Each function returns an estimate frame, by player count."""

from __future__ import annotations

from statistics import median_low
from typing import TYPE_CHECKING

import polars as pl

from analysis.runs.headline import FAIR, game_counts
from analysis.runs.opening import taking_folders
from analysis.runs.scan import once, tally
from analysis.smiley_face.totals import GAME, totals
from analysis.statistics.estimates import COLUMNS, means, rescaled, shares, with_estimates

if TYPE_CHECKING:
    from simcore.runs.store import Run

LEAST_DRAWS = 30  # Below this a card's normal interval cannot be trusted, and it gets no figure.


def usual_players(run: Run) -> int:
    """The player count that findings quote: the middle one of the run."""
    return int(median_low(run.plan(GAME).players))


def round_points(run: Run) -> list[int]:
    return list(run.plan(GAME).rules["settings"]["round_points"])


def round_count(run: Run) -> int:
    return len(round_points(run))


def before_late_rounds(run: Run) -> int:
    """The round after which two are left: 5 in the usual game."""
    return round_count(run) - 2


def with_points(frame: pl.DataFrame, round_points: list[int]) -> pl.DataFrame:
    """An estimate frame by player count and round, with the `points` on each round's card."""
    points = pl.col("round").replace_strict(dict(enumerate(round_points, 1)), return_dtype=pl.Int32)
    return frame.select("players", "round", points.alias("points"), *COLUMNS)


@taking_folders
def round_card_values(run: Run) -> pl.DataFrame:
    """What being handed each round's card adds to a seat's chance to win, all play being the same.

    The card is taken from whoever has it and given to each seat in turn. All games count, void rounds included.
    """
    return with_points(shares(totals(run, "card value", by="round")), round_points(run))


@taking_folders
def round_card_effects(run: Run) -> pl.DataFrame:
    """How much of the win the taker of each round card would lose without its points, all play being the same."""
    return shares(totals(run, "card effect", by="round"))


def late_card_premium(run: Run) -> pl.DataFrame:
    """How much higher `round_card_values` is for the last round than for the first."""
    return means(totals(run, "last card over first"))


@taking_folders
def comebacks(run: Run) -> pl.DataFrame:
    """How often the sole leader after each round, secret tokens included, loses. A shared win is a part loss."""
    return shares(totals(run, "leader loses", by="round"))


@taking_folders
def settling(run: Run) -> pl.DataFrame:
    """How settled the game is after each round, in three senses.

    `same winner`: stopping there gives the same result. `leads to the end`: one player is alone ahead from there on.
    `out of reach`: nobody could catch the leader by any play.
    """
    return shares(totals(run, "same winner", "leads to the end", "out of reach", by="round"))


def round_shares(run: Run, *measures: str) -> pl.DataFrame:
    return shares(totals(run, *measures))


@taking_folders
def void_rounds(run: Run) -> pl.DataFrame:
    """The shares of rounds that are tied, cancelled, or either."""
    return round_shares(run, "no winner", "tied", "cancelled")


@taking_folders
def gift_effects(run: Run) -> pl.DataFrame:
    """Of rounds with a winner, how often it had a gift, and would have failed to win without it."""
    return round_shares(
        run, "winner has a supporter", "winner got a gift", "a gift decides", "a gift of a 4 or 5 decides"
    )


@taking_folders
def support_returns(run: Run) -> pl.DataFrame:
    """The shares of supports that pay, of all points that go to supporters, and of rewards above the winner's."""
    return round_shares(run, "support pays out", "points by support", "supporter earns more")


@taking_folders
def support_counts(run: Run) -> pl.DataFrame:
    """How many players end a round with a supporter, in rounds that are not cancelled."""
    return means(totals(run, "supported"))


@taking_folders
def winning_suit_ranks(run: Run) -> pl.DataFrame:
    """The share of round wins that come from the suit of each rank. A winner's equal suits count as the higher."""
    return shares(totals(run, "suit rank", by="rank"))


@taking_folders
def opening_luck(run: Run) -> pl.DataFrame:
    """How far above a fair share of the wins the best opening hand is. The deal is random, so this is its effect."""
    return rescaled(round_shares(run, "best opening hand"), minus=FAIR)


def seat_order(run: Run) -> pl.DataFrame:
    """How much more the first seat wins than the last, along a straight line through all seats."""
    return means(totals(run, "seat order"))


@once
def _draws(run: Run) -> pl.DataFrame:
    return tally(run, GAME, "cards", ["players", "round", "card"])


@taking_folders
def hand_card_values(run: Run, by_round: bool = True) -> pl.DataFrame:
    """What drawing a card, in place of another from the same refill, adds to the chance of winning the game.

    Which player gets which card of a refill is pure chance, so this is an effect and not just a correlation. Each
    refill is a fresh lottery, so one game's rounds are uncorrelated and their squares add up.
    """
    keys = ["players", *(["round"] if by_round else []), "card"]
    sums = _draws(run).group_by(keys).agg(pl.col("drawn", "played", "exposure", "gain", "gain_sq").sum())
    sums = sums.filter(pl.col("drawn") >= LEAST_DRAWS, pl.col("exposure") > 0)
    sums = sums.join(game_counts(run, GAME).select("players", "games"), on="players")
    sums = sums.sort(*keys[:-1], ~pl.col("card").str.starts_with("emotion"), "card")
    se = sums["gain_sq"].sqrt() / sums["exposure"]
    if run.plan(GAME).paired:  # A deal is played once for each seat, and at worst all those games agree.
        se *= sums["players"].sqrt()
    counts = sums.select(*keys, pl.col("drawn", "played").cast(pl.Int64), "games")
    return with_estimates(counts, sums["gain"] / sums["exposure"], se)
