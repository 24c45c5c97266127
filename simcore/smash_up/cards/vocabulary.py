"""The words of a faction file, the keys that go with each, and the file's limits. docs/factions.md explains them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from simcore.jit.records import code_names
from simcore.smash_up.kernels import codes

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


PLAYERS = _words(codes.Who)
PLACES = _words(codes.Place)
HOLDINGS = _words(codes.Holding)
REFERENCES = _words(codes.Ref, "none")
ZONES = _words(codes.Zone, "wherever", "base_deck")
TYPES = _words(codes.Type, "base", "blank")
NAMES = _words(codes.Name)
HOSTS = _words(codes.AttachedTo, "anything")
HAVINGS = _words(codes.Having, "anything")
RANKS = _words(codes.Rank, "none")
GROUPS = _words(codes.Per)
LIKENESSES = _words(codes.Same, "nothing")
STATS = _words(codes.Stat, "number", "count", "power", "counters")
CAUSES = _words(codes.Cause)
LIMITS = _words(codes.Limit)
DURATIONS = _words(codes.Until)
HARMS = _words(codes.Harm)
SOURCES = _words(codes.Source)

MEASURES = ("count", "power", "counters")  # The keys of a value that hold a selector.
POWER_LIMITS = ("min_power", "max_power", "power_below")
COMPARISONS = ("equals", "at_least", "at_most")

# The keys that every step, ability and ongoing effect takes.
COMMON_KEYS = {"do": ("may", "if"), "when": ("steps", "who", "if"), "effect": ("if",)}

# The further keys of each verb.
_PICKING = ("who", "cards", "pick", "at_least", "random", "cost", "one_per_base")
_GROUPING = (*_PICKING, "same")
VERB_KEYS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("destroy", "return", "deck_top", "deck_bottom", "shuffle_in"), _GROUPING),
    **dict.fromkeys(("move", "play"), (*_PICKING, "to")),
    "boost": (*_GROUPING, "amount", "until"),
    **dict.fromkeys(("add_counters", "move_counters"), (*_GROUPING, "amount")),
    **dict.fromkeys(("take_control", "cancel"), (*_GROUPING, "until")),
    **dict.fromkeys(("reattach", "take", "discard", "choose"), _GROUPING),
    "extra": ("who", "cards", "pick", "to"),
    **dict.fromkeys(("arrange", "replace_base", "choose_faction"), ("who",)),
    "choose_base": ("who", "at", "cost"),
    "choose_player": ("who", "whom", "cost"),
    "either": ("options",),
    **dict.fromkeys(("draw", "draw_up_to", "gain_vp"), ("who", "amount")),
    **dict.fromkeys(("reveal", "look"), ("who", "zone", "whose", "amount")),
    **dict.fromkeys(("breakpoint", "set_breakpoint"), ("who", "at", "amount", "until")),
    "ban": ("who", "whom", "cards", "until"),
    "may_ignore_base": ("who", "until"),
}
# The zones in which a verb can pick cards, where that is not only in play.
VERB_ZONES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("deck_top", "deck_bottom", "shuffle_in", "play", "choose"), ZONES),
    "take": ("discard", "deck"),
    "discard": ("hand", "deck"),
}

OWN_MOMENTS = ("play", "your_turn", "talent")  # The triggers that answer no event.
SCORED = ("on_scoring", "after_scoring", "base_replaced")  # Those at which a base has winners.
CARD_EVENTS = ("played", "destroyed", "moved", "returned", "discarded", "affected", "would_be_destroyed")

# The further keys of each trigger.
_ANSWERING = ("may", "from", "limit", "by")
TRIGGER_KEYS: dict[str, tuple[str, ...]] = {
    "play": ("may",),
    "your_turn": ("may", "from", "limit"),
    "talent": ("may", "limit"),
    **dict.fromkeys(("turn_start", "turn_end"), _ANSWERING),
    **dict.fromkeys(("before_scoring", *SCORED), (*_ANSWERING, "at")),
    "played": (*_ANSWERING, "at", "of"),
    **dict.fromkeys(("destroyed", "moved", "returned", "affected"), (*_ANSWERING, "at", "of", "cause")),
    "discarded": (*_ANSWERING, "of", "cause"),
    "would_be_destroyed": ("limit", "by", "at", "of", "cause"),
}

# The further keys of each ongoing effect.
EFFECT_KEYS: dict[str, tuple[str, ...]] = {
    "power": ("cards", "amount"),
    "player_power": ("who", "at", "amount"),
    **dict.fromkeys(("breakpoint", "set_breakpoint"), ("at", "amount")),
    "protect": ("cards", "against", "from", "spent", "sheds"),
    **dict.fromkeys(("ban", "play_from_discard"), ("who", "at", "cards")),
    "extra": ("who", "at", "cards", "amount"),
    "tag": ("cards", "tag"),
    "ignore_base": ("who", "at"),
    "cancel": ("cards",),
}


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
