"""Folders for results, which no second command can take or overwrite. Loads no numba."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from simcore.errors import InputError
from simcore.saving import expanded, make_writable_folder, numbered

LOCK = ".lock"


def dated_folder(parent: Path, prefix: str = "") -> Path:
    """A new folder named after the time, which no other process gets."""
    parent.mkdir(parents=True, exist_ok=True)
    for folder in numbered(parent / f"{prefix}{time.strftime('%Y-%m-%d_%H-%M-%S')}", "_"):
        with suppress(FileExistsError):
            folder.mkdir()
            break
    return folder


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other commands from writing in a folder. The lock ends with the process, however that ends."""
    lock = FileLock(folder / LOCK, timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"Another process is writing in {folder}. Wait for it, or choose another --out.") from None
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}. Choose another folder with --out.") from None
    try:
        yield
    finally:
        lock.release()


def new_folder(out: Path | None, command: str) -> Path:
    """An empty folder for a command's results: `out`, or a new dated one in ./runs. Nothing is overwritten."""
    folder = expanded(out or "runs")
    try:
        if out is None:
            folder = dated_folder(folder, f"{command}_")
        make_writable_folder(folder)
        _check_unused(folder)
    except OSError as error:
        raise InputError(f"Cannot write in {folder}: {error.strerror}. Choose another --out.") from None
    return folder


@contextmanager
def results_folder(out: Path | None, command: str) -> Iterator[Path]:
    """A `new_folder` that no other command can take meanwhile. A dated one is removed if it stays empty."""
    folder = new_folder(out, command)
    try:
        with locked(folder):
            _check_unused(folder)  # Another command may have had the lock in between.
            yield folder
    finally:
        with suppress(OSError):
            if out is None and not _contents(folder):
                (folder / LOCK).unlink(missing_ok=True)
                folder.rmdir()


def _contents(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if path.name != LOCK]


def _check_unused(folder: Path) -> None:
    if _contents(folder):
        raise InputError(f"{folder} already holds files. Choose another --out.")
