"""The plans of a review, from options as people give them. Loads no numba."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from analysis.smash_up import GAME
from analysis.workbench.plans import in_place_of
from simcore.agents.naming import parse_agent
from simcore.errors import InputError
from simcore.game import Agent
from simcore.inputs.checking import faction_name
from simcore.inputs.names import match
from simcore.inputs.options import parse_count
from simcore.registry import definition
from simcore.runs.plan import Plan
from simcore.runs.single_table import single_plan


def _version(given: str | Path) -> tuple[str, list[Path]]:
    """A faction's name, and its file if it has one. A word that is not a file stands for a faction that is built in."""
    path = Path(given)
    is_word = not (path.suffix.lower() == ".toml" or len(path.parts) > 1 or os.path.isfile(path))  # noqa: PTH113
    if is_word:
        return str(given), []
    if (name := faction_name(path)) is None:
        raise InputError(f"{path} is not a faction file, with a name and cards. `evenhand new faction` writes one.")
    return name, [path]


def review_plans(
    faction: str | Path, previous: str | Path | None, *, faction_files: Sequence[Path] = (), **options: Any
) -> tuple[str, Plan, Plan | None]:
    """A faction's name, the plan with it, and the same plan with its earlier version. Each is a file or a name."""
    word, files = _version(faction)
    plan = single_plan(GAME, faction_files=[*faction_files, *files], named={word: ""}, **options)
    if len(plan.agents) > 1 or plan.agents[0].kind not in ("learned", "instinct", "heuristic"):
        raise InputError("--agents: a review takes one agent: learned, instinct, the heuristic, a strategy or a file.")
    name = match(word, definition(plan.game).factions(plan.rules), "faction")
    if previous is None:
        return name, plan, None
    # Changes apply to the present version alone, which may have cards that the earlier one lacks.
    word, files = _version(previous)
    old = single_plan(GAME, faction_files=files, named={word: "--previous"}).rules["factions"]
    by_name = {one["name"]: one for one in old}
    earlier = by_name[match(word, by_name, "faction")]
    factions = [in_place_of(earlier, one) if one["name"] == name else one for one in plan.rules["factions"]]
    rules = definition(GAME).amend(plan.rules | {"factions": factions}, ())  # Adds any supply that it draws from.
    return name, plan, replace(plan, rules=rules)


def searcher_for(plan: Plan, given: str | None) -> Agent:
    """The stronger agent of a review. By default it searches over what the plan's agent plays by."""
    usual = "search:20" if plan.networks else "heuristic-search:20"
    searcher = parse_agent(given or usual, definition(plan.game), plan.rules)
    if searcher.kind == "search" and searcher.network and plan.networks:
        return replace(searcher, network=plan.networks[0])
    return searcher


def review_games(plan: Plan, given: str | int | None) -> int:
    """A review's budget. By default the field gets as many games under any agent, and the heuristic is tuned too."""
    if given is None:
        return 160_000 if plan.networks else 400_000
    return parse_count(given, least=500)
