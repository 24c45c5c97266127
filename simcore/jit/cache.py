"""The compile cache: one folder for each version of a unit's sources and compile options.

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
from typing import Any, NamedTuple

import llvmlite
import numba
from numba.core.caching import CompileResultCacheImpl, NullCache
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.core.serialize import dumps
from platformdirs import user_cache_path

_CHECKSUM_SIZE = hashlib.sha256().digest_size


class Sources(NamedTuple):
    """All the source that can change the code of one unit, which is an `entry` with the kernels that it reaches."""

    name: str  # No two units have the same.
    packages: tuple[str, ...]
    without: tuple[str, ...] = ()  # Folders within those that only other units use, named as packages.

    def modules(self) -> Iterator[tuple[str, Traversable]]:
        """Each Python file, with its dotted name. That of a package's own file ends in `__init__`."""
        for package in ("simcore.jit", *self.packages):
            yield from self._below(files(package), package)

    def _below(self, folder: Traversable, package: str) -> Iterator[tuple[str, Traversable]]:
        for child in sorted(folder.iterdir(), key=lambda child: child.name):
            name = f"{package}.{child.name}"
            if child.is_dir() and name not in self.without:
                yield from self._below(child, name)
            elif name.endswith(".py") and child.is_file():
                yield name.removesuffix(".py"), child


def cache_root() -> Path:
    return Path(os.environ.get("EVENHAND_CACHE") or user_cache_path("evenhand", appauthor=False))


def cache_folder(sources: Sources) -> Path:
    """Where the compiled code of a unit is kept."""
    compiler = f"{numba.__version__} {llvmlite.__version__} {sys.version} {numba.config.BOUNDSCHECK}"
    digest = hashlib.sha256(compiler.encode())
    for name, file in sources.modules():
        source = file.read_bytes()
        digest.update(f"{name!r} {len(source)}\n".encode() + source)
    return cache_root() / f"{sources.name}-{digest.hexdigest()[:16]}"


def _short_digest(thing: object) -> str:
    return hashlib.sha256(str(thing).encode()).hexdigest()[:16]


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


class _Results(CompileResultCacheImpl):
    def __init__(self) -> None:
        """Skip numba's search for a folder."""


class Cache(NullCache):
    """The files of one entry. Their faults, and having no folder, only ever cost a compile."""

    def __init__(self, name: str, sources: Sources) -> None:
        processor = _short_digest(cpu_target.target_context.codegen().magic_tuple())
        self._stem = f"{name}.{processor}"
        self._folder = cache_folder(sources)
        self._results = _Results()

    def _path(self, sig: Any) -> Path:
        """The file for these types of argument."""
        return self._folder / f"{self._stem}.{_short_digest([str(kind) for kind in sig])}.nbc"

    def has_code(self) -> bool:
        """Whether a sound copy of the entry has been kept for this kind of processor."""
        try:
            return any(_read(path) for path in self._folder.glob(f"{self._stem}.*.nbc"))
        except OSError:
            return False

    def can_keep(self) -> bool:
        """Whether compiled code can be saved. This makes the folder, if it can."""
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self._folder).close()
        except OSError:
            return False
        return True

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Numba would load its whole compiler here, which takes longer than a short run.
        rtsys.initialize(target_context)
        code = _read(self._path(sig))
        if code is None:
            return None
        try:
            return self._results.rebuild(target_context, pickle.loads(code))
        except Exception:  # A sound pickle can still name something that an upgraded library has dropped.
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        if not data.library.has_dynamic_globals:
            with contextlib.suppress(OSError):
                self._folder.mkdir(parents=True, exist_ok=True)
                _write(self._path(sig), dumps(self._results.reduce(data)))
