"""Playing chunks on the workers of a Dask scheduler. Results come back as bytes, so they need no shared disk."""

from __future__ import annotations

import hashlib
import io
import logging
import time
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from functools import cache
from pathlib import Path
from typing import Any

from simcore.errors import InputError
from simcore.pool import Player, Task, completed
from simcore.version import VERSION

CONNECT_SECONDS = 4
RECOUNT_SECONDS = 2  # How often to look for workers that have come or gone.

_player = Player()  # Used on workers.


@cache
def identity() -> str:
    """This install's version, with a digest of the code that decides games."""
    root, digest = Path(__file__).parent, hashlib.sha256()
    for path in sorted(root.rglob("*.py"), key=Path.as_posix):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return f"{VERSION} (code {digest.hexdigest()[:8]})"


def play_remotely(expected: str, task: Task) -> dict[str, bytes]:
    """One chunk, on a worker. Each checks again, since a worker can join at any time."""
    _check("that joined the run", identity(), expected)
    return _player.encode(task)


def _check(worker: str, found: object, expected: str) -> None:
    if found != expected:
        has = f"has Evenhand {found}" if isinstance(found, str) else f"cannot load Evenhand ({found})"
        raise InputError(f"The Dask worker {worker} {has}, and this machine has {expected}. Install the same on all.")


class Cluster:
    """A connection to a scheduler whose workers all have this version."""

    def __init__(self, address: str, note: Callable[[str], None]) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError('--scheduler needs Dask. In Evenhand\'s folder, run: pip install ".[dask]"') from None
        self._address, self._note = address, note
        self._threads, self._counted = -1, -float("inf")
        try:
            if not address.strip():  # Dask would start a cluster of its own.
                raise ValueError
            self._client: Any = Client(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception:  # What Dask raises depends on how the address is wrong, and on what answers there.
            raise InputError(
                f"Cannot reach a Dask scheduler at '{address}'. Check that `dask scheduler` is running, "
                "and give the address that it prints, such as tcp://127.0.0.1:8786."
            ) from None

        def ask() -> str:  # Sent by value, so that a worker without Evenhand can answer too.
            return str(__import__("simcore.cluster", fromlist=["identity"]).identity())

        try:
            for worker, found in self._client.run(ask, on_error="return").items():
                if not isinstance(found, OSError):  # That one has just died.
                    _check(f"at {worker}", found, identity())
        except BaseException:
            self.close()
            raise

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
            future: Future[Any] = executor.submit(_Call(identity(), task))
            return future

        try:
            for task, files in completed(submit, tasks, self._window):
                yield task, files if encoded else {name: pl.read_parquet(io.BytesIO(files[name])) for name in files}
        except KilledWorker as error:
            raise ConnectionError(f"Several Dask workers died over one chunk: {error}") from None
        except Exception:
            self._check_connection()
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
            threads = sum(self._client.nthreads().values())
            if not threads and self._threads:
                self._note(f"The scheduler has no workers. Waiting for one: dask worker {self._address}")
            self._threads, self._counted = threads, time.monotonic()
        return 3 * max(1, self._threads)


class _Call:
    """A chunk as one opaque object. Dask would search a task's arguments, rules and all, for keys of its own."""

    __name__ = "evenhand"

    def __init__(self, expected: str, task: Task) -> None:
        self.expected, self.task = expected, task

    def __call__(self) -> dict[str, bytes]:
        return play_remotely(self.expected, self.task)
