"""Which settings a network can play under without practice. Loads no numba."""

from collections.abc import Mapping
from typing import Any

from simcore.smiley_face.settings import SWITCHES

_LEEWAY = {"hand_sizes": 1, "emotion_copies": 2, "mischief_copies": 2}  # For each entry of a list.
_ROUNDS, _POINTS = 2, 2


def are_near(settings: Mapping[str, Any], known: Mapping[str, Any]) -> bool:
    """The network reads the points of the rounds and the tokens that it has seen, so only their scale matters."""
    lists = (
        abs(a - b) <= most for name, most in _LEEWAY.items() for a, b in zip(settings[name], known[name], strict=True)
    )
    return (
        all(lists)
        and all(settings[name] == known[name] for name in SWITCHES)
        and abs(settings["first_suit_bonus"] - known["first_suit_bonus"]) <= 1
        and abs(len(settings["round_points"]) - len(known["round_points"])) <= _ROUNDS
        and all(abs(max(settings[name]) - max(known[name])) <= _POINTS for name in ("round_points", "tokens"))
    )
