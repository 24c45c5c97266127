"""The shared supply, a deck of identical cards that belong to no faction. Rules have it only if a card uses it."""

from simcore.game import Rules
from simcore.smash_up.cards.rulebook import Data, nested_tables, read_data
from simcore.smash_up.mechanics.rows import Need
from simcore.smash_up.mechanics.verbs import VERBS

_DRAWING = {word for word, verb in VERBS.items() if Need.SUPPLY in verb.work}


def built_in_supply() -> Data:
    """In the form of a faction with one card."""
    return read_data("supply.toml")


def with_supply(rules: Rules) -> Rules:
    is_drawn_from = any(table.get("do") in _DRAWING for table in nested_tables(rules["factions"]))
    return {**rules, "supply": built_in_supply()} if is_drawn_from and "supply" not in rules else rules


def card_holders(rules: Rules) -> list[Data]:
    """The factions, and then the supply if there is one."""
    return [*rules["factions"], rules["supply"]] if "supply" in rules else list(rules["factions"])
