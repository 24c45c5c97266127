"""Smiley Face's part of a study."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import polars as pl

from analysis.runs.headline import seat_advantage
from analysis.smiley_face import claims, figures
from analysis.smiley_face.experiments import (
    SCHEDULES,
    handing_round_cards,
    holding_a_five,
    playing_styles,
    round_schedules,
    schedule_name,
    skill_edges,
    supporting_now,
    with_schedule,
    with_settings,
)
from analysis.smiley_face.totals import GAME
from analysis.statistics.estimates import COLUMNS, rescaled
from analysis.studies.folder import study_tables
from simcore.smiley_face.settings import SWITCHES

if TYPE_CHECKING:
    from analysis.studies.lab import Lab
    from simcore.runs.plan import Plan
    from simcore.runs.store import Run

MANY_VOID_ROUNDS = 0.10
# Other boxes that fit what is documented: 13 cards a suit with higher values no commoner, 18 mischief cards, and 7
# tokens worth 0 to 2.
OTHER_BOXES = {
    "more low cards": {"emotion_copies": [5, 3, 2, 2, 1]},
    "more high cards": {"emotion_copies": [3, 3, 3, 2, 2]},
    "second copies of the mild mischief": {"mischief_copies": [2, 2, 2, 1, 1, 1, 2, 1, 1, 2, 1, 1, 1]},
    "second copies of the harsh mischief": {"mischief_copies": [1, 1, 1, 1, 2, 2, 1, 2, 1, 1, 1, 2, 2]},
    "poorer tokens": {"tokens": [0, 0, 0, 1, 1, 1, 2]},
    "richer tokens": {"tokens": [0, 1, 1, 1, 2, 2, 2]},
}
_SHARES = {
    handing_round_cards: 0.24,
    holding_a_five: 0.3,
    supporting_now: 0.08,
    playing_styles: 0.3,
    skill_edges: 0.03,
    round_schedules: 0.05,
}


def measures(run: Run) -> pl.DataFrame:
    """The findings at the run's usual player count, and every seat's. A share is measured from its threshold."""
    losses = figures.comebacks(run).filter(round=figures.before_late_rounds(run))
    gifts, halfway = (figures.round_shares(run, name) for name in ("a gift of a 4 or 5 decides", "halfway leader wins"))
    found = {
        "late-card": ("Last round's card over the first's, by rescoring", figures.late_card_premium(run), 0),
        "comebacks": ("Leader with two rounds left loses, over {:.0%}", losses, claims.COMEBACKS),
        "void": ("Rounds with no winner, over {:.0%}", figures.round_shares(run, "no winner"), MANY_VOID_ROUNDS),
        "gifts": ("Rounds decided by a high gift, over {:.0%}", gifts, claims.HIGH_GIFTS),
        "suspense": ("Halfway leader wins the round, over {:.0%}", halfway, claims.FORESEEN),
        "suit-rank": ("Wins by the first suit, over {:.0%}", figures.winning_suit_ranks(run).filter(rank=1), 1 / 3),
        "opening": ("Edge of the best opening hand", figures.opening_luck(run), 0),
    }
    parts = [
        rescaled(frame, minus=null).with_columns(key=pl.lit(key), finding=pl.lit(words.format(null)))
        for key, (words, frame, null) in found.items()
    ]
    cards = figures.hand_card_values(run, False)
    parts.append(cards.with_columns(key="card/" + pl.col("card"), finding="Value of drawing " + pl.col("card")))
    if (stages := study_tables(run, GAME).get("hold-five-stages")) is not None:
        parts.append(_holding(stages))
    parts = [part.filter(players=figures.usual_players(run)) for part in parts]
    seats = seat_advantage(run, GAME)
    parts.append(
        seats.with_columns(key=pl.format("seat/{}/{}", "players", "seat"), finding=pl.format("Edge of seat {}", "seat"))
    )
    return _joined(parts)


def _holding(stages: pl.DataFrame) -> pl.DataFrame:
    return stages.with_columns(
        key=pl.format("hold-five/{}/{}", "rank", "stage"),
        finding=pl.format("Holding a 5: {} suit, {}", "rank", "stage"),
    )


def _joined(parts: list[pl.DataFrame]) -> pl.DataFrame:
    finding = pl.format("{} ({} players)", "finding", "players").alias("finding")
    return pl.concat((part.select("key", finding, *COLUMNS) for part in parts), how="vertical_relaxed")


def repeat(plan: Plan, lab: Lab, games: int) -> pl.DataFrame:
    """A third of the games go on holding a 5, at the usual player count alone."""
    with lab.run(plan, games - games // 3) as run:
        found = measures(run)
        usual = replace(plan, players=(figures.usual_players(run),))
    stages = holding_a_five(usual, lab, games // 3)["hold-five-stages"]
    return pl.concat([found, _joined([_holding(stages)])], how="vertical_relaxed")


def variants(plan: Plan) -> dict[str, Plan]:
    settings = plan.rules["settings"]
    others = {f"round values {schedule_name(points)}": with_schedule(plan, points) for points in SCHEDULES}
    for label, box in OTHER_BOXES.items():
        if "tokens" not in box or len(box["tokens"]) >= len(settings["round_points"]):
            others[label] = with_settings(plan, **box)
    for name in SWITCHES:
        others[f"{name} = {str(not settings[name]).lower()}"] = with_settings(plan, **{name: not settings[name]})
    return {label: other for label, other in others.items() if other.rules != plan.rules}


def experiments(plan: Plan, lab: Lab) -> dict[str, pl.DataFrame]:
    budget = lab.left
    tables: dict[str, pl.DataFrame] = {}
    for experiment, share in _SHARES.items():
        tables |= experiment(plan, lab, int(budget * share))
    return tables
