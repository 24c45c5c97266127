"""Reading a run, from its folder or from memory. Loads no numba."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from simcore.errors import InputError, unknown_word
from simcore.inputs.names import match
from simcore.registry import GAMES
from simcore.runs.folder import Span, holds_chunks, survey
from simcore.runs.manifest import MANIFEST, Manifest, read_manifest, recipe_of
from simcore.runs.plan import Plan
from simcore.saving import expanded

if TYPE_CHECKING:
    import polars as pl

MOST_FAULTS_TOLD = 5


class RunWarning(UserWarning):
    """Part of a run cannot be read, or a file does not belong to it, and is left out."""


class _Part(NamedTuple):
    manifest: Manifest
    games: int
    end: int
    tables: Mapping[str, dict[Span, Path] | pl.DataFrame]


class Run:
    """The finished chunks of a run, as they were when it was opened. Get one from `open_run` or `memory_run`."""

    def __init__(self, folder: Path | None, parts: dict[str, _Part]) -> None:
        self.folder = folder  # None for a run in memory.
        self._parts = parts

    @property
    def games(self) -> list[str]:
        """The names of the games that have results."""
        return [name for name, part in self._parts.items() if part.games]

    @property
    def unstarted(self) -> list[str]:
        """The names of the games that are planned but have no results yet."""
        return [name for name, part in self._parts.items() if not part.games]

    @property
    def partial(self) -> bool:
        """Whether any planned game is not there."""
        return any(part.games < part.manifest.games for part in self._parts.values())

    def plan(self, game: str) -> Plan:
        """The seed, rules, agents and decks."""
        return self._part(game).manifest.plan

    def count(self, game: str) -> int:
        """How many games there are."""
        return self._part(game).games

    def end(self, game: str) -> int:
        """One past the highest `game_id`. It is above `count` if the run has gaps."""
        return self._part(game).end

    def planned(self, game: str) -> int:
        """How many games there are to be."""
        return self._part(game).manifest.games

    def behaviour_version(self, game: str) -> int:
        """The version of the game's behaviour that played this run."""
        return self._part(game).manifest.behaviour_version

    def identity(self, game: str) -> str:
        """A digest of the stored plan and behaviour version, to tie other results to. It outlasts a resume."""
        return self._part(game).manifest.identity

    def manifest(self, game: str) -> Manifest:
        return self._part(game).manifest

    def tables(self, game: str) -> list[str]:
        """The names of the tables."""
        return list(self._part(game).tables)

    def scan(self, game: str, table: str, ids: range | None = None) -> pl.LazyFrame:
        """One table, in the order of `game_id`. With `ids`, chunks that hold none of those games may be left out."""
        import polars as pl

        part = self._part(game)
        if not part.games:
            raise InputError(f"{self.folder} has no finished games of {game} yet.")
        if table not in part.tables:
            raise unknown_word(f"A run of {game} has no table '{table}'.", table, part.tables)
        source = part.tables[table]
        if isinstance(source, pl.DataFrame):
            return source.lazy()
        if not source and table == "events":
            return pl.LazyFrame(schema={"game_id": pl.Int64, "step": pl.Int32})
        files = [
            path for (start, stop), path in source.items() if ids is None or (start < ids.stop and ids.start < stop)
        ]
        frame = pl.scan_parquet(files or next(iter(source.values())), glob=False, hive_partitioning=False)
        return frame if files else frame.clear()

    def _part(self, game: str) -> _Part:
        name = game if game in self._parts else match(game, GAMES, "game")
        if name not in self._parts:
            raise InputError(f"This run has no games of {name}, only of {' and '.join(self._parts)}.")
        return self._parts[name]


def read_manifests(folder: str | Path) -> dict[str, Manifest]:
    """The manifest of each game in a folder. Raises InputError if one is missing, damaged or edited."""
    folder, manifests = expanded(folder), {}
    try:
        for name in GAMES:
            if (folder / name / MANIFEST).exists():
                manifests[name] = read_manifest(folder / name)
            elif holds_chunks(folder / name):
                raise InputError(
                    f"{folder / name / MANIFEST} is missing, so nothing says how the games beside it were played. "
                    f"Put it back, or move {folder / name} away to go on without them."
                )
    except OSError as error:
        raise InputError(f"Cannot read {folder}: {error.strerror}.") from None
    return manifests


def open_run(folder: str | Path) -> Run:
    """The run in a folder. Damaged chunks and other runs' files are left out, and named in a warning.

    Raises InputError if no chunk is sound.
    """
    folder = expanded(folder)
    parts, faults, foreign = {}, [], []
    for name, manifest in read_manifests(folder).items():
        found = survey(folder.absolute() / name, manifest)
        chunks = found.chunks
        files = {
            table: {span: chunk[table] for span, chunk in chunks.items() if table in chunk} for table in manifest.tables
        }
        end = max((stop for _, stop in chunks), default=0)
        parts[name] = _Part(manifest, sum(stop - start for start, stop in chunks), end, files)
        faults += found.faults
        foreign += [f"{path} does not belong to this run." for path in found.foreign]
    if not parts:
        raise InputError(_not_a_run(folder))
    run = Run(folder, parts)
    command = f'simulate --resume --out "{folder}"'
    if not run.games:
        raise InputError(f"{summary(foreign + faults)}{folder} has no finished games. To play them: {command}")
    if foreign:
        advice = "Such files are left out, and never deleted. Move them away, or other Parquet readers will count them."
        warnings.warn(f"{summary(foreign)}{advice}", RunWarning, 2)
    if faults:
        warnings.warn(f"{summary(faults)}Those games are left out. To play them again: {command}", RunWarning, 2)
    return run


def summary(faults: list[str]) -> str:
    """The first few faults, each on a line of its own."""
    more = [f"There are {len(faults) - MOST_FAULTS_TOLD:,} more."] if len(faults) > MOST_FAULTS_TOLD else []
    return "".join(f"{line}\n" for line in faults[:MOST_FAULTS_TOLD] + more)


def _not_a_run(folder: Path) -> str:
    if not folder.is_dir():
        return f"There is no folder {folder}. Give the folder that `simulate` wrote."
    if folder.name in GAMES and (folder / MANIFEST).exists():
        return f"{folder} is one game's part of a run. Give the folder above it: {folder.parent}"
    inside = sorted(path.parent.parent for name in GAMES for path in folder.glob(f"*/{name}/{MANIFEST}"))
    hint = f"Did you mean {inside[-1]}?" if inside else "Give the folder that `simulate` wrote."
    return f"{folder} is not a run: it has no <game>/{MANIFEST}. {hint}"


def memory_run(plan: Plan, tables: Mapping[str, pl.DataFrame]) -> Run:
    """The tables that `play` gave, to be read as a run."""
    games = len(tables["games"])
    manifest = Manifest(plan, recipe_of(plan), games, games, tuple(tables))
    end = int(tables["games"]["game_id"].to_numpy().max(initial=-1)) + 1
    return Run(None, {plan.game: _Part(manifest, games, end, tables)})
