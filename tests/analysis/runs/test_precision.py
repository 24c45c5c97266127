import polars as pl
import pytest

from analysis.runs.precision import run_to_precision, spread
from simcore import Pool, Progress, make_plans, memory_run

GAME = "smiley-face"


@pytest.fixture
def plans():
    return make_plans(game=GAME, players=4, agents="random", seed=1, events=0)


def test_the_widest_interval_is_that_of_the_thinnest_cell(plans):
    """Two seats win half of 10,000 games each, but one deck is in only 2,500 of them."""
    row, game = pl.int_range(20_000), pl.int_range(20_000) // 2
    seats = pl.select(game_id=game, seat=row % 2, win=((row + game) % 2).cast(float))
    games = pl.select(game_id=pl.int_range(10_000), players=2)
    assert spread(memory_run(plans[0], {"games": games, "seats": seats}), GAME).width == pytest.approx(0.98, 1e-3)
    seats = seats.with_columns(faction_a=(pl.col.game_id < 2500) & (pl.col.seat == 0), faction_b=False)
    assert spread(memory_run(plans[0], {"games": games, "seats": seats}), GAME).width == pytest.approx(1.96, 1e-3)


def test_a_run_goes_on_until_the_precision_and_not_much_further(plans, tmp_path):
    run = run_to_precision(plans, 2, tmp_path, pool=Pool(1))
    assert 1.8 < spread(run, GAME).width <= 2
    assert run_to_precision(plans, 2, tmp_path, resume=True).count(GAME) == run.count(GAME)
    assert run_to_precision(plans, 1, tmp_path, most=2500, resume=True, pool=Pool(1)).count(GAME) == 2500


def test_capped_games_do_not_widen_the_sampling_error_and_a_mostly_capped_rate_is_given_up(plans):
    """Each seat wins half of its finished games: 10,000 of 12,500 for seat 0, and 100 for seat 1."""
    game = pl.int_range(12_500)
    seats = pl.concat(
        pl.select(game_id=game, seat=seat, win=pl.when(game < finished).then(game % 2).cast(float))
        for seat, finished in enumerate((10_000, 100))
    )
    found = spread(memory_run(plans[0], {"games": pl.select(game_id=game), "seats": seats}), GAME)
    assert found == pytest.approx((0.98, 1 - 100 / 12_500, 1, 2), 1e-3)


def test_a_run_whose_games_are_capped_stops_and_claims_no_precision(tmp_path):
    notes = []

    class Listener(Progress):
        note = notes.append

    plans = make_plans(decks="Aliens+Ninjas,Robots+Zombies", sets=["game.max_turns=2"], agents="random", seed=1)
    run = run_to_precision(plans, 5, tmp_path, most=5000, pool=Pool(1, progress=Listener()))
    assert run.count("smash-up") < 500
    assert "were capped" in notes[-1]
    assert "±" not in notes[-1]
