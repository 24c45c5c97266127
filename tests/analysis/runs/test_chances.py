"""The chances that a replay shows."""

import numpy as np
import polars as pl
import pytest

from analysis.runs.chances import by_tenths, chance_calibration, fit, moments, predicted, win_chances
from simcore import Pool, make_plans, play
from simcore.registry import GAMES
from simcore.runs.store import memory_run


def played(game, games, seed=1):
    (plan,) = make_plans(game=game, agents="random", seed=seed, events=games, players=4)
    return memory_run(plan, play(plan, games, pool=Pool(1)))


def test_the_fit_gives_the_share_that_such_seats_won():
    # The marked seat of three wins 60 games in 100, and the two others share the rest.
    winners = np.repeat([0, 1, 2], [60, 20, 20])
    seats = np.tile([0, 1, 2], 100)
    rows = pl.DataFrame({"seat": seats, "x_marked": 1.0 * (seats == 0), "win": 1.0 * (seats == winners.repeat(3))})
    assert predicted(rows, fit(rows))["chance"][:3].to_list() == pytest.approx([0.6, 0.2, 0.2], abs=1e-3)


@pytest.mark.parametrize("game", GAMES)
def test_chances_hold_in_games_that_they_were_not_fitted_to(game):
    run = played(game, 1200)
    weights = fit(moments(run, game, range(600)))
    for tenths in (by_tenths(predicted(moments(run, game, range(600, 1200)), weights)), chance_calibration(run, game)):
        assert tenths["predicted"].min() < 0.1 and tenths["predicted"].max() > 0.8
        # The fit's own error is about as large as that of the games which check it.
        assert ((tenths["estimate"] - tenths["predicted"]).abs() < 3 * 2**0.5 * tenths["se"]).all()
    turns = win_chances(run, game, 7).group_by("turn").agg(pl.col("chance").sum())
    assert turns["chance"].to_list() == pytest.approx([1] * turns["turn"].max())


def test_a_few_games_give_no_chances():
    run = played("smiley-face", 20)
    assert (win_chances(run, "smiley-face", 0), chance_calibration(run, "smiley-face")) == (None, None)
