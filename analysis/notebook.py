"""The workbench's commands as functions that give frames, and print and write nothing."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import polars as pl

from analysis.agents import advice
from analysis.frames import Frames
from analysis.workbench import whatif as comparing
from analysis.workbench.balance import search
from analysis.workbench.balance.confirmation import overall
from analysis.workbench.balance.dials import patch_rows, patched
from analysis.workbench.balance.request import game_for, read_request
from analysis.workbench.choosing import chosen_measures, narrowed
from analysis.workbench.plans import LEAST_GAMES, sweep_plans, whatif_plans
from simcore.errors import InputError
from simcore.inputs.options import parse_count
from simcore.runs.plan import Plan, make_plans
from simcore.runs.pool import Pool
from simcore.stepping import moments

File = str | os.PathLike[str]

_PATCH = {"faction": pl.String, "card": pl.String, "setting": pl.String, "old": pl.Int64, "new": pl.Int64}


def _several(given: Any) -> list[Any]:
    """A list, of which one name or file may be given alone."""
    return [given] if isinstance(given, str | int | os.PathLike) else list(given)


def _path(file: File | None) -> Path | None:
    return None if file is None else Path(file)


def whatif(
    files: Sequence[File] | File = (),
    games: int | str = 50_000,
    *,
    baseline: File | None = None,
    pool: Pool | None = None,
    **options: Any,
) -> pl.DataFrame:
    """As `evenhand whatif`: each `measure` of each `game`, `before` and `after`, with an estimate of the change.

    `options` go to `make_plans`, as in `sets=["Zapbot.power=1"]`.
    """
    count = parse_count(games, least=LEAST_GAMES)
    options["rules_file"] = _path(options.get("rules_file"))
    options["faction_files"] = list(map(Path, _several(options.get("faction_files", ()))))
    pairs = whatif_plans(list(map(Path, _several(files))), baseline=_path(baseline), **options)
    found = {after.game: comparing.whatif(before, after, count, pool).figures for before, after in pairs}
    return pl.concat(changes.select(pl.lit(game).alias("game"), pl.all()) for game, changes in found.items())


def sweep(
    name: str,
    values: Sequence[Any] | str,
    games: int | str = 20_000,
    *,
    measures: Sequence[str] | str = (),
    pool: Pool | None = None,
    **options: Any,
) -> pl.DataFrame:
    """As `evenhand sweep`: the rows of `whatif` for each `value`. `values` is a list, or a range such as "1..4".

    `measures` keeps only some figures, as `--measure` does. `options` go to `make_plans`.
    """
    count = parse_count(games, least=LEAST_GAMES)
    words = [value if isinstance(value, str) else json.dumps(value, default=int) for value in _several(values)]
    plans = sweep_plans([name, *words], **options)
    asked = chosen_measures(plans.before, _several(measures), pool)
    results = narrowed(comparing.run_sweep(plans, count, pool), asked)
    column = pl.Series("value", plans.values, strict=False)
    return pl.concat(
        result.figures.insert_column(0, column.new_from_index(place, len(result.changes)))
        for place, result in enumerate(results)
    )


@dataclass(frozen=True)
class Balanced(Frames):
    """What `balance` found."""

    target: str
    verdict: str
    patch: pl.DataFrame
    confirmation: pl.DataFrame  # The target's figures on fresh games.
    singles: pl.DataFrame  # The effect of each single edit.
    plan: Plan  # With the patch.


def balance(
    *,
    cut: float | None = None,
    focus: str | None = None,
    comeback: float | None = None,
    shared_wins: float | None = None,
    after_round: int = 5,
    tolerance: float = 2,
    max_edits: int = 12,
    locks: Sequence[str] | str = (),
    most: Sequence[str] | str | int = (),
    rising: bool = False,
    bases: bool = False,
    games: int | str | None = None,
    pool: Pool | None = None,
    **options: Any,
) -> Balanced:
    """As `evenhand balance`, with its percentages. `options` go to `make_plans`.

    The result has the `verdict`, the frames `patch`, `confirmation` and `singles`, and the patched `plan` to play.
    """
    steps = parse_count(max_edits, "--max-edits", 1, 500)
    game = game_for(options.pop("game", None), comeback, shared_wins)
    plan = make_plans(game=game, named={focus: "--focus"} if focus else {}, **options)[0]
    asked = read_request(
        plan,
        cut=cut,
        focus=focus,
        comeback=comeback,
        shared_wins=shared_wins,
        after_round=after_round,
        tolerance=tolerance,
        locks=_several(locks),
        most=list(map(str, _several(most))),
        rising=rising,
        bases=bases,
        games=games,
    )
    found = search.balance(asked.target, asked.dials, asked.games, steps, pool, limits=asked.limits)
    figures, patch = found.confirmation.figures, found.chosen.patch
    edits = pl.DataFrame(patch_rows(patch), _PATCH)
    mended = replace(asked.target.plan, rules=patched(plan.game, plan.rules, patch))
    return Balanced(asked.target.wish, overall(figures), edits, figures.drop("signed"), found.singles, mended)


def advise(file: File, games: int | str = 2000, *, rules_of: File | None = None, **options: Any) -> pl.DataFrame:
    """As `evenhand advise`: each `option` of a position file by its chance to win, with its `gap` to the best.

    `rules_of` is a run's folder, as `--run` takes. `options` go to `make_plans`.
    """
    count = parse_count(games)
    position = moments.read_position(Path(file))
    plan = moments.plan_for(position, _path(rules_of), **options)
    _, found = advice.advise_on(position, plan, count, Pool())
    if found is None:
        raise InputError(f"{file}: the game is over in this position, so there is nothing to advise on.")
    return found.options
