"""The boxes that the built-in factions come in: a folder for each set, with a file for each faction."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from simcore.errors import InputError, unknown_word
from simcore.inputs.names import candidates, fold

CORE = "Core Set"
_FOLDER = files("simcore.smash_up").joinpath("factions")
_LEAST_LETTERS = 3  # In a part of a name that stands for the set.


class Boxed(NamedTuple):
    """A built-in faction."""

    name: str
    set: str
    path: str  # Within the folder of factions.
    text: str
    data: dict[str, Any]  # As it is written, and shared by all callers.


@cache
def _folders() -> dict[str, str]:
    """Each expansion's folder, by its name."""
    names = sorted(folder.name for folder in _FOLDER.iterdir() if folder.is_dir() and _files(folder.name))
    return {name.replace("-", " ").title(): name for name in names if name != "core"}


def _files(folder: str) -> list[str]:
    return sorted(file.name for file in _FOLDER.joinpath(folder).iterdir() if file.name.endswith(".toml"))


def expansions() -> list[str]:
    return list(_folders())


@cache
def factions_of(set_name: str) -> tuple[Boxed, ...]:
    folder = "core" if set_name == CORE else _folders()[set_name]
    factions = []
    for path in (f"{folder}/{name}" for name in _files(folder)):
        text = _FOLDER.joinpath(path).read_text("utf-8")
        data = tomllib.loads(text)
        factions.append(Boxed(data["name"], set_name, path, text, data))
    return tuple(factions)


def expansion_factions() -> dict[str, Boxed]:
    """Every expansion's factions by name, in the order that they have in any rules. This reads all their files."""
    return {faction.name: faction for name in expansions() for faction in factions_of(name)}


def every_faction() -> dict[str, Boxed]:
    return {faction.name: faction for faction in factions_of(CORE)} | expansion_factions()


def _has_part(name: str, part: list[str]) -> bool:
    """Whether some words in a row start as those of the part do, as "science fiction" for "sci fi"."""
    words = fold(name).split()
    rows = (words[first : first + len(part)] for first in range(len(words) - len(part) + 1))
    return any(all(map(str.startswith, row, part)) for row in rows)


def sets_meant(word: str) -> list[str]:
    """The sets that a word could mean: by a whole name, or else by a part of one."""
    names = [CORE, *expansions()]
    part = fold(word).removeprefix("the ").split()
    if len("".join(part)) < _LEAST_LETTERS:
        return []
    return candidates(" ".join(part), names) or [name for name in names if _has_part(name, part)]


def read_expansions(words: Iterable[str], place: str) -> tuple[set[str], set[str]]:
    """The whole expansions and the single factions that a list such as that of `--expansions` names."""
    whole: set[str] = set()
    single: set[str] = set()
    for word in words:
        if fold(word) == "all":
            whole.update(expansions())
        elif factions := candidates(word, every_faction()):
            single.update(factions)
        elif len(meant := sets_meant(word)) == 1:
            whole.update(meant)
        elif meant:
            raise InputError(f"{place}: '{word}' could mean {' or '.join(meant)}.")
        else:
            raise unknown_word(f"{place}: There is no set '{word}'.", word, ["all", "none", *expansions()])
    return whole - {CORE}, single


def how_to_load(name: str, loaded: Iterable[str]) -> str:
    """For a card or base of an expansion's faction that is not loaded, a message that says so. Otherwise nothing."""
    present = set(map(fold, loaded))
    owners = {
        written: (entry["name"], faction)
        for faction in expansion_factions().values()
        if fold(faction.name) not in present
        for entry in (*faction.data["card"], *faction.data.get("base", ()))
        for written in (entry["name"], f"{faction.name}/{entry['name']}")
    }
    if not (found := candidates(name, owners)):
        return ""
    card, faction = owners[found[0]]
    return (
        f"{card} belongs to {faction.name}, which these rules leave out. "
        f'Add --expansions "{faction.name}" for that faction, or --expansions "{faction.set}" for its set.'
    )
