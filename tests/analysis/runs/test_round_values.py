"""What a round's winner goes on to win."""

import numpy as np
import polars as pl
import pytest

import analysis
from simcore.runs.plan import make_plans
from simcore.runs.store import memory_run


def test_a_rounds_value_is_the_gap_between_its_winner_and_the_others():
    random, games = np.random.default_rng(0), 400
    winners, rounds = random.integers(0, 5, games), random.integers(-1, 5, games)
    rounds[:150] = winners[:150]
    ids = np.arange(games)
    tables = {
        "games": pl.DataFrame({"game_id": ids, "players": 5, "outcome": "finished"}),
        "seats": pl.DataFrame(
            {"game_id": ids.repeat(5), "seat": np.tile(range(5), games), "win": np.eye(5)[winners].ravel()}
        ),
        "rounds": pl.DataFrame(
            {"game_id": ids, "round": 1, "points": 1, "winner": pl.Series(rounds).replace(-1, None)}
        ),
    }
    wins, took = np.eye(5)[winners][rounds >= 0], np.eye(5, dtype=bool)[rounds[rounds >= 0]]
    found = analysis.round_values(memory_run(make_plans(game="smiley-face", players=5)[0], tables))
    assert found.select("estimate", "games").row(0) == pytest.approx(
        (wins[took].mean() - wins[~took].mean(), len(wins))
    )
