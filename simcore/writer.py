"""Writing a run's folder so that nothing finished is lost, whenever the process ends. Loads no numba."""

import errno
import itertools
import os
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from simcore.errors import InputError
from simcore.folder import MANIFEST, Manifest, Span, Survey, chunk_name, survey
from simcore.game import GAMES, definition
from simcore.plan import Plan
from simcore.schedule import chunks, largest_chunk
from simcore.store import read_manifests, summary

# Bytes on disk for a chunk, for a seat in a game, and for a seat's events. Measured, and rounded up.
_BYTES = {"smiley-face": (20_000, 10, 200), "smash-up": (25_000, 10, 650)}
_RESERVE = 100_000
_OPTIONS = {"seed": "--seed", "players": "--players", "decks": "--decks", "focus": "--decks", "events": "--events"}


class Writer:
    """Adds chunks to one game's folder. The caller holds the run's lock."""

    def __init__(self, folder: Path, plan: Plan, games: int, earlier: Manifest | None) -> None:
        self.folder, self.plan = folder, plan
        self.manifest = earlier or Manifest(plan, games, definition(plan.game).behaviour_version)
        self.found = survey(folder, earlier) if earlier else Survey({}, [], [])
        reached = max((stop for _, stop in self.found.chunks), default=0)
        if reached > games:
            raise InputError(f"{folder} already reaches {reached:,} games, and cannot shrink to {games:,}.")
        # The short last chunk of a run is played again at its full size, so that an extended run equals a longer one.
        self._kept = {span for span in chunks(plan, 0, min(games, reached + 1)) if span in self.found.chunks}
        self._outgrown = [span for span in self.found.chunks if span not in self._kept]
        self.stored = sum(stop - start for start, stop in self._kept)
        self.manifest.games, self.manifest.finished = games, min(self.manifest.finished, games)

    def missing(self) -> Iterator[Span]:
        return (span for span in chunks(self.plan, 0, self.manifest.games) if span not in self._kept)

    def begin(self) -> None:
        self.folder.mkdir(exist_ok=True)
        self._save_manifest()
        _remove([*self.found.strays, *self.folder.glob(".*.tmp")])

    def commit(self, start: int, stop: int, files: dict[str, bytes]) -> None:
        """Store a chunk, given the bytes of each of its tables."""
        if not self.manifest.tables:
            self.manifest.tables = tuple(sorted(files))
            self._save_manifest()
        moves = {}
        try:
            for table in sorted(self.manifest.tables_at(start), key=lambda table: table == "games"):
                temporary = self.folder / f".{table}.tmp"
                moves[temporary] = self.folder / table / chunk_name((start, stop), files[table])
                moves[temporary].parent.mkdir(exist_ok=True)
                temporary.write_bytes(files[table])
            for span in [span for span in self._outgrown if span[0] < stop and start < span[1]]:
                self.manifest.finished = min(self.manifest.finished, span[0])
                self._save_manifest()
                _remove(list(self.found.chunks[span].values()))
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

    def _save_manifest(self) -> None:
        temporary = self.folder / ".manifest.tmp"
        with temporary.open("w", encoding="utf-8") as file:
            file.write(self.manifest.text())
            file.flush()
            os.fsync(file.fileno())  # A chunk that a power cut spoils is played again. The manifest cannot be.
        _replace(temporary, self.folder / MANIFEST)


def _remove(paths: list[Path]) -> None:
    for path in sorted(paths, key=lambda path: path.parent.name != "games"):
        path.unlink(missing_ok=True)


def _replace(source: Path, target: Path) -> None:
    for _ in range(20):
        with suppress(PermissionError):  # Windows refuses while a reader or a virus scanner has either file open.
            source.replace(target)
            return
        time.sleep(0.05)
    source.replace(target)


def _dated_folder(parent: Path) -> Path:
    stamp = time.strftime("%Y-%m-%d_%H-%M-%S")
    parent.mkdir(parents=True, exist_ok=True)
    for attempt in itertools.count(1):
        folder = parent / (stamp if attempt == 1 else f"{stamp}_{attempt}")
        with suppress(FileExistsError):
            folder.mkdir()
            break
    return folder


@contextmanager
def _refusing(folder: Path) -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise InputError(f"Another process is writing the run in {folder}. Wait for it, or stop it.") from None
    except OSError as error:
        reason = "a file has that name" if error.errno == errno.EEXIST else error.strerror
        raise InputError(f"Cannot write to {folder}: {reason}. Choose another folder with --out.") from None


@contextmanager
def open_writers(
    place: str | Path | None, plans: Sequence[Plan], counts: Sequence[int], resume: bool, note: Callable[[str], None]
) -> Iterator[list[Writer]]:
    """Lock a run's folder and make it ready. Every refusal comes before any change to a run."""
    if len({plan.game for plan in plans}) != len(plans) or not plans:
        raise InputError("A run holds one plan for each of its games.")
    folder = Path("runs" if place is None else os.path.expanduser(place))  # noqa: PTH111 (pathlib's can raise)
    with _refusing(folder):
        if not folder.exists() or place is None:  # So that a refusal leaves no empty folder behind.
            nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
            _check_space(nearest, sum(map(_bytes_needed, plans, counts)))
        if place is None:
            folder = _dated_folder(folder)
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / ".lock", timeout=0)
        lock.acquire()
    try:
        with _refusing(folder):
            earlier = read_manifests(folder)
            _check_folder(folder, plans, earlier, resume)
            writers = [
                Writer(folder / plan.game, plan, games, earlier.get(plan.game))
                for plan, games in zip(plans, counts, strict=True)
            ]
            _check_space(folder, sum(_bytes_needed(each.plan, each.manifest.games, each.stored) for each in writers))
            for writer in writers:
                if writer.found.faults:
                    note(f"{summary(writer.found.faults)}Playing those games again.")
                writer.begin()
        yield writers
    finally:
        lock.release()


def _check_folder(folder: Path, plans: Sequence[Plan], earlier: dict[str, Manifest], resume: bool) -> None:
    if earlier and not resume:
        raise InputError(f"{folder} already holds a run. Add --resume to finish or extend it, or choose another --out.")
    for name in GAMES if earlier else (*GAMES, "report"):
        if name not in earlier and any((folder / name).glob("[!.]*")):
            raise InputError(f"{folder / name} holds files but belongs to no run. Choose another folder with --out.")
    if earlier and not any(plan.game in earlier for plan in plans):
        raise InputError(f"Cannot resume {folder}: it is a run of {next(iter(earlier))}, not of {plans[0].game}.")
    for plan in plans:
        if plan.game in earlier and (reason := _difference(earlier[plan.game], plan)):
            raise InputError(f"Cannot resume {folder / plan.game}: {reason}")


def _difference(manifest: Manifest, plan: Plan) -> str:
    """Why a plan would not continue a stored run, if it would not."""
    version = definition(plan.game).behaviour_version
    if manifest.behaviour_version != version:
        return (
            f"it was played under behaviour version {manifest.behaviour_version}, and this release has {version}, "
            f"in which a seed gives other games. Finish it with Evenhand {manifest.product_version}, or start anew."
        )
    stored, given = manifest.plan.to_json(), plan.to_json()
    for key in stored:
        if stored[key] != given[key]:
            where, old, new = _first_difference(_OPTIONS.get(key, key), stored[key], given[key])
            return (
                f"it was played with {where} = {old!s:.80}, and these options give {new!s:.80}. "
                "Repeat the first options, or give only --resume and --out."
            )
    return ""


def _first_difference(where: str, old: Any, new: Any) -> tuple[str, Any, Any]:
    if isinstance(old, dict) and isinstance(new, dict):
        key = next(key for key in old | new if key not in old or key not in new or old[key] != new[key])
        return _first_difference(f"{where}.{key}", old.get(key), new.get(key))
    if isinstance(old, list) and isinstance(new, list) and all(isinstance(item, dict) for item in old + new):
        names = [[item.get("name", index) for index, item in enumerate(items)] for items in (old, new)]
        if names[0] != names[1]:
            return where, names[0], names[1]
        index = next(index for index in range(len(old)) if old[index] != new[index])
        return _first_difference(f"{where}.{names[0][index]}", old[index], new[index])
    return where, old, new


def _bytes_needed(plan: Plan, games: int, stored: int = 0) -> int:
    per_chunk, each, each_logged = _BYTES[plan.game]
    per_seat = (games - stored) * each + max(0, min(plan.events, games) - stored) * each_logged
    return (games - stored) * per_chunk // largest_chunk(plan) + per_seat * sum(plan.players) // len(plan.players)


def _check_space(folder: Path, needed: int) -> None:
    free = shutil.disk_usage(folder).free
    if needed and needed + _RESERVE > free:
        raise InputError(
            f"This run needs about {(needed + _RESERVE) / 1e6:,.1f} MB, and the disk of {folder} has "
            f"{free / 1e6:,.1f} MB free. Lower --games or --events, or choose another disk with --out."
        )
