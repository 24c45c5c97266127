"""Running a command as a user types it, and options that make it quick."""

from typer.testing import CliRunner

import cli

QUICK_RUN = "--game", "smiley-face", "--agents", "random", "--workers", 1, "--no-report"
QUICK = ["--agents", "random", "--seed", "1", "--workers", "1"]
DECKS = ["dinosaur+PIRATES", "Ninjas+Wizards"]
RIPPLES = """
name = "Ripples"
[[card]]
name = "Ripple"
type = "minion"
copies = 20
power = 2
ability = [
    { when = "play", steps = [{ do = "move", cards = "this" }] },
    { when = "moved", of = "this", steps = [{ do = "move", cards = "this" }] },
]
"""


def evenhand(*arguments):
    return CliRunner().invoke(cli.app, list(map(str, arguments)), catch_exceptions=False)


def printed_by(*arguments, status=0):
    """The results of a command, or the messages of one that is to fail."""
    result = evenhand(*arguments)
    assert result.exit_code == status, result.output
    return result.stderr if status else result.stdout
