"""Finding a built-in set, faction, card or base by its name. Loads no numba."""

from collections import defaultdict
from typing import NamedTuple

from simcore.errors import InputError, unknown_word
from simcore.game import Selection
from simcore.inputs.names import candidates
from simcore.smash_up.assembling import assemble
from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.cards.sets import CORE, expansions, sets_meant
from simcore.smash_up.cards.supply import built_in_supply
from simcore.smash_up.checking import entries


class Found(NamedTuple):
    """A faction, or one of its cards and bases."""

    set: str
    faction: str
    entries: list[Data]


def look_up(name: str) -> list[Found]:
    """All that a name means. A faction comes before a card or base of its own name, since it holds that too."""
    factions = assemble((), (), Selection(["all"]))["factions"]
    whole = [Found(faction.get("set", CORE), faction["name"], entries(faction)) for faction in factions]
    meanings = defaultdict(list)
    for faction in whole:
        for entry in faction.entries:
            for written in (entry["name"], f"{faction.faction}/{entry['name']}"):
                meanings[written].append(faction._replace(entries=[entry]))
    supply = built_in_supply()
    meanings[supply["name"]].append(Found(supply["set"], supply["name"], supply["card"]))
    meanings.update({faction.faction: [faction] for faction in whole})
    if names := candidates(name, meanings):
        return [found for written in names for found in meanings[written]]
    meant = sets_meant(name)
    if len(meant) > 1:
        raise InputError(f"'{name}' could mean {' or '.join(meant)}.")
    if not meant:
        known = [CORE, *expansions(), *(faction.faction for faction in whole), *meanings]
        raise unknown_word(f"There is no set, faction, card or base '{name}'.", name, known)
    return [faction for faction in whole if faction.set in meant]
