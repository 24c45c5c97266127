"""Time the commands, and measure their memory, with every Smash Up faction in play, for docs/speed.md.

python benchmarks/scale.py [--share 0.1]

Run it on an idle machine. --share cuts every number of games, for a quick try, and leaves the page as it is.
"""

import argparse
import contextlib
import shlex
import sys
import tempfile

import polars as pl
from blocks import ROOT, source, table, write_block

from simcore.runs import bench

EVENHAND = [sys.executable, str(ROOT / "cli.py")]
EVERY_SET = "--expansions all --seed 1"
RANDOM = f"{EVERY_SET} --agents random"
MOST_MADNESS = ("Elder Things", "Minions of Cthulhu")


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


def soundness(run: str) -> str:
    """How much of a run was capped, and whether it used every card and base."""

    def read(name: str) -> pl.DataFrame:
        return pl.read_parquet(f"{run}/smash-up/{name}/*.parquet")

    games, seats = read("games"), read("seats")
    capped = games.filter(outcome="capped")
    is_mad = pl.any_horizontal(pl.col("faction_a", "faction_b").cast(str).is_in(MOST_MADNESS))
    mad = seats.filter(is_mad).join(capped, on="game_id")["game_id"].n_unique()
    plays = read("cards").group_by("faction", "card").agg(pl.sum("plays"))["plays"]
    return (
        f"The first run has {seats.n_unique(['faction_a', 'faction_b'])} pairs. It plays {(plays > 0).sum()} of their "
        f"{len(plays)} cards, and scores {read('bases')['base'].n_unique()} bases. "
        f"{len(capped):,} of its games ({len(capped) / len(games):.3%}) are capped, "
        f"{mad:,} of them with {' or '.join(MOST_MADNESS)}."
    )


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
            if len(rows) == 1:
                sound = soundness("two")
                print(sound, file=sys.stderr, flush=True)
    if share == 1:
        write_block("docs/speed.md", "scale", table(["command", "seconds", "peak memory, MB"], rows), sound, source())


if __name__ == "__main__":
    main()
