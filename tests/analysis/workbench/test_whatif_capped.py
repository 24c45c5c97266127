"""`whatif` and `sweep` where games are capped."""

import json

import numpy as np
import polars as pl
import pytest

from analysis.workbench.changes import bounded_changes, case_sums
from analysis.workbench.measures import KEYS, WIN_GROUPS
from analysis.workbench.plans import sweep_plans, whatif_plans
from analysis.workbench.whatif import _swamp, _with_flags, run_sweep, whatif
from reports.chapters.whatif import write_whatif
from reports.exports.whatif import whatif_json
from reports.terminal.whatif import print_sweep, print_whatif
from simcore import Pool

SPINNERS = """
name = "Spinners"

[[card]]
name = "Top"
type = "minion"
copies = 20
power = 2

[[card.ability]]
when = "play"
steps = [{ do = "move", cards = "this" }]

[[card.ability]]
when = "moved"
of = "this"
steps = [{ do = "move", cards = "this" }]
"""


def rows(won, lost, capped, measure="m"):
    """One figure's `measure_rows`, from so many games of each kind in that order."""
    kinds = np.repeat([0, 1, 2], [won, lost, capped])
    frame = pl.DataFrame({"x": 1.0 * (kinds == 0), "w": 1.0 * (kinds < 2), "unknown": 1.0 * (kinds == 2)})
    return frame.with_columns(group=pl.lit("faction"), measure=pl.lit(measure)).with_row_index("game_id")


def change(before, after, same_rules=False):
    (found,) = _with_flags([bounded_changes(case_sums(before, after), same_rules)])
    return found.row(0, named=True)


def test_a_change_that_capped_games_could_explain_is_covered_and_not_flagged():
    # The new rules cap a fifth of the lost games. If those are still lost nothing moved, and if won, 10 points did.
    found = change(rows(5000, 5000, 0), rows(5000, 4000, 1000))
    assert (found["estimate"], found["flag"]) == (pytest.approx(5 / 9 - 1 / 2), 0)
    assert -0.001 < found["low"] < 0 and found["high"] == pytest.approx(0.1 + 1.96 * 0.003, abs=1e-4)
    assert (found["after_low"], found["after_high"]) == pytest.approx((0.5 - 0.0098, 0.6 + 0.0096), abs=2e-4)


def test_a_change_that_survives_the_worst_case_is_flagged_either_way():
    weak, strong = rows(300, 650, 50), rows(600, 350, 50)
    assert (change(weak, strong)["assured"], change(weak, strong)["flag"]) == (pytest.approx(0.25), 1)
    assert (change(strong, weak)["assured"], change(strong, weak)["flag"]) == (pytest.approx(-0.25), -1)


def test_equal_rules_differ_by_exactly_zero_though_each_rate_is_uncertain():
    found = change(rows(45, 45, 10), rows(45, 45, 10), same_rules=True)
    assert [found[column] for column in ("estimate", "low", "high", "flag")] == [0, 0, 0, 0]
    assert found["before_low"] < 0.45 and found["before_high"] > 0.55


def test_a_faction_can_be_swamped_when_the_games_as_a_whole_are_not():
    games = pl.concat([rows(450, 450, 100, "Others"), rows(5, 5, 90, "Loopers")])
    changes = bounded_changes(case_sums(games, games), True)
    assert _swamp("after", changes, lambda: [("Top",)]) == ("after", "Loopers", 90, 100, [("Top",)])


def test_intervals_cover_what_the_capped_games_do_when_played_to_their_end():
    def played(*sets):
        options = {"decks": "Aliens+Ninjas,Robots+Wizards", "agents": "heuristic", "seed": 1}
        sweep = sweep_plans(["Invader.power", "0", "9"], sets=sets, **options)
        return whatif(*sweep.plans, 80, Pool(1)).changes.filter(pl.col("group").is_in(WIN_GROUPS))

    both = played("game.max_turns=34").join(played(), on=KEYS, suffix="_true")
    assert len(both) == 8 and (both["before_capped"] > 2).all() and not both["before_capped_true"].sum()
    for figure, bounds in {"estimate": "", "before": "before_", "after": "after_"}.items():
        assert both[f"{figure}_true"].is_between(both[f"{bounds}low"], both[f"{bounds}high"]).all()
        assert (
            both[f"{bounds}high"] - both[f"{bounds}low"] > both[f"{bounds}high_true"] - both[f"{bounds}low_true"]
        ).all()


@pytest.mark.parametrize("sets", [[], ["Top.power=3"]])
def test_where_capped_games_swamp_the_answer_it_is_the_loop(sets, tmp_path, capsys):
    (tmp_path / "spinners.toml").write_text(SPINNERS)
    decks = "Spinners+Aliens,Robots+Zombies"
    (plans,) = whatif_plans(faction_files=[tmp_path / "spinners.toml"], sets=sets, decks=decks, agents="random", seed=1)
    result = whatif(*plans, 30, Pool(1))
    print_whatif(result)
    for text in (capsys.readouterr().out, write_whatif([result], tmp_path / "page").read_text("utf-8")):
        assert "Top loops" in text and "(win rate)" not in text
    data = json.loads(whatif_json(result))
    assert [row["measure"] for row in data["changes"]] == ["capped"]
    assert [swamp["loops"] for swamp in data["swamped"]] == [[["Top"]]] * 2
    (own,) = (row for row in data["withheld"] if row["measure"] == "Spinners")
    assert own["low"] < -0.5 < 0.5 < own["high"] if sets else own["low"] == own["high"] == 0


def test_a_sweep_names_the_values_that_are_swamped(capsys):
    sweep = sweep_plans(["game.max_turns", "2", "500"], agents="random", decks="Aliens+Ninjas,Robots+Wizards", seed=1)
    short, long = results = run_sweep(sweep, 20, Pool(1))
    print_sweep(sweep, results)
    assert "Under game.max_turns = 2: No win rate can be given: 20 of 20 games" in capsys.readouterr().out
    assert "Aliens" in long.changes["measure"] and "Aliens" not in short.changes["measure"] and not long.swamps
