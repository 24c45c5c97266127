"""From the shared options to plans, and to the pool that plays them."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from reports.terminal.messages import note

if TYPE_CHECKING:
    from simcore.runs.plan import Plan
    from simcore.runs.pool import Pool


def rule_options(
    rules: Path | None,
    sets: list[str] | None,
    factions: list[Path] | None,
    expansions: str | None,
    faction_pool: str | None = None,
) -> dict[str, Any]:
    """Those of the options for the rules that were given, under their names in `make_plans`."""
    options = {
        "rules_file": rules,
        "sets": sets,
        "faction_files": factions,
        "expansions": expansions,
        "faction_pool": faction_pool,
    }
    return {name: value for name, value in options.items() if value}


def plans_for(**options: Any) -> list[Plan]:
    """The checked plans for the options of `make_plans`, whose notes go to the user."""
    from simcore.runs.plan import make_plans

    return make_plans(note=note, **options)


def pool_for(workers: int | None, scheduler: str | None, totals: bool = False) -> Pool:
    """The pool for `--workers` and `--scheduler`, with a progress bar. Use it in a `with`."""
    from reports.terminal.progress import TerminalProgress
    from simcore.runs.pool import Pool

    return Pool(workers, scheduler, TerminalProgress(totals))
