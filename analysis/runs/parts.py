"""Finished pieces of work on a run, kept in a folder under names that tie them to that run."""

import io
from pathlib import Path
from typing import NamedTuple

import polars as pl

from simcore.errors import InputError
from simcore.saving import make_writable_folder, write_over

_GAMES = "evenhand_games"  # A key of the metadata.
UNREADABLE = (OSError, pl.exceptions.PolarsError, pl.exceptions.PanicException)


class Part(NamedTuple):
    frame: pl.DataFrame
    games: int  # A count that its writer keeps with it.


class Parts:
    def __init__(self, folder: Path, identity: str) -> None:
        self._folder, self._identity = folder, identity

    def get(self, name: str) -> Part | None:
        """A finished part, unless it is missing or damaged."""
        try:
            frame, metadata = read_table(self._path(name))
        except UNREADABLE:
            return None
        return Part(frame, int(metadata[_GAMES])) if _GAMES in metadata else None

    def keep(self, name: str, frame: pl.DataFrame, games: int) -> Part:
        write_table(self._path(name), frame, {_GAMES: str(games)})
        return Part(frame, games)

    def check_writable(self) -> None:
        """Refuse before the work begins, if it could not be kept."""
        try:
            make_writable_folder(self._folder)
        except OSError as error:
            raise InputError(f"Cannot write in {self._folder}: {error.strerror}. Work on a copy of the run.") from None

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}-{self._identity}.parquet"


def read_table(path: Path) -> tuple[pl.DataFrame, dict[str, str]]:
    """A Parquet file's table and metadata."""
    content = path.read_bytes()
    return pl.read_parquet(content), pl.read_parquet_metadata(io.BytesIO(content))


def write_table(path: Path, frame: pl.DataFrame, metadata: dict[str, str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    frame.write_parquet(buffer := io.BytesIO(), metadata=metadata)
    write_over(path, buffer.getvalue())
