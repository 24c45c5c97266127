"""The plans of a review, from options as people give them. Loads no numba."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from analysis.smash_up import GAME
from analysis.workbench.plans import faction_name
from simcore.errors import InputError
from simcore.inputs.names import match
from simcore.registry import definition
from simcore.runs.plan import Plan
from simcore.runs.single_table import single_plan


def review_plans(
    file: Path, previous: Path | None, *, faction_files: Sequence[Path] = (), **options: Any
) -> tuple[str, Plan, Plan | None]:
    """A faction's name, the plan with it, and the same plan with its earlier version."""
    names = [faction_name(path) for path in (file, previous) if path is not None]
    for path, name in zip((file, previous), names, strict=False):
        if name is None:
            raise InputError(f"{path} is not a faction file, with a name and cards. `evenhand new faction` writes one.")
    plan = single_plan(GAME, faction_files=[*faction_files, file], **options)
    if len(plan.agents) > 1 or plan.agents[0].kind != "heuristic":
        raise InputError("--agents: a review takes one agent: the heuristic, a strategy or a weights file.")
    name = match(str(names[0]), definition(plan.game).factions(plan.rules), "faction")
    if previous is None:
        return name, plan, None
    # Changes apply to the present version alone, which may have cards that the earlier one lacks.
    old = single_plan(GAME, faction_files=[previous]).rules["factions"]
    by_name = {faction["name"]: faction for faction in old}
    earlier = by_name[match(str(names[1]), by_name, "faction")]
    factions = [earlier | {"name": name} if one["name"] == name else one for one in plan.rules["factions"]]
    return name, plan, replace(plan, rules=plan.rules | {"factions": factions})
