"""What must hold for the agents of every game and player count."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from simcore.agents.naming import parse_agent
from simcore.agents.strategies import strategies
from simcore.game import Agent
from simcore.jit.records import new_array
from simcore.kernels.layout import Outcome, Seating
from simcore.registry import GAMES
from simcore.runs.pool import Pool
from simcore.runs.runner import play
from simcore.runs.single_table import single_plan
from tests.simcore.moments import HEURISTIC, TABLES, engine_of, every_moment, joined, learned, moments, picked

PLAYS_NO_CARD = {
    "smiley-face": "heuristic:never=emotion:never=mischief",
    "smash-up": "heuristic:never=minion:never=action:never=special",
}
DIGEST = """
import hashlib, json, sys
from simcore.engine.units import _units
from simcore.registry import definition
from simcore.runs.schedule import seatings
from simcore.runs.single_table import single_plan

game, digests = definition(sys.argv[1]), {}
engine = game.engine(game.rules())
searcher = single_plan(game.name, agents="heuristic-search:4").agents[0]
learned = single_plan(game.name, agents="learned").agents[0]
cold = bool(engine.uncompiled([searcher, learned]))
for players in game.player_counts:
    agents = "learned,heuristic" if players == game.player_counts[0] else "heuristic,random"
    plan = single_plan(game.name, players=players, agents=agents, seed=3)
    for name, table in engine.play(seatings(plan, 0, 1), plan.agents, logged=1).items():
        digests[f"{players} {name}"] = hashlib.sha256(table.write_csv(float_precision=6).encode()).hexdigest()
states = engine.deal(seatings(plan, 0, 3))
for _ in range(12):
    engine.apply(states, engine.choose(states, plan.agents[0], 1))
digests["network"] = [engine.rate(states, learned, 1).tolist(), engine.evaluate(states, learned).tolist()]
digests["search"] = engine.choose(states, searcher, 1).tolist()
stats = [unit.stats for unit in _units.values() if hasattr(unit, "stats")]
print(json.dumps({"digests": digests, "compiles": cold + sum(len(each.cache_misses) for each in stats)}))
"""


def in_new_process(game, **environment):
    done = subprocess.run(
        [sys.executable, "-c", DIGEST, game], env=os.environ | environment, cwd=Path(__file__).parents[3],
        capture_output=True, text=True,
    )  # fmt: skip
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def seats_of(game, players, agents, games, workers=1):
    return play(single_plan(game, players=players, agents=agents, seed=2, events=0), games, pool=Pool(workers))["seats"]


@pytest.mark.parametrize("game", GAMES)
def test_a_second_process_starts_from_the_cache_and_plays_as_uncompiled_code_does(game):
    engine_of(game).load([Agent("search:1", "search", 1), learned(game)])  # This process fills the cache.
    second = in_new_process(game)
    assert second["compiles"] == 0
    assert second["digests"] == in_new_process(game, NUMBA_DISABLE_JIT="1")["digests"]


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_every_agent_and_strategy_beats_random(game, players):
    games, even = 96, 1 / players
    for agent in ("learned", "heuristic", *strategies(game)):
        wins = seats_of(game, players, f"{agent},random", games).filter(pl.col("agent") == agent)["win"]
        assert wins.mean() > even + 3 * (even * (1 - even) / games) ** 0.5, agent


@pytest.mark.parametrize("game", GAMES)
def test_search_repeats_exactly_on_any_number_of_workers(game):
    players = engine_of(game).game.player_counts[1]
    first = seats_of(game, players, "search:10,heuristic", 4)
    assert first.equals(seats_of(game, players, "search:10,heuristic", 4, workers=2))
    assert not first["score"].equals(seats_of(game, players, "heuristic", 4)["score"])


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_the_evaluation_shares_out_one_win(game, players):
    for agent in (HEURISTIC, learned(game)):
        chances = engine_of(game).evaluate(moments(game, players), agent)
        assert (chances >= 0).all()
        assert chances.sum(axis=1) == pytest.approx(1)


def wins_unopposed(engine, states, homes, options, worlds):
    """Whether each option, in every one of some reshuffles, wins with no further card and no other seat's say."""
    idle = parse_agent(PLAYS_NO_CARD[engine.game.name], engine.game, engine.rules)
    trials = picked(states, np.repeat(homes, worlds))
    seats = trials["seat"].copy()
    engine.reshuffle(trials, np.arange(len(trials)))
    engine.apply(trials, np.repeat(options, worlds))
    for _ in range(12):
        trials["outcome"][(trials["seat"] != seats) & (trials["n_options"] > 0)] = Outcome.CAPPED
        if (trials["outcome"] == Outcome.PLAYING).any():
            engine.apply(trials, engine.choose(trials, idle, 0))
    return (trials["win"][np.arange(len(trials)), seats] == 1).reshape(-1, worlds).all(axis=1)


def sure_wins(game, players, games, from_round):
    """Decisions with an option that wins at once whatever the hidden cards are, and one that does not."""
    engine, found = engine_of(game), []
    for states in every_moment(game, players, games, 0.2):
        states = picked(states, states["round_no"] >= from_round)
        counts = states["n_options"].astype(np.int64)
        homes = np.repeat(np.arange(len(states)), counts)
        options = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
        winning = np.flatnonzero(wins_unopposed(engine, states, homes, options, 1))
        winning = winning[(np.bincount(homes[winning], minlength=len(states)) < counts)[homes[winning]]]
        for worlds in (8, 400):  # A few first, to save time. Some options lose in only 1 world of 50.
            winning = winning[wins_unopposed(engine, states, homes[winning], options[winning], worlds)]
        found.append(picked(states, np.unique(homes[winning])))
        if sum(map(len, found)) >= 20:
            break
    return joined(found)


@pytest.mark.parametrize(("game", "games", "from_round"), [("smiley-face", 500, 7), ("smash-up", 30, 9)])
def test_no_agent_above_random_passes_up_a_sure_win(game, games, from_round):
    engine, players = engine_of(game), engine_of(game).game.player_counts[0]
    states = sure_wins(game, players, games, from_round)
    assert len(states) >= 10
    seats, seatings = states["seat"].copy(), new_array(Seating, len(states))
    seatings["policy"][np.arange(len(states)), seats] = 1

    def wins(agent):
        ended = states.copy()
        engine.finish(ended, seatings, [HEURISTIC, agent])
        return ended["win"][np.arange(len(states)), seats] == 1

    assert wins(HEURISTIC).all()
    assert wins(learned(game)).all()
    assert wins(Agent("search:20", "search", 20)).all()
    assert not wins(Agent("random", "random")).all()
