"""Measuring speed and memory on this machine. docs/speed.md gives the method."""

from __future__ import annotations

import hashlib
import platform
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from simcore.errors import InputError
from simcore.registry import GAMES, definition
from simcore.runs.chunks import Task
from simcore.runs.plan import Plan, make_plans
from simcore.runs.pool import Pool, cores
from simcore.runs.schedule import seatings
from simcore.version import VERSION

AGENTS = ("random", "heuristic", "instinct", "learned", "search:200")
DIGEST_GAMES = 500
SIMULATIONS = 1000


class Usage(NamedTuple):
    seconds: float
    peak_mb: float


def bench_plan(game: str, agent: str) -> Plan:
    return make_plans(game=game, agents=agent, seed=0, events=0)[0]


def game_rate(plan: Plan, seconds: float) -> dict[str, float]:
    """Whole games with their deal on one core, by the CPU time of the compiled code. It must be loaded already."""
    engine = definition(plan.game).engine(plan.rules)
    games = decisions = 0
    while engine.kernel_seconds < seconds:
        count = min(max(games // 4, len(plan.players)), 10_000)
        decisions += int(engine.play(seatings(plan, games, games + count), plan.agents)["games"]["decisions"].sum())
        games += count
    return {
        "games_per_s": games / engine.kernel_seconds,
        "decisions_per_s": decisions / engine.kernel_seconds,
        "decisions_per_game": decisions / games,
    }


def search_rate(game: str, seconds: float, search: str = "search") -> float:
    """Simulations a CPU second from a game's first decision, counting those that were really run."""
    plan = bench_plan(game, f"{search}:{SIMULATIONS}")
    engine = definition(game).engine(plan.rules)
    states = engine.deal(seatings(plan, 0, 100))
    began, searches = time.thread_time(), 0
    while (elapsed := time.thread_time() - began) < seconds:
        engine.choose(states[searches % len(states) :][:1], plan.agents[0], searches)
        searches += 1
    return engine.simulations / elapsed


def threaded_rate(plan: Plan, games: int, workers: int) -> float:
    """Games a second by the clock, with their tables, in sixteen equal chunks for each thread."""
    size = max(1, games // 16)
    tasks = [Task(plan, chunk * size, (chunk + 1) * size) for chunk in range(16 * workers)]
    began = time.perf_counter()
    for _ in Pool(workers).run(tasks, encoded=False):
        pass
    return len(tasks) * size / (time.perf_counter() - began)


def digest(plan: Plan, games: int = DIGEST_GAMES) -> str:
    """A fingerprint of every move of a seeded batch. A change that only gains speed leaves it as it is."""
    tables = definition(plan.game).engine(plan.rules).play(seatings(plan, 0, games), plan.agents, 0, games)
    moves = tables["events"].write_csv() + tables["seats"].select("game_id", "seat", "score").write_csv()
    return hashlib.sha256(moves.encode()).hexdigest()[:12]


def run_command(command: Sequence[str]) -> Usage:
    """The time that a command takes, and the most memory that it was seen to hold."""
    began, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as errors, psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=errors) as child:
        while child.poll() is None:
            try:
                peak = max(peak, child.memory_info().rss)
            except psutil.Error:
                break
            time.sleep(0.01)
        status = child.wait()
        seconds = time.perf_counter() - began
        if status:
            errors.seek(0)
            raise ChildProcessError(f"{' '.join(command)} failed: {errors.read().decode(errors='replace')}")
    return Usage(seconds, peak / 1e6)


def run_simulate(program: Sequence[str], games: int, *options: str) -> Usage:
    """`simulate --no-report` in a process of its own, into a folder that is then deleted."""
    with tempfile.TemporaryDirectory() as folder:
        fixed = ["--games", str(games), "--seed", "0", "--no-report", "--out", str(Path(folder, "run"))]
        return run_command([*program, "simulate", *fixed, *options])


def machine() -> dict[str, Any]:
    return {"evenhand": VERSION, "python": platform.python_version(), "system": platform.platform(), "cores": cores()}


def bench(program: Sequence[str], seconds: float, pool: Pool) -> dict[str, Any]:
    """Every figure of `evenhand bench`, each measured for about `seconds`. `program` starts the `evenhand` command."""
    if not 0 < seconds <= 600:
        raise InputError(f"--seconds must be above 0 and at most 600, not {seconds}.")
    result: dict[str, Any] = {"machine": machine(), "games": {}}
    for game in GAMES:
        plans = {agent: bench_plan(game, agent) for agent in AGENTS}
        pool.warm_up(*plans.values())
        pool.progress.note(f"Measuring {definition(game).title}.")
        agents: dict[str, dict[str, Any]] = {agent: game_rate(plan, seconds) for agent, plan in plans.items()}
        for agent, plan in plans.items():
            agents[agent]["digest"] = digest(plan, 1 if plan.agents[0].simulations else DIGEST_GAMES)
        games = round(agents["learned"]["games_per_s"] * seconds)
        counts = sorted({min(2**power, cores()) for power in range(11)})
        rates = {workers: threaded_rate(plans["learned"], games, workers) for workers in counts}
        result["games"][game] = {
            "agents": agents,
            "search_simulations_per_s": search_rate(game, seconds),
            "scaling": [{"workers": n, "games_per_s": rate, "speed_up": rate / rates[1]} for n, rate in rates.items()],
        }
    pool.progress.note("Measuring whole commands.")
    games = max(1, round(seconds * min(own["scaling"][-1]["games_per_s"] for own in result["games"].values())))
    result["start_up_s"] = run_simulate(program, 1).seconds
    result["peak_memory"] = {"games": games, "mb": run_simulate(program, games).peak_mb}
    return result
