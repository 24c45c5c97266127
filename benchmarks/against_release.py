"""Time whole commands side by side with an earlier release, for docs/speed.md.

git worktree add ../earlier 0c02671 && python benchmarks/against_release.py ../earlier

It takes an hour on two cores. Use an idle machine.
Both sides run in this environment, each with its own default agent and an empty compile cache.
"""

import argparse
import contextlib
import os
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from blocks import ROOT, source, table, write_block

from simcore.runs import bench

FIRST = "simulate --games 1 --no-report"
COMMANDS = ("simulate --games 1e6", "review colossi.toml", "balance --cut 50 --games 4e5")
LOADING = "review colossi.toml --games 500 --search-deals 1"  # Compiles the rest, and does any practice.


def seconds(checkout: Path, commands: list[str]) -> dict[str, float]:
    """The commands run in order, in a folder and with a cache of their own."""
    program, found = [sys.executable, str(checkout / "cli.py")], {}
    with (
        tempfile.TemporaryDirectory() as scratch,
        contextlib.chdir(scratch),
        patch.dict(os.environ, EVENHAND_CACHE=str(Path(scratch, "cache")), PYTHONPATH=str(checkout)),
    ):
        bench.run_command([*program, "new", "faction", "colossi.toml", "--example", "colossi"])
        for command in commands:
            found[command] = bench.run_command([*program, *command.split(), "--seed", "1"]).seconds
            print(checkout.name, command, f"{found[command]:.1f}", file=sys.stderr, flush=True)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("earlier", type=Path, help="a checkout of the release")
    quick = {command: f"{command} --agents instinct" for command in COMMANDS}
    then = seconds(parser.parse_args().earlier.resolve(), [FIRST, LOADING, *COMMANDS])
    now = seconds(ROOT, [FIRST, LOADING, *COMMANDS, *quick.values()])

    def cell(command: str, before: float) -> str:
        return f"{now[command]:.0f} ({now[command] / before:.2f}×)"

    rows = [["The first run, which compiles both games", f"{then[FIRST]:.0f}", cell(FIRST, then[FIRST]), ""]]
    for command in COMMANDS:
        before = then[command]
        rows.append([f"`{command}`", f"{before:.0f}", cell(command, before), cell(quick[command], before)])
    found = table(["seconds", "0.1.0", "now", "with `--agents instinct`"], rows)
    write_block("docs/speed.md", "release", found, source(["CHECKOUT"]))


if __name__ == "__main__":
    main()
