"""Where chunks are played, and who hears of it. Loads no numba until there is a chunk to play."""

from __future__ import annotations

import contextlib
import io
import os
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from simcore.game import AgentData, definition
from simcore.runs.plan import Plan
from simcore.runs.schedule import seatings

if TYPE_CHECKING:
    import polars as pl

    from simcore.engine import Engine, Tables
    from simcore.runs.cluster import Cluster

POLL_SECONDS = 0.2  # Windows delivers Ctrl-C only between waits.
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


class Task(NamedTuple):
    """One chunk to play."""

    plan: Plan
    start: int
    stop: int
    job: int = 0  # For the caller to tell its plans apart.
    agent_data: AgentData | None = None  # The sender's, on a chunk that is played on another machine.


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

    def warm_up(self, plan: Plan, stepping: bool = False) -> None:
        """Load or compile a plan's code, on another thread so that Ctrl-C is heard meanwhile.

        The code for `stepping` through games is compiled apart, and always runs on this machine.
        """
        if not stepping and self.connect():
            return
        engine = definition(plan.game).engine(plan.rules)
        if engine.needs_compiling(stepping):
            self.progress.note(
                f"Compiling {engine.game.title}{' for single moves' * stepping}. This can take a minute or two, "
                + ("and is kept for later runs." if engine.keeps_compiled else _NOT_KEPT)
            )
        work = (lambda *_: engine.deal(seatings(plan, 0, 0))) if stepping else Player.load
        for _ in _on_threads(work, [Task(plan, 0, 1)], 1):
            pass

    def run(self, tasks: Iterable[Task], encoded: bool) -> Generator[tuple[Task, dict[str, Any]]]:
        """Each task with its tables as it finishes: as Parquet files' bytes if `encoded`, or else as frames."""
        if cluster := self.connect():
            return cluster.run(tasks, encoded)
        return _on_threads(Player.encode if encoded else Player.play, tasks, self.workers or cores())


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def completed(
    submit: Callable[[Task], Future[Any]], tasks: Iterable[Task], window: Callable[[], int]
) -> Generator[tuple[Task, Any]]:
    """Each task with its result as it finishes. At most `window()` are under way, which bounds the memory."""
    waiting, running = iter(tasks), dict[Future[Any], Task]()
    while True:
        running |= {submit(task): task for task in islice(waiting, max(0, window() - len(running)))}
        if not running:
            return
        for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
            yield running.pop(future), future.result()


def _on_threads(
    work: Callable[[Player, Task], Any], tasks: Iterable[Task], workers: int
) -> Generator[tuple[Task, Any]]:
    player, executor = Player(), ThreadPoolExecutor(workers, "evenhand")
    try:
        yield from completed(lambda task: executor.submit(work, player, task), tasks, lambda: 2 * workers)
    finally:
        player.stop()
        executor.shutdown(wait=False, cancel_futures=True)  # A compile cannot be stopped, so do not wait for one.


class Player:
    """Plays chunks on any number of threads. Each has an engine, which it keeps while the rules stay the same."""

    def __init__(self) -> None:
        self._engines: dict[int, Engine] = {}
        self._stopped = False

    def stop(self) -> None:
        """End every chunk at its next decision, with an exception."""
        self._stopped = True
        for engine in list(self._engines.values()):
            engine.stop[0] = 1

    def load(self, task: Task) -> None:
        """Go as far as the first decision, which loads or compiles all the code."""
        from simcore.engine import Stopped

        self.stop()
        with contextlib.suppress(Stopped):
            self.play(task)

    def play(self, task: Task) -> Tables:
        plan, start = task.plan, task.start
        return self._engine(task).play(seatings(plan, start, task.stop), plan.agents, start, plan.events - start)

    def encode(self, task: Task) -> dict[str, bytes]:
        """As `play`, with each table as the bytes of a Parquet file. Events are compressed as they come."""
        plan, start = task.plan, task.start
        events: list[bytes] = []
        tables = self._engine(task).play_in_parts(
            seatings(plan, start, task.stop), plan.agents, start, plan.events - start,
            lambda part: events.append(_parquet(part)),
        )  # fmt: skip
        return {name: _parquet(table) for name, table in tables.items()} | {"events": _joined(events)}

    def _engine(self, task: Task) -> Engine:
        engine, game = self._engines.get(threading.get_ident()), definition(task.plan.game)
        if engine is None or engine.game.name != game.name or engine.rules != task.plan.rules:
            engine = self._engines[threading.get_ident()] = game.engine(task.plan.rules)
        engine.use(task.agent_data or game.agent_data())
        if self._stopped:
            engine.stop[0] = 1
        return engine


def _parquet(table: pl.DataFrame) -> bytes:
    table.write_parquet(buffer := io.BytesIO(), compression="zstd", compression_level=1)
    return buffer.getvalue()


def _joined(files: list[bytes]) -> bytes:
    """Several Parquet files as one, without having all their rows in memory."""
    import polars as pl

    if len(files) == 1:
        return files[0]
    pl.scan_parquet(files).sink_parquet(buffer := io.BytesIO(), compression="zstd", compression_level=1)
    return buffer.getvalue()
