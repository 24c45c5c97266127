"""The regression that measures cards against a blank, on games whose truth is planted."""

import numpy as np
import polars as pl
import pytest

from analysis.smash_up.blanks import Regression
from tests.analysis.checks import assert_covers

CHANCE = 0.1
COPIES, WORTH = [1, 1, 2, 4, 12], np.array([0.12, 0, 0.05, -0.02, 0.01])
FACTION = {f"card {number}": copies for number, copies in enumerate(COPIES)}


def games(seats, seed):
    """Each seat's blanked places, its win, and its chance with a whole deck."""
    random = np.random.default_rng(seed)
    lost, whole = random.random((seats, 20)) < CHANCE, random.uniform(0.45, 0.85, seats)
    wins = random.random(seats) < whole - lost @ np.repeat(WORTH, COPIES)
    return lost @ (1 << np.arange(20)), wins * 1.0, whole


def values(*batches):
    regression = Regression(FACTION, CHANCE)
    for batch in batches:
        regression.add(*batch)
    return regression.values()


@pytest.mark.parametrize("seats", [300, 5000])
def test_intervals_cover_what_each_copy_is_worth(seats):
    found = pl.concat(values(games(seats, seed)) for seed in range(100))
    assert len(found) == 500
    assert_covers(found, np.tile(WORTH, 100))


def test_it_is_least_squares_however_the_games_are_split():
    blanked, wins, whole = games(2000, 0)
    lost = np.add.reduceat((blanked[:, None] >> np.arange(20)) & 1, np.cumsum([0, *COPIES[:-1]]), axis=1)
    slopes = np.linalg.lstsq(np.column_stack([np.ones(2000), lost]), wins - whole)[0][1:]
    halves = [(blanked[part], wins[part], whole[part]) for part in (slice(700), slice(700, None))]
    assert values(*halves)["estimate"].to_list() == pytest.approx(-slopes)


def test_a_card_that_stops_games_from_capping_is_not_mistaken_for_a_strong_one():
    blanked, wins, whole = games(50_000, 0)
    # Card 1 is worth nothing, but without it every game that would be won is capped.
    wins[(blanked & 2 > 0) & (wins == 1)] = np.nan
    row = values((blanked, wins, whole)).row(1, named=True)
    assert row["estimate"] > 10 * row["se"]
    assert row["low"] < 0 < row["high"]


def test_a_faction_with_a_fifth_of_its_games_capped_gets_no_figure():
    blanked, wins, whole = games(5000, 0)
    wins[:1000] = np.nan
    assert values((blanked, wins, whole)).is_empty()


def test_too_few_games_give_no_figure():
    assert values(games(50, 0)).is_empty()
