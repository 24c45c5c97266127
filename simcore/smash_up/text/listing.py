"""A run's factions as a reader meets them: the set of each, and its cards in English."""

from simcore.game import Rules
from simcore.smash_up.cards.sets import CORE
from simcore.smash_up.text.wording import entry_text, heading

OWN = "Your own"


def faction_sets(rules: Rules) -> dict[str, str]:
    """Each faction's set. Those from a user's files are a set of their own."""
    return {one["name"]: CORE if one.get("core") else one.get("set", OWN) for one in rules["factions"]}


def card_texts(rules: Rules, faction: str) -> list[tuple[str, str, str]]:
    """Each card and base of a faction: its name, that with its numbers, and what it does."""
    (found,) = (one for one in rules["factions"] if one["name"] == faction)
    return [(entry["name"], heading(entry), entry_text(entry)) for entry in (*found["card"], *found.get("base", ()))]
