"""What the experiments share: a thread for each player count, and quick copies of states."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from simcore.engine import Engine, States
from simcore.registry import definition
from simcore.runs.chunks import POLL_SECONDS
from simcore.runs.plan import Plan
from simcore.runs.pool import Pool, cores

T = TypeVar("T")


def as_bytes(states: States) -> NDArray[Any]:
    """A view of states as raw bytes, which NumPy copies many times faster than records."""
    return states.view(np.dtype((np.void, states.itemsize)))


def at_each_table(plan: Plan, work: Callable[[Engine, Plan], T], pool: Pool | None) -> list[T]:
    """Do some work for each of a plan's player counts: on this machine, whatever the pool's scheduler."""
    workers = pool.workers if pool and pool.workers else cores()
    plans = [replace(plan, players=(players,), paired=False) for players in plan.players]
    (pool or Pool(1)).warm_up(plan, stepping=True)
    engines = [definition(plan.game).engine(plan.rules) for _ in plans]
    executor = ThreadPoolExecutor(workers)
    try:
        jobs = [executor.submit(work, *job) for job in zip(engines, plans, strict=True)]
        while wait(jobs, POLL_SECONDS).not_done:
            pass
        return [job.result() for job in jobs]
    finally:
        for engine in engines:
            engine.stop[0] = 1
        executor.shutdown(wait=False, cancel_futures=True)
