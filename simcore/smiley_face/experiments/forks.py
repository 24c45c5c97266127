"""Playing a game on both ways from one decision, with the same cards to come."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simcore.engine import Engine, Seatings, States
from simcore.game import Agent, Restriction
from simcore.runs.plan import Plan
from simcore.runs.pool import Pool
from simcore.runs.schedule import seatings
from simcore.smiley_face.cards import CARD_NAMES
from simcore.smiley_face.experiments.running import as_bytes, at_each_table
from simcore.smiley_face.kernels.codes import EMOTIONS, SUITS, SUPPORT, VALUES, Phase

BATCH_GAMES = 1000
_FIVES = np.arange(SUITS) * VALUES + VALUES - 1
_RANK_CASES = np.array(["first", "middle", "middle", "last"])
_SCHEMA = {"game_id": pl.Int64, "round": pl.Int32, "case": pl.String, "take": pl.Float64, "refrain": pl.Float64}


class Forks(NamedTuple):
    """Those of some states in which a question arises."""

    found: NDArray[Any]  # Their indexes.
    options: NDArray[Any]  # What to take in one branch.
    topics: NDArray[Any]  # What to refrain from, for the rest of the round, in the other.
    cases: NDArray[Any]


class Question(NamedTuple):
    turn: int  # On which of a seat's turns in a round, from 1, it is asked.
    find: Callable[[Engine, States, Agent, np.random.Generator], Forks]


def _fives(engine: Engine, states: States, agent: Agent, random: np.random.Generator) -> Forks:
    hands = states["hand"][np.arange(len(states)), states["seat"]]
    held = hands[:, _FIVES] > 0
    (found,) = np.nonzero(held.any(axis=1) & (states["table"]["fives_void"] == 0))
    lots = np.where(held[found], 1 + random.random((len(found), SUITS)), 0)
    suits = np.argmax(lots, axis=1)  # One of the seat's 5s, at random.
    options = np.argmax(states["options"][found] == _FIVES[suits, None], axis=1)
    ranks = np.argmax(states["ranks"][found] == suits[:, None], axis=1)
    return Forks(found, options, np.array(CARD_NAMES)[_FIVES[suits]], _RANK_CASES[ranks])


def _area_scores(engine: Engine, states: States) -> NDArray[Any]:
    """By game and seat."""
    games = np.arange(len(states))
    first, last = states["ranks"][:, 0], states["ranks"][:, -1]
    suits = states["table"]["total"].astype(np.int64)
    suits[games, first] += engine.rules["settings"]["first_suit_bonus"] * states["table"]["counted"][games, first]
    suits[games, last] = 0
    scores: NDArray[Any] = suits.max(axis=1, initial=0)
    return scores


def _supports(engine: Engine, states: States, agent: Agent, random: np.random.Generator) -> Forks:
    # A turn lists the emotion cards first, and the supports last.
    can_fight = states["options"][:, 0] < EMOTIONS
    can_support = states["options"][np.arange(len(states)), states["n_options"] - 1] >= SUPPORT
    (found,) = np.nonzero(can_fight & can_support)
    states = states[found]
    supporting = replace(agent, restrictions=tuple(map(Restriction, ("emotion", "mischief", "pass"))))
    options = engine.choose(states, supporting, random.integers(2**62, size=len(found)))
    scores = _area_scores(engine, states)
    own = scores[np.arange(len(found)), states["seat"]]
    cases = np.where(own == scores.max(axis=1, initial=0), "level or ahead", "behind")
    return Forks(found, options, np.full(len(found), "support"), cases)


PLAY_A_FIVE = Question(1, _fives)  # Its cases are the ranks of the 5's suit.
SUPPORT_NOW = Question(2, _supports)  # Its cases say how the seat stands on the table.


def _moments(engine: Engine, seated: Seatings, agent: Agent, turn: int, random: np.random.Generator) -> list[Any]:
    """For each round, some games and their states at one random seat's turn."""
    rounds = len(engine.rules["settings"]["round_points"])
    count = len(seated)
    games = np.arange(count)
    states = engine.deal(seated)
    seats = random.integers(seated["players"][0], size=(rounds, count))
    turns = np.zeros((rounds, count), int)  # How many each of those seats has had.
    kept = np.repeat(states, rounds).reshape(count, rounds)
    while states["n_options"].any():
        stage = states["round_no"] - 1
        at_a_turn = (states["n_options"] > 0) & (states["phase"] == Phase.TURN)
        asked = at_a_turn & (states["seat"] == seats[stage, games])
        turns[stage[asked], games[asked]] += 1
        now = asked & (turns[stage, games] == turn)
        as_bytes(kept)[games[now], stage[now]] = as_bytes(states)[now]
        engine.apply(states, engine.choose(states, agent, seated["seed"]))
    return [(games[reached], kept[reached, stage]) for stage, reached in enumerate(turns >= turn)]


def _both_ways(engine: Engine, states: States, seated: Seatings, agent: Agent, forks: Forks, stage: int) -> Any:
    """The deciding seat's share of the win when it takes the option, and when it refrains."""
    games = np.arange(len(states))
    seats = states["seat"].copy()
    taking = states.copy()
    engine.apply(taking, forks.options)
    engine.finish(taking, seated, [agent])
    topics, policies = np.unique(forks.topics, return_inverse=True)
    seated["policy"][games, seats] = 1 + policies
    refraining = [replace(agent, restrictions=(*agent.restrictions, Restriction(str(t), stage, stage))) for t in topics]
    engine.finish(states, seated, [agent, *refraining])
    return taking["win"][games, seats], states["win"][games, seats]


def _at_one_table(engine: Engine, plan: Plan, question: Question, budget: int) -> tuple[pl.DataFrame, int]:
    agent = plan.agents[0]
    random = np.random.default_rng([plan.seed % 2**64, *plan.players])
    most_for_a_game = 1 + 2 * len(plan.rules["settings"]["round_points"])
    parts = [pl.DataFrame(schema=_SCHEMA)]
    start = spent = 0
    while spent < 0.95 * budget and (count := min(BATCH_GAMES, (budget - spent) // most_for_a_game)):
        seated = seatings(plan, start, start + count)
        for stage, (games, states) in enumerate(_moments(engine, seated, agent, question.turn, random), 1):
            forks = question.find(engine, states, agent, random)
            games = games[forks.found]
            take, refrain = _both_ways(engine, states[forks.found], seated[games], agent, forks, stage)
            columns = start + games, np.full(len(games), stage), forks.cases.tolist(), take, refrain
            parts.append(pl.DataFrame(dict(zip(_SCHEMA, columns, strict=True)), schema=_SCHEMA))
            spent += 2 * len(games)
        start += count
        spent += count
    return pl.concat(parts).with_columns(players=pl.lit(plan.players[0], pl.Int32)), spent


def play_forks(plan: Plan, question: Question, budget: int, pool: Pool | None = None) -> tuple[pl.DataFrame, int]:
    """A row for each fork, and how many games and play-outs of the budget they took. The plan's first agent plays.

    `take` and `refrain` are the seat's shares of the win.
    """
    work = partial(_at_one_table, question=question, budget=budget // len(plan.players))
    frames, spent = zip(*at_each_table(replace(plan, agents=plan.agents[:1]), work, pool), strict=True)
    return pl.concat(frames), sum(spent)
