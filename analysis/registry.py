"""The one way from shared analysis to a game's own: a module of an agreed name in `analysis.<game>`."""

from importlib import import_module
from types import ModuleType
from typing import Literal

from simcore.registry import package_name


def game_module(game: str, job: Literal["study", "measures", "targets"]) -> ModuleType:
    """A game's part in a study, in a comparison of rules, or in a search for balance."""
    return import_module(f"analysis.{package_name(game)}.{job}")
