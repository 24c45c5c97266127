"""Refine a heuristic's default weights by self-play, and print them as a strategy file.

python benchmarks/refine_weights.py smash-up --games 400000 > refined.toml

This is simultaneous perturbation (SPSA). Every few games have a pair of agents of their own, whose weights stray from
the present ones in opposite directions, so every game tells something about every weight. It suits a start that is good
already, as when a weight has been added. Judge the result with `evenhand tournament`.
"""

import argparse

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simcore.agents.strategies import strategy_text
from simcore.game import Agent
from simcore.registry import GAMES, definition
from simcore.runs.schedule import seatings
from simcore.runs.single_table import single_plan

PAIRS = 500  # In one batch. Each plays one deal, with its first agent in each seat in turn.
STRAY = 0.6  # In each weight's own steps.
RATE = 3.0  # Steps moved after a batch, for each whole win that a step gains.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--games", type=int, default=400_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    game, rng = definition(options.game), np.random.default_rng(options.seed)
    players = game.player_counts[0]
    plan = single_plan(game.name, players=players, seed=options.seed, events=0)
    engine, numbers = game.engine(plan.rules), np.arange(PAIRS * players)
    steps = np.array([weight.step for weight in game.weights.values()])
    path = [np.array([weight.default for weight in game.weights.values()])]

    def agent_at(name: str, weights: NDArray[np.float64]) -> Agent:
        return Agent(name, weights=dict(zip(game.weights, weights.tolist(), strict=True)))

    for batch in range(max(1, options.games // len(numbers))):
        signs = rng.choice([-1.0, 1.0], (PAIRS, len(steps)))
        strays = STRAY * steps * signs
        agents = [agent_at("up", weights) for weights in path[-1] + strays]
        agents += [agent_at("down", weights) for weights in path[-1] - strays]
        dealt = np.repeat(seatings(plan, batch * PAIRS, (batch + 1) * PAIRS), players)
        dealt["policy"] = PAIRS + numbers[:, None] // players
        dealt["policy"][numbers, numbers % players] -= PAIRS
        wins = engine.play(dealt, agents)["seats"].filter(agent="up").select(pl.col("win").fill_null(1 / players))
        gains = wins.to_numpy().reshape(PAIRS, players).mean(axis=1) - 1 / players
        path.append(path[-1] + RATE * steps * (gains @ signs) / (PAIRS * 2 * STRAY))
    settled = np.mean(path[len(path) * 2 // 3 :], axis=0).round(4)
    print(strategy_text(agent_at("refined", settled), game, f"Refined over {options.games:,} games"), end="")


if __name__ == "__main__":
    main()
