"""Showing many batches of games as one piece of work."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager

from simcore.runs.plan import Plan
from simcore.runs.pool import Pool, Progress
from simcore.runs.runner import ready_plans


class _Part(Progress):
    """Counts each batch towards a bar that is already running."""

    def __init__(self, whole: Progress) -> None:
        self._whole = whole

    def note(self, text: str) -> None:
        self._whole.note(text)

    def advance(self, games: int) -> None:
        self._whole.advance(games)


@contextmanager
def one_bar(pool: Pool | None, plan: Plan, label: str, games: int) -> Iterator[Pool]:
    """A pool whose batches all show as one piece of work."""
    pool = pool or Pool()
    ready_plans([plan], pool)  # So that any practice has a bar of its own.
    pool.warm_up(plan)
    inner = copy.copy(pool)
    inner.progress = _Part(pool.progress)
    pool.progress.begin(label, games, 0)
    try:
        yield inner
    finally:
        pool.progress.end()
