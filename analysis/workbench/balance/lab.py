"""Playing a target's games under patches, and counting them."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace

import numpy as np

from analysis.runs.loops import find_loops
from analysis.runs.progress import one_bar
from analysis.workbench.balance.confirmation import BLOCKS
from analysis.workbench.balance.dials import patched
from analysis.workbench.balance.targets import Counts, Target
from simcore.game import Patch
from simcore.runs.chunks import Task
from simcore.runs.plan import Plan
from simcore.runs.pool import Pool
from simcore.runs.runner import ready_plans
from simcore.runs.schedule import chunks

_WHOLE = 840  # Any share of a win is a whole number of these parts.


class Lab:
    """Plays a target's games, and never the same deal for two purposes."""

    def __init__(self, target: Target, pool: Pool | None) -> None:
        (target.plan,) = ready_plans([target.plan], pool)  # Patches change only numbers, which a network reads.
        self.target, self.pool, self.played, self.capped = target, pool, 0, 0

    def _plan(self, plan: Plan, patch: Patch) -> Plan:
        return replace(plan, rules=patched(plan.game, plan.rules, patch), events=0)

    def _count(self, label: str, tasks: Iterable[Task], games: int, groups: int, by_block: bool) -> Counts:
        size = len(self.target.names)
        hits, tries, capped = np.zeros((3, groups * size))
        with one_bar(self.pool, self.target.plan, label, games) as pool, closing(pool.run(tasks, False)) as results:
            for task, tables in results:
                rows = self.target.rows(tables)
                group = (rows["game_id"].to_numpy() - self.played) * groups // games if by_block else task.job
                cells = group * size + rows["rate"].to_numpy().astype(np.int64)
                # In whole parts, so that the order in which chunks finish cannot change a sum.
                hits += np.bincount(cells, np.round(rows["hit"].fill_null(0).to_numpy() * _WHOLE), len(hits))
                tries += np.bincount(cells, rows["hit"].is_not_null().to_numpy(), len(hits))
                capped += np.bincount(cells, rows["hit"].is_null().to_numpy(), len(hits))
                self.capped += len(tables["games"].filter(outcome="capped"))
                pool.progress.advance(task.stop - task.start)
        return Counts(*(part.reshape(groups, size) for part in (hits / _WHOLE, tries, capped)))

    def measure(self, label: str, plan: Plan, patch: Patch, games: int) -> Counts:
        """By block of deals. Add the games to `played` to get other deals next time."""
        plan = self._plan(plan, patch)
        tasks = (Task(plan, *span) for span in chunks(plan, self.played, self.played + games))
        return self._count(label, tasks, games, min(BLOCKS, games), True)

    def vary(self, label: str, patches: Sequence[Patch], games: int) -> Counts:
        """By patch, for so many games of each."""
        trial = self.target.trial_plan()
        first = self.played
        plans = enumerate(self._plan(trial, patch) for patch in patches)
        tasks = (
            Task(plan, first + job * games + at, first + job * games + min(at + 8192, games), job)
            for job, plan in plans
            for at in range(0, games, 8192)
        )
        return self._count(label, tasks, games * len(patches), len(patches), False)

    def loops(self, plan: Plan, patch: Patch) -> list[tuple[str, ...]]:
        return find_loops(self._plan(plan, patch), self.pool)
