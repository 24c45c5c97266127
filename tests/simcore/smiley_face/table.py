"""A game at the table, for tests that arrange a position, play and look."""

from functools import cache

import numpy as np

from simcore.game import Agent, Change
from simcore.jit.records import new_array
from simcore.kernels.layout import Seating
from simcore.registry import definition

GAME = definition("smiley-face")
HEURISTIC, RANDOM = Agent("heuristic"), Agent("random", "random")
OUT = {"out": True}


def rules_with(**settings):
    return GAME.rules([Change("game", name, value, "a test") for name, value in settings.items()])


@cache
def _usual_engine():
    return GAME.engine(GAME.rules())


def engine_with(**settings):
    return GAME.engine(rules_with(**settings)) if settings else _usual_engine()


def seatings(games, players, first_seed=0):
    seated = new_array(Seating, games)
    seated["seed"], seated["players"] = np.arange(games) + first_seed, players
    return seated


def moments(engine, games, players, seed=0):
    """Each state of some games, as an array of one. The heuristic makes half the choices, as `random` soon passes."""
    states, rng = engine.deal(seatings(games, players, seed)), np.random.default_rng(seed)
    while len(states):
        yield from (states[index : index + 1].copy() for index in range(len(states)))
        states = states[states["n_options"] > 0]
        seeds, careless = rng.integers(2**62, size=len(states)), rng.random(len(states)) < 0.5
        engine.apply(
            states, np.where(careless, *(engine.choose(states, agent, seeds) for agent in (RANDOM, HEURISTIC)))
        )


class Table:
    """Happiness ranks first and Anger last, unless `ranks` says otherwise. Seats left out are in, with no cards."""

    def __init__(self, *seats, settings=None, seed=0, players=4, **position):
        seats = [{"hand": []} | seat for seat in (*seats, *[{}] * (players - len(seats)))]
        self.engine = engine_with(**settings or {})
        self.states = self.engine.load_position({"seat": seats} | position, seed, logging=True)

    @property
    def options(self):
        return self.engine.describe_options(self.states[0])

    @property
    def position(self):
        return self.engine.save_position(self.states[0])

    @property
    def turn(self):
        return self.position["turn"]

    @property
    def wins(self):
        return self.states[0]["win"][: self.states[0]["players"]].tolist()

    def each(self, key):
        return [seat.get(key) for seat in self.position["seat"]]

    def events(self, verb, column):
        return self.engine.logged_events().filter(verb=verb)[column].to_list()

    def do(self, *options):
        for option in options:
            self.engine.apply(self.states, self.options.index(option))
        return self

    def all_pass(self):
        """Everybody who is still in passes, which ends the round."""
        for _ in range(self.each("out").count(False)):
            self.do("pass")
        return self

    def choice(self, agent=HEURISTIC):
        return self.options[self.engine.choose(self.states, agent, 0)[0]]

    def play_out(self, agent=HEURISTIC):
        """Let an agent finish the round, and return what it chose."""
        chosen, stage = [], self.position["round"]
        while self.options and self.position["round"] == stage:
            chosen.append(self.choice(agent))
            self.do(chosen[-1])
        return chosen
