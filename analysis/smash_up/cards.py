"""What cards and bases do, from the tallies that the engine keeps."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.runs.opening import taking_folders
from analysis.runs.scan import once, repeats, tally
from analysis.smash_up import GAME
from analysis.smash_up.namesakes import base_tally
from analysis.statistics.estimates import count_shares, difference, flagged, means, tally_sums, with_estimates
from simcore.smash_up.contents import draw_stages, faction_sizes

if TYPE_CHECKING:
    from simcore.game import Rules
    from simcore.runs.store import Run

_LEAST_BOTTOM = 4  # Places under a stage, to compare it with.
_LEAST_STAGE_SHARE = 0.2  # Of a deck's places.
CARD = ["players", "faction", "card"]
DRAWS = [*CARD, "stage", "copies"]
CARD_MATTERS = 0.01
BASE_MATTERS = 0.1  # VP in one scoring.
_FEWEST_SEATS, _FEWEST_SCORINGS = 100, 30  # Below these, errors are too far from normal.


def _stage_shares(factions: list[str], rules: Rules) -> pl.DataFrame:
    """The share of a deck's places that each stage has, for each faction with a partner of the usual size."""
    sizes = {name: size for name, size in faction_sizes(rules).items() if name in factions}
    rows = []
    for name, size in sizes.items():
        partner = (sum(sizes.values()) - size) / max(len(sizes) - 1, 1)
        deck = size + partner
        for stage, places in draw_stages().items():
            if places.stop + _LEAST_BOTTOM <= deck:
                rows.append((name, stage, len(places) / deck))
    return pl.DataFrame(rows, {"faction": pl.String, "stage": pl.String, "share": pl.Float64}, orient="row")


def _against_the_bottom(slopes: pl.DataFrame, rules: Rules) -> pl.DataFrame:
    """Turn each stage's own slope into its term in one regression on all the stages.

    A card that lies late does not lie early, so a card that is good early would show a negative slope late. The copies
    in the stages are hypergeometric, which gives their covariances, and so the joint terms and their variances.
    """
    shares = _stage_shares(slopes["faction"].unique().to_list(), rules).with_columns(stages=pl.len().over("faction"))
    share = pl.col("share")
    slopes = slopes.join(shares, on=["faction", "stage"])
    bottom = 1 - share.sum().over(CARD)
    centred = pl.col("slope") * (1 - share)
    return slopes.filter(pl.len().over(CARD) == pl.col("stages")).with_columns(
        slope=centred + (share * centred).sum().over(CARD) / bottom,
        variance=pl.col("variance") * (share + bottom) * (1 - share) / bottom,
    )


def draw_slopes(draws: pl.DataFrame, cards: pl.DataFrame, rules: Rules, deals_shared: int = 1) -> pl.DataFrame:
    """The least-squares effect on winning of a copy in each stage, from totals of `draws` and of `cards`."""
    keys = DRAWS[:-1]
    seats = pl.col("seats")
    wins = pl.col("wins")
    x = pl.col("copies") - pl.col("copies").dot(seats) / seats.sum()
    rate = wins.sum() / seats.sum()
    spread = (x * x).dot(seats)
    slope = x.dot(wins) / spread
    fitted = rate + slope * x
    residuals = pl.col("wins_sq") - 2 * fitted * wins + fitted**2 * seats
    frame = draws.group_by(keys).agg(
        games=seats.sum().cast(pl.Int64), slope=slope, variance=(x * x).dot(residuals) / spread**2, spread=spread
    )
    frame = frame.filter(pl.col("games") >= _FEWEST_SEATS, pl.col("spread") > 1, pl.col("variance") > 0)
    frame = _against_the_bottom(frame, rules).sort(*CARD, pl.col("stage").cast(pl.Enum(list(draw_stages()))))
    slopes = with_estimates(frame.select(*keys, "games"), frame["slope"], (frame["variance"] * deals_shared).sqrt())
    # `draws` has only the finished games, and `cards` all. At worst every capped one had the card in one stage.
    every = slopes.join(cards.select(*CARD, "seats"), on=CARD, how="left", maintain_order="left")["seats"]
    slack = (1 - slopes["games"] / every) / _LEAST_STAGE_SHARE
    slopes = slopes.with_columns(low=pl.col("low") - slack, high=pl.col("high") + slack).filter(slack < 1)
    return flagged(slopes, matters=CARD_MATTERS, within=["players"])


@taking_folders
@once
def card_values(run: Run) -> pl.DataFrame:
    """What a copy of a card adds to the chance of winning when the shuffle puts it early, in the middle or late.

    The shuffle is random, so this is causal. It compares the card with an average other card in that place, the card
    itself then lying at the bottom of the deck. Most players draw into the bottom too, so this is a card's timing.
    `blank_values` has its strength.
    """
    return draw_slopes(
        tally(run, GAME, "draws", DRAWS), tally(run, GAME, "cards", CARD), run.plan(GAME).rules, repeats(run, GAME)
    )


@taking_folders
def card_use(run: Run) -> pl.DataFrame:
    """How often a card was played in the games in which it could be, with `won_if_played`, which is a correlation."""
    cards = tally(run, GAME, "cards", CARD).filter(pl.col("could_play") > 0)
    won = (pl.col("wins_if_played") / pl.col("did_play")).fill_nan(None)
    keys = cards.select(*CARD, pl.col("plays", "fired", "vp", "undid").cast(pl.Int64), won_if_played=won)
    return count_shares(keys, cards["did_play"], cards["could_play"], repeats(run, GAME))


@taking_folders
def base_figures(run: Run) -> pl.DataFrame:
    """For each base, by `measure`: the `turns` that it lies on the table before scoring, and the `vp` that it pays."""
    keys = ["players", "base", "measure"]
    bases = base_tally(run, "bases", ["players", "base"])
    return pl.concat(
        means(
            tally_sums(bases.with_columns(measure=pl.lit(name)), keys, "scored", name, f"{name}_sq", repeats(run, GAME))
        )
        for name in ("turns", "vp")
    )


def _less(tallies: pl.DataFrame, amount: pl.Expr) -> pl.DataFrame:
    """Tallies of `vp`, as if each scoring had paid so much less."""
    scored = pl.col("scored")
    vp = pl.col("vp")
    return tallies.with_columns(vp=vp - scored * amount, vp_sq=pl.col("vp_sq") - 2 * amount * vp + scored * amount**2)


def _edge_from_company(here: pl.DataFrame, elsewhere: pl.DataFrame) -> pl.Expr:
    """For each row of `here`, the edge that a faction has at a base only because the base's own faction is playing.

    A base that comes with a faction scores only in that faction's games. The other factions at the table then pay for
    its usual edge, in equal parts, more often than they do at other bases.
    """
    scored = pl.col("scored")
    places = 2 * pl.col("players")  # For factions, at one table.
    always_here = scored * places >= scored.sum().over("players", "base")
    usual_presence = scored.sum().over("players", "faction") * places / scored.sum().over("players")
    usual_edge = (elsewhere["vp"] / elsewhere["scored"]).fill_nan(0)
    rows = here.with_columns(taken=always_here * (1 - usual_presence).clip(0) * usual_edge)
    taken_by_others = pl.col("taken").sum().over("players", "base") - pl.col("taken")
    return pl.lit(rows.select(-taken_by_others / (places - 1)).to_series())


@taking_folders
def base_favourites(run: Run) -> pl.DataFrame:
    """A faction's edge in VP over the average player when a base scores, less its edge at the other bases.

    This counts VP and not first places, since some bases pay more for coming second.
    """
    keys = ["players", "base", "faction"]
    scored = pl.col("scored")
    vp = pl.col("vp")
    usual = (vp.sum() / scored.sum()).over("players", "base")
    here = _less(base_tally(run, "base_factions", keys).filter(scored > 0), usual)
    totals = pl.col("scored", "vp", "vp_sq")
    elsewhere = here.with_columns(totals.sum().over("players", "faction") - totals)
    here = _less(here, _edge_from_company(here, elsewhere))
    edges = [
        means(tally_sums(part.filter(scored >= _FEWEST_SCORINGS), keys, "scored", "vp", "vp_sq", repeats(run, GAME)))
        for part in (here, elsewhere)
    ]
    return flagged(difference(edges[0], edges[1].with_columns(games=0), keys), matters=BASE_MATTERS, within=["players"])
