"""Making a program of commands, and running it as a process."""

import gc
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from reports.commands import interrupts
from reports.commands.status import guarded
from simcore.version import VERSION

_HELP = {"help_option_names": ["-h", "--help"], "max_content_width": 120}


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"Evenhand {VERSION}")
        raise typer.Exit


def _evenhand(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Balance analysis for card games, from millions of simulated AI-vs-AI games."""


def program_of(*commands: Callable[..., None]) -> typer.Typer:
    """A program with these commands, in this order. A single command is the program itself."""
    program = typer.Typer(
        rich_markup_mode=None,  # Error messages quote what the user typed.
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for command in commands:
        program.command(context_settings=_HELP)(guarded(command))
    if len(commands) > 1:
        program.callback(no_args_is_help=True, context_settings=_HELP)(_evenhand)
    return program


def run(program: typer.Typer) -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")  # A name that the terminal cannot show is no reason to fail.
    gc.set_threshold(100_000)  # Loading numba and polars makes many objects, and no garbage.
    interrupts.watch()
    try:
        program()
    except BaseException as end:
        interrupts.exit_if_interrupted(end)
        gc.freeze()  # Spares the interpreter a last sweep of those objects.
        raise
