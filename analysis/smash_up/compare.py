"""Playing decks against each other until the answer is as sharp as asked."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import polars as pl

from analysis.frames import Frames
from analysis.runs.headline import PAIR, holds
from analysis.runs.loops import find_loops
from analysis.runs.progress import one_bar
from analysis.runs.scan import BATCH_GAMES, add_up, matchup_number
from analysis.smash_up import GAME, blanks, opponents
from analysis.smash_up.cards import CARD, DRAWS, draw_slopes
from analysis.statistics.capped import known_rates, narrowable_rates, swamped, win_sums
from analysis.statistics.estimates import REACH, SUMS, means, sums, until_precise
from analysis.statistics.practice import widened
from analysis.statistics.ranking import best_first, in_tiers
from simcore.errors import InputError
from simcore.inputs.names import match
from simcore.registry import definition
from simcore.runs.plan import Plan, check_plan, make_plans
from simcore.runs.pool import Pool
from simcore.runs.runner import play, ready_plans
from simcore.runs.schedule import covers_matchups

if TYPE_CHECKING:
    from simcore.engine import Tables

MOST_GAMES = 10**7
PRECISION = 0.5  # Percentage points, for each win rate.
MOST_ROWS = 30  # With more opponents than this, a deck is surveyed unless a precision is asked for.
SURVEY_PRECISION = 0.3  # Percentage points, for the overall win rate.
_EXTREMES_GAMES = 100_000
_FEW_GAMES = 20_000  # Matchups that take more than this to go round are treated as a sample.


@dataclass(frozen=True)
class Comparison(Frames):
    """Estimate frames. A row of `rates` is a `deck`, a lone pair's `opponent`, or a lone faction's `partner`."""

    plan: Plan
    games: int
    capped: int
    loops: list[tuple[str, ...]]  # The cards that were seen to cause them.
    surveyed: bool  # Whether the aim was a precise `overall` rate and the `extremes`, rather than precise `rates`.
    reached: bool  # Whether sampling leaves every row that was aimed at as narrow as was asked.
    overall: pl.DataFrame  # Win rate by deck, against all opponents alike.
    rates: pl.DataFrame
    extremes: pl.DataFrame  # See `opponents.best_and_worst`. Empty unless surveyed.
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
    subject: dict[str, Any] = {"named": {decks[0]: ""}} if lone_faction else {"decks": decks}
    (plan,) = make_plans(game=GAME, events=0, **subject, **options)
    if len(plan.players) > 1:
        raise InputError("--players: a comparison takes one player count, since results differ between them.")
    if lone_faction:
        plan = replace(plan, focus=(match(decks[0], definition(GAME).factions(plan.rules), "faction"),))
        check_plan(plan)
    return plan


def _totals(plan: Plan, tables: Tables) -> dict[str, pl.DataFrame]:
    seats = tables["seats"].lazy().with_columns(deck=PAIR, players=plan.players[0])
    ranked = pl.col("score").sort(descending=True)
    best, second = (ranked.get(place).over("game_id") for place in (0, 1))
    seats = seats.with_columns(margin=pl.col("score") - pl.when(pl.col("score") == best).then(second).otherwise(best))
    a, b = pl.col("faction_a"), pl.col("faction_b")
    own = seats.filter(holds(*plan.focus)) if plan.focus else seats
    unit = "game_id" if covers_matchups(plan, _FEW_GAMES) else matchup_number(plan)
    if len(plan.focus) == 2:
        others = seats.select("game_id", other="seat", opponent="deck")
        rates = win_sums(own.join(others, on="game_id").filter(pl.col("seat") != pl.col("other")), ["opponent"], unit)
    elif plan.focus:
        rates = win_sums(own.with_columns(partner=pl.when(a == plan.focus[0]).then(b).otherwise(a)), ["partner"], unit)
        own = own.with_columns(deck=pl.lit(plan.focus[0]))
    else:
        rates = win_sums(own, ["deck"])
    margins = sums(own.drop_nulls("win"), "margin", ["deck"])
    queries = {
        "overall": win_sums(own, ["deck"]),
        "rates": rates,
        "seats": win_sums(own, ["deck", "seat"]),
        "margins": margins,
    }
    tallies = {"draws": tables["draws"].drop("chunk"), "cards": tables["cards"].select(*CARD, "seats")}
    return dict(zip(queries, pl.collect_all(queries.values()), strict=True)) | tallies


class _EvenGames:
    """A plan's games in its own order, in which all opponents and partners take turns."""

    def __init__(self, plan: Plan, pool: Pool | None) -> None:
        self._plan = plan
        self._pool = pool
        self.totals: dict[str, pl.DataFrame] = {}
        self.games = 0
        self.capped = 0

    def sharpen(self, table: str, precision: float, most_games: int, every: bool = True) -> None:
        """Play until `every` win rate of a table, or else the first, is known to ± so many percentage points."""

        def measure(games: int) -> pl.DataFrame:
            self._play_to(games)
            rates = narrowable_rates(self.totals[table])
            return rates if every else rates.bottom_k(1, by=REACH)

        until_precise(measure, precision / 100, played=self.games, most=most_games)

    def _play_to(self, games: int) -> None:
        while self.games < games:
            step = min(games - self.games, BATCH_GAMES)
            tables = play(self._plan, step, start=self.games, pool=self._pool)
            self.games += step
            self.capped += len(tables["games"].filter(outcome="capped"))
            for name, part in _totals(self._plan, tables).items():
                earlier = self.totals.get(name, part.clear())
                self.totals[name] = add_up([earlier, part], (*SUMS, "seats", "wins", "wins_sq"))


def _widened(rates: pl.DataFrame, plan: Plan) -> pl.DataFrame:
    """A row's games hold the focus, as well as what its first column names."""
    with_focus = rates.with_columns(_focus=pl.lit("+".join(plan.focus)))
    return widened(with_focus, plan, "_focus", rates.columns[0]).drop("_focus")


def _has_many_opponents(plan: Plan) -> bool:
    return len(plan.focus) == 2 and len(opponents.possible_opponents(plan)) > MOST_ROWS


def _extremes(plan: Plan, even: _EvenGames, games: int, pool: Pool | None) -> tuple[pl.DataFrame, int, int]:
    """The best and worst opponents, how many games they took, and how many of those were capped."""
    if games < opponents.LEAST_GAMES:
        return opponents.no_extremes(), 0, 0
    with one_bar(pool, plan, "Playing the best and worst opponents", games) as workers:
        meetings = opponents.Meetings(plan, even.games, workers)
        return opponents.best_and_worst(even.totals["rates"], meetings.meet, games), meetings.games, meetings.capped


def _settle_opponents(
    plan: Plan, even: _EvenGames, precision: float, most_games: int, pool: Pool | None
) -> tuple[int, int]:
    """Play on against the opponents whose rates are still too wide. Return those games, and the capped ones."""
    totals, wanted = even.totals, precision / 100
    games = capped = 0
    while more := opponents.unsettled(totals["rates"], wanted, most_games - games):
        with one_bar(pool, plan, "Playing the closer opponents", sum(more.values())) as workers:
            meetings = opponents.Meetings(plan, even.games + games, workers)
            totals["rates"] = add_up([totals["rates"], meetings.meet(more)], SUMS)
        games += meetings.games
        capped += meetings.capped
    return games, capped


def _is_reached(totals: pl.DataFrame, precision: float) -> bool:
    rates = narrowable_rates(totals)
    return len(rates) > 0 and rates.filter(REACH.gt(precision / 100)).is_empty()


def compare(
    decks: Sequence[str] | Plan,
    precision: float | None = None,
    most_games: int = MOST_GAMES,
    *,
    pool: Pool | None = None,
    **options: Any,
) -> Comparison:
    """Play until every win rate is known to ±`precision` percentage points, by default 0.5.

    For one deck with over 30 opponents, the default is instead a precise `overall` rate, and the best and worst
    opponents as `extremes`. See `comparison_plan` for the rest.
    """
    if precision is not None and not 0.05 <= precision <= 25:
        raise InputError(f"--precision is in percentage points, from 0.05 to 25, not {precision:g}.")
    if isinstance(decks, str):
        decks = [decks]
    plan = decks if isinstance(decks, Plan) else comparison_plan(decks, **options)
    (plan,) = ready_plans([plan], pool)
    even = _EvenGames(plan, pool)
    surveyed = precision is None and _has_many_opponents(plan)
    table, aim = ("overall", SURVEY_PRECISION) if surveyed else ("rates", precision or PRECISION)
    extremes, more_games, more_capped = opponents.no_extremes(), 0, 0
    if surveyed:
        can_share = most_games // 2 >= opponents.LEAST_GAMES
        even.sharpen(table, aim, most_games // 2 if can_share else most_games)
        further = 0 if swamped(even.capped, even.games) else min(most_games - even.games, _EXTREMES_GAMES)
        extremes, more_games, more_capped = _extremes(plan, even, further, pool)
    elif len(plan.focus) == 2 and plan.players == (2,):
        even.sharpen("overall", aim, most_games)
        even.sharpen(table, aim, most_games, every=False)
        more_games, more_capped = _settle_opponents(plan, even, aim, most_games - even.games, pool)
    else:
        even.sharpen(table, aim, most_games)
    judged = not swamped(even.capped, even.games)
    played = even.games + more_games
    capped = even.capped + more_capped
    totals = even.totals
    rates = best_first(_widened(known_rates(totals["rates"]), plan))
    draws = totals["draws"].cast({"seats": pl.Float64}).select(*DRAWS, "seats", "wins", "wins_sq")
    timing = draw_slopes(draws, totals["cards"], plan.rules).filter(stage="early")
    worth = blanks.play_blanks(plan, math.ceil(played * blanks.SHARE) if judged else 0, {}, pool)
    own = pl.col("faction").is_in(plan.focus) if plan.focus else pl.lit(True)
    return Comparison(
        plan=plan,
        games=played,
        capped=capped,
        loops=find_loops(plan, pool) if capped else [],
        surveyed=surveyed,
        reached=_is_reached(totals[table], aim),
        overall=widened(known_rates(totals["overall"]), plan, "deck"),
        rates=rates,
        extremes=extremes,
        seats=known_rates(totals["seats"]),
        margins=means(totals["margins"]).filter(pl.lit(judged)),
        cards=in_tiers(worth.filter(own)).drop("players"),
        timing=timing.filter(own & judged).sort("estimate", descending=True).drop("players", "stage"),
    )
