"""`evenhand review` as a function that gives frames."""

import os
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

from analysis.frames import Frames
from analysis.smash_up import review as reviewing
from analysis.smash_up.habits import faction_habits
from analysis.smash_up.one_faction import by_opponent, by_partner
from analysis.smash_up.review_plans import review_games, review_plans
from analysis.smash_up.strength import counters, ranked_factions, ranked_pairs
from analysis.statistics.capped import swamped
from analysis.statistics.estimates import COLUMNS
from simcore.errors import InputError
from simcore.runs.pool import Pool


@dataclass(frozen=True)
class Reviewed(Frames):
    """What `review` found."""

    faction: str
    strength: pl.DataFrame
    habits: pl.DataFrame
    partners: pl.DataFrame
    counters: pl.DataFrame
    cards: pl.DataFrame
    changes: pl.DataFrame | None


def _frames(found: reviewing.Review) -> Reviewed:
    name, run, players = found.faction, found.run, found.players
    games, capped = found.own_games
    if swamped(capped, games):
        raise InputError(
            f"{capped:,} of the {games:,} games with {name} ended at a cap. `evenhand check` finds what loops."
        )
    changes = None if found.changes is None else found.changes.figures
    return Reviewed(
        name,
        ranked_factions(run, players).filter(faction=name).select(*COLUMNS, "flag", "surely_beats"),
        faction_habits(run).filter(faction=name).drop("players", "faction"),
        by_partner(ranked_pairs(run, players), name).select("partner", *COLUMNS, "flag"),
        by_opponent(counters(run), name).select("against", *COLUMNS, "flag"),
        found.cards.select("card", *COLUMNS, "flag"),
        changes,
    )


def review(
    faction: str | os.PathLike[str],
    games: int | str | None = None,
    *,
    previous: str | os.PathLike[str] | None = None,
    pool: Pool | None = None,
    **options: Any,
) -> Reviewed:
    """As `evenhand review`, for a faction's file or name, without its trial by search. `options` go to `make_plans`.

    The result has the frames `strength`, `habits`, `partners`, `counters` and `cards`, and `changes` since `previous`.
    """
    name, plan, earlier = review_plans(os.fspath(faction), None if previous is None else os.fspath(previous), **options)
    count = review_games(plan, games)
    with TemporaryDirectory() as folder:
        return _frames(reviewing.review(plan, name, Path(folder, "run"), count, earlier, pool=pool))
