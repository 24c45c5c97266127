"""The built-in sets, and their cards in English."""

from collections.abc import Iterable

from reports.terminal.output import say
from reports.terminal.smash_up.faction import print_entries
from simcore.smash_up.cards.sets import CORE, expansions, factions_of
from simcore.smash_up.catalogue import Found


def print_sets() -> None:
    for name in (CORE, *expansions()):
        say(name, "bold")
        say(f"  {', '.join(faction.name for faction in factions_of(name))}")
    say()
    say("`evenhand cards NAME` prints a set, faction, card or base. --expansions adds sets to the core set.")


def print_found(found: Iterable[Found]) -> None:
    for place, one in enumerate(found):
        if place:
            say()
        say(f"{one.faction} ({one.set})", "bold underline")
        print_entries(one.entries)
