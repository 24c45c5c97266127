"""Games that end with VP lost to Madness cards, with a shared win, or with a winner who is not the highest scorer."""

from itertools import chain

import polars as pl
import pytest

from analysis.smash_up import GAME
from analysis.smash_up.flow import distribution, game_flow, runaways, vp_sources
from analysis.workbench.measures import measure_rows
from reports.page.charts import stacks
from reports.page.drawing import draw
from simcore.runs.store import memory_run
from tests.analysis.synthetic import smash_run

# For each seat: VP before the penalty, the penalty, the win, and VP at halfway.
ENDINGS = [
    [(15, -3, 0.0, 8), (14, 0, 1.0, 5)],  # The leader is overtaken: a comeback, by 2.
    [(15, -1, 0.5, 8), (14, 0, 0.5, 5)],  # Shared, by 0. One winner was ahead, so it is no comeback.
    [(20, 0, 1.0, 9), (2, -14, 0.0, 0)],  # By 32, but by 18 in play.
    [(12, 0, 1.0, 6), (14, 0, 0.0, 6)],  # A lower target: by -2.
]


@pytest.fixture(scope="module")
def tables():
    run = smash_run(len(ENDINGS), decks=(("A", "B"), ("C", "D")), in_order=True)
    gained, lost, win, half = (pl.Series(column) for column in zip(*chain(*ENDINGS), strict=True))
    seats = run.scan(GAME, "seats").collect().with_columns(pl.col("^vp_.*$") * 0)
    seats = seats.with_columns(vp_first=gained, vp_penalty=lost, score=gained + lost, win=win, half_score=half)
    return run.plan(GAME), {"games": run.scan(GAME, "games").collect(), "seats": seats}


def test_margins_and_comebacks_follow_the_winner(tables):
    run = memory_run(*tables)
    assert distribution(run, "margin")["margin"].to_list() == [-2, 0, 2, 32]
    flow = {row["measure"]: (row["estimate"], row["games"]) for row in game_flow(run).to_dicts()}
    assert flow["margin"] == (8, 4)
    assert flow["comeback"] == (0.25, 4)
    assert runaways(run, 30)["estimate"].item() == 0
    assert runaways(run, 17)["estimate"].item() == 0.25


def test_whatif_measures_the_same(tables):
    rows = measure_rows(*tables).sort("game_id")
    assert rows.filter(measure="winning margin")["x"].to_list() == [2, 0, 32, -2]
    assert rows.filter(measure="winning score")["x"].to_list() == [14, 14, 20, 12]
    assert rows.filter(measure="comeback from halfway")["x"].to_list() == [1, 0, 0, 0]


def test_the_sources_of_vp_add_up_to_the_score(tables):
    sources = vp_sources(memory_run(*tables)).filter(faction="A")
    assert sources["estimate"].sum() == (12 + 14 + 20 + 12) / 4
    assert sources.filter(source="Madness cards")["estimate"].item() == -1
    chart = stacks("vp", "", sources, row="faction", series="source", axis="VP", unit="number")
    lost = draw(chart).axes[0].patches[-1]
    assert (lost.get_x(), lost.get_width()) == (0, -1)


def test_a_run_without_penalties_lists_none(tables):
    plan, played = tables
    for seats in (played["seats"].drop("vp_penalty"), played["seats"].with_columns(vp_penalty=0)):
        assert "Madness cards" not in vp_sources(memory_run(plan, played | {"seats": seats}))["source"]
