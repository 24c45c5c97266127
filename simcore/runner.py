"""Playing plans, into memory or into a run's folder. Loads no numba until the options and the folder are accepted."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simcore.game import definition
from simcore.options import parse_count
from simcore.plan import Plan, check_plan
from simcore.pool import Pool, Progress, Task
from simcore.schedule import chunks
from simcore.store import Run, open_run
from simcore.writer import Writer, open_writers

if TYPE_CHECKING:
    from simcore.engine import Tables

__all__ = ["Pool", "Progress", "play", "play_each", "write_run"]


def play(plan: Plan, games: int, *, start: int = 0, pool: Pool | None = None) -> Tables:
    """The tables of `games` games from the id `start`, in memory. They are the same for any pool."""
    return play_each([plan], games, start=start, pool=pool)[0]


def play_each(plans: Sequence[Plan], games: int, *, start: int = 0, pool: Pool | None = None) -> list[Tables]:
    """As `play` for each plan, but as one batch, which keeps more workers busy."""
    import polars as pl

    pool, games = pool or Pool(), parse_count(games)
    if not plans:
        return []
    for plan in plans:
        check_plan(plan)
    for plan in {(plan.game, any(agent.simulations for agent in plan.agents)): plan for plan in plans}.values():
        pool.warm_up(plan)
    tasks = (Task(plan, *span, job) for job, plan in enumerate(plans) for span in chunks(plan, start, start + games))
    parts: list[dict[int, Tables]] = [{} for _ in plans]
    with closing(_batch(pool, plans[0], tasks, games * len(plans), 0, encoded=False)) as results:
        for task, tables in results:
            parts[task.job][task.start] = tables
    return [{name: pl.concat([part[at][name] for at in sorted(part)]) for name in part[start]} for part in parts]


def write_run(
    plans: Sequence[Plan],
    games: int | Mapping[str, int],
    folder: str | Path | None = None,
    *,
    resume: bool = False,
    pool: Pool | None = None,
) -> Run:
    """Play `games` games of each plan (or a number for each game's name) into a folder, by default a new dated one.

    With `resume`, finish, mend or extend the run in that folder.
    """
    pool = pool or Pool()
    counts = [parse_count(games[plan.game] if isinstance(games, Mapping) else games) for plan in plans]
    for plan in plans:
        check_plan(plan)
    pool.connect()
    with open_writers(folder, plans, counts, resume, pool.progress.note) as writers:
        folder = writers[0].folder.parent
        try:
            for writer in writers:
                _fill(writer, pool)
        except BaseException:
            pool.progress.note(f'Finished chunks are kept. To go on, repeat the command with --resume --out "{folder}"')
            raise
    return open_run(folder)


def _fill(writer: Writer, pool: Pool) -> None:
    if writer.stored < writer.manifest.games:
        pool.warm_up(writer.plan)
        tasks = (Task(writer.plan, *span) for span in writer.missing())
        with closing(_batch(pool, writer.plan, tasks, writer.manifest.games, writer.stored, encoded=True)) as results:
            for task, files in results:
                writer.commit(task.start, task.stop, files)
    writer.finish()


def _batch(
    pool: Pool, plan: Plan, tasks: Iterable[Task], total: int, done: int, encoded: bool
) -> Generator[tuple[Task, dict[str, Any]]]:
    pool.progress.begin(definition(plan.game).title, total, done)
    try:
        with closing(pool.run(tasks, encoded)) as results:
            for task, tables in results:
                yield task, tables
                pool.progress.advance(task.stop - task.start)
    finally:
        pool.progress.end()
