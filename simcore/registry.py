"""Where games are registered: the one way from shared code to a game's own. Loads no numba."""

from __future__ import annotations

from abc import abstractmethod
from importlib import import_module
from typing import TYPE_CHECKING

from simcore.game import Definition, Rules

if TYPE_CHECKING:
    from simcore.engine import Engine

GAMES = ("smiley-face", "smash-up")


class Playable(Definition):
    """A game's facts, and the engine that is built on them. `simcore.<game>.definition.DEFINITION` is one of these."""

    @abstractmethod
    def engine(self, rules: Rules) -> Engine:
        """A new engine, which loads numba. Each thread needs its own."""


def package_name(game: str) -> str:
    return game.replace("-", "_")


def definition(name: str) -> Playable:
    """The definition of one of GAMES."""
    found: Playable = import_module(f"simcore.{package_name(name)}.definition").DEFINITION
    return found
