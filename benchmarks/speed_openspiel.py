"""The peer's side of speed.py: OpenSpiel's C++ card games on one core, by CPU time, with each game looped natively."""

import itertools
import random
import time
from collections.abc import Callable
from functools import cache
from typing import Any

import pyspiel

VERSION = pyspiel.__version__
GAMES = (
    "crazy_eights",
    "crazy_eights(use_special_cards=true,reshuffle=true)",
    "dou_dizhu",
    "gin_rummy",
    "hearts",
    "oh_hell",
)
SIMULATIONS = 1000


def _calls_per_second(call: Callable[[int], object], seconds: float, batch: int) -> float:
    began = time.thread_time()
    for done in itertools.count(batch, batch):
        for number in range(done - batch, done):
            call(number)
        if (elapsed := time.thread_time() - began) >= seconds:
            break
    return done / elapsed


@cache
def _table(name: str) -> tuple[Any, list[Any]]:
    game = pyspiel.load_game(name)
    return game, [pyspiel.make_uniform_random_bot(player, player) for player in range(game.num_players())]


@cache
def _decisions_per_game(name: str, games: int = 1000) -> float:
    """Every move by a player counts, even a forced one, which favours the peer."""
    game, bots = _table(name)
    decisions = 0
    for seed in range(games):
        pyspiel.evaluate_bots(state := game.new_initial_state(), bots, seed)
        decisions += sum(move.player >= 0 for move in state.full_history())
    return decisions / games


def decisions_per_second(name: str, seconds: float) -> float:
    """Random play of whole games, with the deal."""
    game, bots = _table(name)
    games = _calls_per_second(lambda seed: pyspiel.evaluate_bots(game.new_initial_state(), bots, seed), seconds, 20)
    return games * _decisions_per_game(name)


def simulations_per_second(seconds: float) -> float:
    """Information-set search from the first decision of Hearts, with one random playout for each simulation."""
    game, chance, openings = pyspiel.load_game("hearts"), random.Random(0), []
    while len(openings) < 50:
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(chance.choice(state.legal_actions()))  # Every chance move of Hearts is uniform.
        if len(state.legal_actions()) > 1:  # The bot would not search a forced move.
            openings.append(state)
    bot = pyspiel.ISMCTSBot(0, pyspiel.RandomRolloutEvaluator(1, 0), 2.0, SIMULATIONS)
    return SIMULATIONS * _calls_per_second(lambda number: bot.step(openings[number % len(openings)]), seconds, 1)
