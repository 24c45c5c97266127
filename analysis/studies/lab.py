"""Playing an experiment's games within a budget."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from simcore.runs.plan import Plan

if TYPE_CHECKING:
    from simcore.runs.pool import Pool
    from simcore.runs.store import Run

_IN_MEMORY = 100_000


class Lab:
    """Plays an experiment's games, and holds it to a budget."""

    def __init__(self, budget: int, pool: Pool | None = None, main: Run | None = None) -> None:
        self.budget, self.pool, self.played = budget, pool, 0
        self.main = main  # The study's main run, for experiments that follow up what it found.

    @property
    def left(self) -> int:
        return self.budget - self.played

    def spend(self, games: int) -> None:
        """Count games that are played some other way, such as from a forked position."""
        if games > self.left:
            raise RuntimeError(f"An experiment asked for {games} games with {self.left} left in its budget.")
        self.played += games

    @contextmanager
    def run(self, plan: Plan, games: int) -> Iterator[Run]:
        """Play a run, without events, that can be read inside the `with` block."""
        from simcore.runs.runner import play, write_run
        from simcore.runs.store import memory_run

        self.spend(games)
        plan = replace(plan, events=0)
        if games <= _IN_MEMORY:
            yield memory_run(plan, play(plan, games, pool=self.pool))
            return
        with TemporaryDirectory(prefix="evenhand-") as scratch:
            yield write_run([plan], games, Path(scratch) / "run", pool=self.pool)
