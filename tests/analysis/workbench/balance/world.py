"""A stand-in for Smash Up whose win rates are known exactly, whatever the edits."""

from itertools import combinations

import numpy as np
import polars as pl
from scipy.special import expit

from simcore.runs.pool import Pool
from simcore.runs.schedule import seatings
from simcore.smash_up.cards.changes import numbers


class World(Pool):
    """A deck's log odds are the sum of its factions' `strengths`, its `synergy`, and `slopes` times each edit."""

    def __init__(self, plan, strengths, slopes, synergy=0.0):
        super().__init__(1)
        self.factions = [faction["name"] for faction in plan.rules["factions"]]
        self.printed = {number[:2]: number.value for number in numbers(plan.rules)}
        self.strengths, self.slopes, self.synergy, self.dealt = strengths, slopes, synergy, []

    def warm_up(self, *plans):
        pass

    def decks(self, rules):
        strength = np.array([self.strengths.get(name, 0.0) for name in self.factions])
        for owner, setting, value, *_ in numbers(rules):
            moved = self.slopes.get((owner, setting), 0) * (value - self.printed[owner, setting])
            strength[self.factions.index(owner.partition("/")[0])] += moved
        return strength[:, None] + strength + self.synergy

    def true_rates(self, rules):
        """Of each pair, in alphabetical order."""
        decks, pairs = self.decks(rules), list(combinations(np.argsort(self.factions), 2))
        return np.array([np.mean([expit(decks[a] - decks[b]) for b in pairs if not {*a} & {*b}]) for a in pairs])

    def run(self, tasks, encoded):
        for task in tasks:
            self.dealt.append((task.plan.seed, task.start, task.stop))
            seated = seatings(task.plan, task.start, task.stop)
            held, names = seated["factions"][:, :2], pl.Series(self.factions)
            strength = self.decks(task.plan.rules)[held[..., 0], held[..., 1]]
            first = seated["seed"] % 10**9 / 10**9 < expit(strength[:, 0] - strength[:, 1])
            seats = {
                "game_id": np.arange(task.start, task.stop).repeat(2),
                "faction_a": names.gather(held[..., 0].ravel()),
                "faction_b": names.gather(held[..., 1].ravel()),
                "win": np.column_stack([first, ~first]).ravel().astype(float),
            }
            yield task, self.tables(task.plan.rules, pl.DataFrame(seats))

    def tables(self, rules, seats):
        return {"seats": seats, "games": pl.DataFrame({"outcome": ["finished"] * (len(seats) // 2)})}
