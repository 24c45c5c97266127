"""Putting rules together from the core set, the expansions that are asked for, and users' factions. Loads no numba.

The factions come in that order, and the expansions' always in one order. The base deck is built in the order of the
factions, so a matchup has the same deals whatever else is loaded.
"""

from collections.abc import Iterable, Iterator, Sequence

from simcore.errors import read_each
from simcore.game import Change, Document, Rules, Selection
from simcore.inputs.names import candidates, fold, match
from simcore.inputs.options import lists_expansions, parse_expansions
from simcore.inputs.userfiles import parse_toml
from simcore.smash_up.cards import sets
from simcore.smash_up.cards.changes import FACTION_FIELDS
from simcore.smash_up.cards.rulebook import Data, built_in, faction_names
from simcore.smash_up.cards.supply import with_supply


def assemble(changes: Sequence[Change], documents: Sequence[Document], selection: Selection) -> Rules:
    """Rules with every faction that the options need, before any change is made."""
    rules = built_in()
    core = list(rules["factions"])
    if documents:
        from simcore.smash_up.cards.reading import add_factions  # Loads pydantic.

        rules = add_factions(rules, documents)
    own = rules["factions"][len(core) :]
    present = faction_names(rules)
    places = dict.fromkeys(selection.pool, "--pool") | dict(selection.named)
    named = set(read_each(lambda name: _faction_meant(name, present, places[name]), places))
    whole, single = _listed(changes, selection)
    wanted = single | (named.union(_changed_factions(changes, present)) - set(present))
    if whole or wanted:
        boxed = [one for one in sets.expansion_factions().values() if one.set in whole or one.name in wanted]
        rules["factions"] = [*core, *_with_own(boxed, own)]
    if selection.pool:
        rules["pool"] = [name for name in faction_names(rules) if name in named]
    return rules


def _faction_meant(word: str, present: list[str], place: str) -> str:
    """A faction that is there anyway comes first, so that no expansion changes what a name means."""
    choices = present if candidates(word, present) else [*present, *sets.expansion_factions()]
    return match(word, dict.fromkeys(choices), "faction", place)


def _listed(changes: Sequence[Change], selection: Selection) -> tuple[set[str], set[str]]:
    """The sets and factions of `--expansions`, or else of the setting."""
    if selection.expansions is not None:
        return sets.read_expansions(selection.expansions, "--expansions")
    for change in filter(lists_expansions, reversed(changes)):
        return sets.read_expansions(parse_expansions(change.value, change.place), change.place)
    return set(), set()


def _changed_factions(changes: Iterable[Change], present: list[str]) -> Iterator[str]:
    """The expansions' factions that changes name, as in "Ghosts/Spectre.power" or "Ghosts.size"."""
    for change in changes:
        faction, slash, _ = change.owner.partition("/")
        if (slash or candidates(change.setting, FACTION_FIELDS)) and not candidates(faction, present):
            yield from candidates(faction, sets.expansion_factions())


def _with_own(boxed: Sequence[sets.Boxed], own: Sequence[Data]) -> list[Data]:
    """Expansions' factions and then the user's, each of which displaces any of its name."""
    from simcore.smash_up.cards.reading import read_faction  # Loads pydantic.

    taken = {fold(faction["name"]) for faction in own}
    homes = {fold(one.name): one.set for one in boxed}
    kept = [one for one in boxed if fold(one.name) not in taken]
    factions = [read_faction(parse_toml(one.text, one.path)) | {"set": one.set} for one in kept]
    for faction in own:
        home = homes.get(fold(faction["name"]))
        factions.append(faction | {"stands_in": home} if home else faction)
    return factions


def expansions_in(rules: Rules) -> list[str]:
    """The shortest list for `--expansions` that loads the same built-in factions."""
    homes = {faction["name"]: faction.get("set", faction.get("stands_in")) for faction in rules["factions"]}
    listed = []
    for home in dict.fromkeys(filter(None, homes.values())):
        members = [name for name in homes if homes[name] == home]
        listed += [home] if len(members) == len(sets.factions_of(home)) else members
    return listed


def at_table(rules: Rules, playing: Sequence[str]) -> Rules:
    """Rules without the pool, and without what the expansions add that cannot matter to a game of some factions."""
    matter = set(playing)
    factions = [
        faction
        for faction in rules["factions"]
        if "set" not in faction or rules["settings"].get("all_bases") or faction["name"] in matter
    ]
    trimmed = {"settings": rules["settings"], "factions": factions}
    if "supply" in with_supply(trimmed):
        trimmed["supply"] = rules["supply"]
    return trimmed
