"""Smiley Face's settings: their defaults, their limits, and users' changes to them."""

import copy
import tomllib
from collections.abc import Sequence
from importlib.resources import files
from typing import Any, NamedTuple

from simcore.errors import InputError, read_each, unknown_word
from simcore.game import Change, Rules
from simcore.inputs.names import candidates, match
from simcore.smiley_face.cards import MISCHIEF_NAMES
from simcore.smiley_face.kernels import codes

MAX_POINTS = 100  # On one round card or token.


class Limits(NamedTuple):
    """What a number, or each number of a list, may be."""

    most: int
    least: int = 0
    lengths: range | None = None  # None for a single number.


LIMITS = {
    "hand_sizes": Limits(codes.MAX_HAND, 1, range(5, 6)),
    "emotion_copies": Limits(codes.MAX_EMOTION_COPIES, 0, range(codes.VALUES, codes.VALUES + 1)),
    "mischief_copies": Limits(codes.MAX_MISCHIEF_COPIES, 0, range(codes.KINDS, codes.KINDS + 1)),
    "round_points": Limits(MAX_POINTS, 0, range(1, codes.MAX_ROUNDS + 1)),
    "tokens": Limits(MAX_POINTS, 0, range(1, codes.MAX_TOKENS + 1)),
    "first_suit_bonus": Limits(10),
}
SWITCHES = ("support_out_players", "support_needs_gift", "mutual_support")
ASSUMED = ("emotion_copies", "mischief_copies", "round_points", "tokens", *SWITCHES)
_CARD_SETTINGS = ("copies", "banned")


def built_in_text() -> str:
    """The commented data file."""
    return files("simcore.smiley_face").joinpath("settings.toml").read_text(encoding="utf-8")


def built_in() -> Rules:
    return {"settings": tomllib.loads(built_in_text())}


def knows(owner: str, setting: str) -> bool:
    if candidates(owner, ["game"]):
        return bool(candidates(setting, [*LIMITS, *SWITCHES]))
    return bool(candidates(owner, MISCHIEF_NAMES))


def whole_number(value: Any, least: int, most: int, what: str) -> int:
    """Check one number. `what` names it, after its place."""
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    if not is_number or not least <= value <= most or value % 1:
        raise InputError(f"{what} must be a whole number from {least} to {most}, not {_shown(value)}.")
    return int(value)


def switch(value: Any, what: str) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"{what} must be true or false, not {_shown(value)}.")
    return value


def _shown(value: Any) -> str:
    if isinstance(value, int) and abs(value) > 10**30:
        return "so large a number"
    text = str(value).lower() if isinstance(value, bool) else repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def _checked(name: str, value: Any, place: str) -> Any:
    if name in SWITCHES:
        return switch(value, f"{place}: {name}")
    most, least, lengths = LIMITS[name]
    if lengths is None:
        return whole_number(value, least, most, f"{place}: {name}")
    values = value if isinstance(value, list | tuple) else [value]
    if len(values) not in lengths:
        wanted = f"{lengths[0]} to {lengths[-1]}" if len(lengths) > 1 else lengths[0]
        example = built_in()["settings"][name]
        raise InputError(f"{place}: {name} must be a list of {wanted} numbers, such as {example}, not {_shown(value)}.")
    return [whole_number(number, least, most, f"{place}: each entry of {name}") for number in values]


def _change_card(settings: dict[str, Any], change: Change) -> None:
    owners = candidates(change.owner, MISCHIEF_NAMES)
    if len(owners) != 1:
        message = f"{change.place}: Smiley Face has no mischief card '{change.owner}'."
        raise unknown_word(message, change.owner, ["game", *MISCHIEF_NAMES])
    kind = MISCHIEF_NAMES.index(owners[0])
    what = f"{change.place}: {owners[0]}"
    setting = match(change.setting, _CARD_SETTINGS, "setting of a mischief card", change.place)
    if setting == "copies":
        settings["mischief_copies"][kind] = whole_number(change.value, 0, codes.MAX_MISCHIEF_COPIES, f"{what}.copies")
    elif setting == "banned" and switch(change.value, f"{what}.banned"):
        settings["mischief_copies"][kind] = 0


def amend(rules: Rules, changes: Sequence[Change]) -> Rules:
    rules = copy.deepcopy(rules)
    settings = rules["settings"]
    places = {}  # Where each setting was last changed.

    def make(change: Change) -> None:
        if candidates(change.owner, ["game"]):
            name = match(change.setting, settings, "Smiley Face setting", change.place)
            settings[name] = _checked(name, change.value, change.place)
            places[name] = change.place
        else:
            _change_card(settings, change)

    read_each(make, changes)
    rounds, tokens = len(settings["round_points"]), len(settings["tokens"])
    if tokens < rounds:
        place = places.get("tokens") or places["round_points"]
        raise InputError(f"{place}: {rounds} rounds need at least {rounds} entries in tokens, and it has {tokens}.")
    if not any(settings["emotion_copies"]):
        raise InputError(f"{places['emotion_copies']}: emotion_copies leaves no emotion card, so nobody could score.")
    return rules


def card_copies(settings: dict[str, Any]) -> list[int]:
    """How many copies of each card the deck has, by its code."""
    return [*settings["emotion_copies"] * codes.SUITS, *settings["mischief_copies"]]
