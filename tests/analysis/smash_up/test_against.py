"""What to take against some decks, in worlds whose true chances are known."""

from itertools import combinations, permutations

import numpy as np
import pytest

from analysis import decks_against
from simcore import InputError
from tests.analysis.synthetic import World, smash_run


def true_chance(world, players, named):
    """Over every seat order, and every deck that one further seat could hold."""
    free = sorted(set(range(len(world.names))).difference(*named))
    tables = [named] if len(named) == players else [[*named, other] for other in combinations(free, 2)]
    chances = [world.chances(np.array(tables)[:, order])[:, order.index(0)] for order in permutations(range(players))]
    return np.mean(chances)


@pytest.mark.parametrize(("players", "rivals"), [(2, 1), (3, 1), (3, 2), (4, 2)])
def test_the_intervals_hold_the_true_chances(players, rivals):
    world = World(10, players)
    run, held, misses, truths = world.run(8000, players=players), [], [], []
    for first in (0, 3, 6):
        named = [(first + 2 * rival, first + 2 * rival + 1) for rival in range(rivals)]
        decks = ["+".join(world.names[faction] for faction in deck) for deck in named]
        for row in decks_against(run, decks).to_dicts():
            truth = true_chance(world, players, [tuple(map(world.names.index, row["pair"].split("+"))), *named])
            held.append(row["low"] <= truth <= row["high"])
            misses.append(row["estimate"] - truth)
            truths.append(truth)
    assert len(held) >= 45 and np.mean(held) > 0.88
    assert np.std(misses) < np.std(truths) / 2


def test_the_games_are_those_of_that_very_table():
    # Four factions make three matchups, which share the games equally.
    assert decks_against(smash_run(600, factions=list("ABCD")), "b+a").select("pair", "games").rows() == [("C+D", 200)]


@pytest.mark.parametrize(
    ("decks", "options", "message"),
    [
        ("A+Z", {}, "A\\+Z"),
        ("A+B,B+C", {}, "B is named twice"),
        ("A+B,C+D,E+F", {"players": 3}, "from 1 to 2 decks"),
        ("A+B,C+D,E+F", {}, "no finished game of Smash Up for 4 players"),
        ("A+B", {"own": "A,C"}, "--own: a deck takes two"),
        ("A", {}, "not a deck"),
    ],
)
def test_a_question_without_an_answer_is_refused(decks, options, message):
    with pytest.raises(InputError, match=message):
        decks_against(smash_run(50, players=3), decks, **options)


def test_a_run_of_fixed_decks_is_refused():
    with pytest.raises(InputError, match="--decks"):
        decks_against(smash_run(50, decks=(("A", "B"), ("C", "D"))), "A+B")
