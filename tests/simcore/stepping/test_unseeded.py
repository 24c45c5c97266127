"""Copies of a game, batch or environment deal games of their own, unless it was given a seed."""

import copy
import os
import pickle
import subprocess
import sys

import pytest

from simcore.stepping.batch import Batch, Game

GAME = "smiley-face"
each_copy = pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])


def environment(**options):
    pytest.importorskip("pettingzoo")
    from simcore.stepping.environment import pettingzoo_env

    return pettingzoo_env(GAME, **options)


def next_deals(env):
    env.reset()
    return b"".join(env.observe(agent)["observation"].tobytes() for agent in env.agents)


@each_copy
@pytest.mark.parametrize("used", [False, True])
def test_copies_of_an_unseeded_environment_play_different_games(duplicate, used):
    env = environment()
    if used:
        env.reset()
    workers = [env, *(duplicate(env) for _ in range(3))]
    assert len({next_deals(worker) for _ in range(3) for worker in workers}) == 12


@each_copy
def test_copies_of_a_seeded_environment_play_the_same_games(duplicate):
    built, reset = environment(seed=3), environment()
    reset.reset(seed=3)
    for env in (built, reset):
        twin = duplicate(env)
        assert [next_deals(twin) for _ in range(2)] == [next_deals(env) for _ in range(2)]


@each_copy
def test_a_copy_of_an_unseeded_game_parts_at_the_next_deal_and_shows_its_seed(duplicate):
    game = Game(GAME)
    seed, twin = game.seed, duplicate(game)
    assert twin.state() == game.state()
    again = Game(GAME, seed=seed)
    for each in (game, twin, again):
        each.restart()
    assert again.state() == game.state() != twin.state() == Game(GAME, seed=twin.seed).state()


@each_copy
def test_a_copy_of_an_unseeded_batch_replaces_finished_games_with_its_own(duplicate):
    batch = Batch(GAME, 2)
    while not batch.over.all():
        batch.apply(0)
    twin = duplicate(batch)
    for each in (batch, twin):
        each.replace_finished()
    assert (twin.observations() != batch.observations()).any()
    assert (twin.observations() == Batch(GAME, 2, seed=twin.seed).observations()).all()


FORKING = f"""
import os
from simcore import Game

game = Game("{GAME}")
for _ in range(3):
    if not os.fork():
        game.restart()
        print(game.state(), flush=True)
        os._exit(0)
    os.wait()
game.restart()
print(game.state())
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="There is no fork here.")
def test_forks_of_an_unseeded_game_deal_different_games():
    done = subprocess.run([sys.executable, "-c", FORKING], capture_output=True, text=True, check=True, timeout=300)
    assert len(set(done.stdout.splitlines())) == 4
