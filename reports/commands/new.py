"""`evenhand new`: a starting file."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from reports.commands.options import option


def new(
    kind: Annotated[
        str,
        Argument(metavar="KIND", help="faction, rules, position, box (Smiley Face's counts) or schema (for editors)."),
    ],
    file: Annotated[Path | None, Argument(metavar="[FILE]", help="A new file. Default: KIND.toml.")] = None,
    game: Annotated[str | None, option("--game", "GAME", "For rules or a position: smiley-face or smash-up.")] = None,
    example: Annotated[
        str | None, option("--example", "NAME", "Start from an example faction: hermits, puppeteers or colossi.")
    ] = None,
    original: Annotated[str | None, option("--from", "FACTION", "Start from a copy of a built-in faction.")] = None,
) -> None:
    """Write a commented starting file."""
    from reports.terminal.output import say
    from simcore.inputs.starters import write_starter

    say(f"Wrote {write_starter(kind, file, game, example, original)}")
