"""The compile cache: one folder for each version of a game's kernel sources and compile options.

Numba's own cache misses edits to a callee in another file, and a warm one silently turns bounds checks off.
"""

import contextlib
import hashlib
import os
import sys
import tempfile
from importlib.resources import files
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import CompileResultCacheImpl, FunctionCache, IndexDataCacheFile
from numba.core.runtime import rtsys
from platformdirs import user_cache_path


def cache_folder(package: str) -> Path:
    """Where the compiled code of a game's `kernels` package is kept."""
    digest = hashlib.sha256(f"{numba.__version__} {sys.version} {numba.config.BOUNDSCHECK}".encode())
    for name in ("simcore.kernels", package):
        for source in sorted(files(name).iterdir(), key=lambda source: source.name):
            if source.name.endswith(".py"):
                digest.update(source.read_bytes())
    root = Path(os.environ.get("EVENHAND_CACHE") or user_cache_path("evenhand", appauthor=False))
    return root / f"{package.split('.')[-2]}-{digest.hexdigest()[:16]}"


def is_cached(package: str, name: str) -> bool:
    """Whether an entry has been compiled before, so that its first call will be quick."""
    return any(cache_folder(package).glob(f"{name}.*.nbc"))


class _Results(CompileResultCacheImpl):
    def __init__(self) -> None:
        """Skip numba's search for a folder."""


class _Cache(FunctionCache):
    """A cache whose faults only ever cost a compile."""

    def __init__(self, func: Any, folder: Path) -> None:
        self._impl = _Results()
        self._cache_path = str(folder)
        self._cache_file = IndexDataCacheFile(self._cache_path, func.__name__, folder.name)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(
            target_context
        )  # Numba would load its whole compiler here, which takes longer than a short run.
        try:
            stored = self._cache_file.load((sig, target_context.codegen().magic_tuple()))
            return stored and self._impl.rebuild(target_context, stored)
        except Exception:  # A damaged pickle can raise anything.
            with contextlib.suppress(OSError):
                self._cache_file.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        if not data.library.has_dynamic_globals:
            with contextlib.suppress(OSError):
                self._cache_file.save((sig, data.codegen.magic_tuple()), self._impl.reduce(data))


def can_keep(package: str) -> bool:
    """Whether compiled code can be saved. This makes the folder, if it can."""
    folder = cache_folder(package)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def open_cache(func: Any, package: str) -> FunctionCache | None:
    """The cache of one entry, or None where its folder neither exists nor can be made."""
    folder = cache_folder(package)
    with contextlib.suppress(OSError):
        if folder.is_dir() or can_keep(package):
            return _Cache(func, folder)
    return None
