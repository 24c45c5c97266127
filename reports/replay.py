"""Printing a replay, and saving one of its positions."""

from pathlib import Path
from typing import Any

import tomli_w

from reports.progress import plain
from simcore.errors import InputError
from simcore.game import definition
from simcore.replay import Replay


def print_replay(replay: Replay) -> None:
    """Each line after its step, which is shown once."""
    print(f"{definition(replay.game).title}, game {replay.game_id}")
    shown = None
    for step, text in replay.lines():
        for line in text.split("\n"):
            numbered = bool(line.strip()) and step != shown
            print(f"{step if numbered else '':>5}  {plain(line)}".rstrip())
            shown = step if numbered else shown


def write_position(position: dict[str, Any], path: Path) -> None:
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(tomli_w.dumps(position))
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another name.") from None
