import polars as pl

from analysis.runs.examples import turning_step


def test_the_turning_point_is_the_last_lead_taken():
    moves = [(1, 0, 4), (2, 1, 5), (3, 0, 1), (4, 0, 3), (5, 1, 2), (6, 0, 9)]
    gains = pl.DataFrame(moves, ["step", "seat", "amount"], orient="row")
    assert turning_step(gains, [0], 2) == 4
    assert turning_step(gains.head(3), [0], 2) is None


def test_a_loss_of_vp_can_be_the_turning_point_and_a_tie_has_none():
    gains = pl.DataFrame([(1, 0, 14), (2, 1, 15), (3, 1, -2), (4, 0, -1)], ["step", "seat", "amount"], orient="row")
    assert turning_step(gains.head(3), [0], 2) == 3
    assert turning_step(gains, [0], 2) is None
    assert turning_step(gains, [0, 1], 2) is None


def test_a_capped_game_has_no_turning_point():
    assert turning_step(pl.DataFrame({"step": [1], "seat": [0], "amount": [4]}), [], 2) is None
