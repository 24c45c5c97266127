"""Smiley Face's experiments: forked positions, strategies and restrictions, levels of skill, and round values."""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import replace
from typing import TYPE_CHECKING

import polars as pl

from analysis.runs.headline import FAIR, round_values
from analysis.runs.scan import Batch, add_up, summed
from analysis.smiley_face.figures import before_late_rounds, comebacks, round_card_values, round_points, with_points
from analysis.smiley_face.totals import GAME
from analysis.statistics.estimates import SUMS, flagged, means, rescaled, shares, sums
from analysis.studies.folder import study_tables
from simcore.agents.naming import parse_agent
from simcore.agents.restrictions import restrict
from simcore.agents.strategies import strategies
from simcore.game import Agent, Change, Restriction
from simcore.registry import definition
from simcore.runs.pool import Progress

if TYPE_CHECKING:
    from analysis.studies.lab import Lab
    from simcore.runs.plan import Plan
    from simcore.runs.store import Run
    from simcore.smiley_face.experiments.forks import Question

SCHEDULES = ([1, 1, 2, 2, 2, 3, 3], [1, 1, 1, 2, 2, 3, 3], [1, 2, 3, 4, 5, 6, 7])
RESTRICTIONS = ("support", "gift", "cancel_round", "swap_rewards")
DUMPING = "dump-poor-cards among keep-poor-cards"
SEARCH = "heuristic-search:50"
SEARCH_DISCOUNT = 20  # Each of its games takes hundreds of times as long as the heuristic's.
RANKS = ("first", "middle", "last")
FORK_BATCH = 20_000  # Games and play-outs at each player count between two reports of progress.
FORK_MATTERS = 0.005  # One card in one round is a small thing, so a smaller effect is worth advice.


def with_settings(plan: Plan, **settings: object) -> Plan:
    changes = [Change("game", name, value, "study") for name, value in settings.items()]
    return replace(plan, rules=definition(GAME).amend(plan.rules, changes))


def with_schedule(plan: Plan, points: list[int]) -> Plan:
    """A plan with other round values. A shorter game's tokens are repeated to last."""
    tokens = plan.rules["settings"]["tokens"]
    return with_settings(plan, round_points=points, tokens=(tokens * len(points))[: max(len(tokens), len(points))])


def schedule_name(points: list[int]) -> str:
    return ", ".join(map(str, points))


def _stage(rounds: int) -> pl.Expr:
    left = rounds - pl.col("round")
    return left.replace_strict({0: "last round", 1: "last but one"}, default="earlier rounds").alias("stage")


def fork_gains(forks: pl.DataFrame, gain: pl.Expr, by: list[str]) -> pl.DataFrame:
    """The mean of a paired difference. Forks from one game are one sample."""
    found = means(sums(forks, gain, by))
    # A handful of forks that all ended alike says little, though their spread is 0.
    return flagged(found.filter(pl.col("se") > 0, pl.col("games") >= 30), matters=FORK_MATTERS, within=["players"])


def _forked(plan: Plan, question: Question, lab: Lab, budget: int) -> pl.DataFrame:
    """Forks with their `stage`, played in batches so that progress shows."""
    from simcore.smiley_face.experiments.forks import play_forks

    progress = lab.pool.progress if lab.pool else Progress()
    parts = []
    batches = max(1, math.ceil(budget / (FORK_BATCH * len(plan.players))))
    each = budget // batches
    progress.begin("Smiley Face, played both ways", each * batches, 0)
    try:
        for batch in range(batches):
            # The seed's two lowest bits tell the parts of a study apart.
            forks, spent = play_forks(replace(plan, seed=plan.seed ^ (batch << 2)), question, each, lab.pool)
            lab.spend(spent)
            parts.append(forks.with_columns(pl.col("game_id") + batch * each))
            progress.advance(each)
    finally:
        progress.end()
    return pl.concat(parts).with_columns(_stage(len(plan.rules["settings"]["round_points"])))


def holding_a_five(plan: Plan, lab: Lab, budget: int) -> dict[str, pl.DataFrame]:
    """What keeping a 5 through a round gains over playing it on one's first turn."""
    from simcore.smiley_face.experiments.forks import PLAY_A_FIVE

    forks = _forked(plan, PLAY_A_FIVE, lab, budget).rename({"case": "rank"})
    gain = pl.col("refrain") - pl.col("take")
    return {
        "hold-five": fork_gains(forks, gain, ["players", "rank", "round"]),
        "hold-five-stages": fork_gains(forks, gain, ["players", "rank", "stage"]),
    }


def supporting_now(plan: Plan, lab: Lab, budget: int) -> dict[str, pl.DataFrame]:
    """What supporting on one's second turn gains over fighting on, with no support in that round."""
    from simcore.smiley_face.experiments.forks import SUPPORT_NOW

    forks = _forked(plan, SUPPORT_NOW, lab, budget).rename({"case": "standing"})
    return {"support-now": fork_gains(forks, pl.col("take") - pl.col("refrain"), ["players", "standing", "stage"])}


def handing_round_cards(plan: Plan, lab: Lab, budget: int) -> dict[str, pl.DataFrame]:
    """What being handed a round's card adds to a seat's chance to win, when the game is played on from there."""
    from simcore.smiley_face.experiments.handing import cost_of_a_deal, play_handed_cards

    progress = lab.pool.progress if lab.pool else Progress()
    cost = cost_of_a_deal(plan)
    points = plan.rules["settings"]["round_points"]
    deals = range(budget // cost)
    if len(points) == 1 or not deals:
        return {}
    step = max(1, FORK_BATCH * len(plan.players) // cost)
    parts = []
    progress.begin("Smiley Face, round cards handed to each seat", len(deals) * cost, 0)
    try:
        for start in deals[::step]:
            batch = deals[start : start + step]
            lab.spend(len(batch) * cost)
            parts.append(sums(play_handed_cards(plan, batch, lab.pool), "win", ["players", "round"], None).collect())
            progress.advance(len(batch) * cost)
    finally:
        progress.end()
    # With the card in nobody's hands, the seats' shares of the win average to a fair one: that needs no play-out.
    return {"handed-cards": with_points(rescaled(shares(add_up(parts, SUMS)), minus=FAIR), points)}


def _odd_one_out(plan: Plan, lab: Lab, one: Agent, rest: Agent, games: int) -> dict[str, pl.DataFrame]:
    """One agent in every seat of the same deals: its wins above a fair share, and how it misleads supporters."""
    one = replace(one, name="one")
    rounds = len(plan.rules["settings"]["round_points"])
    whole_deals = games - games % sum(plan.players) or games

    def queries(batch: Batch) -> dict[str, pl.LazyFrame]:
        seats = batch.table("seats")
        is_one = pl.col("agent") == one.name
        misled = pl.col("supported_in_vain") / rounds * pl.when(is_one).then(1).otherwise(-1 / (pl.col("players") - 1))
        per_game = seats.group_by("game_id", "players").agg(misled=misled.sum())
        return {
            "wins": sums(seats.filter(is_one), "win", ["players"], batch.unit),
            "misled": sums(per_game, "misled", ["players"], batch.unit),
        }

    with lab.run(replace(plan, agents=(one, replace(rest, name="rest")), paired=True), whole_deals) as run:
        found = summed(run, GAME, queries)
    return {"wins": rescaled(shares(found["wins"]), minus=FAIR), "misled": means(found["misled"])}


def _labelled(frames: dict[str, pl.DataFrame], key: str) -> pl.DataFrame:
    return pl.concat(frame.select(pl.lit(label).alias(key), pl.all()) for label, frame in frames.items())


def _agent(plan: Plan, name: str) -> Agent:
    return parse_agent(name, definition(GAME), plan.rules)


def playing_styles(plan: Plan, lab: Lab, budget: int) -> dict[str, pl.DataFrame]:
    """Each strategy and restriction, for one player among heuristics."""
    usual = _agent(plan, "heuristic")
    matches = {name: (_agent(plan, name), usual) for name in strategies(GAME)}
    matches[DUMPING] = _agent(plan, "dump-poor-cards"), _agent(plan, "keep-poor-cards")
    matches |= {f"never {topic}": (restrict(usual, [Restriction(topic)]), usual) for topic in RESTRICTIONS}
    results = {name: _odd_one_out(plan, lab, *match, budget // len(matches)) for name, match in matches.items()}
    wins = _labelled({name: result["wins"] for name, result in results.items()}, "style")
    return {"styles": flagged(wins, matters=0.01), "bluffing": results["bluff"]["misled"]}


def skill_edges(plan: Plan, lab: Lab, budget: int) -> dict[str, pl.DataFrame]:
    """How far above a fair share one player of another level wins."""
    matches = {("heuristic", "random"): 1, ("random", "heuristic"): 1, (SEARCH, "heuristic"): SEARCH_DISCOUNT}
    edges = {}
    for (one, rest), discount in matches.items():
        games = max(1, budget // (2 * discount + 1 if discount > 1 else 3))
        edges[f"{one} among {rest}"] = _odd_one_out(plan, lab, _agent(plan, one), _agent(plan, rest), games)["wins"]
    return {"skill": _labelled(edges, "match")}


def _schedule_figures(run: Run) -> dict[str, pl.DataFrame]:
    return {
        "schedule-card-values": round_card_values(run),
        "schedule-values": round_values(run),
        "schedule-comebacks": comebacks(run).filter(round=before_late_rounds(run)),
    }


def round_schedules(plan: Plan, lab: Lab, budget: int) -> dict[str, pl.DataFrame]:
    """The late-round findings under each other guess at the round values, on the same deals."""
    others = [points for points in SCHEDULES if points != plan.rules["settings"]["round_points"]]
    tables = defaultdict[str, dict[str, pl.DataFrame]](dict)
    for points in others:
        with lab.run(with_schedule(plan, points), budget // len(others)) as run:
            for name, frame in _schedule_figures(run).items():
                tables[name][schedule_name(points)] = frame
    return {name: _labelled(frames, "schedule") for name, frames in tables.items()}


def by_schedule(run: Run) -> dict[str, pl.DataFrame]:
    """The tables of `round_schedules` that a run's study has, led by the run's own figures for its own schedule."""
    studied = study_tables(run, GAME)
    own = schedule_name(round_points(run))
    return {
        name: pl.concat([_labelled({own: frame}, "schedule"), studied[name].filter(pl.col("schedule") != own)])
        for name, frame in _schedule_figures(run).items()
        if name in studied
    }


def rule_of_thumb(stages: pl.DataFrame) -> pl.DataFrame:
    """`hold-five-stages` as advice: hold, play, either (surely within a percentage point), or unclear."""
    close = (pl.col("low") > -0.01) & (pl.col("high") < 0.01)
    unsure = pl.when(close).then(pl.lit("either")).otherwise(pl.lit("unclear"))
    advice = pl.col("flag").replace_strict({1: "hold", -1: "play"}, default=unsure, return_dtype=pl.String)
    return stages.select(
        "players", "rank", "stage", advice.alias("advice"), pl.exclude("players", "rank", "stage", "flag")
    )
