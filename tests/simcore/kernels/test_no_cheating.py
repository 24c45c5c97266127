"""Rearranging all that a seat cannot know changes nothing that it sees or does.

Each game's `rearrange` is plain Python, written apart from the compiled `reshuffle` that search relies on.
"""

from functools import cache
from importlib import import_module

import numpy as np
import pytest

from simcore.agents.naming import parse_agents
from simcore.agents.strategies import strategies
from simcore.kernels.layout import Outcome
from tests.simcore.moments import EXPANDED, HEURISTIC, TABLES, engine_of, learned, moments

pytestmark = pytest.mark.parametrize(("game", "players"), [*TABLES, (EXPANDED, 2), (EXPANDED, 3)])


@cache
def twins(game, players):
    """Moments, and the same moments with the hidden cards and future draws rearranged."""
    rearrange = import_module(f"tests.simcore.{engine_of(game).game.name.replace('-', '_')}.audit").rearrange
    rearranged, rng = moments(game, players), np.random.default_rng(5)
    for index in range(len(rearranged)):
        rearrange(engine_of(game), rearranged[index : index + 1], rng)
    return moments(game, players), rearranged


def changed(game, players, look):
    """The moments in which something that is worked out from the states differs after rearranging."""
    first, second = (look(states.copy()) for states in twins(game, players))
    return np.flatnonzero((first != second).reshape(len(first), -1).any(axis=1)).tolist()


def test_no_agent_changes_its_choice(game, players):
    engine = engine_of(game)
    never = f":never={engine.game.topics(engine.rules)[1]}"
    specs = [
        "random",
        "heuristic",
        "learned",
        "instinct",
        "heuristic-search:60",
        "search:8",
        *strategies(engine.game.name),
    ]
    specs += [f"{name}{never}" for name in ("random", "learned", "heuristic-search:8")]
    for agent in parse_agents(specs, engine.game, engine.rules):
        assert changed(game, players, lambda s, agent=agent: engine.choose(s, agent, np.arange(len(s)))) == [], agent


def test_the_heuristic_rates_every_option_the_same(game, players):
    assert changed(game, players, lambda states: engine_of(game).rate(states, HEURISTIC, 3).round(9)) == []


def test_the_network_rates_every_option_the_same(game, players):
    assert changed(game, players, lambda states: engine_of(game).rate(states, learned(game), 3)) == []


def test_an_agent_that_looks_at_the_next_hand_is_caught(game, players):
    def peek(states):
        seen = engine_of(game).observe(states, (states["seat"] + 1) % players)
        return seen @ np.arange(seen.shape[1]) % states["n_options"]

    assert len(changed(game, players, peek)) > 20


def test_an_agent_that_looks_ahead_without_reshuffling_is_caught(game, players):
    def foresee(states):
        engine, seats, gains = engine_of(game), states["seat"].copy(), []
        for option in range(2):
            future = states.copy()
            engine.apply(future, option)
            for _ in range(40):
                engine.apply(future, engine.choose(future, HEURISTIC, 0))
            gains.append(future["score"][np.arange(len(seats)), seats])
        return np.argmax(gains, axis=0)

    assert changed(game, players, foresee)


def test_the_deciding_seat_is_shown_the_same(game, players):
    engine = engine_of(game)
    assert changed(game, players, lambda states: engine.observe(states, states["seat"])) == []
    assert changed(game, players, engine.keys) == []
    assert changed(game, players, engine.features) == []
    assert changed(game, players, lambda s: np.array(["|".join(engine.describe_options(one)) for one in s])) == []


@pytest.mark.parametrize("redeal", ["reshuffle", "guess"])
def test_a_redeal_forgets_the_true_cards(game, players, redeal):
    def imagined(states):
        getattr(engine_of(game), redeal)(states, np.arange(len(states)))
        rounds = states["round_no"].copy()
        for _ in range(10):
            if redeal == "guess":
                states["outcome"][states["round_no"] > rounds] = Outcome.CAPPED
            engine_of(game).apply(states, 0)
        return np.hstack([engine_of(game).observe(states, seat) for seat in range(players)])

    assert changed(game, players, imagined) == []


@pytest.mark.parametrize("redeal", ["reshuffle", "guess"])
def test_a_redeal_keeps_what_the_seat_knows(game, players, redeal):
    engine, states, reshuffled = engine_of(game), moments(game, players), moments(game, players)
    getattr(engine, redeal)(reshuffled, 9)
    assert (engine.keys(reshuffled) == engine.keys(states)).all()
    assert (engine.observe(reshuffled, states["seat"]) == engine.observe(states, states["seat"])).all()


def test_options_are_told_apart(game, players):
    engine, states = engine_of(game), moments(game, players)
    counts = states["n_options"]
    assert all(len(set(keys[:count])) == count >= 2 for keys, count in zip(engine.keys(states), counts, strict=True))
    # Features may describe two options alike, such as two copies of a card that differ only in what is attached.
    described = [len(np.unique(rows[:n], axis=0)) for rows, n in zip(engine.features(states), counts, strict=True)]
    assert sum(described) > 0.95 * counts.sum()
