"""Printing a replay, and saving one of its positions."""

from pathlib import Path
from typing import Any

import tomli_w

from reports.commands.progress import plain
from simcore.registry import definition
from simcore.saving import write_new
from simcore.stepping.replay import Replay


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
    write_new(path, tomli_w.dumps(position))
