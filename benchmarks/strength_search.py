"""Compare our search with information-set Monte Carlo tree search (IS-MCTS), each alone against the heuristic.

python benchmarks/strength_search.py smiley-face --games 2000 --simulations 200 --tree-simulations 200

The tree search has the same heuristic for its priors and playouts, the same horizon and the same evaluation.
"""

import argparse
import hashlib
import math
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from simcore.engine import Engine
from simcore.game import Agent
from simcore.jit.bits import copy_record
from simcore.jit.compiler import entry, kernel
from simcore.jit.records import new_array
from simcore.kernels.layout import TICKS, Outcome
from simcore.kernels.linked import apply, choose, evaluate, guess, rate
from simcore.kernels.ops import Ops
from simcore.kernels.rng import derive
from simcore.registry import GAMES, definition
from simcore.runs.plan import Plan
from simcore.runs.schedule import seatings
from simcore.runs.single_table import single_plan

HEURISTIC = Agent("heuristic")
DEPTH = 64
NAME, SEAT, VISITS = range(3)  # The columns of `edges`.
Chooser = Callable[[Any, Any], Any]  # From states and seeds to options.


@kernel
def find(edges: Any, name: int) -> int:
    """An edge's row in the hash table, or the empty row where it belongs."""
    row = name & (len(edges) - 1)
    while edges[row, VISITS] and edges[row, NAME] != name:
        row = (row + 1) & (len(edges) - 1)
    return row


def build_tree_search(ops: Ops) -> Callable[..., None]:
    """Single-observer IS-MCTS with PUCT. An edge is named by its parent, the seat and what the option means."""
    key, clock = ops.key, ops.clock

    @kernel
    def select(t: Any, cx: Any, policy: Any, node: int, edges: Any, totals: Any, explore: float, warmth: float) -> int:
        top, mass, visits, total = -1e300, 0.0, 0, 0.0
        for option in range(t.n_options):
            top = max(top, policy.ratings[option])
        for option in range(t.n_options):
            policy.ratings[option] = (1 + top - policy.ratings[option]) ** (-1 / warmth)
            row = find(edges, derive(derive(node, t.seat), key(t, cx, option)))
            mass, visits, total = mass + policy.ratings[option], visits + edges[row, VISITS], total + totals[row]
        best, top = 0, -1.0
        for option in range(t.n_options):
            row = find(edges, derive(derive(node, t.seat), key(t, cx, option)))
            tried = edges[row, VISITS]
            merit = totals[row] / tried if tried else total / max(visits, 1)
            merit += explore * policy.ratings[option] / mass * math.sqrt(visits + 1) / (tried + 1)
            if merit > top:
                best, top = option, merit
        return best

    def tree_search(
        states: Any, cx: Any, policy: Any, seeds: Any, spare: Any, edges: Any, totals: Any, path: Any,
        horizon: int, explore: float, warmth: float, out: Any,
    ) -> None:  # fmt: skip
        for game in range(len(states)):
            s, t = states[game], spare[0]
            for row in range(len(edges)):
                edges[row, VISITS], totals[row] = 0, 0.0
            for simulation in range(policy.simulations):
                seed = derive(derive(seeds[game], s.decisions), simulation)
                copy_record(t, s)
                guess(t, cx, policy, seed)
                node, depth, in_tree = 0, 0, True
                while t.outcome == Outcome.PLAYING and clock(t) < clock(s) + TICKS * horizon:
                    if not in_tree:
                        apply(t, cx, choose(t, cx, policy, derive(seed, t.decisions)))
                        continue
                    rate(t, cx, policy, derive(seed, t.decisions))
                    option = select(t, cx, policy, node, edges, totals, explore, warmth)
                    node = derive(derive(node, t.seat), key(t, cx, option))
                    path[depth] = row = find(edges, node)
                    depth += 1
                    in_tree = edges[row, VISITS] > 0 and depth < DEPTH
                    edges[row, NAME], edges[row, SEAT], edges[row, VISITS] = node, t.seat, edges[row, VISITS] + 1
                    apply(t, cx, option)
                if t.outcome == Outcome.PLAYING:
                    evaluate(t, cx, policy)
                for step in range(depth):
                    seat = edges[path[step], SEAT]
                    totals[path[step]] += policy.chances[seat] if t.outcome == Outcome.PLAYING else t.win[seat]
            most = 0
            for option in range(s.n_options):
                visits = edges[find(edges, derive(derive(0, s.seat), key(s, cx, option))), VISITS]
                if visits > most:
                    out[game], most = option, visits

    # The compile cache knows nothing of this file, so the name stands in for it.
    tree_search.__name__ += hashlib.sha256(Path(__file__).read_bytes()).hexdigest()[:8]
    return entry(tree_search, ops.sources("tree"))


def tree_chooser(engine: Engine, simulations: int, explore: float, warmth: float) -> Chooser:
    search, rows = build_tree_search(engine.ops), 2 << simulations.bit_length()
    policy = engine.policies([HEURISTIC])[0]
    policy.simulations = simulations
    space = new_array(engine.ops.state, 1), np.zeros((rows, 3), np.int64), np.zeros(rows), np.zeros(DEPTH, np.int64)

    def chooser(states: Any, seeds: Any) -> Any:
        out = np.zeros(len(states), np.int64)
        search(states, engine.context, policy, seeds, *space, engine.lookahead.horizon, explore, warmth, out)
        return out

    return chooser


def measure(engine: Engine, plan: Plan, games: int, chooser: Chooser) -> tuple[Any, float]:
    """The chooser's share of each deal, and its seconds for a game."""
    dealt = seatings(replace(plan, agents=(HEURISTIC, HEURISTIC), paired=True), 0, games)
    states, seats, seconds = engine.deal(dealt), dealt["policy"].argmin(axis=1), 0.0
    chooser(states[:1], dealt["seed"][:1].copy())  # Compile before timing.
    while states["n_options"].any():
        options = engine.choose(states, HEURISTIC, dealt["seed"])
        if (own := (states["seat"] == seats) & (states["n_options"] > 0)).any():
            waiting, began = states[own], time.thread_time()
            options[own] = chooser(waiting, dealt["seed"][own])
            seconds += time.thread_time() - began
        engine.apply(states, options)
    return states["win"][np.arange(games), seats].reshape(-1, plan.players[0]).mean(axis=1), seconds / games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game", choices=GAMES)
    for flag, default in {"games": 1000, "simulations": 200, "tree-simulations": 200, "seed": 2024}.items():
        parser.add_argument(f"--{flag}", type=int, default=default)
    parser.add_argument("--explore", type=float, default=1.0, help="the tree search's exploration constant")
    parser.add_argument("--warmth", type=float, default=1.0, help="how flat its priors are")
    options = parser.parse_args()
    plan = single_plan(options.game, players=5 if options.game == "smiley-face" else 2, seed=options.seed)
    engine, ours = definition(plan.game).engine(plan.rules), Agent("search", "search", options.simulations)
    tree = tree_chooser(engine, options.tree_simulations, options.explore, options.warmth)
    choosers: dict[str, Chooser] = {
        f"`heuristic-search:{options.simulations}`": lambda states, seeds: engine.choose(states, ours, seeds),
        f"IS-MCTS, {options.tree_simulations} simulations": tree,
    }
    print("| agent | share of the wins (95%) | milliseconds a game |\n| --- | --- | --- |")
    for name, chooser in choosers.items():
        shares, seconds = measure(engine, plan, options.games - options.games % plan.players[0], chooser)
        reach = 1.96 * shares.std(ddof=1) / math.sqrt(len(shares))
        print(f"| {name} | {shares.mean():.1%} ± {100 * reach:.1f} | {1000 * seconds:.0f} |", flush=True)


if __name__ == "__main__":
    main()
