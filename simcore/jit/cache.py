"""The compile cache: one folder for each version of a game's kernel sources and compile options.

Numba's own cache misses edits to a callee in another file, a warm one silently turns bounds checks off, and it runs
damaged machine code. Here each compiled entry is one file that begins with its checksum. Its name says what it was
compiled for, so there is no index to damage, or for two processes to write at once.
"""

import contextlib
import hashlib
import os
import pickle
import sys
import tempfile
import uuid
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core.caching import CompileResultCacheImpl, NullCache
from numba.core.runtime import rtsys
from numba.core.serialize import dumps
from platformdirs import user_cache_path

_CHECKSUM_SIZE = hashlib.sha256().digest_size


def _sources(folder: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    """The path and the contents of each Python file in a folder or below it."""
    for child in sorted(folder.iterdir(), key=lambda child: child.name):
        path = f"{prefix}/{child.name}"
        if child.is_dir():
            yield from _sources(child, path)
        elif child.name.endswith(".py") and child.is_file():
            yield path, child.read_bytes()


def cache_folder(package: str) -> Path:
    """Where the compiled code of a game's `kernels` package is kept."""
    compiler = f"{numba.__version__} {llvmlite.__version__} {sys.version} {numba.config.BOUNDSCHECK}"
    digest = hashlib.sha256(compiler.encode())
    for name in ("simcore.jit", "simcore.kernels", package):
        for path, source in _sources(files(name), name):
            digest.update(f"{path!r} {len(source)}\n".encode() + source)
    root = Path(os.environ.get("EVENHAND_CACHE") or user_cache_path("evenhand", appauthor=False))
    return root / f"{package.split('.')[-2]}-{digest.hexdigest()[:16]}"


def _checksum(path: Path, code: bytes) -> bytes:
    """It covers the file's name and folder too, so that a sound file in the wrong place fails."""
    return hashlib.sha256(f"{path.parent.name}/{path.name}\n".encode() + code).digest()


def _read(path: Path) -> bytes | None:
    """The code in a file, or None if the file is missing or damaged."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    checksum, code = stored[:_CHECKSUM_SIZE], stored[_CHECKSUM_SIZE:]
    return code if checksum == _checksum(path, code) else None


def _write(path: Path, code: bytes) -> None:
    """Replace a file in one step, so that a reader finds one writer's whole work."""
    draft = path.with_name(f"{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(_checksum(path, code) + code)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def is_cached(package: str, name: str) -> bool:
    """Whether a sound copy of an entry has been kept, so that its first call will be quick."""
    return any(_read(path) for path in cache_folder(package).glob(f"{name}.*.nbc"))


class _Results(CompileResultCacheImpl):
    def __init__(self) -> None:
        """Skip numba's search for a folder."""


class _Cache(NullCache):
    """A cache whose faults only ever cost a compile."""

    def __init__(self, name: str, folder: Path) -> None:
        self._name, self._folder, self._results = name, folder, _Results()

    def _path(self, sig: Any, codegen: Any) -> Path:
        """The file for these types of argument, on this kind of processor."""
        target = hashlib.sha256(f"{[str(kind) for kind in sig]} {codegen.magic_tuple()}".encode())
        return self._folder / f"{self._name}.{target.hexdigest()[:16]}.nbc"

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Numba would load its whole compiler here, which takes longer than a short run.
        rtsys.initialize(target_context)
        code = _read(self._path(sig, target_context.codegen()))
        if code is None:
            return None
        try:
            return self._results.rebuild(target_context, pickle.loads(code))
        except Exception:  # A sound pickle can still name something that an upgraded library has dropped.
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        if not data.library.has_dynamic_globals:
            with contextlib.suppress(OSError):
                _write(self._path(sig, data.codegen), dumps(self._results.reduce(data)))


def can_keep(package: str) -> bool:
    """Whether compiled code can be saved. This makes the folder, if it can."""
    folder = cache_folder(package)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def open_cache(func: Any, package: str) -> NullCache | None:
    """The cache of one entry, or None where its folder neither exists nor can be made."""
    folder = cache_folder(package)
    with contextlib.suppress(OSError):
        if folder.is_dir() or can_keep(package):
            return _Cache(func.__name__, folder)
    return None
