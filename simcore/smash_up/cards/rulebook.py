"""The built-in rules as plain data, and walking through rules."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from simcore.game import Rules

Data = dict[str, Any]  # A faction, card, base, ability, step or the like, in the form of a faction file.

FACTION_SIZE = 20
BLANK = "Blank"  # The name of a card that can be drawn and discarded, but never played.


def read_data(name: str) -> Data:
    return tomllib.loads(files("simcore.smash_up").joinpath(name).read_text("utf-8"))


def built_in() -> Rules:
    """The core set. `core` marks the factions whose bases are in every game."""
    names = sorted(file.name for file in files("simcore.smash_up").joinpath("factions/core").iterdir())
    factions = [{**read_data(f"factions/core/{name}"), "core": True} for name in names if name.endswith(".toml")]
    return {"settings": read_data("settings.toml"), "factions": factions}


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
        yield from nested_tables(item)


def measured(data: Any) -> list[Any]:
    """The selectors, as written, of all the values within some data."""
    return [table[word] for table in nested_tables(data) for word in ("count", "power", "counters") if word in table]
