from dataclasses import replace
from importlib.resources import files

import numpy as np
import polars as pl
import pytest

from analysis.smiley_face import figures
from analysis.smiley_face.measures import comebacks
from analysis.workbench.changes import paired_changes, paired_sums
from analysis.workbench.differences import differences
from analysis.workbench.plans import sweep_plans, whatif_plans
from analysis.workbench.whatif import run_sweep, whatif
from simcore import InputError, Pool, make_plans
from simcore.folders import new_folder
from simcore.registry import GAMES
from simcore.runs.runner import play
from simcore.runs.store import memory_run

COLOSSI = (files("simcore.smash_up") / "examples" / "colossi.toml").read_text("utf-8")


def row(result, measure):
    return result.changes.filter(measure=measure).row(0, named=True)


@pytest.mark.parametrize("game", GAMES)
def test_no_change_gives_exactly_zero(game):
    ((before, after),) = whatif_plans(game=game, seed=1)
    result = whatif(before, after, 150, Pool(1))
    assert len(result.changes) > 30 and result.unchanged == 1
    assert not result.changes.select("estimate", "low", "high", "flag").to_numpy().any()


def test_doubling_every_reward_doubles_the_score_and_changes_no_winner():
    sets = ["game.round_points=2,2,4,4,4,6,6", "game.tokens=0,0,2,2,2,4,4"]
    ((before, after),) = whatif_plans(sets=sets, agents="random", players="4", seed=1)
    result = whatif(before, after, 400, Pool(1))
    score, seat = row(result, "winning score"), row(result, "seat 0")
    assert score["after"] == pytest.approx(2 * score["before"]) and score["flag"] == 1
    assert seat["estimate"] == 0 and seat["low"] < 0 < seat["high"]  # Other rules might part in other games.
    assert set(result.changes.filter(pl.col("flag") != 0)["measure"]) == {"winning score", "winning margin"}


def test_a_change_that_touches_some_games_moves_its_faction_and_pairing_saves_games():
    ((before, after),) = whatif_plans(sets=["War Raptor.power=12"], seed=1)
    result = whatif(before, after, 420, Pool(1))
    assert row(result, "Dinosaurs")["flag"] == 1
    assert result.unchanged >= 0.5  # Half of all matchups have no Dinosaurs.
    assert result.games_saved > 0


def test_rules_under_which_no_game_ends_show_as_capped():
    ((before, after),) = whatif_plans(sets=["game.max_turns=3"], agents="random", seed=1)
    (capped,) = whatif(before, after, 100, Pool(1)).changes.to_dicts()
    assert (capped["measure"], capped["estimate"], capped["high"], capped["flag"]) == ("capped", 1, 1, 1)


def _rows(values, counted):
    frame = pl.DataFrame({"x": values * 1.0, "w": 1.0, "group": "g", "measure": "m"}).with_row_index("game_id")
    return frame.filter(counted)


def test_paired_intervals_cover_the_truth_and_the_gain_is_that_of_theory():
    draws, covered, gains = np.random.default_rng(1), 0, []
    for _ in range(100):
        luck, counted = draws.random(400), draws.random((2, 400)) < 0.98
        totals = paired_sums(_rows(luck < 0.4, counted[0]), _rows(luck < 0.5, counted[1]))
        change = paired_changes(totals, False).row(0, named=True)
        covered += change["low"] <= 0.1 <= change["high"]
        gains.append(change["gain"])
    assert covered >= 89  # 95% of 100, less three standard deviations.
    # Apart, the variances are 0.24 and 0.25. Paired, 0.09, but as if apart in the games that one side lacks.
    assert np.mean(gains) == pytest.approx(0.49 / (0.98 * 0.09 + 0.02 * 0.49 + 2 / 400), rel=0.05)


def test_comebacks_are_those_of_the_report():
    (plan,) = make_plans(game="smiley-face", players=5, seed=1, events=0)
    tables = play(plan, 300, pool=Pool(1))
    reported = figures.comebacks(memory_run(plan, tables)).filter(round=5)
    assert comebacks(tables, 5)["comeback"].mean() == pytest.approx(reported["estimate"].item())


def test_round_cards_are_those_of_the_report_and_follow_their_points():
    ((before, after),) = whatif_plans(sets=["game.round_points=1,1,2,2,2,3,100"], players="4,6", seed=1, practice=0)
    result, run = whatif(before, after, 200, Pool(1)), memory_run(before, play(before, 200, pool=Pool(1)))
    for group, reported in (("round card", figures.round_card_values), ("card taker", figures.round_card_effects)):
        assert result.changes.filter(group=group)["before"].to_list() == pytest.approx(
            reported(run).sort("round", "players")["estimate"].to_list()
        )
    last = row(result, "round 7's card, 4 players")
    assert (last["after"], last["flag"]) == (pytest.approx(3 / 4), 1)  # Whoever is handed it wins.


def test_a_sweep_is_zero_at_the_present_value_and_rises_with_the_target():
    sweep = sweep_plans(["game.target_vp", "5..15:5"], seed=1)
    low, middle, present = (row(result, "rounds") for result in run_sweep(sweep, 100, Pool(1)))
    assert low["high"] < middle["low"] and middle["high"] < 0
    assert (present["estimate"], present["low"], present["high"]) == (0, 0, 0)


@pytest.mark.parametrize(
    ("words", "values"),
    [
        (["Zapbot.power=1,2,4"], [1, 2, 4]),
        (["Zapbot.power", "1-3", "7"], [1, 2, 3, 7]),
        (["game.mulligan", "never,optional"], ["never", "optional"]),
        (["game.round_points", "1,1,2", "[3, 3]"], [[1, 1, 2], [3, 3]]),
    ],
)
def test_values_are_read_as_people_write_them(words, values):
    assert sweep_plans(words).values == values


@pytest.mark.parametrize(
    ("values", "message"), [("4..1", "low to high"), ("3", "2 to 50"), ("1..999999", "2 to 50"), ("1,500", "0 to 99")]
)
def test_bad_values_are_refused(values, message):
    with pytest.raises(InputError, match=message):
        sweep_plans(["Zapbot.power", values])


def test_two_versions_of_a_faction_differ_only_in_their_edits(tmp_path):
    old, new, renamed = (tmp_path / name for name in ("old.toml", "new.toml", "renamed.toml"))
    old.write_text(COLOSSI)
    new.write_text(COLOSSI.replace("power = 7", "power = 6"))
    renamed.write_text(new.read_text().replace('"Colossi"', '"Ants"'))
    for name, given in (
        ("Colossi", {"files": [old, new]}),
        ("Colossi", {"faction_files": [old, new]}),
        ("Ants", {"files": [old, renamed]}),
    ):
        ((before, after),) = whatif_plans(**given)
        assert list(differences(before.rules, after.rules)) == [(f"{name} World Bearer power", 7, 6)]
        assert replace(before, rules=after.rules) == after
    with pytest.raises(InputError, match="Colossi is in only one"):
        whatif_plans([new])


def test_a_baseline_is_under_both_sides_of_a_set(tmp_path):
    (tmp_path / "house.toml").write_text("[Warbot]\npower = 3")
    ((before, after),) = whatif_plans(baseline=tmp_path / "house.toml", sets=["Warbot.power=5"])
    assert list(differences(before.rules, after.rules)) == [("Robots Warbot power", 3, 5)]
    ((before, after),) = whatif_plans(baseline=tmp_path / "house.toml", sets=["Zapbot.power=1"])
    assert list(differences(before.rules, after.rules)) == [("Robots Zapbot power", 2, 1)]


def test_a_folder_with_files_is_never_written_in(tmp_path):
    (tmp_path / "mine.txt").touch()
    with pytest.raises(InputError, match="already holds files"):
        new_folder(tmp_path, "whatif")
