"""The chunks in one game's folder, and what else lies among them. Loads neither numba nor polars.

A chunk has a file in each table's folder, named after its games, its run and the CRC-32 of its own bytes. The file in
`games` is put in place last and taken away first, so a chunk exists exactly while that file does.
"""

import re
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from simcore.runs.manifest import Manifest
from simcore.runs.schedule import chunks

Span = tuple[int, int]  # A chunk's first `game_id`, and the one after its last.

_CHUNK_FILE = re.compile(r"(?P<start>\d{11})-(?P<stop>\d{11})(?:-(?P<run>[0-9a-f]{16}))?-[0-9a-f]{8}\.parquet")


@dataclass
class Survey:
    """What a folder holds."""

    chunks: dict[Span, dict[str, Path]] = field(default_factory=dict)  # The sound ones, in order, by table.
    faults: list[str] = field(default_factory=list)  # A sentence for each chunk that is damaged or missing.
    remains: list[Path] = field(default_factory=list)  # What is left of damaged and unfinished chunks.
    foreign: list[Path] = field(default_factory=list)  # Parquet files that the run did not write.
    disputed: list[Path] = field(default_factory=list)  # Rivals for one place, where nothing shows whose they are.


def chunk_name(manifest: Manifest, span: Span, content: bytes) -> str:
    run = f"-{manifest.identity}" if manifest.signed else ""
    return f"{span[0]:011}-{span[1]:011}{run}-{zlib.crc32(content):08x}.parquet"


def holds_chunks(folder: Path) -> bool:
    return any(_CHUNK_FILE.fullmatch(path.name) for path in folder.glob("*/*.parquet"))


def would_pass(path: Path, manifest: Manifest, games: int) -> bool:
    """Whether a foreign file could be taken for the run's own, once a run without an identity has grown to `games`."""
    name = _CHUNK_FILE.fullmatch(path.name)
    return bool(name and not manifest.signed and not name["run"] and manifest.games < int(name["stop"]) <= games)


def survey(folder: Path, manifest: Manifest) -> Survey:
    """Find the chunks, and check every byte of them."""
    result, reached = Survey(), 0
    files = _files_by_span(folder, manifest, result)
    begun = [span for span, paths in files.items() if any(path.parent.name == "games" for path in paths)]
    counted = _without_overlaps(begun, manifest)
    for span in counted:
        _note_gap(result, folder, reached, min(span[0], manifest.finished))
        _add_chunk(result, folder, manifest, span, files.pop(span))
        reached = span[1]
    _note_gap(result, folder, reached, manifest.finished)
    # A chunk is removed before another takes its games, so these were copied in.
    for span in set(begun) - set(counted):
        result.foreign += files.pop(span)
    result.remains += [path for paths in files.values() for path in paths]
    result.foreign.sort()
    return result


def _files_by_span(folder: Path, manifest: Manifest, result: Survey) -> dict[Span, list[Path]]:
    """The files whose names fit this run. The others are noted as foreign."""
    found: dict[Span, list[Path]] = {}
    run = manifest.identity if manifest.signed else None
    for table in manifest.tables:
        for path in sorted((folder / table).glob("[!.]*.parquet")):
            name = _CHUNK_FILE.fullmatch(path.name)
            if name and name["run"] == run and int(name["start"]) < int(name["stop"]) <= manifest.games:
                found.setdefault((int(name["start"]), int(name["stop"])), []).append(path)
            else:
                result.foreign.append(path)
    return found


def _without_overlaps(spans: list[Span], manifest: Manifest) -> list[Span]:
    """The spans in order. Of two that share games, the one that the run's own schedule gives is kept."""
    end = max((stop for _, stop in spans), default=0)
    scheduled = set(chunks(manifest.plan, 0, min(manifest.games, 2 * end)))
    kept: list[Span] = []
    for span in sorted(spans):
        if not kept or kept[-1][1] <= span[0]:
            kept.append(span)
        elif span in scheduled:
            kept[-1] = span
    return kept


def _add_chunk(result: Survey, folder: Path, manifest: Manifest, span: Span, paths: list[Path]) -> None:
    games = f"(games {span[0]:,} to {span[1] - 1:,})"
    whole = [path for path in paths if _is_sound(path, manifest, span)]
    sound = {path.parent.name: path for path in whole}
    spare = [path for path in whole if path != sound[path.parent.name]]
    if spare and not manifest.signed:
        rivals = [path for path in whole if path.parent.name in {other.parent.name for other in spare}]
        result.faults.append(f"One of {spare[0]} and {sound[spare[0].parent.name].name} is from another run {games}.")
        result.disputed += rivals
        return
    result.foreign += spare
    if lacking := [table for table in manifest.tables_at(span[0]) if table not in sound]:
        damaged = [path for path in paths if path.parent.name == lacking[0]]
        fault = f"{damaged[0]} is damaged" if damaged else f"{folder / lacking[0]} lacks a chunk"
        result.faults.append(f"{fault} {games}.")
        result.remains += [path for path in paths if path not in spare]
    else:
        result.chunks[span] = sound
        result.remains += [path for path in paths if path not in whole]


def _note_gap(result: Survey, folder: Path, start: int, stop: int) -> None:
    if start < stop:
        result.faults.append(f"{folder / 'games'} lacks a chunk (games {start:,} to {stop - 1:,}).")


def _is_sound(path: Path, manifest: Manifest, span: Span) -> bool:
    try:
        return path.name == chunk_name(manifest, span, path.read_bytes())
    except OSError:
        return False
