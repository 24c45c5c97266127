"""What a game supplies on the Python side, and how to find one. Loads no numba."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import polars as pl

    from simcore.engine import Engine

GAMES = ("smiley-face", "smash-up")

Rules = dict[str, Any]  # A game's full resolved rules, as plain JSON data. A run's manifest stores them.
AgentData = dict[str, Any]  # Plain JSON data too. A manifest stores it, and it goes to a cluster with the work.


class Weight(NamedTuple):
    """One number that steers a game's heuristic."""

    default: float
    step: float  # A change large enough to matter. Tuning leaves a weight alone where this is 0.
    meaning: str


class Restriction(NamedTuple):
    """Something that an agent does not choose, in some rounds, while it has another option."""

    topic: str  # One of the game's `topics`.
    first_round: int = 1
    last_round: int | None = None


@dataclass(frozen=True)
class Agent:
    """A player, fully resolved."""

    name: str
    kind: str = "heuristic"  # Or "random", or "search".
    simulations: int = 0
    weights: Mapping[str, float] = field(default_factory=dict)  # Those left out keep their defaults.
    restrictions: tuple[Restriction, ...] = ()


class Change(NamedTuple):
    """One value that a user changes, by a rules file or by `--set`."""

    owner: str  # "game", or a name such as "Zapbot" or "Robots/Zapbot", as the user wrote it.
    setting: str
    value: Any
    place: str  # Where it was written, for messages.


class Document(NamedTuple):
    """A user's TOML file."""

    data: dict[str, Any]
    text: str  # To find line numbers in.
    place: str  # The file's name, for messages.


class Definition(ABC):
    """A game's fixed facts. Nothing here but `engine` loads numba."""

    name: str  # As in `--game`.
    title: str
    behaviour_version: int  # Rises whenever a seed would give another game.
    player_counts: range
    default_players: tuple[int, ...]
    weights: Mapping[str, Weight]

    @abstractmethod
    def rules(self, changes: Sequence[Change] = (), factions: Sequence[Document] = ()) -> Rules:
        """The built-in rules with a user's factions added and changes made. Raises InputError."""

    @abstractmethod
    def amend(self, rules: Rules, changes: Sequence[Change]) -> Rules:
        """A copy of resolved rules with further changes made. Raises InputError."""

    @abstractmethod
    def knows(self, owner: str, setting: str) -> bool:
        """Whether a change names something of this game's built-in rules."""

    def agent_data(self) -> AgentData:
        """All that agents take from this install's data files, starting with the default weights."""
        return {"weights": {name: weight.default for name, weight in self.weights.items()}}

    def factions(self, rules: Rules) -> list[str]:
        """The factions that can be played, in the order of their indexes. Empty for a game without them."""
        return []

    @abstractmethod
    def topics(self, rules: Rules) -> list[str]:
        """The verbs and cards that an agent can be forbidden, in the order of their indexes."""

    @abstractmethod
    def narrate(self, events: pl.DataFrame, seats: pl.DataFrame) -> Iterator[tuple[int, str]]:
        """Tell one game from its rows in `events` and `seats`, with a running score. Yields (step, line)."""

    @abstractmethod
    def engine(self, rules: Rules) -> Engine:
        """A new engine. Each thread needs its own."""


def definition(name: str) -> Definition:
    """The definition of one of GAMES."""
    found: Definition = import_module(f"simcore.{name.replace('-', '_')}.definition").DEFINITION
    return found
