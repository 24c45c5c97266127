"""No game, pair or faction is dropped for being one too many, and capped games are not passed over."""

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import analysis
from analysis.runs import scan
from analysis.smash_up import lineups
from analysis.smash_up.prediction import judge_of
from simcore.runs.store import memory_run
from tests.analysis.synthetic import World, smash_run


def with_seats(run, change):
    tables = {name: run.scan("smash-up", name).collect() for name in run.tables("smash-up")}
    seats = change(tables["seats"])
    capped = seats.filter(pl.col("win").is_null())["game_id"].implode()
    outcome = pl.when(pl.col("game_id").is_in(capped)).then(pl.lit("capped")).otherwise(pl.lit("finished"))
    return memory_run(
        run.plan("smash-up"), tables | {"seats": seats, "games": tables["games"].with_columns(outcome=outcome)}
    )


def test_every_pair_of_28_factions_is_used():
    world = World(28, 0)
    run = world.run(40_000)
    table = analysis.matchups(run)
    assert table["pair"].n_unique() == table["opponent"].n_unique() == 378
    assert table["games"].sum() == 2 * 40_000
    assert sorted(analysis.draft_advice(run)["pick"]) == world.names


def test_a_field_too_large_to_hold_gives_the_same_figures(monkeypatch):
    def figures():
        run = World(9, 0).run(3000, players=3)
        found = [analysis.pair_strengths(run), analysis.counters(run), analysis.matchups(run)]
        return lineups.field_of(run).held, found, judge_of(run, 3).model.coefficients

    held, whole, coefficients = figures()
    monkeypatch.setattr(lineups, "MOST_HELD", 500)
    monkeypatch.setattr(scan, "BATCH_GAMES", 700)
    not_held, streamed, streamed_coefficients = figures()
    assert held is not None and not_held is None
    assert streamed_coefficients == pytest.approx(coefficients, abs=1e-6)
    for one, other in zip(whole, streamed, strict=True):
        assert_frame_equal(one, other)


KEYS = {
    "pair_rates": ["pair"], "faction_rates": ["faction"], "pair_strengths": ["pair"], "faction_strengths": ["faction"],
    "synergies": ["pair"], "matchups": ["pair", "opponent"],
}  # fmt: skip


@pytest.mark.parametrize("name", KEYS)
@pytest.mark.parametrize("favourite", ["A", "F"])
def test_intervals_cover_whoever_would_have_won_the_capped_games(name, favourite):
    run = smash_run(60_000, factions=list("ABCDEF"), strength={"A": 0.3}, capped=0.08)
    favoured = ((pl.col("faction_a") == favourite) | (pl.col("faction_b") == favourite)) * 2 + (pl.col("seat") == 0)
    settled = with_seats(
        run,
        lambda seats: seats.with_columns(pl.col("win").fill_null((favoured == favoured.max().over("game_id")) * 1.0)),
    )
    found, other = (getattr(analysis, name)(each) for each in (run, settled))
    both = found.join(other.select(*KEYS[name], other="estimate"), on=KEYS[name])
    assert len(both) == len(other)
    assert both.select(pl.col("other").is_between("low", "high").all()).item()
    assert (both["other"] - both["estimate"]).abs().max() > 1.96 * both["se"].max() or name == "synergies"


def test_a_cards_timing_allows_for_capped_games():
    run = smash_run(4000)
    tables = {name: run.scan("smash-up", name).collect() for name in run.tables("smash-up")}
    more = tables["cards"].with_columns(pl.col("seats") / 0.98)  # A fiftieth of the games are capped.
    whole, capped = (
        analysis.card_values(each) for each in (run, memory_run(run.plan("smash-up"), tables | {"cards": more}))
    )
    # A card is in a stage in a quarter of the games, so those could move its win rate there by 8 points.
    assert (capped["high"] - whole["high"] >= 0.08).all()
    assert (whole["low"] - capped["low"] >= 0.08).all()


def test_seats_are_covered_too():
    row = analysis.seat_advantage(smash_run(20_000, capped=0.1), "smash-up").row(0, named=True)
    # Losing every capped game gives 45%, and winning them 55%.
    assert (row["low"], row["high"]) == pytest.approx((-0.057, 0.057), abs=0.01)


def test_a_deck_whose_games_are_mostly_capped_gets_no_win_rate():
    run = smash_run(30_000, factions=[f"F{number:02}" for number in range(26)])
    stuck = (pl.col("faction_a") == "F00").any().over("game_id") & (pl.col("game_id") % 25 > 0)
    run = with_seats(run, lambda seats: seats.with_columns(win=pl.when(~stuck).then("win")))
    assert len(analysis.faction_rates(run)) == 25
    for pairs in (analysis.pair_rates, analysis.pair_strengths, analysis.synergies):
        assert not pairs(run)["pair"].str.contains("F00").any()
    line = judge_of(run, 2).estimates(np.array([[[0, 1], [2, 3]]]), 0).row(0, named=True)
    assert line["high"] - line["low"] > 0.9
