"""What every command does with bad input, a failing disk, Ctrl-C and warnings: one message, and an exit status."""

import functools
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import typer

from reports.commands.interrupts import INTERRUPTED
from reports.terminal.messages import note
from simcore.errors import InputError

FAILED, BAD_INPUT = 1, 2


def _with_home(value: Any) -> Any:
    """An option's value with `~` expanded in any path, which a shell leaves undone in `--out=~/r`."""
    from simcore.saving import expanded

    if isinstance(value, list):
        return [_with_home(item) for item in value]
    return expanded(value) if isinstance(value, Path) else value


def guarded(command: Callable[..., None]) -> Callable[..., None]:
    """A command with the messages and exit statuses that all share."""

    @functools.wraps(command)
    def run(**options: Any) -> None:
        try:
            with warnings.catch_warnings():
                warnings.showwarning = lambda message, *where: note(f"Warning: {message}")
                command(**{name: _with_home(value) for name, value in options.items()})
                sys.stdout.flush()
        except BrokenPipeError:
            raise  # As after `| head`. Typer ends quietly.
        except (InputError, OSError) as error:
            note(f"Error: {error}")
            raise typer.Exit(BAD_INPUT if isinstance(error, InputError) else FAILED) from None
        except KeyboardInterrupt:
            note("Interrupted.")
            raise typer.Exit(INTERRUPTED) from None

    return run
