"""Moments from seeded games of every game and player count, for the tests that treat all games alike."""

from functools import cache

import numpy as np

from simcore.agents.naming import parse_agent
from simcore.game import Agent, Selection
from simcore.registry import GAMES, definition
from simcore.runs.schedule import seatings
from simcore.runs.single_table import single_plan

TABLES = [(game, players) for game in GAMES for players in definition(game).player_counts]
HEURISTIC, RANDOM = Agent("heuristic"), Agent("random", "random")
EXPANDED = "smash-up with expansions"  # It can stand for a game's name here.
# These factions look at decks, order them and draw Madness cards.
SECRETIVE = ("Super Spies", "Innsmouth", "Minions of Cthulhu", "Miskatonic University", "Elder Things", "Wizards")


@cache
def engine_of(game):
    if game == EXPANDED:
        return definition("smash-up").engine(definition("smash-up").rules(selection=Selection(["all"])))
    return definition(game).engine(definition(game).rules())


def learned(game):
    engine = engine_of(game)
    return parse_agent("learned", engine.game, engine.rules)


def _plan(game, players):
    if game == EXPANDED:
        decks = ",".join(f"{first}+{second}" for first, second in zip(SECRETIVE[:players], SECRETIVE[3:], strict=False))
        return single_plan("smash-up", seed=11, expansions="all", decks=decks)
    return single_plan(game, players=players, seed=11)


def picked(states, which):
    """`states[which]`, copied as bytes: NumPy copies records field by field, which is far slower."""
    return states.view(f"V{states.itemsize}")[which].view(states.dtype)


def every_moment(game, players, games, carelessness):
    """Yield the games still going at each step of heuristic play, in which some choices are made at random."""
    engine, rng = engine_of(game), np.random.default_rng(players)
    states = engine.deal(seatings(_plan(game, players), 0, games))
    while len(states):
        yield picked(states, np.arange(len(states)))
        seeds, careless = rng.integers(2**62, size=len(states)), rng.random(len(states)) < carelessness
        choices = (engine.choose(states, agent, seeds) for agent in (RANDOM, HEURISTIC))
        engine.apply(states, np.where(careless, *choices))
        states = picked(states, states["n_options"] > 0)


def joined(parts):
    """`np.concatenate` would repack the records, and numba would compile everything again for the new layout."""
    parts = list(parts)
    return np.frombuffer(bytearray(b"".join(part.tobytes() for part in parts)), parts[0].dtype)


@cache
def _sample(game, players):
    states = joined(every_moment(game, players, 12, 0.3))
    if game == EXPANDED:
        remembers = states["glimpsed"][np.arange(len(states)), states["seat"]].any(axis=1)
        states = picked(states, remembers | (states["depth"] > 0))
    return states[np.random.default_rng(0).choice(len(states), 150, replace=False)]


def moments(game, players):
    """A fair sample of decisions from all parts of a game. With expansions, only the delicate ones."""
    return _sample(game, players).copy()
