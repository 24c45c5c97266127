"""Seatings that swap copies for blanks."""

from dataclasses import replace

import numpy as np

from simcore import make_plans
from simcore.registry import definition
from simcore.runs.schedule import seatings
from simcore.smash_up.cards.rulebook import deck_list

DECKS = "Dinosaurs+Pirates,Ninjas+Wizards"


def test_a_blanked_copy_gives_the_games_of_rules_with_that_blank():
    options = {"decks": DECKS, "seed": 3, "agents": "heuristic"}  # A network would read the other deck list.
    (plain,) = make_plans(**options, sets=["Howl.blanks=1"])
    (changed,) = make_plans(**options, sets=["Howl.blanks=1", "King Rex.blanks=1", "War Raptor.blanks=2"])
    game = definition(plain.game)
    number = game.factions(plain.rules).index("Dinosaurs")
    names = [card["name"] for card in deck_list(plain.rules["factions"][number]) for _ in range(card["copies"])]
    places = [
        names.index("King Rex"),
        names.index("War Raptor"),
        names.index("War Raptor") + 3,
        names.index("Blank"),
        30,
    ]
    seated = seatings(plain, 0, 20)
    seated["blanked"][seated["factions"] == number] = sum(1 << place for place in places)
    found = game.engine(plain.rules | {"blanking": 0.1}).play(seated, plain.agents, logged=20)
    expected = game.engine(changed.rules).play(seatings(changed, 0, 20), changed.agents, logged=20)
    assert found["events"].equals(expected["events"])


def test_copies_are_blanked_independently_and_as_often_as_asked():
    (plan,) = make_plans(decks=DECKS, seed=3)
    games, chance = 4000, 0.1
    blanked = seatings(replace(plan, rules=plan.rules | {"blanking": chance}), 0, games)["blanked"][:, :2]
    copies = ((blanked[..., None] >> np.arange(20)) & 1).reshape(games, -1)
    assert np.abs(copies.mean(axis=0) - chance).max() < 4.5 * np.sqrt(chance * (1 - chance) / games)
    assert np.abs(np.corrcoef(copies.T) - np.eye(80)).max() < 5 / np.sqrt(games)
    assert not seatings(plan, 0, 10)["blanked"].any()
