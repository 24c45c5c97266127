"""`evenhand compare`."""

import json
from importlib.resources import files

import pytest

import analysis
from simcore.runs.pool import Pool
from tests.reports.commands.running import DECKS, QUICK, RIPPLES, printed_by


def test_compare_plays_until_it_is_precise():
    found = json.loads(printed_by("compare", *DECKS, "--precision", 2.5, "--json", *QUICK))
    assert {row["deck"] for row in found["rates"]} == {"Dinosaurs+Pirates", "Ninjas+Wizards"}
    assert sum(row["estimate"] for row in found["rates"]) == pytest.approx(1)
    assert all(row["high"] - row["low"] <= 0.05 for row in found["rates"])
    assert found["precision_reached"]
    assert found["games"] <= 2600  # Even a rate of 50% needs only 1,540, and a step is at least 1,000.
    assert sum(row["estimate"] for row in found["margins"]) == pytest.approx(0)
    assert len(found["seats"]) == 4


@pytest.mark.parametrize(
    ("decks", "key", "rows"),
    [(["Aliens+Ninjas"], "opponent", 15), (["alien"], "partner", 7), ([*DECKS, "Aliens+Robots"], "deck", 3)],
)
def test_compare_takes_one_deck_one_faction_or_many_decks(decks, key, rows):
    result = analysis.compare(decks, most_games=210, agents="random", seed=1, pool=Pool(1))
    assert (result.games, result.reached, result.rates[key].n_unique()) == (210, False, rows)
    assert key == "deck" or not result.rates[key].str.contains("Aliens").any()


# Eleven factions, which give a deck 36 opponents.
MORE_FACTIONS = [f"--faction={path}" for path in (files("simcore.smash_up") / "examples").iterdir()]


def test_a_deck_with_many_opponents_gets_its_overall_rate_and_its_extremes():
    found = json.loads(printed_by("compare", "Aliens+Ninjas", "--games", 4000, "--json", *MORE_FACTIONS, *QUICK))
    (overall,) = found["overall"]
    even_games = [row["games"] for row in found["rates"]]
    assert (found["surveyed"], len(even_games), sum(even_games), overall["games"]) == (True, 36, 2000, 2000)
    assert max(even_games) - min(even_games) <= 2
    assert [(row["end"], row["games"]) for row in found["extremes"]] == [("best", 100)] * 5 + [("worst", 100)] * 5
    assert 3900 < found["games"] <= 4000


def test_a_precision_that_is_asked_for_holds_for_each_of_many_opponents():
    options = "compare", "Aliens+Ninjas", "--precision", 20, *MORE_FACTIONS, *QUICK
    found = json.loads(printed_by(*options, "--json"))
    assert (found["surveyed"], found["precision_reached"], found["extremes"]) == (False, True, [])
    assert all(row["high"] - row["low"] <= 0.4 for row in found["rates"])
    assert "highest and lowest 10 of 36" in printed_by(*options)


def test_compare_says_when_it_stopped_short():
    printed = printed_by("compare", *DECKS, "--games", 1, *QUICK)
    assert "Raise --games" in printed
    assert "No card was measured" in printed
    assert json.loads(printed_by("compare", *DECKS, "--games", 1, "--json", *QUICK))["margins"][0]["low"] is None


def test_a_deck_against_itself_is_even():
    result = analysis.compare(
        DECKS[:1] * 2, most_games=50, sets=["game.overlap=true"], agents="random", seed=1, pool=Pool(1)
    )
    assert result.rates.select("estimate", "games").rows() == [(0.5, 50 - result.capped)]


def test_a_loop_is_the_answer_where_capped_games_swamp_the_win_rate(tmp_path):
    faction = tmp_path / "ripples.toml"
    faction.write_text(RIPPLES)
    decks, options = ["Ripples+Aliens", "Robots+Zombies"], ["--faction", faction, "--games", 40, *QUICK]
    compared = printed_by("compare", *decks, *options)
    simulated = printed_by("simulate", "--decks", ",".join(decks), "--out", tmp_path / "r", *options)
    for printed in (compared, simulated):
        assert "No win rate can be given" in printed
        assert "Ripple loops" in printed
        assert "%" not in printed
    assert "Ripple loops" in (tmp_path / "r/report/index.html").read_text("utf-8")
    found = json.loads(printed_by("compare", *decks, "--json", *options))
    assert (found["rates"], found["loops"], found["precision_reached"]) == ([], [["Ripple"]], False)
