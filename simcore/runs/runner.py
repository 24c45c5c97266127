"""Playing plans, into memory or into a run's folder. Loads no numba until the options and the folder are accepted."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simcore.agents.naming import check_names
from simcore.errors import InputError
from simcore.game import Agent, Network
from simcore.inputs.options import parse_count
from simcore.registry import definition
from simcore.runs.chunks import Task
from simcore.runs.manifest import MANIFEST
from simcore.runs.plan import Plan, check_plan
from simcore.runs.pool import Pool
from simcore.runs.resuming import advising, as_practised, how_to_resume
from simcore.runs.schedule import chunks
from simcore.runs.store import Run, open_run, read_manifests
from simcore.runs.training.needs import needs_practice
from simcore.runs.writer import Writer, open_writers

if TYPE_CHECKING:
    from simcore.engine import Tables


_GAMES_CHECKED = 256


def play(plan: Plan, games: int, *, start: int = 0, pool: Pool | None = None) -> Tables:
    """The tables of `games` games from the id `start`, in memory. They are the same for any pool."""
    return play_each([plan], games, start=start, pool=pool)[0]


def play_each(plans: Sequence[Plan], games: int, *, start: int = 0, pool: Pool | None = None) -> list[Tables]:
    """As `play` for each plan, but as one batch, which keeps more workers busy."""
    import polars as pl

    pool = pool or Pool()
    games = parse_count(games)
    if not plans:
        return []
    _check(plans)
    plans = ready_plans(plans, pool)
    pool.warm_up(*{(plan.game, frozenset(map(_units_of, plan.agents))): plan for plan in plans}.values())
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
    goals: Mapping[str, Mapping[str, Any]] | None = None,
    command: str | None = None,
) -> Run:
    """Play `games` games of each plan (or a number for each game's name) into a folder, by default a new dated one.

    With `resume`, finish, mend or extend the run in that folder. `goals` are added to each named game's manifest. If
    the run is cut short, the user is told to resume it with `command`, if there is one.
    """
    pool = pool or Pool()
    counts = [parse_count(games[plan.game] if isinstance(games, Mapping) else games) for plan in plans]
    _check(plans)
    pool.connect()
    earlier = read_manifests(folder) if folder is not None else {}
    if earlier:
        plans = [as_practised(plan, earlier.get(plan.game)) for plan in plans]
    if resume or not earlier:  # Otherwise the folder is about to be refused.
        plans = ready_plans(plans, pool)
    with open_writers(folder, plans, counts, resume) as writers:
        folder = writers[0].folder.parent
        for writer in writers:
            if not writer.manifest.signed and writer.stored < writer.manifest.games:
                _check_by_playing(writer, pool)
        for writer in writers:
            writer.begin((goals or {}).get(writer.plan.game, {}), pool.progress.note)
        with advising(how_to_resume(command, folder) if command else "", pool.progress.note):
            pool.warm_up(*(writer.plan for writer in writers if writer.stored < writer.manifest.games))
            for writer in writers:
                _fill(writer, pool)
    return open_run(folder)


def ready_plans(plans: Sequence[Plan], pool: Pool | None, seed: int = 0) -> list[Plan]:
    """Plans after any practice that their networks need, from a seed. Those of one game share it."""
    waiting = {(plan.game, network): None for plan in plans for network in plan.networks if not network.ready}
    ready: dict[tuple[str, Network], Network] = {}
    for game, network in waiting:
        using = [plan for plan in plans if plan.game == game and network in plan.networks]
        ready[game, network] = replace(_practised(network, using, pool or Pool(), seed), ready=True)

    def seated(plan: Plan, agent: Agent) -> Agent:
        if agent.network and not agent.network.ready:
            return replace(agent, network=ready[plan.game, agent.network])
        return agent

    return [replace(plan, agents=tuple(seated(plan, agent) for agent in plan.agents)) for plan in plans]


def _practised(network: Network, plans: Sequence[Plan], pool: Pool, seed: int) -> Network:
    if not any(needs_practice(plan, network) for plan in plans):
        return network
    from simcore.runs.training.practice import practise

    return practise(network, plans, pool, seed)


def _units_of(agent: Agent) -> tuple[str, bool]:
    return agent.kind, agent.network is not None


def _check(plans: Sequence[Plan]) -> None:
    for plan in plans:
        check_plan(plan)
        check_names(plan.agents)


def _fill(writer: Writer, pool: Pool) -> None:
    if writer.stored < writer.manifest.games:
        tasks = (Task(writer.plan, *span) for span in writer.missing())
        with closing(_batch(pool, writer.plan, tasks, writer.manifest.games, writer.stored, encoded=True)) as results:
            for task, files in results:
                writer.commit(task.start, task.stop, files)
    writer.finish()


def _check_by_playing(writer: Writer, pool: Pool) -> None:
    """A manifest without a digest may have been edited, so see that it still gives the games that are stored."""
    import polars as pl

    if not writer.found.chunks:
        return
    (start, stop), files = next(iter(writer.found.chunks.items()))
    columns = ("game_id", "agent", "score")
    count = min(stop - start, _GAMES_CHECKED)
    played = play(replace(writer.plan, events=0), count, start=start, pool=pool)["seats"].select(columns)
    stored = pl.read_parquet(files["seats"].read_bytes()).select(columns)
    if not stored.head(len(played)).equals(played):
        raise InputError(
            f"Cannot resume {writer.folder}: its games end differently when played again. "
            f"Its {MANIFEST} has been edited, or {files['seats']} is from another run."
        )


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
