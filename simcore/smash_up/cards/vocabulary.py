"""The words of a faction file, the keys that go with each, and the file's limits. docs/factions.md explains them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from simcore.jit.records import code_names
from simcore.smash_up.mechanics import words
from simcore.smash_up.mechanics.effects import EFFECTS
from simcore.smash_up.mechanics.rows import written
from simcore.smash_up.mechanics.triggers import TRIGGERS
from simcore.smash_up.mechanics.verbs import VERBS

MAX_NAME = 60  # Characters.
MAX_TABLES = 3000  # In one file, at any depth.
MAX_CARDS = 40
MAX_BASES = 8
MAX_CARD_TAGS = 8
MAX_ONGOING = 8
MAX_CONDITIONS = 8
MAX_STEPS = 20  # In one list.
MAX_BRANCHES = 8
MAX_DEPTH = 4  # Of `either` within `either`.


def _words(namespace: type, *internal: str) -> tuple[str, ...]:
    return tuple(word for word in code_names(namespace).values() if word not in internal)


PLAYERS = _words(words.Who)
PLACES = _words(words.Place)
HOLDINGS = _words(words.Holding)
REFERENCES = _words(words.Ref, "none")
ZONES = _words(words.Zone, "wherever", "base_deck")
TYPES = _words(words.Type, "base", "blank")
NAMES = _words(words.Name)
HOSTS = _words(words.AttachedTo, "anything")
HAVINGS = _words(words.Having, "anything")
RANKS = _words(words.Rank, "none")
GROUPS = _words(words.Per)
LIKENESSES = _words(words.Same, "nothing")
STATS = _words(words.Stat, "number", "count", "power", "counters")
CAUSES = _words(words.Cause)
LIMITS = _words(words.Limit)
DURATIONS = _words(words.Until)
HARMS = _words(words.Harm)
SOURCES = _words(words.Source)

MEASURES = ("count", "power", "counters")  # The keys of a value that hold a selector.
POWER_LIMITS = ("min_power", "max_power", "power_below")
COMPARISONS = ("equals", "at_least", "at_most")

# The keys that every step, ability and ongoing effect takes.
COMMON_KEYS = {"do": ("may", "if"), "when": ("steps", "who", "if"), "effect": ("if",)}

VERB_KEYS = {word: row.keys for word, row in written(VERBS).items()}
TRIGGER_KEYS = {word: row.keys for word, row in written(TRIGGERS).items()}
EFFECT_KEYS = {word: row.keys for word, row in written(EFFECTS).items()}

OWN_MOMENTS = ("play", "your_turn", "talent")  # The triggers that answer no event.
SCORED = ("on_scoring", "after_scoring", "base_replaced")  # Those at which a base has winners.
CARD_EVENTS = tuple(word for word, keys in TRIGGER_KEYS.items() if "of" in keys)


def shown(value: Any) -> str:
    """A value for a message: short, and with no control characters."""
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and abs(value) > 10**12:
        return "a number that large"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = "".join(char if char.isprintable() else "?" for char in text[:MAX_NAME]) + "..." * (len(text) > MAX_NAME)
    return f"'{text}'" if isinstance(value, str) else text


class Fault(ValueError):
    """Something wrong in a faction, with the keys and list places that lead to it."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = path

    def under(self, *path: str | int) -> "Fault":
        return Fault(str(self), *path, *self.path)


class Faults(Fault):
    """Several faults, which read as the first."""

    def __init__(self, faults: list[Fault]) -> None:
        super().__init__(str(faults[0]), *faults[0].path)
        self.faults = faults


def each_fault(fault: Fault) -> list[Fault]:
    return fault.faults if isinstance(fault, Faults) else [fault]


@contextmanager
def noted(faults: list[Fault]) -> Iterator[None]:
    """Add what goes wrong within to a list, and carry on."""
    try:
        yield
    except Fault as fault:
        faults.extend(each_fault(fault))
