"""What a game supplies on the Python side, and the plain data that goes with it. Loads no numba."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import polars as pl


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
class Network:
    """A network file, known by a digest of its bytes."""

    digest: str
    content: bytes = field(default=b"", compare=False, repr=False)  # Empty for one that ships with Evenhand.
    ready: bool = field(default=False, compare=False)  # Whether it has had any practice that its plan calls for.


@dataclass(frozen=True)
class Agent:
    """A player, fully resolved."""

    name: str
    kind: str = "heuristic"  # Or "random", "learned", "instinct" or "search".
    simulations: int = 0
    weights: Mapping[str, float] = field(default_factory=dict)  # Those left out keep their defaults.
    restrictions: tuple[Restriction, ...] = ()
    network: Network | None = None  # What it plays by, or searches over. Without one, that is the heuristic.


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


class Selection(NamedTuple):
    """Which of the built-in factions a user wants, in their own words."""

    expansions: Sequence[str] | None = None  # Sets, single factions or "all". None leaves it to the changes.
    pool: Sequence[str] = ()  # If there are any, only these and the `named` are played.
    named: Mapping[str, str] = {}  # Factions that other options need, each with its place for messages.


USUAL_FACTIONS = Selection()


class Dial(NamedTuple):
    """One number, and how far it may be turned."""

    faction: str  # Empty for a round of Smiley Face.
    card: str  # A card, a base, or "round 3".
    setting: str
    value: int
    least: int
    most: int
    on_base: bool = False

    @property
    def name(self) -> str:
        return f"{self.faction}/{self.card}" if self.faction else self.card


Patch = Mapping[Dial, int]  # The new value of each number that changes.


class Definition(ABC):
    """A game's fixed facts. Nothing here loads numba."""

    name: str  # As in `--game`.
    title: str
    behaviour_version: int  # Rises whenever a seed would give another game.
    player_counts: range
    default_players: tuple[int, ...]
    default_agent: str
    weights: Mapping[str, Weight]
    position_key: str  # A key that only this game's position files have.
    bytes_on_disk: tuple[int, int, int]  # For a chunk, a seat in a game, and a seat's events. Measured, and rounded up.
    format_1_settings: tuple[str, ...]  # Those that the game had when runs were stored in format 1.

    @abstractmethod
    def rules(
        self, changes: Sequence[Change] = (), factions: Sequence[Document] = (), selection: Selection = USUAL_FACTIONS
    ) -> Rules:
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

    def strangers(self, rules: Rules, structures: Set[str]) -> list[str]:
        """The factions that may bring a card or base into a game whose structure is none of those given."""
        return []

    @abstractmethod
    def are_near(self, settings: Mapping[str, Any], known: Mapping[str, Any]) -> bool:
        """Whether a network that was trained under the `known` settings can play under others without practice."""

    def factions(self, rules: Rules) -> list[str]:
        """The factions that can be played: those of the pool, if there is one. Empty for a game without them."""
        return []

    def loaded_factions(self, rules: Rules) -> list[str]:
        """The factions of the rules, in the pool or not, in the order of their indexes."""
        return self.factions(rules)

    def own_factions(self, rules: Rules) -> list[str]:
        """Those that come from a user's files."""
        return []

    def expansion_factions(self) -> list[str]:
        """The built-in factions that rules have only on request."""
        return []

    def expansions(self, rules: Rules) -> list[str]:
        """A list for `--expansions` that loads the built-in factions of these rules."""
        return []

    def how_to_load(self, name: str, rules: Rules) -> str:
        """A message for a built-in card that these rules lack. Empty for any other name."""
        return ""

    def position_factions(self, position: dict[str, Any]) -> list[str]:
        """The words that an unchecked position gives as its players' factions."""
        return []

    def at_table(self, rules: Rules, playing: Sequence[str]) -> Rules:
        """Rules without the built-in factions that cannot matter to a game between some others."""
        return rules

    @abstractmethod
    def topics(self, rules: Rules) -> list[str]:
        """The verbs and cards that an agent can be forbidden, in the order of their indexes."""

    @abstractmethod
    def narrate(self, events: pl.DataFrame, seats: pl.DataFrame) -> Iterator[tuple[int, str]]:
        """Tell one game from its rows in `events` and `seats`, with a running score. Yields (step, line)."""

    @abstractmethod
    def starters(self) -> dict[str, str]:
        """The text that `evenhand new` writes for this game, by the kind of file."""

    def examples(self) -> dict[str, str]:
        """The text of each example faction, by its name."""
        return {}

    def copies(self) -> dict[str, str]:
        """The text of a faction file that starts from each built-in faction, by that faction's name."""
        return {}

    @abstractmethod
    def dials(self, rules: Rules) -> list[Dial]:
        """The numbers that a search for balance may turn."""

    @abstractmethod
    def patch_changes(self, rules: Rules, patch: Patch) -> list[Change]:
        """The changes that turn some of the `dials`."""

    def full_owner(self, rules: Rules, change: Change) -> str | None:
        """What a change is made to, in one spelling for all the ways to write it. None if there is no such name."""
        return None

    def changed_settings(self, old: Rules, new: Rules) -> Iterator[tuple[str, object, object]]:
        """Each setting that differs, with both values."""
        for name, now in new["settings"].items():
            if now != old["settings"][name]:
                yield name, old["settings"][name], now

    def changed_entries(self, old: Rules, new: Rules) -> Iterator[dict[str, Any]]:
        """The cards and bases that differ, as they now are."""
        yield from ()

    def check_cards(self, rules: Rules) -> None:
        """Raise some error if stored rules hold cards that cannot be played."""
        return

    def shorter_options(self, options: Sequence[str], rules: Rules) -> list[str]:
        """Options without the words that a user may leave out."""
        return list(options)
