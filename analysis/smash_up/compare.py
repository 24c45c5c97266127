"""Playing decks against each other until the answer is as sharp as asked."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import polars as pl

from analysis.runs.headline import PAIR, holds
from analysis.runs.loops import find_loops
from analysis.runs.scan import BATCH_GAMES, add_up
from analysis.smash_up import GAME, blanks
from analysis.smash_up.cards import CARD, DRAWS, draw_slopes
from analysis.statistics.capped import finished_rates, known_rates, swamped, win_sums
from analysis.statistics.estimates import SUMS, means, sums, until_precise
from analysis.statistics.ranking import in_tiers
from simcore.errors import InputError
from simcore.inputs.names import match
from simcore.registry import definition
from simcore.runs.plan import Plan, check_plan, make_plans
from simcore.runs.pool import Pool
from simcore.runs.runner import play

if TYPE_CHECKING:
    from simcore.engine import Tables

MOST_GAMES = 10**7


@dataclass(frozen=True)
class Comparison:
    """Estimate frames. A row of `rates` is a `deck`, a lone pair's `opponent`, or a lone faction's `partner`."""

    plan: Plan
    games: int
    capped: int
    loops: list[tuple[str, ...]]  # The cards that were seen to cause them.
    reached: bool  # Whether sampling leaves every row of `rates` as narrow as was asked.
    rates: pl.DataFrame
    seats: pl.DataFrame  # Win rate by deck and seat.
    margins: pl.DataFrame  # A deck's VP less its best opponent's.
    cards: pl.DataFrame  # What a copy of each card is worth against a blank, the best first.
    timing: pl.DataFrame  # What each card gains from being drawn early.


def comparison_plan(decks: Sequence[str], **options: Any) -> Plan:
    """The plan for two to four decks such as "Aliens+Ninjas", or one, or one faction. `options` go to `make_plans`."""
    decks = [part.strip() for deck in decks for part in deck.split(",") if part.strip()]
    if not decks:
        raise InputError("Name what to compare: decks such as Aliens+Ninjas Robots+Zombies, one deck, or one faction.")
    lone_faction = len(decks) == 1 and "+" not in decks[0]
    (plan,) = make_plans(game=GAME, decks=None if lone_faction else decks, events=0, **options)
    if len(plan.players) > 1:
        raise InputError("--players: a comparison takes one player count, since results differ between them.")
    if lone_faction:
        plan = replace(plan, focus=(match(decks[0], definition(GAME).factions(plan.rules), "faction"),))
        check_plan(plan)
    return plan


def _totals(plan: Plan, tables: Tables) -> dict[str, pl.DataFrame]:
    seats = tables["seats"].lazy().with_columns(deck=PAIR)
    ranked = pl.col("score").sort(descending=True)
    best, second = (ranked.get(place).over("game_id") for place in (0, 1))
    seats = seats.with_columns(margin=pl.col("score") - pl.when(pl.col("score") == best).then(second).otherwise(best))
    a, b = pl.col("faction_a"), pl.col("faction_b")
    own = seats.filter(holds(*plan.focus)) if plan.focus else seats
    if len(plan.focus) == 2:
        others = seats.select("game_id", other="seat", opponent="deck")
        rates = win_sums(own.join(others, on="game_id").filter(pl.col("seat") != pl.col("other")), ["opponent"])
    elif plan.focus:
        rates = win_sums(own.with_columns(partner=pl.when(a == plan.focus[0]).then(b).otherwise(a)), ["partner"])
        own = own.with_columns(deck=pl.lit(plan.focus[0]))
    else:
        rates = win_sums(own, ["deck"])
    margins = sums(own.drop_nulls("win"), "margin", ["deck"])
    queries = {"rates": rates, "seats": win_sums(own, ["deck", "seat"]), "margins": margins}
    tallies = {"draws": tables["draws"].drop("chunk"), "cards": tables["cards"].select(*CARD, "seats")}
    return dict(zip(queries, pl.collect_all(queries.values()), strict=True)) | tallies


def compare(
    decks: Sequence[str] | Plan,
    precision: float = 0.5,
    most_games: int = MOST_GAMES,
    *,
    pool: Pool | None = None,
    **options: Any,
) -> Comparison:
    """Play until every win rate is known to ±`precision` percentage points. See `comparison_plan` for the rest."""
    if not 0.05 <= precision <= 25:
        raise InputError(f"--precision is in percentage points, from 0.05 to 25, not {precision:g}.")
    if isinstance(decks, str):
        decks = [decks]
    plan = decks if isinstance(decks, Plan) else comparison_plan(decks, **options)
    totals: dict[str, pl.DataFrame] = {}
    played = capped = 0

    def measure(games: int) -> pl.DataFrame:
        nonlocal played, capped
        while played < games:
            step = min(games - played, BATCH_GAMES)
            tables = play(plan, step, start=played, pool=pool)
            played += step
            capped += len(tables["games"].filter(outcome="capped"))
            for name, part in _totals(plan, tables).items():
                totals[name] = add_up([totals.get(name, part.clear()), part], (*SUMS, "seats", "wins", "wins_sq"))
        # More games narrow only the sampling error, and cannot settle a row that capped games swamp.
        known = known_rates(totals["rates"])
        sampled = finished_rates(totals["rates"])
        return sampled.join(known, on=known.columns[0], how="semi")

    sampled = until_precise(measure, precision / 100, most=most_games)
    reached = len(sampled) > 0 and bool((sampled["high"] - sampled["low"] <= precision / 50).all())
    rates = known_rates(totals["rates"]).sort("estimate", descending=True)
    draws = totals["draws"].cast({"seats": pl.Float64}).select(*DRAWS, "seats", "wins", "wins_sq")
    timing = draw_slopes(draws, totals["cards"], plan.rules).filter(stage="early")
    judged = not swamped(capped, played)
    worth = blanks.play_blanks(plan, math.ceil(played * blanks.SHARE) if judged else 0, {}, pool)
    own = pl.col("faction").is_in(plan.focus) if plan.focus else pl.lit(True)
    return Comparison(
        plan=plan,
        games=played,
        capped=capped,
        loops=find_loops(plan, pool) if capped else [],
        reached=reached,
        rates=rates,
        seats=known_rates(totals["seats"]),
        margins=means(totals["margins"]).filter(pl.lit(judged)),
        cards=in_tiers(worth.filter(own)).drop("players"),
        timing=timing.filter(own & judged).sort("estimate", descending=True).drop("players", "stage"),
    )
