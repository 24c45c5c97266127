"""The files that `evenhand new` writes for Smash Up. Loads no numba."""

from importlib.resources import files

from simcore.inputs.userfiles import commented_out

_FOLDER = files("simcore.smash_up")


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
