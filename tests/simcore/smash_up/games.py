"""Engines and seeded games for the tests."""

from functools import cache

import numpy as np

from simcore.game import Agent, Change
from simcore.jit.records import new_array
from simcore.kernels.layout import Seating
from simcore.registry import definition
from tests.simcore.moments import EXPANDED, engine_of

GAME = definition("smash-up")
RANDOM, HEURISTIC = Agent("random", "random"), Agent("heuristic")


@cache
def engine_with(**settings):
    return GAME.engine(GAME.rules([Change("game", name, value, "test") for name, value in settings.items()]))


def mixed_seatings(engine, games, seed=0, among=()):
    """Games of two to four players in turn, between any of an engine's factions. Those `among` are dealt first."""
    rng, seated = np.random.default_rng(seed), new_array(Seating, games)
    seated["seed"], seated["players"] = rng.integers(2**62, size=games), 2 + np.arange(games) % 3
    for players, factions in zip(seated["players"], seated["factions"], strict=True):
        first = rng.permutation([engine.factions.index(name) for name in among]).tolist()
        order = list(dict.fromkeys([*first, *rng.permutation(len(engine.factions))]))
        pairs = np.reshape(order[: 2 * players], (players, 2))
        factions[:players] = [sorted(pair, key=engine.factions.__getitem__) for pair in pairs]
    return seated


def seatings(games, players, seed=0, overlap=False):
    """Games between random decks. With `overlap`, the players draw on only three factions."""
    rng, seated = np.random.default_rng([seed, players]), new_array(Seating, games)
    seated["seed"], seated["players"] = rng.integers(2**62, size=games), players
    for factions in seated["factions"]:
        order = rng.permutation(8)
        shared = [rng.permutation(order[:3])[:2] for _ in range(players)]
        factions[:players] = np.sort(shared if overlap else order[: 2 * players].reshape(players, 2))
    return seated


def moments(engine, seating, care=0.4):
    """Each state of one logged game, as an array of one. The heuristic makes some choices, and the rest are random."""
    states, rng = engine.deal(seating, logging=True), np.random.default_rng(seating["seed"][0])
    yield states
    while count := states["n_options"][0]:
        engine.apply(states, engine.choose(states, HEURISTIC, 0) if rng.random() < care else rng.integers(count))
        yield states


def expanded_engine():
    return engine_of(EXPANDED)
