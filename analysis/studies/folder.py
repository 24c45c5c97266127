"""A study's files in `study/<game>/`: its tables, and in `parts/` the finished work that a resumed study takes up.

Each table is a Parquet file whose metadata holds the identity of its run.
"""

import warnings
from pathlib import Path
from typing import cast

import polars as pl

from analysis.runs.parts import UNREADABLE, Parts, read_table, write_table
from simcore.errors import InputError
from simcore.runs.store import Run, RunWarning

_RUN = "evenhand_run"  # A key of the metadata.


class StudyFolder:
    def __init__(self, run: Run, game: str) -> None:
        self._folder = cast(Path, run.folder) / "study" / game
        self._identity = run.identity(game)
        self._signed = run.manifest(game).signed
        self.parts = Parts(self._folder / "parts", self._identity)

    def tables(self) -> dict[str, pl.DataFrame]:
        """The tables by name. Those of another run are left out, and named in a warning."""
        tables = {}
        for path in self._paths():
            try:
                frame, metadata = read_table(path)
            except UNREADABLE as error:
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
                if not self._owns(read_table(path)[1]):
                    raise InputError(f"{path} does not belong to this run. Move it away, and resume again.")
            except UNREADABLE:
                raise InputError(f"{path} is damaged. Delete it, and resume again.") from None

    def has(self, name: str) -> bool:
        return (self._folder / f"{name}.parquet").exists()

    def save(self, tables: dict[str, pl.DataFrame]) -> None:
        for name, frame in tables.items():
            write_table(self._folder / f"{name}.parquet", frame, {_RUN: self._identity})

    def remove(self, *names: str) -> None:
        for name in names:
            (self._folder / f"{name}.parquet").unlink(missing_ok=True)

    def clear(self) -> None:
        """Remove the tables, but not the parts."""
        self.remove(*(path.stem for path in self._paths()))

    def _paths(self) -> list[Path]:
        return sorted(self._folder.glob("[!.]*.parquet"))

    def _owns(self, metadata: dict[str, str]) -> bool:
        return metadata.get(_RUN) == (self._identity if self._signed else None)


def study_tables(run: Run, game: str) -> dict[str, pl.DataFrame]:
    """The results that a study left in a run's folder, by name. Empty for a plain run."""
    return {} if run.folder is None else StudyFolder(run, game).tables()
