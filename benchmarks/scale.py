"""Time the commands, and measure their memory, with every Smash Up faction in play, for docs/speed.md.

python benchmarks/scale.py [--share 0.1]

Run it on an idle machine. --share cuts every number of games, for a quick try, and leaves the page as it is.
"""

import argparse
import contextlib
import shlex
import sys
import tempfile

from blocks import ROOT, source, table, write_block

from simcore.runs import bench

EVENHAND = [sys.executable, str(ROOT / "cli.py")]
EVERY_SET = "--expansions all --seed 1"
RANDOM = f"{EVERY_SET} --agents random"


def commands(share: float) -> list[str]:
    """In order, since some read the runs that others write."""

    def games(number: int) -> int:
        return round(number * share)

    return [
        f"simulate --games {games(1_000_000)} --no-report --out two {RANDOM}",
        "report two",
        "draft two",
        f"simulate --games {games(200_000)} --players 4 --no-report --out four {RANDOM}",
        "report four",
        "draft four",
        f"compare Aliens+Ninjas --games {games(200_000)} {RANDOM}",
        f"whatif --set Zapbot.power=1 --games {games(50_000)} {RANDOM}",
        f"balance --games {games(400_000)} {RANDOM}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--share", type=float, default=1.0)
    share = parser.parse_args().share
    rows = []
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        # So that no command's figures include compiling.
        bench.run_simulate(EVENHAND, 2, "--game", "smash-up", "--agents", "heuristic,search:2")
        for command in commands(share):
            seconds, peak = bench.run_command([*EVENHAND, *shlex.split(command)])
            rows.append([f"`{command.replace(f' {EVERY_SET}', '')}`", f"{seconds:,.0f}", f"{peak:,.0f}"])
            print(*rows[-1], file=sys.stderr, flush=True)
    if share == 1:
        write_block("docs/speed.md", "scale", table(["command", "seconds", "peak memory, MB"], rows), source())


if __name__ == "__main__":
    main()
