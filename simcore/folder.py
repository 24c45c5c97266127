"""The stored form of one game's run: its manifest, and its chunks' files. Loads neither numba nor polars.

A chunk has a file in each table's folder, named after its games and the CRC-32 of its own bytes. The file in `games`
is put in place last and taken away first, so a chunk exists exactly while that file does.
"""

import json
import re
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from simcore.errors import InputError
from simcore.plan import Plan
from simcore.version import VERSION

FORMAT_VERSION = 1
MANIFEST = "manifest.json"

Span = tuple[int, int]  # A chunk's first `game_id`, and the one after its last.

_CHUNK_FILE = re.compile(r"(\d{11})-(\d{11})-([0-9a-f]{8})\.parquet")


@dataclass
class Manifest:
    plan: Plan
    games: int  # How many the run is to have.
    behaviour_version: int
    finished: int = 0  # Every game with a lower id has been stored at some time.
    tables: tuple[str, ...] = ()  # Known once a chunk has been played.
    product_version: str = VERSION

    def text(self) -> str:
        versions = {"format_version": FORMAT_VERSION, "product_version": self.product_version}
        own = {name: getattr(self, name) for name in ("behaviour_version", "games", "finished", "tables")}
        plan = self.plan.to_json()
        plan["rules"] = plan.pop("rules")  # The long part goes last.
        return json.dumps(versions | own | plan, indent=1) + "\n"

    def tables_at(self, start: int) -> list[str]:
        """The tables that the chunk from `start` has a file in. The first chunk has all, to give their columns."""
        return [table for table in self.tables if table != "events" or start < max(self.plan.events, 1)]


class Survey(NamedTuple):
    """What a folder holds."""

    chunks: dict[Span, dict[str, Path]]  # The sound ones, in order, with their file for each table.
    faults: list[str]  # A sentence for each chunk that is damaged or missing.
    strays: list[Path]  # Chunk files that belong to no sound chunk.


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        data: dict[str, Any] = json.loads(path.read_bytes())
        if data["format_version"] > FORMAT_VERSION:
            raise InputError(f"{path} is from Evenhand {data['product_version']}. Upgrade from {VERSION} to read it.")
        if data["game"] != folder.name:
            raise InputError(f"{path} belongs in a folder named {data['game']}.")
        counts = int(data["games"]), int(data["behaviour_version"]), int(data["finished"])
        return Manifest(Plan.from_json(data), *counts, tuple(data["tables"]), data["product_version"])
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"{path} is damaged, or is not the manifest of an Evenhand run.") from None


def chunk_name(span: Span, content: bytes) -> str:
    return f"{span[0]:011}-{span[1]:011}-{zlib.crc32(content):08x}.parquet"


def survey(folder: Path, manifest: Manifest) -> Survey:
    """Find the chunks, and check every byte of them."""
    found: dict[Span, list[Path]] = {}
    for table in manifest.tables:
        for path in sorted((folder / table).glob("*.parquet")):
            if name := _CHUNK_FILE.fullmatch(path.name):
                found.setdefault((int(name[1]), int(name[2])), []).append(path)
    result, reached = Survey({}, [], []), 0
    for span, paths in sorted(found.items()):
        present = {path.parent.name: path for path in paths}
        if "games" in present and span[0] >= reached:
            _note_gap(result, folder, reached, min(span[0], manifest.finished))
            reached = span[1]
            sound = {path.parent.name: path for path in paths if _is_sound(path, span)}
            if lacking := [table for table in manifest.tables_at(span[0]) if table not in sound]:
                table = lacking[0]
                fault = f"{present[table]} is damaged" if table in present else f"{folder / table} lacks a chunk"
                result.faults.append(f"{fault} (games {span[0]:,} to {span[1] - 1:,}).")
            else:
                result.chunks[span] = sound
        result.strays.extend(path for path in paths if path not in result.chunks.get(span, {}).values())
    _note_gap(result, folder, reached, manifest.finished)
    return result


def _note_gap(result: Survey, folder: Path, start: int, stop: int) -> None:
    if start < stop:
        result.faults.append(f"{folder / 'games'} lacks a chunk (games {start:,} to {stop - 1:,}).")


def _is_sound(path: Path, span: Span) -> bool:
    try:
        return path.name == chunk_name(span, path.read_bytes())
    except OSError:
        return False
