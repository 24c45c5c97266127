"""What a search for edits found, as a rules file and as JSON."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from analysis.workbench.balance.confirmation import overall
from analysis.workbench.balance.dials import patch_rows, rules_text, steps
from analysis.workbench.balance.search import Balance, Check
from reports.exports.rows import json_rows
from reports.wording.balance import check_figures, how_checked, notes_of, verdict_of
from reports.wording.words import PP_MEANS
from simcore.game import Change
from simcore.inputs.options import Request
from simcore.registry import definition
from simcore.saving import write_over


def write_rules(result: Balance, earlier: Sequence[Request], folder: Path) -> Path:
    """The patch as a rules file, after the changes that the search started from."""
    plan, check = result.target.plan, result.confirmation
    game = definition(plan.game)
    added = game.own_factions(plan.rules)
    if expansions := game.expansions(plan.rules):
        earlier = [*earlier, Request(Change("game", "expansions", expansions, "--expansions"))]
    comments = [
        f"Patch notes. Target: {result.target.wish}.",
        verdict_of(result),
        "",
        *(f"  {note}" for note in notes_of(result)),
        "",
        how_checked(check),
        *(f"  {one.name}: {one.estimate} ({one.interval})" for one in check_figures(check)),
    ]
    if check.figures["signed"].any() and not check.swamped:
        comments.append(PP_MEANS)
    if added:
        comments += ["", f"Use it together with the --faction file of {', '.join(added)}."]
    text = rules_text(plan.game, plan.rules, result.chosen.patch, earlier, comments)
    write_over(folder / "rules.toml", text.encode())
    return folder / "rules.toml"


def _check_data(check: Check) -> dict[str, Any]:
    return {
        "agents": [agent.name for agent in check.plan.agents],
        "seed": check.plan.seed,
        "games": check.games,
        "verdict": overall(check.figures),
        "figures": json_rows(check.figures.drop("signed")),
        "capped": dict(zip(("before", "after"), check.capped, strict=True)),
        "loops": check.loops,
    }


def balance_json(result: Balance, stronger: Check | None, rules: Path) -> str:
    data = {
        "game": result.target.plan.game,
        "target": result.target.wish,
        "seed": result.target.plan.seed,
        "games": result.games,
        "edits": steps(result.chosen.patch),
        "patch": patch_rows(result.chosen.patch),
        "rules_file": str(rules),
        "confirmation": _check_data(result.confirmation),
        "check": _check_data(stronger) if stronger else None,
        "singles": json_rows(result.singles),
    }
    return json.dumps(data, ensure_ascii=False)
