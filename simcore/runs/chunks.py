"""Playing chunks of games, on this machine or on a worker. Loads no numba until there is one to play."""

from __future__ import annotations

import io
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from simcore.game import AgentData
from simcore.registry import definition
from simcore.runs.plan import Plan
from simcore.runs.schedule import seatings

if TYPE_CHECKING:
    import polars as pl

    from simcore.engine import Engine, Tables

POLL_SECONDS = 0.2  # Windows delivers Ctrl-C only between waits.


class Task(NamedTuple):
    """One chunk to play."""

    plan: Plan
    start: int
    stop: int
    job: int = 0  # For the caller to tell its plans apart.
    agent_data: AgentData | None = None  # The sender's, on a chunk that is played on another machine.


def completed(
    submit: Callable[[Task], Future[Any]], tasks: Iterable[Task], window: Callable[[], int]
) -> Generator[tuple[Task, Any]]:
    """Each task with its result as it finishes. At most `window()` are under way, which bounds the memory."""
    waiting = iter(tasks)
    running = dict[Future[Any], Task]()
    while True:
        running |= {submit(task): task for task in islice(waiting, max(0, window() - len(running)))}
        if not running:
            return
        for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
            yield running.pop(future), future.result()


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

    def play(self, task: Task) -> Tables:
        plan, start = task.plan, task.start
        return self._engine(task).play(seatings(plan, start, task.stop), plan.agents, start, plan.events - start)

    def encode(self, task: Task) -> dict[str, bytes]:
        """As `play`, with each table as the bytes of a Parquet file. Events are compressed as they come."""
        plan, start = task.plan, task.start
        events: list[bytes] = []
        tables = self._engine(task).play_in_parts(
            seatings(plan, start, task.stop),
            plan.agents,
            start,
            plan.events - start,
            lambda part: events.append(_parquet(part)),
        )
        return {name: _parquet(table) for name, table in tables.items()} | {"events": _joined(events)}

    def _engine(self, task: Task) -> Engine:
        engine = self._engines.get(threading.get_ident())
        game = definition(task.plan.game)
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
