"""Measure every speed target in one run, side by side with OpenSpiel, and print Markdown for docs/speed.md.

pip install . open_spiel && python benchmarks/speed.py
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import speed_openspiel as peer

from reports.commands.progress import say
from simcore.inputs.options import parse_count
from simcore.registry import GAMES, definition
from simcore.runs import bench
from simcore.runs.pool import Pool, cores
from simcore.runs.runner import write_run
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
TARGETS = {  # Against the peer's best decisions a second.
    ("smiley-face", "random"): 6,
    ("smash-up", "random"): 2,
    ("smiley-face", "heuristic"): 1.5,
    ("smash-up", "heuristic"): 0.3,
}
Row = tuple[str, str, str, bool]  # Measure, figures, target, and whether it is met.


def ratio_row(measure: str, ratio: float, figures: str, target: float, most: bool = False) -> Row:
    met = ratio <= target if most else ratio >= target
    return measure, f"**{ratio:.2f}×** ({figures})", f"at {'most' if most else 'least'} {target}×", met


def interleaved(measures: dict[Any, Callable[[], Any]], rounds: int) -> dict[Any, list[Any]]:
    """Take each measure in turn, several times over, so that a slow spell of the machine falls on all alike."""
    results: dict[Any, list[Any]] = {name: [] for name in measures}
    for number in range(rounds):
        say(f"  round {number + 1} of {rounds}")
        for name, measure in measures.items():
            results[name].append(measure())
    return results


def engine_rows(seconds: float, rounds: int, rates: dict[Any, dict[str, float]]) -> Iterator[Row]:
    """The rows against the peer and over cores. Fills `rates` with our best for each game and agent."""
    plans = {key: bench.bench_plan(*key) for key in TARGETS}
    measures: dict[Any, Callable[[], Any]] = {key: partial(bench.game_rate, plans[key], seconds) for key in TARGETS}
    measures |= {name: partial(peer.decisions_per_second, name, seconds) for name in peer.GAMES}
    measures["our search"] = partial(bench.search_rate, "smiley-face", seconds)
    measures["peer search"] = partial(peer.simulations_per_second, seconds)
    found = interleaved(measures, rounds)
    fastest, name = max((max(found[name]), name) for name in peer.GAMES)
    for (game, agent), target in TARGETS.items():
        rates[game, agent] = max(found[game, agent], key=lambda rate: rate["decisions_per_s"])
        ours = rates[game, agent]["decisions_per_s"]
        figures = f"{ours / 1e6:.2f} against {fastest / 1e6:.2f} million decisions/s in `{name.split('(')[0]}`"
        yield ratio_row(
            f"{definition(game).title}, `{agent}`, against OpenSpiel's best", ours / fastest, figures, target
        )
    ours, theirs = max(found["our search"]), max(found["peer search"])
    figures = f"{ours:,.0f} against {theirs:,.0f} simulations/s"
    yield ratio_row("Smiley Face `search`, against OpenSpiel's on Hearts", ours / theirs, figures, 1)
    for game in GAMES:
        plan, games = plans[game, "heuristic"], round(2 * seconds * rates[game, "heuristic"]["games_per_s"])
        found = interleaved({n: partial(bench.threaded_rate, plan, games, n) for n in (1, 2)}, rounds)
        one, two = max(found[1]), max(found[2])
        figures = f"{two:,.0f} against {one:,.0f} games/s"
        yield ratio_row(f"{definition(game).title}, two cores against one", two / one, figures, 1.85)


def timed_run(games: int) -> tuple[bench.Usage, float]:
    """A whole default run, and the seconds that its compiled calls would take if shared perfectly among the cores."""
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder, "seconds")
        usage = bench.run_simulate([sys.executable, "-c", TIMING_KERNELS, str(record)], games)
        return usage, float(record.read_text()) / cores()


def run_rows(games: int, tenfold: bool, agent: str) -> Iterator[Row]:
    whole, kernels = timed_run(games)
    measure = f"`simulate --games {games} --no-report` against its kernels alone"
    figures = f"{whole.seconds:.1f} against {kernels:.1f} s"
    yield ratio_row(measure, whole.seconds / kernels, figures, 1.15, most=True)
    if tenfold:
        if agent != "heuristic":
            whole = bench.run_simulate(PROGRAM, games, "--agents", agent)
        long = bench.run_simulate(PROGRAM, 10 * games, "--agents", agent)
        measure = f"{10 * games:,} `{agent}` games against {games:,}"
        figures = f"{long.seconds:.1f} against {whole.seconds:.1f} s"
        yield ratio_row(f"{measure}, time", long.seconds / whole.seconds, figures, 10.5, most=True)
        figures = f"{long.peak_mb:.0f} against {whole.peak_mb:.0f} MB"
        yield ratio_row(f"{measure}, memory", long.peak_mb / whole.peak_mb, figures, 1.2, most=True)


def start_up_rows(rounds: int) -> Iterator[Row]:
    imports = partial(bench.run_command, [sys.executable, "-c", "import numba, polars"])
    found = interleaved({"ours": partial(bench.run_simulate, PROGRAM, 1000), "imports": imports}, rounds)
    ours, floor = min(found["ours"]).seconds, min(found["imports"]).seconds
    measure = "`simulate --games 1000 --no-report`, warm, against importing numba and polars"
    yield ratio_row(measure, ours / floor, f"{ours:.2f} against {floor:.2f} s", 3, most=True)
    loaded = set()
    for options in (["--help"], ["simulate", "--games", "0"], ["simulate", "--decks", "Aliens+Nobody"]):
        command = [sys.executable, "-X", "importtime", *PROGRAM[1:], *options]
        lines = subprocess.run(command, capture_output=True, text=True, check=False).stderr.splitlines()
        loaded |= {line.split("|")[-1].strip() for line in lines} & {"numba", "matplotlib"}
    figures = f"loads {' and '.join(sorted(loaded)) or 'neither'}"
    yield "`--help`, and refusals of bad options", figures, "loads neither numba nor matplotlib", not loaded


def uncompiled_rate(game: str, agent: str, seconds: float) -> float:
    code = f"from simcore.runs.bench import *; print(game_rate(bench_plan{game, agent}, {seconds})['decisions_per_s'])"
    printed = subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"NUMBA_DISABLE_JIT": "1"})
    return float(printed)


def bytes_per_game(game: str, games: int) -> float:
    """What each further game adds to a long run, on disk and so also on the network."""
    with tempfile.TemporaryDirectory() as folder:
        plan = bench.bench_plan(game, "heuristic")
        write_run([plan], games, folder)
        start, stop = max(chunks(plan, 0, games), key=lambda span: span[1] - span[0])
        return sum(path.stat().st_size for path in Path(folder).rglob(f"{start:011}-*")) / (stop - start)


def print_table(headings: list[str], rows: list[list[str]]) -> None:
    print("\n".join(f"| {' | '.join(cells)} |" for cells in [headings, ["---"] * len(headings), *rows]), end="\n\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=1.0, help="CPU time for each single measurement")
    parser.add_argument("--rounds", type=int, default=5, help="the best of this many counts")
    parser.add_argument("--games", type=parse_count, default=10**6, help="of each game, in the whole command")
    parser.add_argument("--no-tenfold", action="store_true", help="leave out the run of ten times as many games")
    parser.add_argument("--tenfold-agent", default="heuristic", help="who plays that run; random is far quicker")
    options = parser.parse_args()
    if os.environ.get("NUMBA_BOUNDSCHECK"):
        parser.error("unset NUMBA_BOUNDSCHECK, which slows the compiled code")
    say("Loading or compiling")
    for game in GAMES:
        Pool().warm_up(bench.bench_plan(game, "search:1"))
    rates: dict[Any, dict[str, float]] = {}
    rows = []
    for group in (
        engine_rows(options.seconds, options.rounds, rates),
        start_up_rows(options.rounds),
        run_rows(options.games, not options.no_tenfold, options.tenfold_agent),
    ):
        for measure, figures, target, met in group:
            say(f"{measure}: {figures}")
            rows.append([measure, figures, target, "yes" if met else "**no**"])
    machine = "Evenhand {evenhand}, Python {python}, {system}, {cores} cores".format(**bench.machine())
    print(f"{machine}, OpenSpiel {peer.VERSION}.\n")
    print_table(["measure", "result", "target", "met"], rows)
    rows = [
        [
            definition(game).title,
            f"`{agent}`",
            f"{rate['games_per_s']:,.0f}",
            f"{rate['decisions_per_game']:.1f}",
            f"{rate['decisions_per_s'] / uncompiled_rate(game, agent, options.seconds):,.0f}×",
            f"`{bench.digest(bench.bench_plan(game, agent))}`",
        ]
        for (game, agent), rate in rates.items()
    ]
    print_table(["game", "agent", "games/s on one core", "decisions a game", "against uncompiled", "digest"], rows)
    rows = [
        [
            definition(game).title,
            f"{1e9 / rates[game, 'heuristic']['games_per_s'] / 3600:,.1f}",
            f"{bytes_per_game(game, min(options.games, 100_000)):,.0f}",
        ]
        for game in GAMES
    ]
    print_table(["a billion `heuristic` games of", "core-hours", "GB on disk, and over the network"], rows)


if __name__ == "__main__":
    main()
