"""Compiling several units at once. Numba compiles one at a time in a process, so each gets a process of its own.

Those only fill the cache. Whatever one of them fails to do is done by the process that plays.
"""

import json
import subprocess
import sys
import time
from collections.abc import Sequence

from simcore.registry import definition

_POLL_SECONDS = 0.05
_PROGRAM = """
import json, sys
sys.path[:] = json.loads(sys.argv[1])
from simcore.runs.compiling import compile_unit
compile_unit(*sys.argv[2:])
"""


def compile_unit(game: str, unit: str) -> None:
    definition(game).engine(definition(game).rules()).compile(unit)


def compile_together(units: Sequence[tuple[str, str]], processes: int) -> None:
    """Each unit is given by its game and its name. They are begun in order."""
    command = [sys.executable, "-P", "-c", _PROGRAM, json.dumps(sys.path, default=str)]
    waiting = list(units)
    running: list[subprocess.Popen[bytes]] = []
    try:
        while waiting or running:
            while waiting and len(running) < processes:
                running.append(subprocess.Popen([*command, *waiting.pop(0)], stderr=subprocess.DEVNULL))
            time.sleep(_POLL_SECONDS)
            running = [child for child in running if child.poll() is None]
    finally:
        for child in running:
            child.kill()
