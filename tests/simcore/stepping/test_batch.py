import copy
import pickle
import warnings

import numpy as np
import pytest

from simcore.errors import InputError
from simcore.registry import GAMES
from simcore.runs.pool import Pool
from simcore.runs.runner import play
from simcore.runs.single_table import single_plan
from simcore.stepping.batch import Batch, Game

each_game = pytest.mark.parametrize("name", GAMES)


def played_out(game):
    while not game.over:
        game.apply(game.choice())
    return game


@each_game
def test_a_stepped_batch_plays_the_games_that_simulate_does(name):
    batch = Batch(name, 20, seed=4)
    assert np.isnan(batch.wins).all()
    while not batch.over.all():
        assert (batch.legal().sum(axis=1) >= 2).tolist() == (~batch.over).tolist()
        assert not batch.option_features()[~batch.legal()].any()
        batch.apply(batch.choices())
    seats = play(single_plan(name, seed=4), 20, pool=Pool(1))["seats"]
    assert batch.scores.ravel().tolist() == seats["score"].to_list()
    assert batch.wins.ravel().tolist() == seats["win"].to_list()
    assert (batch.seats == -1).all()
    assert batch.legal().shape == (20, 0)


@each_game
def test_finished_games_make_way_for_the_next_deals(name):
    batch = Batch(name, 4, seed=4)
    while not batch.over.any():
        batch.apply(batch.choices("random"))
    over, before = batch.over, batch.observations()
    batch.replace_finished()
    assert (batch.observations()[~over] == before[~over]).all()
    assert (batch.observations()[over] == Batch(name, 4 + over.sum(), seed=4).observations()[4:]).all()


@each_game
@pytest.mark.parametrize("duplicate", [Game.copy, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))])
def test_a_copy_has_the_same_future_and_a_life_of_its_own(name, duplicate):
    game = Game(name, seed=1)
    before = game.state()
    twin = played_out(duplicate(game))
    assert game.state() == before
    assert played_out(game).scores == twin.scores
    assert sum(game.wins) == pytest.approx(1)
    assert (game.seat, game.options()) == (None, [])


@each_game
def test_a_reshuffled_copy_differs_only_in_what_is_hidden(name):
    game = Game(name, seed=1)
    twin = game.reshuffled(7)
    assert twin.options() == game.options()
    assert (twin.observation() == game.observation()).all()
    assert game.state() != twin.state() == game.reshuffled(7).state()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Game("chess"), "no game 'chess'"),
        (lambda: Game("both"), "Name one game"),
        (lambda: Game("smiley-face", players=3), "4 to 8 players"),
        (lambda: Game("smiley-face", players="4-6"), "one player count"),
        (lambda: Batch("smiley-face", 0), "size of a batch"),
        (lambda: Game("smiley-face").apply(-1), "option must be"),
        (lambda: Game("smiley-face").apply(10**30), "option must be"),
        (lambda: Game("smiley-face").apply(0.0), "option must be"),
        (lambda: Game("smiley-face", players=4).observation(4), "from 0 to 3"),
        (lambda: Game("smiley-face").choice("serch:5"), "no agent"),
        (lambda: Game("smiley-face").reshuffled(-1), "seed must be"),
        (lambda: played_out(Game("smiley-face")).apply(0), "game is over"),
        (lambda: Batch("smiley-face", 3).apply([0, 0]), "each of the 3 games"),
        (lambda: Batch("smiley-face", 2).apply([0.0, 1.0]), "whole-number option"),
        (lambda: Batch("smiley-face", 2).observations([0, -1]), "Game 1 has no seat -1"),
    ],
)
def test_bad_calls(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_one_bad_option_leaves_every_game_as_it_was():
    batch = Batch("smiley-face", 3, seed=1)
    before = batch.observations()
    with pytest.raises(InputError, match="Game 2 has no option"):
        batch.apply([0, 0, batch.legal()[2].sum()])
    assert (batch.observations() == before).all()


@pytest.mark.parametrize(
    ("name", "players"), [("smiley-face", 4), ("smiley-face", 8), ("smash-up", 2), ("smash-up", 4)]
)
def test_pettingzoos_own_checks(name, players):
    checks = pytest.importorskip("pettingzoo.test")
    from simcore.stepping.environment import pettingzoo_env

    with warnings.catch_warnings(action="ignore", category=UserWarning):  # They advise against any masked Dict space.
        checks.api_test(pettingzoo_env(name, players=players, seed=1), num_cycles=200)
        checks.seed_test(lambda: pettingzoo_env(name, players=players), num_cycles=50)


@each_game
def test_an_environment_pays_the_winners_and_hides_other_seats_options(name):
    pytest.importorskip("pettingzoo")
    from simcore.stepping.environment import pettingzoo_env

    env, game, paid = pettingzoo_env(name, render_mode="ansi"), Game(name, seed=8), {}
    env.reset(seed=8)
    assert game.options()[1] in env.render()
    waiting = env.observe(f"player_{(game.seat + 1) % game.players}")
    assert not waiting["options"].any()
    assert not waiting["action_mask"].any()
    for agent in env.agent_iter():
        _, paid[agent], terminated, _, _ = env.last()
        env.step(None if terminated else (option := game.choice()))
        if not terminated:
            game.apply(option)
    assert [paid[agent] for agent in env.possible_agents] == game.wins
