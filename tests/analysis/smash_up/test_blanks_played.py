"""Blanks in real games."""

import numpy as np

from analysis.smash_up.blanks import play_blanks
from analysis.statistics.estimates import means, paired_difference
from simcore.runs.plan import make_plans
from simcore.runs.pool import Pool
from simcore.runs.runner import play

DECKS = ["Dinosaurs+Pirates", "Ninjas+Wizards"]


def test_a_blank_is_worth_nothing_more_than_a_blank():
    def seats(*sets):
        plan = make_plans(decks=DECKS, sets=sets, seed=2, events=0)[0]
        return play(plan, 100, pool=Pool(1))["seats"].lazy().filter(faction_a="Dinosaurs")

    def gain(*sets):
        return means(paired_difference(seats(*sets), seats("King Rex.blanks=1"), "win", []))

    assert gain("King Rex.power=30", "King Rex.blanks=1").select("estimate", "low", "high").row(0) == (0, 0, 0)
    assert gain("King Rex.power=30")["estimate"][0] > 0


def test_the_regression_on_blanks_agrees_with_blanking_one_card():
    def plan(*sets):
        sets = ["Invader.amount=7", *sets]
        return make_plans(decks="Aliens+Wizards,Robots+Zombies", sets=sets, agents="random", seed=2, events=0)[0]

    def seats(*sets):
        return play(plan(*sets), 3000, pool=Pool(1))["seats"].lazy().filter(faction_a="Aliens")

    direct = means(paired_difference(seats(), seats("Invader.blanks=1"), "win", [])).row(0, named=True)
    found = play_blanks(plan(), 6000, {}, Pool(1)).sort("estimate").row(-1, named=True)
    assert (found["card"], found["flag"]) == ("Invader", 1)
    assert abs(found["estimate"] - direct["estimate"]) < 3 * np.hypot(found["se"], direct["se"]) < direct["estimate"]
