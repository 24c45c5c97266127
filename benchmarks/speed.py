"""Measure the speed of the engine and the commands, side by side with OpenSpiel, for docs/speed.md and the README.

pip install . open_spiel && python benchmarks/speed.py RUN

Use an idle machine. RUN is a new folder, which is left holding a run for report_speed.py.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import speed_openspiel as peer
from blocks import source, table, write_block

from reports.terminal.messages import note
from simcore.inputs.options import parse_count
from simcore.registry import GAMES, definition
from simcore.runs import bench
from simcore.runs.plan import make_plans
from simcore.runs.pool import Pool, cores
from simcore.runs.schedule import chunks

PROGRAM = [sys.executable, "-c", "import cli; cli.main()"]
TIMING_KERNELS = """
import pathlib, sys, cli
from simcore.engine import Engine

record, seconds, play = pathlib.Path(sys.argv.pop(1)), [], Engine.play_in_parts

def timed(engine, *args):
    before, tables = engine.kernel_seconds, play(engine, *args)  # The call that only loads the code raises here.
    seconds.append(engine.kernel_seconds - before)
    return tables

Engine.play_in_parts = timed
try:
    cli.main()
finally:
    record.write_text(str(sum(seconds)))
"""
PAGE = "docs/speed.md"
PLAYED = [(game, agent) for game in GAMES for agent in ("random", "heuristic", "instinct", "learned")]
SEARCHES = ("search", "heuristic-search")
Rates = dict[tuple[str, str], dict[str, float]]  # By game and agent.


def interleaved(measures: dict[Any, Callable[[], Any]], rounds: int) -> dict[Any, list[Any]]:
    """Take each measure in turn, several times over, so that a slow spell of the machine falls on all alike."""
    results: dict[Any, list[Any]] = {name: [] for name in measures}
    for number in range(rounds):
        note(f"  round {number + 1} of {rounds}")
        for name, measure in measures.items():
            results[name].append(measure())
    return results


def engine_tables(seconds: float, rounds: int) -> tuple[list[str], Rates]:
    """The paragraphs that set our engine beside the peer's, and our best rates."""
    measures: dict[Any, Callable[[], Any]] = {
        key: partial(bench.game_rate, bench.bench_plan(*key), seconds) for key in PLAYED
    }
    measures |= {name: partial(peer.decisions_per_second, name, seconds) for name in peer.GAMES}
    measures |= {name: partial(bench.search_rate, "smiley-face", seconds, name) for name in SEARCHES}
    for agent in ("random", "learned"):
        (plan,) = make_plans(game="smash-up", expansions="all", agents=agent, seed=0, events=0)
        measures[agent] = partial(bench.game_rate, plan, seconds)
    measures["peer search"] = partial(peer.simulations_per_second, seconds)
    found = interleaved(measures, rounds)
    fastest, name = max((max(found[name]), name) for name in peer.GAMES)
    rates = {key: max(found[key], key=lambda rate: rate["decisions_per_s"]) for key in PLAYED}
    rows = [
        [
            f"{definition(game).title}, `{agent}`",
            f"{rate['games_per_s']:,.0f}",
            f"{rate['decisions_per_game']:.1f}",
            f"{rate['decisions_per_s'] / fastest:.2f}×",
            f"{rate['decisions_per_s'] / uncompiled_rate(game, agent, seconds):,.0f}×",
        ]
        for (game, agent), rate in rates.items()
    ]
    headings = ["on one core", "games/s", "decisions a game", "decisions/s against OpenSpiel", "against uncompiled"]
    searches = (f"`{name}` runs {max(found[name]):,.0f}" for name in SEARCHES)

    def with_all(agent: str) -> float:
        return max(rate["decisions_per_s"] for rate in found[agent]) / rates["smash-up", agent]["decisions_per_s"]

    sentences = (
        f"OpenSpiel {peer.VERSION} is fastest in `{name.split('(')[0]}`, at {fastest:,.0f} decisions/s.\n"
        f"Its search runs {max(found['peer search']):,.0f} simulations/s. In Smiley Face, {' and '.join(searches)}.\n"
        f"With all 28 factions, Smash Up makes {with_all('learned'):.2f}× the core set's decisions/s under `learned`, "
        f"and {with_all('random'):.2f}× under `random`."
    )
    return [table(headings, rows), sentences], rates


def two_core_gain(game: str, rates: Rates, seconds: float, rounds: int) -> float:
    plan, games = bench.bench_plan(game, "learned"), round(2 * seconds * rates[game, "learned"]["games_per_s"])
    found = interleaved({workers: partial(bench.threaded_rate, plan, games, workers) for workers in (1, 2)}, rounds)
    return max(found[2]) / max(found[1])


def timed_run(options: str, folder: Path | None = None) -> tuple[bench.Usage, float]:
    """A whole run, and its time against that of its compiled calls, if those were shared perfectly among the cores."""
    with tempfile.TemporaryDirectory() as scratch:
        record = Path(scratch, "seconds")
        arguments = [*options.split(), "--seed", "0", "--no-report", "--out", str(folder or Path(scratch, "run"))]
        usage = bench.run_command([sys.executable, "-c", TIMING_KERNELS, str(record), "simulate", *arguments])
        return usage, usage.seconds * cores() / float(record.read_text())


def first_run() -> bench.Usage:
    """One game of each, with an empty compile cache."""
    with tempfile.TemporaryDirectory() as cache, patch.dict(os.environ, EVENHAND_CACHE=cache):
        return bench.run_simulate(PROGRAM, 1)


def start_up(rounds: int) -> dict[str, bench.Usage]:
    measures = {
        "Importing numba and polars": partial(bench.run_command, [sys.executable, "-c", "import numba, polars"]),
        "`simulate --games 1000`": partial(bench.run_simulate, PROGRAM, 1000),
    }
    return {name: min(usages) for name, usages in interleaved(measures, rounds).items()}


def random_runs(games: int) -> list[str]:
    """With the quickest agent, all else weighs most."""
    alone = f"--games {10 * games} --game smiley-face"
    return [f"{line} --agents random" for line in (f"--games {games}", f"--games {10 * games}", alone)]


def row(name: str, usage: bench.Usage, ratio: str = "") -> list[str]:
    return [name, f"{usage.seconds:.1f}", f"{usage.peak_mb:,.0f}", ratio]


def command_table(options: argparse.Namespace) -> tuple[str, str]:
    """The table of whole commands, and the README's line."""
    games = options.games
    note("Timing whole commands")
    usages = {"The first run, which compiles both games": first_run()}
    usages |= start_up(options.rounds)
    default, instinct = f"--games {games}", f"--games {games} --agents instinct"
    runs = {default: timed_run(default, options.run), instinct: timed_run(instinct)}
    for line in [] if options.no_tenfold else random_runs(games):
        runs[line] = timed_run(line)
    played, quick = runs[default][0], runs[instinct][0]
    reported = bench.run_command([*PROGRAM, "report", str(options.run)])
    rows = [row(name, usage) for name, usage in usages.items()]
    rows += [row(f"`simulate {line}`", usage, f"{ratio:.2f}×") for line, (usage, ratio) in runs.items()]
    rows.append(row(f"`evenhand report` on {games:,} default games, with its extra games", reported))
    headline = (
        f"- **Speed.** On {cores()} cores, {games:,} games of each take {played.seconds + reported.seconds:,.0f} "
        f"seconds and {max(played.peak_mb, reported.peak_mb):,.0f} MB, with the report.\n"
        f"  Playing them takes {played.seconds:,.0f} of those seconds, or {quick.seconds:,.0f} with "
        "`--agents instinct`, which does not look ahead."
    )
    return table(["command", "seconds", "peak memory, MB", "against its compiled code"], rows), headline


def uncompiled_rate(game: str, agent: str, seconds: float) -> float:
    code = f"from simcore.runs.bench import *; print(game_rate(bench_plan{game, agent}, {seconds})['decisions_per_s'])"
    printed = subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"NUMBA_DISABLE_JIT": "1"})
    return float(printed)


def bytes_per_game(game: str, games: int, run: Path) -> float:
    """What each further game adds to a long run, on disk and so also on the network."""
    start, stop = max(chunks(bench.bench_plan(game, "learned"), 0, games), key=lambda span: span[1] - span[0])
    files = [path for path in (run / game).rglob(f"{start:011}-*") if path.parent.name != "events"]
    return sum(path.stat().st_size for path in files) / (stop - start)


def scale_table(rates: Rates, options: argparse.Namespace) -> str:
    rows = [
        [
            definition(game).title,
            f"{two_core_gain(game, rates, options.seconds, options.rounds):.2f}×",
            f"{1e9 / rates[game, 'learned']['games_per_s'] / 3600:,.0f}",
            f"{bytes_per_game(game, options.games, options.run):,.0f}",
        ]
        for game in GAMES
    ]
    return table(["with `learned`", "two cores against one", "core-hours for a billion games", "their GB"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("run", type=Path, metavar="RUN")
    parser.add_argument("--seconds", type=float, default=1.0, help="CPU time for each single measurement")
    parser.add_argument("--rounds", type=int, default=5, help="the best of this many counts")
    parser.add_argument("--games", type=parse_count, default=10**5, help="of each game, in the whole command")
    parser.add_argument("--no-tenfold", action="store_true", help="leave out the runs that show how cost grows")
    options = parser.parse_args()
    if os.environ.get("NUMBA_BOUNDSCHECK"):
        parser.error("unset NUMBA_BOUNDSCHECK, which slows the compiled code")
    if options.run.exists():
        parser.error(f"{options.run} exists already. Name a new folder")
    note("Loading or compiling")
    Pool().warm_up(*(bench.bench_plan(game, "search:1,heuristic") for game in GAMES))
    engine, rates = engine_tables(options.seconds, options.rounds)
    commands, headline = command_table(options)
    arguments = ["RUN" if Path(argument) == options.run else argument for argument in sys.argv[1:]]
    write_block(PAGE, "speed", commands, *engine, scale_table(rates, options), source(arguments))
    write_block("README.md", "speed", headline)


if __name__ == "__main__":
    main()
