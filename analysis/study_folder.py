"""A study's files in `study/<game>/`: its tables, and in `parts/` the finished work that a resumed study takes up.

Each is a Parquet file whose metadata holds the identity of its run.
"""

import io
import warnings
from pathlib import Path
from typing import NamedTuple, cast

import polars as pl

from simcore.errors import InputError
from simcore.saving import write_over
from simcore.store import Run, RunWarning

_RUN, _GAMES = "evenhand_run", "evenhand_games"  # Keys of the metadata.
_UNREADABLE = (OSError, pl.exceptions.PolarsError, pl.exceptions.PanicException)


class Part(NamedTuple):
    frame: pl.DataFrame
    games: int  # How many it took.


class StudyFolder:
    def __init__(self, run: Run, game: str) -> None:
        self._folder = cast(Path, run.folder) / "study" / game
        self._identity, self._signed = run.identity(game), run.manifest(game).signed

    def tables(self) -> dict[str, pl.DataFrame]:
        """The tables by name. Those of another run are left out, and named in a warning."""
        tables = {}
        for path in self._paths():
            try:
                frame, metadata = _read(path)
            except _UNREADABLE as error:
                raise InputError(f"{path} is damaged ({error}). Delete it to report on the rest.") from error
            if self._owns(metadata):
                tables[path.stem] = frame
            else:
                warnings.warn(f"{path} does not belong to this run, and is left out.", RunWarning, 1)
        return tables

    def refuse_foreign_tables(self) -> None:
        """Make sure that all the tables here are ours to replace."""
        for path in self._paths():
            try:
                if not self._owns(_read(path)[1]):
                    raise InputError(f"{path} does not belong to this run. Move it away, and resume again.")
            except _UNREADABLE:
                raise InputError(f"{path} is damaged. Delete it, and resume again.") from None

    def has(self, name: str) -> bool:
        return (self._folder / f"{name}.parquet").exists()

    def save(self, tables: dict[str, pl.DataFrame]) -> None:
        for name, frame in tables.items():
            _write(self._folder / f"{name}.parquet", frame, {_RUN: self._identity})

    def remove(self, *names: str) -> None:
        for name in names:
            (self._folder / f"{name}.parquet").unlink(missing_ok=True)

    def clear(self) -> None:
        """Remove the tables, but not the parts."""
        self.remove(*(path.stem for path in self._paths()))

    def part(self, name: str) -> Part | None:
        """A finished part, unless it is missing or damaged."""
        try:
            frame, metadata = _read(self._part_path(name))
        except _UNREADABLE:
            return None
        return Part(frame, int(metadata[_GAMES])) if metadata.get(_RUN) == self._identity else None

    def keep(self, name: str, frame: pl.DataFrame, games: int) -> Part:
        _write(self._part_path(name), frame, {_RUN: self._identity, _GAMES: str(games)})
        return Part(frame, games)

    def _part_path(self, name: str) -> Path:
        return self._folder / "parts" / f"{name}-{self._identity}.parquet"

    def _paths(self) -> list[Path]:
        return sorted(self._folder.glob("[!.]*.parquet"))

    def _owns(self, metadata: dict[str, str]) -> bool:
        return metadata.get(_RUN) == (self._identity if self._signed else None)


def study_tables(run: Run, game: str) -> dict[str, pl.DataFrame]:
    """The results that a study left in a run's folder, by name. Empty for a plain run."""
    return {} if run.folder is None else StudyFolder(run, game).tables()


def _read(path: Path) -> tuple[pl.DataFrame, dict[str, str]]:
    content = path.read_bytes()
    return pl.read_parquet(content), pl.read_parquet_metadata(io.BytesIO(content))


def _write(path: Path, frame: pl.DataFrame, metadata: dict[str, str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    frame.write_parquet(buffer := io.BytesIO(), metadata=metadata)
    write_over(path, buffer.getvalue())
