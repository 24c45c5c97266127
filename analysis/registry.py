"""The one way from shared analysis to a game's own: a module of an agreed name in `analysis.<game>`."""

from importlib import import_module
from types import ModuleType
from typing import Literal

from simcore.registry import package_name


def game_module(game: str, job: Literal["study", "measures", "targets", "moments"]) -> ModuleType:
    """A game's part in a study, a comparison of rules, a search for balance, or the chances in a replay."""
    return import_module(f"analysis.{package_name(game)}.{job}")
