"""The two programs, and what they register."""

import pkgutil
import re

import typer.main

import cli
import reports.commands
from tests.runs import start

SHARED = {"finishing", "interrupts", "options", "playing", "program", "status"}


def test_every_module_of_a_command_is_registered():
    modules = pkgutil.walk_packages(reports.commands.__path__, "reports.commands.")
    names = {module.name.rpartition(".")[2] for module in modules if not module.ispkg}
    assert set(typer.main.get_command(cli.app).commands) == names - SHARED


def test_simulate_alone_has_the_options_of_the_command():
    alone = start("-h", program=["-c", "import cli; cli.simulate_main()"])
    among_others = start("simulate", "-h")
    options = [re.findall(r"(?m)^  (-[-\w]+)", process.communicate()[0]) for process in (alone, among_others)]
    assert options[0] == options[1]
    assert "--games" in options[0]
