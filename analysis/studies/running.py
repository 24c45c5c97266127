"""Playing a study: a run, the experiments that it cannot stand in for, and its findings under other conditions.

A game takes part through `analysis.<game>.study`, which defines what `GameStudy` lists.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, cast

import polars as pl

from analysis.registry import game_module
from analysis.statistics.estimates import COLUMNS
from analysis.studies.folder import StudyFolder
from analysis.studies.lab import Lab
from analysis.studies.robustness import robustness
from simcore.errors import InputError
from simcore.folders import locked
from simcore.registry import definition
from simcore.runs.manifest import Manifest, recipe_of
from simcore.runs.plan import Plan
from simcore.runs.resuming import advising, how_to_resume, stored_manifests

if TYPE_CHECKING:
    from simcore.runs.pool import Pool
    from simcore.runs.store import Run


LEVELS = ("random", "heuristic", "learned", "search:50")
DEFAULT_BUDGET, LEAST_BUDGET = 2_000_000, 2000
MAIN_SHARE, _REPEATS_SHARE = 0.25, 0.25  # Of the budget. The game's experiments get the rest.
_SEARCH_DISCOUNT = 10  # A searching level plays this many times fewer games, as each takes far longer.
_COMMAND = "evenhand study"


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
    return cast(GameStudy, game_module(game, "study"))


@dataclass(frozen=True)
class _Repeat:
    kind: str  # "skill" or "setting".
    label: str
    plan: Plan


def _levels(plan: Plan) -> list[str]:
    """The usual ones. The heuristic was made for the cards of the usual rules, and cannot judge others."""
    game = definition(plan.game)
    can_judge = set(game.factions(plan.rules)) <= set(game.factions(game.rules())) - set(game.own_factions(plan.rules))
    return [level for level in LEVELS if can_judge or level != "heuristic"]


def _goal(plan: Plan, budget: int | None, levels: Sequence[str] | None, stored: Manifest | None) -> dict[str, Any]:
    """A study's budget, and the agents of each level in full. The manifest keeps these for `--resume`."""
    from simcore.agents.naming import parse_agents

    kept = stored.goals.get("study") if stored else {}
    if kept is None:
        raise InputError("This run is not part of a study that can be resumed. Choose another --out.")
    goal = {"budget": DEFAULT_BUDGET} | kept | ({} if budget is None else {"budget": budget})
    if goal["budget"] < LEAST_BUDGET:
        raise InputError(f"A study needs a budget of at least {LEAST_BUDGET:,} games, not {goal['budget']:,}.")
    if levels is not None or not kept:
        game = definition(plan.game)
        skills = {
            level: parse_agents(level, game, plan.rules) for level in (_levels(plan) if levels is None else levels)
        }
        goal["levels"] = [
            {"label": level, "agents": replace(plan, agents=agents).to_json()["agents"]}
            for level, agents in skills.items()
            if recipe_of(replace(plan, agents=agents)) != recipe_of(plan)
        ]
    if changed := [name for name in kept if kept[name] != goal[name]]:
        raise InputError(
            f"Cannot resume this study with other --{changed[0]}. "
            "Repeat the first options, or give only --resume and --out."
        )
    return goal


def _at_level(plan: Plan, level: dict[str, Any]) -> Plan:
    """A manifest holds no level's network, so an agent that has one is read again from its label."""
    from simcore.agents.naming import parse_agents

    stored = Plan.from_json(plan.to_json() | {"agents": level["agents"]})
    if not stored.networks:
        return stored
    agents = parse_agents(level["label"], definition(plan.game), plan.rules)
    if agents != stored.agents:
        raise InputError(f"Cannot go on with this study: the network of its level '{level['label']}' has changed.")
    return replace(stored, agents=agents)


def _repeats(plan: Plan, goal: dict[str, Any]) -> list[_Repeat]:
    repeats = [_Repeat("skill", level["label"], _at_level(plan, level)) for level in goal["levels"]]
    repeats += [_Repeat("setting", *variant) for variant in _game_study(plan.game).variants(plan).items()]
    # Another seed, so that no check reuses the deals that suggested the finding.
    return [replace(repeat, plan=replace(repeat.plan, seed=plan.seed ^ 1)) for repeat in repeats]


def _repeat_all(game: str, repeats: list[_Repeat], lab: Lab, store: StudyFolder) -> pl.DataFrame:
    schema = {"key": pl.String, "finding": pl.String} | dict.fromkeys(COLUMNS, pl.Float64) | {"games": pl.Int64}
    parts = [pl.DataFrame(schema=schema | {"kind": pl.String, "condition": pl.String})]
    each = lab.left // max(len(repeats), 1)
    for number, repeat in enumerate(repeats):
        searching = any(agent.kind == "search" for agent in repeat.plan.agents) and repeat.kind == "skill"
        games = max(1, each // _SEARCH_DISCOUNT if searching else each)
        name = f"repeat-{number}"
        if (part := store.parts.get(name)) is None:
            own = Lab(lab.left, lab.pool)
            part = store.parts.keep(name, _game_study(game).repeat(repeat.plan, own, games), own.played)
        lab.spend(part.games)
        parts.append(part.frame.select(*schema, kind=pl.lit(repeat.kind), condition=pl.lit(repeat.label)))
    return pl.concat(parts, how="vertical_relaxed")


def _experiment(plan: Plan, lab: Lab, store: StudyFolder) -> int:
    """Store the tables of a game's experiments, unless they are all there. Returns how many games they took."""
    part = store.parts.get("experiments")
    if part is None or not all(map(store.has, part.frame["table"])):
        store.clear()  # The experiments must not see what an earlier attempt left.
        tables = _game_study(plan.game).experiments(replace(plan, seed=plan.seed ^ 2), lab)
        store.save(tables)
        part = store.parts.keep("experiments", pl.DataFrame({"table": list(tables)}, {"table": pl.String}), lab.played)
    return part.games


def run_study(
    plans: Sequence[Plan],
    budget: int | None = None,
    folder: str | Path | None = None,
    *,
    levels: Sequence[str] | None = None,
    resume: bool = False,
    pool: Pool | None = None,
) -> Run:
    """Play at most `budget` games of each plan's game. The folder becomes a run with a `study` folder of results.

    With `resume`, finish the study in that folder, which remembers its budget and levels.
    """
    from simcore.runs.pool import Pool
    from simcore.runs.runner import write_run

    pool = pool or Pool()
    stored = stored_manifests(folder, resume)
    goals = {plan.game: {"study": _goal(plan, budget, levels, stored.get(plan.game))} for plan in plans}
    counts = {game: int(goal["study"]["budget"] * MAIN_SHARE) for game, goal in goals.items()}
    counts |= {game: manifest.games for game, manifest in stored.items()}
    run = write_run(plans, counts, folder, resume=resume, pool=pool, goals=goals, command=_COMMAND)
    with locked(cast(Path, run.folder)):
        stores = [StudyFolder(run, plan.game) for plan in plans]
        for store in stores:
            store.refuse_foreign_tables()
        with advising(how_to_resume(_COMMAND, run.folder), pool.progress.note):
            for plan, store in zip(plans, stores, strict=True):
                _finish(run, plan, goals[plan.game]["study"], store, pool)
    return run


def _finish(run: Run, plan: Plan, goal: dict[str, Any], store: StudyFolder, pool: Pool) -> None:
    """All of one game's study after its main run."""
    budget = goal["budget"]
    main_games = int(budget * MAIN_SHARE)
    repeating = Lab(int(budget * _REPEATS_SHARE), pool)
    repeated = _repeat_all(plan.game, _repeats(plan, goal), repeating, store)
    experiment_games = _experiment(plan, Lab(budget - main_games - repeating.played, pool, run), store)
    store.remove("robustness", "budget")
    # Only now, since some of the main findings come from the experiments.
    store.save({"robustness": robustness(_game_study(plan.game).measures(run), repeated)})
    spent = {"main run": main_games, "repeats": repeating.played, "experiments": experiment_games}
    store.save({"budget": pl.DataFrame({"part": list(spent), "games": list(spent.values())})})
