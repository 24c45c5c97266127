"""A study: a run, the experiments that a plain run cannot stand in for, and its main findings under other conditions.

A game takes part through `analysis.<game>.study`, which defines what `GameStudy` lists.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Protocol, cast

import polars as pl

from analysis.stats import COLUMNS, simultaneous
from simcore.errors import InputError
from simcore.game import definition

if TYPE_CHECKING:
    from simcore.plan import Plan
    from simcore.runner import Pool
    from simcore.store import Run

LEVELS = ("random", "heuristic", "search:50")
LEAST_BUDGET = 2000
MAIN_SHARE, _REPEATS_SHARE = 0.25, 0.25  # Of the budget. The game's experiments get the rest.
_SEARCH_DISCOUNT = 10  # A searching level plays this many times fewer games, as each takes far longer.
_IN_MEMORY = 100_000


class Lab:
    """Plays an experiment's games, and holds it to a budget."""

    def __init__(self, budget: int, pool: Pool | None = None, main: Run | None = None) -> None:
        self.budget, self.pool, self.played = budget, pool, 0
        self.main = main  # The study's main run, for experiments that follow up what it found.

    @property
    def left(self) -> int:
        return self.budget - self.played

    def spend(self, games: int) -> None:
        """Count games that are played some other way, such as from a forked position."""
        if games > self.left:
            raise RuntimeError(f"An experiment asked for {games} games with {self.left} left in its budget.")
        self.played += games

    @contextmanager
    def run(self, plan: Plan, games: int) -> Iterator[Run]:
        """Play a run, without events, that can be read inside the `with` block."""
        from simcore.runner import play, write_run
        from simcore.store import memory_run

        self.spend(games)
        plan = replace(plan, events=0)
        if games <= _IN_MEMORY:
            yield memory_run(plan, play(plan, games, pool=self.pool))
            return
        with TemporaryDirectory(prefix="evenhand-") as scratch:
            yield write_run([plan], games, Path(scratch) / "run", pool=self.pool)


class GameStudy(Protocol):
    """What `analysis.<game>.study` defines."""

    def measures(self, run: Run) -> pl.DataFrame:
        """An estimate frame with `key` and `finding` (a few words), where 0 means no effect."""

    def repeat(self, plan: Plan, lab: Lab, games: int) -> pl.DataFrame:
        """The measures under another plan, from at most so many new games."""

    def variants(self, plan: Plan) -> dict[str, Plan]:
        """Other plausible settings to repeat the measures under, by a label for each."""

    def experiments(self, plan: Plan, lab: Lab) -> dict[str, pl.DataFrame]:
        """Small tables of results by name, within the lab's budget."""


def _game_study(game: str) -> GameStudy:
    return cast(GameStudy, import_module(f"analysis.{game.replace('-', '_')}.study"))


@dataclass(frozen=True)
class _Repeat:
    kind: str  # "skill" or "setting".
    label: str
    plan: Plan


def _repeats(plan: Plan, levels: Sequence[str]) -> list[_Repeat]:
    from simcore.agents import parse_agents

    skills = {level: parse_agents(level, definition(plan.game), plan.rules) for level in levels}
    repeats = [
        _Repeat("skill", level, replace(plan, agents=agents))
        for level, agents in skills.items()
        if agents != plan.agents
    ]
    return repeats + [_Repeat("setting", *variant) for variant in _game_study(plan.game).variants(plan).items()]


def robustness(main: pl.DataFrame, repeats: pl.DataFrame) -> pl.DataFrame:
    """Mark each repeat of a finding: it `holds` or `flips` if its interval excludes 0, and is otherwise `unclear`.

    One flip among many conditions marks the whole finding, so a flip needs intervals that hold for all at once.
    Measures that the main run itself cannot tell from 0 are not findings, and are left out.
    """
    side = (pl.col("low") > 0).cast(pl.Int8) - (pl.col("high") < 0).cast(pl.Int8)
    found = main.select("key", main_estimate="estimate", _side=side).filter(pl.col("_side") != 0)
    rows, agreement = repeats.join(found, on="key", maintain_order="left"), side * pl.col("_side")
    flips = simultaneous(rows, within=["key"]).select(agreement < 0).to_series()
    mark = pl.when(flips).then(pl.lit("flips")).when(agreement > 0).then(pl.lit("holds")).otherwise(pl.lit("unclear"))
    return rows.with_columns(mark=mark).drop("_side")


def _repeat_all(game: str, repeats: list[_Repeat], lab: Lab) -> pl.DataFrame:
    schema = {"key": pl.String, "finding": pl.String} | dict.fromkeys(COLUMNS, pl.Float64) | {"games": pl.Int64}
    parts = [pl.DataFrame(schema=schema | {"kind": pl.String, "condition": pl.String})]
    each = lab.left // max(len(repeats), 1)
    for repeat in repeats:
        searching = any(agent.kind == "search" for agent in repeat.plan.agents) and repeat.kind == "skill"
        found = _game_study(game).repeat(repeat.plan, lab, max(1, each // _SEARCH_DISCOUNT if searching else each))
        parts.append(found.select(*schema, kind=pl.lit(repeat.kind), condition=pl.lit(repeat.label)))
    return pl.concat(parts, how="vertical_relaxed")


def run_study(
    plans: Sequence[Plan],
    budget: int,
    folder: str | Path | None = None,
    *,
    levels: Sequence[str] = LEVELS,
    pool: Pool | None = None,
) -> Run:
    """Play at most `budget` games of each plan's game. The folder becomes a run with a `study` folder of results."""
    from simcore.runner import write_run

    if budget < LEAST_BUDGET:
        raise InputError(f"A study needs a budget of at least {LEAST_BUDGET:,} games, not {budget:,}.")
    repeats = [_repeats(plan, levels) for plan in plans]  # Refuses a bad level before any game is played.
    main_games = int(budget * MAIN_SHARE)
    run = write_run(plans, main_games, folder, pool=pool)
    for plan, its_repeats in zip(plans, repeats, strict=True):
        # Another seed, so that no check reuses the deals that suggested the finding.
        fresh = [replace(repeat, plan=replace(repeat.plan, seed=plan.seed ^ 1)) for repeat in its_repeats]
        repeating = Lab(int(budget * _REPEATS_SHARE), pool)
        repeated = _repeat_all(plan.game, fresh, repeating)
        lab = Lab(budget - main_games - repeating.played, pool, run)
        _save(run, plan.game, _game_study(plan.game).experiments(replace(plan, seed=plan.seed ^ 2), lab))
        # Only now, since some of the main findings come from the experiments.
        _save(run, plan.game, {"robustness": robustness(_game_study(plan.game).measures(run), repeated)})
        spent = {"main run": main_games, "repeats": repeating.played, "experiments": lab.played}
        _save(run, plan.game, {"budget": pl.DataFrame({"part": list(spent), "games": list(spent.values())})})
    return run


def _save(run: Run, game: str, tables: dict[str, pl.DataFrame]) -> None:
    target = cast(Path, run.folder) / "study" / game
    target.mkdir(parents=True, exist_ok=True)
    for name, frame in tables.items():
        frame.write_parquet(target / f"{name}.part")
        (target / f"{name}.part").replace(target / f"{name}.parquet")


def study_tables(run: Run, game: str) -> dict[str, pl.DataFrame]:
    """The results that a study left in a run's folder, by name. Empty for a plain run."""
    if run.folder is None:
        return {}
    tables = {}
    for path in sorted((run.folder / "study" / game).glob("*.parquet")):
        try:
            tables[path.stem] = pl.read_parquet(path.read_bytes())
        except (OSError, pl.exceptions.PolarsError) as error:
            raise InputError(f"{path} is damaged ({error}). Delete it to report on the rest.") from error
    return tables
