"""A game told move by move."""

from reports.terminal.messages import plain
from simcore.registry import definition
from simcore.stepping.replay import Replay


def print_replay(replay: Replay) -> None:
    """Each line after its step, which is shown once."""
    print(f"{definition(replay.game).title}, game {replay.game_id}")
    shown = None
    for step, text in replay.lines():
        for line in text.split("\n"):
            margin = ""
            if line.strip() and step != shown:
                margin = str(step)
                shown = step
            print(f"{margin:>5}  {plain(line)}".rstrip())
