"""Writing a run's folder so that nothing finished is lost, whenever the process ends. Loads no numba."""

import errno
import os
import shutil
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from simcore.errors import InputError
from simcore.folders import dated_folder, locked
from simcore.networks.files import keep
from simcore.registry import GAMES, definition
from simcore.runs.folder import Span, Survey, chunk_name, survey, would_pass
from simcore.runs.manifest import MANIFEST, Manifest, recipe_of
from simcore.runs.plan import Plan
from simcore.runs.resuming import difference
from simcore.runs.schedule import chunks, largest_chunk
from simcore.runs.store import read_manifests, summary
from simcore.saving import expanded

_RESERVE = 100_000
_RESULTS = ("report", "study", "extra")  # The folders that commands write beside the games.


class Writer:
    """Adds chunks to one game's folder. The caller holds the run's lock."""

    def __init__(self, folder: Path, plan: Plan, games: int, earlier: Manifest | None) -> None:
        self.folder, self.plan = folder, plan
        self.manifest = earlier or Manifest(plan, recipe_of(plan), games)
        self.found = survey(folder, earlier) if earlier else Survey()
        if self.found.disputed:
            files = "".join(f"{path}\n" for path in self.found.disputed)
            raise InputError(
                f"Cannot resume {folder}: some of these files are from another run, and format 1 does not show which.\n"
                f"{files}Move those away, or move all of them to have their games played again."
            )
        if passing := [str(path) for path in self.found.foreign if would_pass(path, self.manifest, games)]:
            raise InputError(
                f"Cannot extend {folder}: these files are from another run, and would then pass for its own.\n"
                f"{summary(passing)}Move them away."
            )
        reached = max((stop for _, stop in self.found.chunks), default=0)
        if reached > games:
            raise InputError(f"{folder} already reaches {reached:,} games, and cannot shrink to {games:,}.")
        # The short last chunk of a run is played again at its full size, so that an extended run equals a longer one.
        self._kept = {span for span in chunks(plan, 0, min(games, reached + 1)) if span in self.found.chunks}
        self._outgrown = [span for span in self.found.chunks if span not in self._kept]
        self.stored = sum(stop - start for start, stop in self._kept)
        self.manifest.games = games
        self.manifest.finished = min(self.manifest.finished, games)

    def missing(self) -> Iterator[Span]:
        return (span for span in chunks(self.plan, 0, self.manifest.games) if span not in self._kept)

    def begin(self, goals: Mapping[str, Any], note: Callable[[str], None]) -> None:
        if self.found.faults:
            note(f"{summary(self.found.faults)}Playing those games again.")
        self.manifest.goals |= goals
        with _refusing(self.folder.parent):
            self.folder.mkdir(exist_ok=True)
            self._save_manifest()
            for network in self.plan.networks:
                keep(self.folder, network)
            self._discard(self.found.remains)
            _remove([self._temporary(table) for table in self.manifest.tables])

    def commit(self, start: int, stop: int, files: dict[str, bytes]) -> None:
        """Store a chunk, given the bytes of each of its tables."""
        if not self.manifest.tables:
            self.manifest.tables = tuple(sorted(files))
            self._save_manifest()
        moves = {}
        try:
            for table in sorted(self.manifest.tables_at(start), key=lambda table: table == "games"):
                temporary = self._temporary(table)
                moves[temporary] = self.folder / table / chunk_name(self.manifest, (start, stop), files[table])
                moves[temporary].parent.mkdir(exist_ok=True)
                temporary.write_bytes(files[table])
            for span in [span for span in self._outgrown if span[0] < stop and start < span[1]]:
                self.manifest.finished = min(self.manifest.finished, span[0])
                self._save_manifest()
                self._discard(list(self.found.chunks[span].values()))
                self._outgrown.remove(span)
            for temporary, path in moves.items():
                _replace(temporary, path)
        except BaseException:
            with suppress(OSError):  # Other Parquet readers should not meet half a chunk.
                _remove([*moves, *moves.values()])
            raise

    def finish(self) -> None:
        self.manifest.finished = self.manifest.games
        self._save_manifest()

    def _discard(self, paths: list[Path]) -> None:
        """Delete the run's own files. In format 1 nothing proves that a file is one, so it only loses its suffix."""
        if self.manifest.signed:
            _remove(paths)
        else:
            for path in _games_first(paths):
                _replace(path, path.with_suffix(".unused"))

    def _temporary(self, name: str) -> Path:
        return self.folder / f".{name}.tmp"

    def _save_manifest(self) -> None:
        temporary = self._temporary("manifest")
        with temporary.open("w", encoding="utf-8") as file:
            file.write(self.manifest.text())
            file.flush()
            os.fsync(file.fileno())  # A chunk that a power cut spoils is played again. The manifest cannot be.
        _replace(temporary, self.folder / MANIFEST)


def _games_first(paths: list[Path]) -> list[Path]:
    return sorted(paths, key=lambda path: path.parent.name != "games")


def _remove(paths: list[Path]) -> None:
    for path in _games_first(paths):
        path.unlink(missing_ok=True)


def _replace(source: Path, target: Path) -> None:
    for _ in range(20):
        with suppress(PermissionError):  # Windows refuses while a reader or a virus scanner has either file open.
            source.replace(target)
            return
        time.sleep(0.05)
    source.replace(target)


@contextmanager
def _refusing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = "a file has that name" if error.errno == errno.EEXIST else error.strerror
        raise InputError(f"Cannot write to {folder}: {reason}. Choose another folder with --out.") from None


@contextmanager
def open_writers(
    place: str | Path | None, plans: Sequence[Plan], counts: Sequence[int], resume: bool
) -> Iterator[list[Writer]]:
    """Lock a run's folder and check it. Nothing in a run changes until a writer begins."""
    if len({plan.game for plan in plans}) != len(plans) or not plans:
        raise InputError("A run holds one plan for each of its games.")
    folder = expanded("runs" if place is None else place)
    with _refusing(folder):
        if not folder.exists() or place is None:  # So that a refusal leaves no empty folder behind.
            nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
            _check_space(nearest, sum(map(_bytes_needed, plans, counts)))
        if place is None:
            folder = dated_folder(folder)
        folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        with _refusing(folder):
            earlier = read_manifests(folder)
            _check_folder(folder, plans, earlier, resume)
            writers = [
                Writer(folder / plan.game, plan, games, earlier.get(plan.game))
                for plan, games in zip(plans, counts, strict=True)
            ]
            _check_space(folder, sum(_bytes_needed(each.plan, each.manifest.games, each.stored) for each in writers))
        yield writers


def _check_folder(folder: Path, plans: Sequence[Plan], earlier: dict[str, Manifest], resume: bool) -> None:
    if earlier and not resume:
        raise InputError(f"{folder} already holds a run. Add --resume to finish or extend it, or choose another --out.")
    for name in GAMES if earlier else (*GAMES, *_RESULTS):
        if name not in earlier and any((folder / name).glob("[!.]*")):
            raise InputError(f"{folder / name} holds files but belongs to no run. Choose another folder with --out.")
    if earlier and not any(plan.game in earlier for plan in plans):
        raise InputError(f"Cannot resume {folder}: it is a run of {next(iter(earlier))}, not of {plans[0].game}.")
    for plan in plans:
        if plan.game in earlier and (reason := difference(earlier[plan.game], plan)):
            raise InputError(f"Cannot resume {folder / plan.game}: {reason}")


def _bytes_needed(plan: Plan, games: int, stored: int = 0) -> int:
    per_chunk, each, each_logged = definition(plan.game).bytes_on_disk
    per_seat = (games - stored) * each + max(0, min(plan.events, games) - stored) * each_logged
    return (games - stored) * per_chunk // largest_chunk(plan) + per_seat * sum(plan.players) // len(plan.players)


def _check_space(folder: Path, needed: int) -> None:
    free = shutil.disk_usage(folder).free
    if needed and needed + _RESERVE > free:
        raise InputError(
            f"This run needs about {(needed + _RESERVE) / 1e6:,.1f} MB, and the disk of {folder} has "
            f"{free / 1e6:,.1f} MB free. Lower --games or --events, or choose another disk with --out."
        )
