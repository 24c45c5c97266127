"""The one way from the shared code of `reports` to a game's own: a module of an agreed name."""

from importlib import import_module
from typing import Any, Literal

from simcore.registry import package_name


def game_module(folder: Literal["chapters", "terminal", "wording"], game: str, name: str) -> Any:
    """`reports.<folder>.<game>.<name>`. Each game has three, whose protocols stand where they are used:

    - `chapters.<game>.chapter` is a `chapters.report.GameChapter`;
    - `terminal.<game>.headline` is a `terminal.headline.GameHeadline`;
    - `wording.<game>.position` is a `wording.position.GamePosition`.
    """
    return import_module(f"reports.{folder}.{package_name(game)}.{name}")
