"""The commented files that `evenhand new` writes. Loads no numba."""

from pathlib import Path

from simcore.errors import InputError
from simcore.inputs.names import fold, match
from simcore.registry import GAMES, definition
from simcore.saving import expanded, write_new

KINDS = ("faction", "rules", "position", "box", "schema")
_RULES_HEAD = """# Changes to the rules, for --rules FILE. Remove the # before the lines that you want, and edit them.
# Whatever the file does not name stays as it is. The settings are shown with their built-in values.
"""


def examples() -> dict[str, str]:
    """The text of each example faction, by its name."""
    return {name: text for game in GAMES for name, text in definition(game).examples().items()}


def starter(kind: str, game: str | None = None, example: str | None = None) -> str:
    """The text of a file of one of KINDS. Without `game`, rules are for all games, and a position for the last."""
    texts = {name: text for name in GAMES if (text := definition(name).starters().get(kind))}
    if game:
        game = match(game, GAMES, "game", "--game")
        if game not in texts:
            raise InputError(f"A {kind} file is only for {' or '.join(texts)}. Leave out --game.")
        texts = {game: texts[game]}
    if example is not None:
        if kind != "faction":
            raise InputError("--example names an example faction, so it goes only with `new faction`.")
        return examples()[match(example, examples(), "example", "--example")]
    if kind == "rules":
        return _RULES_HEAD + "".join(f"\n[{name}]\n{text}" for name, text in texts.items())
    return list(texts.values())[-1]


def _copy_of(faction: str, kind: str, example: str | None) -> tuple[str, str]:
    """A name for a file, and its text."""
    if kind != "faction" or example is not None:
        raise InputError("--from names a faction to copy, so it goes only with `new faction`, and without --example.")
    copies = {name: text for game in GAMES for name, text in definition(game).copies().items()}
    name = match(faction, copies, "built-in faction", "--from")
    return fold(name).replace(" ", "-"), copies[name]


def write_starter(
    kind: str,
    path: Path | None = None,
    game: str | None = None,
    example: str | None = None,
    original: str | None = None,
) -> Path:
    """Write a starting file, and never over another. `original` names a built-in faction to copy."""
    kind = match(kind, KINDS, "kind of file")
    text = starter(kind, game, example)
    name = kind if example is None else match(example, examples(), "example")
    if original is not None:
        name, text = _copy_of(original, kind, example)
    path = expanded(path or ("faction.schema.json" if kind == "schema" else f"{name}.toml"))
    write_new(path, text)
    return path
