"""The pages of docs/reference/ that come from the product.

`python -m tests.docs.reference` writes them, and the JSON Schema of faction files.
"""

import inspect
import tomllib
from collections import Counter
from importlib.resources import files
from pathlib import Path

import typer.main

import analysis
import cli
import reports
import simcore
from simcore.agents.strategies import strategies
from simcore.registry import GAMES, definition
from simcore.smash_up.cards import schema
from simcore.smash_up.cards.changes import SETTING_RANGES
from simcore.smiley_face.settings import LIMITS, built_in_text
from tests.docs.cards_page import cards_page

FOLDER = Path(__file__).parents[2] / "docs" / "reference"
NOTICE = "<!-- Written by `python -m tests.docs.reference`. Edit the source, not this page. -->"
SHARED_BY = 4  # An option that so many commands describe alike is told once.

# What is no part of the public API, although Python shows it.
MADE_FOR_YOU = ("InputError", "RunWarning", "Plan", "Run")
PRIVATE_PARAMETERS = {"make_plans": ("named", "note"), "write_run": ("goals", "command")}
PUBLIC_MEMBERS = {
    "Run": ("games", "partial", "plan", "count", "planned", "identity", "tables", "scan"),
    "Pool": (),
    "Plan": (),
    "InputError": (),
    "RunWarning": (),
}


def one_line(text):
    return " ".join((text or "").split())


def option_line(option):
    is_argument = option.param_type_name == "argument"
    words = [option.metavar] if is_argument else [option.opts[0], option.metavar]
    has_default = option.default not in (None, "") and option.default is not False and not option.required
    default = f" Default: {option.default}." if has_default else ""
    required = " Required." if option.required and not is_argument else ""
    return f"- `{' '.join(filter(None, words))}`: {one_line(option.help)}{default}{required}"


def commands_page():
    commands = typer.main.get_command(cli.app).commands
    uses = Counter(option_line(option) for command in commands.values() for option in command.params)
    shared = [line for line, count in uses.items() if count >= SHARED_BY and line.startswith("- `--")]
    yield "# Commands"
    yield "Each is a command of `evenhand`, and prints this with `--help`. `simulate` also works by itself."
    yield "## Shared options"
    yield "\n".join(shared)
    for name, command in commands.items():
        lines = {option.opts[0]: option_line(option) for option in command.params}
        own = [line for line in lines.values() if line not in shared]
        others = [f"`{flag}`" for flag, line in lines.items() if line in shared]
        yield f"## {name}"
        yield one_line(command.help)
        yield "\n".join([*own, f"- Shared: {', '.join(others)}."] if others else own)


def smiley_face_limit(limits):
    numbers = f"{limits.least} to {limits.most}"
    if limits.lengths is None:
        return numbers
    lengths = sorted({limits.lengths[0], limits.lengths[-1]})
    return f"{' to '.join(map(str, lengths))} numbers, each {numbers}"


def settings_page():
    smash_up = files("simcore.smash_up").joinpath("settings.toml").read_text("utf-8")
    yield "# Settings"
    yield "The defaults and limits of each game. [Change one](../runs.md#changing-the-rules) by its name."
    yield "## Smash Up"
    yield f"```toml\n{smash_up}```"
    yield "\n".join(f"- `{name}`: {least:,} to {most:,}" for name, (least, most) in SETTING_RANGES.items())
    yield "## Smiley Face"
    yield f"```toml\n{built_in_text()}```"
    yield "\n".join(f"- `{name}`: {smiley_face_limit(limits)}" for name, limits in LIMITS.items())


def strategies_page():
    yield "# Strategies and weights"
    yield "Give a strategy's name to `--agents`, or set weights in a [strategy file](../agents.md#strategy-files)."
    for game in map(definition, GAMES):
        texts = {name: path.read_text("utf-8") for name, path in strategies(game.name).items()}
        yield f"## {game.title}'s strategies"
        yield "\n".join(f"- `{name}`: {tomllib.loads(text)['about']}" for name, text in texts.items())
    for game in map(definition, GAMES):
        yield f"## {game.title}'s weights, with their defaults"
        yield "\n".join(f"- `{name}` ({weight.default:g}): {weight.meaning}" for name, weight in game.weights.items())


def call(name, function):
    """Such as `play(plan, games, *, start=0)`."""
    hidden = ("self", *PRIVATE_PARAMETERS.get(name, ()))
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name not in hidden
    ]
    return f"{name}{inspect.Signature(parameters)}".replace("<factory>", "...")


def entry(name, thing):
    shown = call(name, thing) if callable(thing) and name not in MADE_FOR_YOU else name
    text = inspect.getdoc(thing) or ""
    if name in PRIVATE_PARAMETERS:  # The later paragraphs explain those.
        text = text.partition("\n\n")[0]
    return f"- `{shown}`: {one_line(text)}" if text else f"- `{shown}`"


def members(name, cls):
    public = [member for member in dir(cls) if not member.startswith("_")]
    return [f"  {entry(member, getattr(cls, member))}" for member in PUBLIC_MEMBERS.get(name, public)]


def source_order(thing):
    return thing.__module__, inspect.getsourcelines(thing)[1]


def python_page():
    yield "# Python names"
    yield "All that is public. [Use Python](../python-api.md) has examples."
    for package in (simcore, analysis, reports):
        things = {name: getattr(package, name) for name in package.__all__}
        lines = []
        for name in sorted(things, key=lambda name: source_order(things[name])):
            lines.append(entry(name, things[name]))
            if inspect.isclass(things[name]):
                lines += members(name, things[name])
        yield f"## {package.__name__}"
        yield "\n".join(lines)


PAGES = {
    "cards.md": cards_page,
    "commands.md": commands_page,
    "settings.md": settings_page,
    "strategies.md": strategies_page,
    "python.md": python_page,
}


def text_of(page):
    return "\n\n".join([NOTICE, *PAGES[page]()]) + "\n"


if __name__ == "__main__":
    for page in PAGES:
        (FOLDER / page).write_text(text_of(page), "utf-8")
    schema.SCHEMA_FILE.write_text(schema.json_schema(), "utf-8")
