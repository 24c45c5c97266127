"""Handing a round's card to each seat in turn as the round ends, and playing on with the same cards to come."""

from functools import partial

import numpy as np
import polars as pl

from simcore.engine import Engine, Seatings, States
from simcore.runs.plan import Plan
from simcore.runs.pool import Pool
from simcore.runs.schedule import seatings
from simcore.smiley_face.experiments.running import as_bytes, at_each_table


def cost_of_a_deal(plan: Plan) -> int:
    """The games and play-outs that one deal at each of a plan's player counts takes."""
    forked_rounds = len(plan.rules["settings"]["round_points"]) - 1
    return sum(1 + forked_rounds * players for players in plan.players)


def _play_round(engine: Engine, plan: Plan, states: States, seated: Seatings, number: int) -> None:
    """Play a round out, which leaves each game at the first decision of the next."""
    while len(games := np.flatnonzero(states["round_no"] == number)):
        deciders = seated["policy"][games, states["seat"][games]]
        for index, agent in enumerate(plan.agents):
            own = games[deciders == index]
            moving = as_bytes(states)[own].view(states.dtype)
            engine.apply(moving, engine.choose(moving, agent, seated["seed"][own]))
            as_bytes(states)[own] = as_bytes(moving)


def _at_one_table(engine: Engine, plan: Plan, deals: range) -> pl.DataFrame:
    (players,) = plan.players
    seated = seatings(plan, deals.start, deals.stop)
    states = engine.deal(seated)
    parts = []
    for number, points in enumerate(plan.rules["settings"]["round_points"][:-1], 1):
        # Until the game ends a score counts round cards alone, so these are the scores without this round's.
        without = states["score"].copy()
        _play_round(engine, plan, states, seated, number)
        wins = np.zeros(len(deals))
        for seat in range(players):
            fork = as_bytes(states).copy().view(states.dtype)
            fork["score"] = without
            fork["score"][:, seat] += points
            engine.finish(fork, seated, plan.agents)
            wins += fork["win"][:, seat]
        parts.append(pl.DataFrame({"game_id": deals, "players": players, "round": number, "win": wins / players}))
    return pl.concat(parts)


def play_handed_cards(plan: Plan, deals: range, pool: Pool | None = None) -> pl.DataFrame:
    """A row for each player count, deal and round but the last. `win` is the mean share of the seat with the card.

    The round's token, and the lead in the next round, stay with those who earned them.
    """
    return pl.concat(at_each_table(plan, partial(_at_one_table, deals=deals), pool))
