"""The kinds of table in a faction file, and the file's limits. The words themselves are in `mechanics/`."""

from collections.abc import Mapping
from typing import NamedTuple

from simcore.smash_up.mechanics.effects import EFFECTS
from simcore.smash_up.mechanics.keys import ABILITY_KEYS, ONGOING_KEYS, STEP_KEYS, Key
from simcore.smash_up.mechanics.rows import Mechanic, written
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


class Kind(NamedTuple):
    """Steps, abilities or ongoing effects: tables that one word heads."""

    head: str  # The key of that word.
    rows: Mapping[str, Mechanic]
    keys: Mapping[str, Key]
    common: tuple[str, ...]  # The keys that go with every word.

    def keys_of(self, word: str) -> tuple[str, ...]:
        keys = (*self.rows[word].keys, *self.common)
        return (*keys, "who_if") if "who" in keys and "who_if" in self.keys else keys


STEPS = Kind("do", written(VERBS), STEP_KEYS, ("may", "if"))
ABILITIES = Kind("when", written(TRIGGERS), ABILITY_KEYS, ("steps", "who", "if"))
ONGOING = Kind("effect", written(EFFECTS), ONGOING_KEYS, ("if",))
KINDS = (STEPS, ABILITIES, ONGOING)
