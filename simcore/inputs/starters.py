"""The commented files that `evenhand new` writes. Loads no numba."""

import re
from importlib.resources import files
from pathlib import Path

from simcore.errors import InputError
from simcore.game import GAMES
from simcore.inputs.names import match
from simcore.saving import expanded, write_new
from simcore.smiley_face.settings import built_in_text

KINDS = ("faction", "rules", "position", "box", "schema")
_ONLY_FOR = {"faction": "smash-up", "schema": "smash-up", "box": "smiley-face"}
_RULES_HEAD = """# Changes to the rules, for --rules FILE. Remove the # before the lines that you want, and edit them.
# Whatever the file does not name stays as it is. The settings are shown with their built-in values.
"""
_BOX_HEAD = """# Count your box: replace each figure marked "Assumed" by what your copy of Smiley Face has.
# Then run: simulate --rules FILE
"""


def _text(*path: str) -> str:
    return files("simcore").joinpath("/".join(path)).read_text("utf-8")


def examples() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in files("simcore.smash_up").joinpath("examples").iterdir())


def _settings(game: str) -> str:
    return built_in_text() if game == "smiley-face" else _text("smash_up", "settings.toml")


def _rules(game: str) -> str:
    settings = re.sub(r"(?m)^(?=\w)", "# ", _settings(game))
    return f"\n[{game}]\n{settings}\n{_text('inputs/templates', f'rules-{game}.toml')}"


def starter(kind: str, game: str | None = None, example: str | None = None) -> str:
    """The text of a file of one of KINDS."""
    game = game and match(game, GAMES, "game", "--game")
    if game and _ONLY_FOR.get(kind, game) != game:
        raise InputError(f"A {kind} file is only for {_ONLY_FOR[kind]}. Leave out --game.")
    if example is not None:
        if kind != "faction":
            raise InputError("--example names an example faction, so it goes only with `new faction`.")
        return _text("smash_up", "examples", f"{match(example, examples(), 'example', '--example')}.toml")
    if kind == "rules":
        return _RULES_HEAD + "".join(map(_rules, [game] if game else GAMES))
    if kind == "box":
        return f"{_BOX_HEAD}\n[smiley-face]\n{built_in_text()}"
    if kind == "schema":
        return _text("smash_up", "cards", "faction.schema.json")
    return _text("inputs/templates", "faction.toml" if kind == "faction" else f"position-{game or 'smash-up'}.toml")


def write_starter(kind: str, path: Path | None = None, game: str | None = None, example: str | None = None) -> Path:
    """Write a starting file, and never over another."""
    kind = match(kind, KINDS, "kind of file")
    text = starter(kind, game, example)
    name = kind if example is None else match(example, examples(), "example")
    path = expanded(path or ("faction.schema.json" if kind == "schema" else f"{name}.toml"))
    write_new(path, text)
    return path
