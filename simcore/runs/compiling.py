"""Compiling several units at once. Numba compiles one at a time in a process, so each gets a process of its own.

Those only fill the cache. Whatever one of them fails to do is done by the process that plays.
"""

import time
from collections.abc import Sequence
from contextlib import ExitStack

from simcore.errands import Errand
from simcore.registry import definition

_POLL_SECONDS = 0.05


def compile_unit(game: str, unit: str) -> None:
    definition(game).engine(definition(game).rules()).compile(unit)


def compile_together(units: Sequence[tuple[str, str]], processes: int) -> None:
    """Each unit is given by its game and its name. They are begun in order."""
    waiting = list(units)
    running: list[Errand] = []
    with ExitStack() as begun:
        while waiting or running:
            while waiting and len(running) < processes:
                running.append(begun.enter_context(Errand(compile_unit, *waiting.pop(0))))
            time.sleep(_POLL_SECONDS)
            running = [errand for errand in running if errand.is_running()]
