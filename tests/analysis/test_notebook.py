"""The workbench and the charts, as functions."""

import re
from io import BytesIO

import polars as pl
import pytest

import analysis
import reports
from simcore import InputError, Pool, play
from simcore.registry import definition
from tests.analysis.synthetic import smash_run

QUICK = {"agents": "random", "seed": 1, "pool": Pool(1)}


@pytest.fixture(autouse=True)
def nothing_is_printed_or_left(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    yield
    assert capsys.readouterr().out == ""
    assert {path.name for path in tmp_path.iterdir()} <= {"given.toml"}


def test_whatif_and_sweep_agree_and_doubled_points_double_the_score(tmp_path):
    # Without tokens, doubling every round doubles every score, and random players play the same games.
    options = {"players": 4, "sets": ["game.tokens=[0,0,0,0,0,0,0]"], **QUICK}
    swept = analysis.sweep("game.round_points", [[1] * 7, [2] * 7], 100, measures="winning score", **options)
    assert swept["value"].to_list() == [[1] * 7, [2] * 7]
    assert swept["after"][1] == pytest.approx(2 * swept["after"][0])
    (tmp_path / "given.toml").write_text("[game]\nround_points = [2, 2, 2, 2, 2, 2, 2]")
    changed = analysis.whatif("given.toml", 100, **options).filter(game="smiley-face", measure="winning score")
    assert changed["after"].to_list() == [swept["after"][1]]


def test_a_measure_is_found_by_part_of_its_name_or_refused():
    found = analysis.sweep("game.first_suit_bonus", "0..1", 100, measures=["Comebacks"], players=4, **QUICK)
    assert found.select("value", "measure").rows() == [(0, "comeback after round 5"), (1, "comeback after round 5")]
    with pytest.raises(InputError, match=r"no figure 'shred win'\. Did you mean 'shared win'"):
        analysis.sweep("game.first_suit_bonus", [0, 1], 10**9, measures="shred win", players=4, **QUICK)


def test_balance_lowers_shared_wins_within_its_limits():
    # Three equal rounds often have three winners, who then tie. A higher last round breaks those ties.
    rounds = ["game.round_points=2,2,2"]
    found = analysis.balance(shared_wins=12, rising=True, most=5, players=4, games=30_000, sets=rounds, **QUICK)
    points = found.plan.rules["settings"]["round_points"]
    assert points == sorted(points) and max(points) <= 5
    assert found.patch["new"].to_list() == [points[int(card[-1]) - 1] for card in found.patch["card"]]
    without, patched = found.confirmation.to_dicts()
    assert patched["high"] < without["low"]
    assert set(found.singles.select("card", "new").rows()) == {("round 1", 1), ("round 3", 3)}  # No others rise.
    seats = play(found.plan, 3000, pool=Pool(1))["seats"]
    shared = seats.group_by("game_id").agg(shared=(pl.col("win") > 0).sum() > 1)["shared"].mean()
    assert abs(shared - patched["estimate"]) < 0.035  # Three standard errors of the difference.


def test_advise_ranks_each_option(tmp_path):
    (tmp_path / "given.toml").write_text(definition("smiley-face").starters()["position"], "utf-8")
    options = analysis.advise("given.toml", 20, agents="random", seed=1)
    assert "pass" in options["option"] and options["estimate"].is_sorted(descending=True)


def test_a_review_has_a_row_for_each_partner_and_shows_its_name_as_text(tmp_path):
    text = definition("smash-up").copies()["Robots"]
    (tmp_path / "given.toml").write_text(re.sub(r'(?m)^name = ".*"', 'name = "<i>"', text, count=1), "utf-8")
    found = analysis.review("given.toml", 500, seed=1, pool=Pool(1))
    assert (found.faction, len(found.strength), len(found.partners), found.changes) == ("<i>", 1, 8, None)
    assert "<h4>partners</h4>" in found._repr_html_() and "<i>" not in found._repr_html_()


def test_each_chart_is_a_function_that_draws_the_runs_figures():
    run = smash_run(600, factions=["$x^$", "B", "C", "D"])
    figure = reports.charts(run)["smash-up-factions-2p"]()
    rates = analysis.faction_rates(run)["estimate"].sort(descending=True) * 100
    assert list(figure.axes[0].containers[0].lines[0].get_xdata()) == pytest.approx(rates.to_list())
    figure.savefig(BytesIO(), format="svg")
    assert figure._repr_png_().startswith(b"\x89PNG")
