"""The built-in rules as plain data, and walking through rules."""

import copy
import tomllib
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from simcore.game import Rules
from simcore.smash_up.cards.sets import CORE, factions_of

Data = dict[str, Any]  # A faction, card, base, ability, step or the like, in the form of a faction file.

FACTION_SIZE = 20
BLANK = "Blank"  # The name of a card that can be drawn and discarded, but never played.
# Rules hold these only once they are changed, so that rules stored without them stay equal to today's.
SPARSE_SETTINGS = {"all_bases": False}
_CONTAINERS = (dict, list)


def read_data(name: str) -> Data:
    return tomllib.loads(files("simcore.smash_up").joinpath(name).read_text("utf-8"))


def built_in() -> Rules:
    """The core set. `core` marks its factions, as `set` marks an expansion's, and `stands_in` a user's in its place."""
    factions = [{**copy.deepcopy(faction.data), "core": True} for faction in factions_of(CORE)]
    return {"settings": as_stored(read_data("settings.toml")), "factions": factions}


def as_stored(settings: Data) -> Data:
    """Settings without those of SPARSE_SETTINGS that have their default."""
    return {name: value for name, value in settings.items() if (name, value) not in SPARSE_SETTINGS.items()}


def faction_names(rules: Rules) -> list[str]:
    return [faction["name"] for faction in rules["factions"]]


def pool_of(rules: Rules) -> list[str]:
    """The factions that can be played."""
    return list(rules.get("pool", faction_names(rules)))


def bases_always(rules: Rules, faction: Data) -> bool:
    """Whether a faction's bases are in the games that lack it too."""
    from_expansion = "set" in faction or "stands_in" in faction
    return bool(faction.get("core") or (from_expansion and rules["settings"].get("all_bases")))


def deck_list(faction: Data, spare_blank: bool = False) -> list[Data]:
    """The cards that a faction puts in a deck. Blanks stand in for banned cards, up to the faction's size.

    With `spare_blank`, the list ends in the blank even if the deck has no copy of it.
    """
    cards = [
        {**card, "copies": card["copies"] - card.get("blanks", 0)} for card in faction["card"] if not card.get("banned")
    ]
    blanks = faction.get("size", FACTION_SIZE) - sum(card["copies"] for card in cards)
    listed = [card for card in cards if card["copies"] > 0]
    if blanks > 0 or spare_blank:
        listed.append({"name": BLANK, "type": "blank", "copies": blanks})
    return listed


def base_list(faction: Data) -> list[Data]:
    return [base for base in faction.get("base", ()) if not base.get("banned")]


def nested_tables(data: Any) -> Iterator[Data]:
    """Every table within some data, outermost first."""
    if isinstance(data, dict):
        yield data
    for item in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        if isinstance(item, _CONTAINERS):
            yield from nested_tables(item)


def measured(data: Any) -> list[Any]:
    """The selectors, as written, of all the values within some data."""
    return [table[word] for table in nested_tables(data) for word in ("count", "power", "counters") if word in table]
