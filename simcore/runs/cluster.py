"""Playing chunks on the workers of a Dask scheduler. Results come back as bytes, so they need no shared disk."""

from __future__ import annotations

import hashlib
import io
import logging
import math
import platform
import sys
import time
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from simcore.errors import InputError
from simcore.registry import definition
from simcore.runs.chunks import Player, Task, completed
from simcore.version import VERSION

CONNECT_SECONDS = 4
RECOUNT_SECONDS = 2  # How often to look for workers that have come or gone.

_LIBRARIES = ("numba", "llvmlite", "numpy", "polars")
_LOOPBACK = ("127.0.0.1", "localhost", "::1")

_player = Player()  # Used on workers.


@cache
def identity() -> dict[str, str]:
    """All about this install that could change a game. Data files are not in it, since they go with the work."""
    root = Path(__file__).parents[1]
    code = hashlib.sha256()
    for path in sorted(root.rglob("*.py"), key=Path.as_posix):
        code.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return {
        "Evenhand": VERSION,
        "source code": code.hexdigest()[:8],
        "Python": f"{sys.version_info.major}.{sys.version_info.minor}",
        **{name: metadata.version(name) for name in _LIBRARIES},
        "processor type": platform.machine(),
        "maths library": _rounding(),
    }


def _rounding() -> str:
    """A digest of how the system's maths library rounds. Compiled code calls it, and a last bit can turn a choice."""
    values = [function(step / 97) for function in (math.exp, math.log, math.tanh, math.erf) for step in range(1, 2000)]
    return hashlib.sha256(repr(values).encode()).hexdigest()[:8]


def play_remotely(expected: dict[str, str], task: Task) -> dict[str, bytes]:
    """One chunk, on a worker. Each checks again, since a worker can join at any time."""
    _check("that joined the run", identity(), expected)
    return _player.encode(task)


def _check(worker: str, found: object, expected: dict[str, str]) -> None:
    if found == expected:
        return
    if isinstance(found, dict):
        differing = [name for name in expected if found.get(name) != expected[name]] or list(expected)
        theirs, ours = (", ".join(f"{name} {each.get(name)}" for name in differing) for each in (found, expected))
        fault = f"has {theirs}, and this machine has {ours}, so it could play other games"
    elif isinstance(found, str):  # As the first release answers.
        fault = f"has Evenhand {found}, and this machine has {VERSION}"
    else:
        fault = f"cannot load Evenhand ({found})"
    raise InputError(f"The Dask worker {worker} {fault}. Install the same on all, or stop that worker.")


def worker_advice(address: str) -> str:
    """How to start a worker. Without `--host` and `--dashboard-address`, Dask listens on more than it needs to."""
    host = urlsplit(address if "://" in address else f"tcp://{address}").hostname
    own = "127.0.0.1" if host in _LOOPBACK else "PRIVATE_ADDRESS"
    command = f"dask worker {address} --host {own} --dashboard-address 127.0.0.1:0"
    where = "" if host in _LOOPBACK else f"\n{own} is that machine's, on a network that only you can reach."
    return command + where


class Cluster:
    """A connection to a scheduler whose workers all play as this machine does."""

    def __init__(self, address: str, note: Callable[[str], None]) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError('--scheduler needs Dask. In Evenhand\'s folder, run: pip install ".[dask]"') from None
        self._address, self._note = address, note
        self._threads = -1
        self._counted = -float("inf")
        self._checked: set[str] = set()  # Workers' addresses.
        try:
            if not address.strip():  # Dask would start a cluster of its own.
                raise ValueError
            self._client: Any = Client(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception:  # What Dask raises depends on how the address is wrong, and on what answers there.
            raise InputError(
                f"Cannot reach a Dask scheduler at '{address}'. Check that one is running, as by `dask scheduler "
                "--host 127.0.0.1 --dashboard-address 127.0.0.1:8787`, and give the address that it prints."
            ) from None
        try:
            self._count_threads()
        except BaseException:
            self.close()
            raise

    def _count_threads(self) -> int:
        """How many threads the workers have. Any worker that is new is checked."""
        threads: dict[str, int] = self._client.nthreads()
        if new := [worker for worker in threads if worker not in self._checked]:
            # `identity` goes by name. A function that is sent as bytecode can crash another version of Python.
            for worker, found in self._client.run(identity, workers=new, on_error="return").items():
                if not isinstance(found, OSError):  # That one has just died.
                    _check(f"at {worker}", found, identity())
                    self._checked.add(worker)
        return sum(threads.values())

    def close(self) -> None:
        logger = logging.getLogger("distributed.client")  # It logs a traceback if the scheduler has gone.
        logger.disabled, before = True, logger.disabled
        try:
            self._client.close()
        finally:
            logger.disabled = before

    def run(self, tasks: Iterable[Task], encoded: bool) -> Generator[tuple[Task, dict[str, Any]]]:
        """As `Pool.run`. Dask itself gives the chunks of a lost worker to another."""
        import polars as pl
        from distributed import KilledWorker

        executor = self._client.get_executor(pure=False)

        def submit(task: Task) -> Future[Any]:
            with_data = task._replace(agent_data=definition(task.plan.game).agent_data())
            future: Future[Any] = executor.submit(_Call(identity(), with_data))
            return future

        try:
            for task, files in completed(submit, tasks, self._window):
                yield task, files if encoded else {name: pl.read_parquet(io.BytesIO(files[name])) for name in files}
        except KilledWorker as error:
            raise ConnectionError(f"Several Dask workers died over one chunk: {error}") from None
        except Exception:
            self._check_connection()
            self._count_threads()  # The cause may be a worker that has just joined.
            raise
        finally:
            if self._client.status == "running":
                executor.shutdown(wait=False)

    def _check_connection(self) -> None:
        if self._client.status != "running":
            raise ConnectionError(f"Lost the Dask scheduler at {self._address}") from None

    def _window(self) -> int:
        self._check_connection()
        if time.monotonic() > self._counted + RECOUNT_SECONDS:
            threads = self._count_threads()
            if not threads and self._threads:
                self._note(f"The scheduler has no workers. Waiting for one: {worker_advice(self._address.strip())}")
            self._threads, self._counted = threads, time.monotonic()
        return 3 * max(1, self._threads)


class _Call:
    """A chunk as one opaque object. Dask would search a task's arguments, rules and all, for keys of its own."""

    __name__ = "evenhand"

    def __init__(self, expected: dict[str, str], task: Task) -> None:
        self.expected, self.task = expected, task

    def __call__(self) -> dict[str, bytes]:
        return play_remotely(self.expected, self.task)
