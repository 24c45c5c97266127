"""Where chunks are played, and who hears of it. Loads no numba until there is a chunk to play."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from simcore.registry import definition
from simcore.runs.chunks import Player, Task, completed
from simcore.runs.compiling import compile_together
from simcore.runs.plan import Plan

if TYPE_CHECKING:
    from simcore.runs.cluster import Cluster

_NOT_KEPT = "and cannot be kept: set EVENHAND_CACHE to a folder that you can write to."


class Progress:
    """Hears how a run is going, on the thread that started it. This one says nothing."""

    def note(self, text: str) -> None:
        """Something that the user should know."""

    def begin(self, label: str, total: int, done: int) -> None:
        """A batch of `total` games starts, of which `done` were played earlier."""

    def advance(self, games: int) -> None:
        """Some more games are finished."""

    def end(self) -> None:
        """The batch is over, finished or not."""


@dataclass
class Pool:
    """Threads on this machine, by default one for each core, or the workers of a Dask scheduler."""

    workers: int | None = None
    scheduler: str | None = None
    progress: Progress = field(default_factory=Progress)
    _cluster: Cluster | None = field(default=None, init=False, repr=False, compare=False)

    def __enter__(self) -> Pool:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def processes(self) -> int:
        """How many may share work on this machine that threads cannot."""
        return min(self.workers or cores(), cores())

    def close(self) -> None:
        """Leave the scheduler, if there is one."""
        if self._cluster:
            self._cluster.close()
            self._cluster = None

    def connect(self) -> Cluster | None:
        """Reach the scheduler, if there is one, and check its workers. Raises InputError."""
        if self.scheduler is not None and not self._cluster:
            from simcore.runs.cluster import Cluster

            self._cluster = Cluster(self.scheduler, self.progress.note)
        return self._cluster

    def warm_up(self, *plans: Plan, stepping: bool = False) -> None:
        """Load or compile some plans' rules and agents, on another thread so that Ctrl-C is heard meanwhile.

        A cluster compiles for itself, but `stepping` through games always happens on this machine.
        """
        if not stepping and self.connect():
            return
        engines = [definition(plan.game).engine(plan.rules) for plan in plans]
        names = [engine.uncompiled(plan.agents) for plan, engine in zip(plans, engines, strict=True)]
        units = [(plan.game, name) for plan, own in zip(plans, names, strict=True) for name in own]
        if units:
            self._compile(list(dict.fromkeys(units)), engines[0].keeps_compiled)
        tasks = (Task(plan, 0, 1, job) for job, plan in enumerate(plans))
        for _ in _on_threads(lambda _, task: engines[task.job].load(task.plan.agents), tasks, 1):
            pass

    def _compile(self, units: list[tuple[str, str]], can_keep: bool) -> None:
        """Say that units need compiling, and do it now if other cores can share the work."""
        titles = " and ".join(dict.fromkeys(definition(game).title for game, _ in units))
        kept = "and is kept for later runs." if can_keep else _NOT_KEPT
        self.progress.note(f"Compiling {titles}. This can take a minute or two, {kept}")
        processes = min(self.processes, len(units))
        if can_keep and processes > 1:
            rules_first = sorted(units, key=lambda unit: unit[1] != "rules")  # They can take longest.
            compile_together(rules_first, processes)

    def run(self, tasks: Iterable[Task], encoded: bool) -> Generator[tuple[Task, dict[str, Any]]]:
        """Each task with its tables as it finishes: as Parquet files' bytes if `encoded`, or else as frames."""
        if cluster := self.connect():
            return cluster.run(tasks, encoded)
        return _on_threads(Player.encode if encoded else Player.play, tasks, self.workers or cores())


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _on_threads(
    work: Callable[[Player, Task], Any], tasks: Iterable[Task], workers: int
) -> Generator[tuple[Task, Any]]:
    player = Player()
    executor = ThreadPoolExecutor(workers, "evenhand")
    try:
        yield from completed(lambda task: executor.submit(work, player, task), tasks, lambda: 2 * workers)
    finally:
        player.stop()
        executor.shutdown(wait=False, cancel_futures=True)  # A compile cannot be stopped, so do not wait for one.
