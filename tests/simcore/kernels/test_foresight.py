"""What `learned` adds to its network's ratings. `instinct` goes without it."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from simcore import Pool, play
from simcore.agents.naming import parse_agent
from simcore.registry import GAMES
from simcore.runs.single_table import single_plan
from tests.simcore.moments import engine_of, learned, moments


def instinct(game):
    return parse_agent("instinct", engine_of(game).game, engine_of(game).rules)


@pytest.mark.parametrize("game", GAMES)
def test_instinct_takes_an_option_that_is_rated_highest(game):
    engine, states = engine_of(game), moments(game, 4)
    ratings = engine.rate(states, learned(game), 0)
    ratings[np.arange(ratings.shape[1]) >= states["n_options"][:, None]] = -np.inf
    taken = ratings[np.arange(len(states)), engine.choose(states, instinct(game), 0)]
    assert np.mean(taken == ratings.max(axis=1)) > 0.99  # It does not go round in circles, whatever the ratings.


def test_looking_ahead_beats_the_same_network_without():
    games = 1000
    plan = replace(single_plan("smash-up", agents="learned,instinct", seed=1, events=0), paired=True)
    wins = play(plan, games, pool=Pool(1))["seats"].filter(agent="learned")["win"]
    assert wins.mean() > 0.5 + 3 * (0.25 / games) ** 0.5


def test_looking_ahead_finds_no_use_for_what_is_forbidden():
    plan = single_plan("smash-up", agents="learned:never=Invader", decks="Aliens+Ninjas,Robots+Pirates", seed=1)
    events = play(replace(plan, events=60), 60, pool=Pool(1))["events"]
    chosen = events.filter(pl.col("source").is_null(), verb="play")["target"]
    assert "Scout" in chosen and "Invader" not in chosen
