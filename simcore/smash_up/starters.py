"""The files that `evenhand new` writes for Smash Up. Loads no numba."""

import re
from importlib.resources import files

from simcore.inputs.userfiles import commented_out
from simcore.smash_up.cards.sets import CORE, Boxed, every_faction

_FOLDER = files("simcore.smash_up")
_COPY_OF_CORE = """# A copy of {name}. It has another name, since the core factions are always loaded.
# Its bases are copies too, which join the originals in the games that it plays in.
"""
_COPY_OF_EXPANSION = """# A copy of {name}. With --faction, it takes the place of the built-in one.
# Give it another name to have both.
"""


def _text(path: str) -> str:
    return _FOLDER.joinpath(path).read_text("utf-8")


def starters() -> dict[str, str]:
    return {
        "faction": _text("templates/faction.toml"),
        "rules": f"{commented_out(_text('settings.toml'))}\n{_text('templates/rules.toml')}",
        "position": _text("templates/position.toml"),
        "schema": _text("cards/faction.schema.json"),
    }


def examples() -> dict[str, str]:
    names = sorted(file.name for file in _FOLDER.joinpath("examples").iterdir())
    return {name.removesuffix(".toml"): _text(f"examples/{name}") for name in names}


def copies() -> dict[str, str]:
    return {name: _copy(faction) for name, faction in every_faction().items()}


def _copy(faction: Boxed) -> str:
    if faction.set != CORE:
        return _COPY_OF_EXPANSION.format(name=faction.name) + faction.text
    return _COPY_OF_CORE.format(name=faction.name) + re.sub(r'(?m)^name = "', 'name = "My ', faction.text, count=1)
