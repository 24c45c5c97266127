"""What cards and bases do, from the tallies that the engine keeps."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.scan import once, repeats, tally
from analysis.smash_up import GAME
from analysis.stats import count_shares, difference, flagged, means, tally_sums, with_estimates

if TYPE_CHECKING:
    from simcore.store import Run

STAGES = ("early", "middle", "late")  # Places 1-11, 12-21 and 22-31 of the opening shuffle.
CARD = ["players", "faction", "card"]
DRAWS = [*CARD, "stage", "copies"]
CARD_MATTERS = 0.01
BASE_MATTERS = 0.1  # VP in one scoring.
_FEWEST_SEATS, _FEWEST_SCORINGS = 100, 30  # Below these, errors are too far from normal.


def draw_slopes(draws: pl.DataFrame, deals_shared: int = 1) -> pl.DataFrame:
    """The least-squares slope of winning on the copies drawn, with robust errors, from totals of `draws`."""
    keys, seats, wins = DRAWS[:-1], pl.col("seats"), pl.col("wins")
    x, rate = pl.col("copies") - pl.col("copies").dot(seats) / seats.sum(), wins.sum() / seats.sum()
    spread = (x * x).dot(seats)
    slope = x.dot(wins) / spread
    fitted = rate + slope * x
    residuals = pl.col("wins_sq") - 2 * fitted * wins + fitted**2 * seats
    frame = draws.group_by(keys).agg(
        games=seats.sum().cast(pl.Int64), slope=slope, variance=(x * x).dot(residuals) / spread**2, spread=spread
    )
    frame = frame.filter(pl.col("games") >= _FEWEST_SEATS, pl.col("spread") > 1, pl.col("variance") > 0)
    frame = frame.sort(*CARD, pl.col("stage").cast(pl.Enum(STAGES)))
    slopes = with_estimates(frame.select(*keys, "games"), frame["slope"], (frame["variance"] * deals_shared).sqrt())
    return flagged(slopes, matters=CARD_MATTERS, within=["players"])


@once
def card_values(run: Run) -> pl.DataFrame:
    """What a copy of a card adds to the chance of winning when the shuffle puts it early, in the middle or late.

    The shuffle is random, so this is causal. It compares the card with an average other card of the deck.
    """
    return draw_slopes(tally(run, GAME, "draws", DRAWS), repeats(run, GAME))


def card_use(run: Run) -> pl.DataFrame:
    """How often a card was played in the games in which it could be, with `won_if_played`, which is a correlation."""
    cards = tally(run, GAME, "cards", CARD).filter(pl.col("could_play") > 0)
    won = (pl.col("wins_if_played") / pl.col("did_play")).fill_nan(None)
    keys = cards.select(*CARD, pl.col("plays", "fired", "vp", "undid").cast(pl.Int64), won_if_played=won)
    return count_shares(keys, cards["did_play"], cards["could_play"], repeats(run, GAME))


def base_figures(run: Run) -> pl.DataFrame:
    """For each base, by `measure`: the `turns` that it lies on the table before scoring, and the `vp` that it pays."""
    keys, bases = ["players", "base", "measure"], tally(run, GAME, "bases", ["players", "base"])
    return pl.concat(
        means(
            tally_sums(bases.with_columns(measure=pl.lit(name)), keys, "scored", name, f"{name}_sq", repeats(run, GAME))
        )
        for name in ("turns", "vp")
    )


def base_favourites(run: Run) -> pl.DataFrame:
    """A faction's edge in VP over the average player when a base scores, less its edge at the other bases.

    This counts VP and not first places, since some bases pay more for coming second.
    """
    keys, scored, vp = ["players", "base", "faction"], pl.col("scored"), pl.col("vp")
    usual = (vp.sum() / scored.sum()).over("players", "base")
    here = tally(run, GAME, "base_factions", keys).filter(scored > 0)
    here = here.with_columns(vp=vp - scored * usual, vp_sq=pl.col("vp_sq") - 2 * usual * vp + scored * usual**2)
    totals = pl.col("scored", "vp", "vp_sq")
    elsewhere = here.with_columns(totals.sum().over("players", "faction") - totals)
    edges = [
        means(tally_sums(part.filter(scored >= _FEWEST_SCORINGS), keys, "scored", "vp", "vp_sq", repeats(run, GAME)))
        for part in (here, elsewhere)
    ]
    return flagged(difference(edges[0], edges[1].with_columns(games=0), keys), matters=BASE_MATTERS, within=["players"])
