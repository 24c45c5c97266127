"""Compiling several units at once. Numba compiles one at a time in a process, so each gets a process of its own.

Those only fill the cache. Whatever one of them fails to do is done by the process that plays.
"""

import json
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from simcore.registry import definition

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
    children: list[subprocess.Popen[bytes]] = []

    def run(unit: tuple[str, str]) -> None:
        command = [sys.executable, "-P", "-c", _PROGRAM, json.dumps(sys.path, default=str), *unit]
        children.append(child := subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
        child.wait()

    executor = ThreadPoolExecutor(processes, "evenhand")
    try:
        list(executor.map(run, units))
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
        for child in children:
            child.kill()
