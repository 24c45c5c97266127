"""`report`, `compare`, `draft` and `study` on real games of Smash Up."""

import html
import json
import re

import numpy as np
import polars as pl
import pytest
from typer.testing import CliRunner

import analysis
import cli
from analysis.smash_up.blanks import play_blanks
from analysis.statistics.estimates import means, paired_difference
from analysis.studies.folder import study_tables
from simcore.runs.plan import make_plans
from simcore.runs.pool import Pool
from simcore.runs.runner import play
from simcore.runs.store import open_run

DECKS = ["dinosaur+PIRATES", "Ninjas+Wizards"]
QUICK = ["--agents", "random", "--seed", "1", "--workers", "1"]
RIPPLES = """
name = "Ripples"
[[card]]
name = "Ripple"
type = "minion"
copies = 20
power = 2
ability = [
    { when = "play", steps = [{ do = "move", cards = "this" }] },
    { when = "moved", of = "this", steps = [{ do = "move", cards = "this" }] },
]
"""


def evenhand(*arguments, status=0):
    result = CliRunner().invoke(cli.app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stderr if status else result.stdout


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study") / "a study"
    levels = "random,random:never=mulligan"
    evenhand("study", "--game", "smash-up", "--budget", "8k", "--levels", levels, "--out", folder, *QUICK)
    return folder


def test_a_study_keeps_its_budget_and_tests_every_card(study):
    tables = study_tables(open_run(study), "smash-up")
    assert 7500 < tables["budget"]["games"].sum() <= 8000
    assert len(tables["blanks"]) == 94
    raced = tables["drafts"]
    assert raced["wins"].sum() == pytest.approx(
        raced.filter(seat=0).select(pl.col("games") - pl.col("capped")).sum().item()
    )
    assert not (study / "extra").exists()
    # Giving up the mulligan hardly changes the game, so what was found should mostly be found again.
    marks = tables["robustness"].filter(pl.col("key").str.starts_with("faction"))["mark"].to_list()
    assert "holds" in marks
    assert "flips" not in marks


def test_findings_lead_to_games_with_their_turning_points(study, open_in_browser):
    tab = open_in_browser(study / "report/index.html", 1280)
    assert tab.locator(".findings .badge.holds").count() > 0
    finding = tab.locator(".findings li", has_text="The strongest faction")
    faction = re.search(r"faction (?:is|may be) (\w+)", finding.inner_text())[1]
    link = finding.get_by_role("link", name="a typical game")
    link.click()
    game_id = int(link.get_attribute("href").rpartition("-")[2])
    winner = open_run(study).scan("smash-up", "seats").filter(game_id=game_id, win=1).collect().row(0, named=True)
    assert faction in (winner["faction_a"], winner["faction_b"])
    assert "VP" in html.unescape(tab.locator("details[open] mark").inner_text())


def test_a_partial_run_is_reported_as_such(tmp_path):
    evenhand(
        "simulate",
        "--decks",
        ",".join(DECKS),
        "--games",
        600,
        "--events",
        0,
        "--no-report",
        "--out",
        tmp_path / "r",
        *QUICK,
    )
    for table in (tmp_path / "r/smash-up").glob("*/"):
        for chunk in sorted(table.glob("*.parquet"))[-1:]:
            chunk.unlink()
    evenhand("report", tmp_path / "r")
    assert re.search(r"partial: it has \d+ of 600 games", (tmp_path / "r/report/index.html").read_text("utf-8"))


def test_a_blank_is_worth_nothing_more_than_a_blank():
    def seats(*sets):
        plan = make_plans(decks=DECKS, sets=sets, seed=2, events=0)[0]
        return play(plan, 100, pool=Pool(1))["seats"].lazy().filter(faction_a="Dinosaurs")

    def gain(*sets):
        return means(paired_difference(seats(*sets), seats("King Rex.blanks=1"), "win", []))

    assert gain("King Rex.power=30", "King Rex.blanks=1").select("estimate", "low", "high").row(0) == (0, 0, 0)
    assert gain("King Rex.power=30")["estimate"][0] > 0


def test_the_regression_on_blanks_agrees_with_blanking_one_card():
    def plan(*sets):
        sets = ["Invader.amount=7", *sets]
        return make_plans(decks="Aliens+Wizards,Robots+Zombies", sets=sets, agents="random", seed=2, events=0)[0]

    def seats(*sets):
        return play(plan(*sets), 3000, pool=Pool(1))["seats"].lazy().filter(faction_a="Aliens")

    direct = means(paired_difference(seats(), seats("Invader.blanks=1"), "win", [])).row(0, named=True)
    found = play_blanks(plan(), 6000, {}, Pool(1)).sort("estimate").row(-1, named=True)
    assert (found["card"], found["flag"]) == ("Invader", 1)
    assert abs(found["estimate"] - direct["estimate"]) < 3 * np.hypot(found["se"], direct["se"]) < direct["estimate"]


def test_a_report_plays_its_extra_games_once_and_analyses_play_none(tmp_path, monkeypatch):
    monkeypatch.setattr("reports.chapters.report.write_report", lambda run: "skipped")
    folder = tmp_path / "r"
    evenhand("simulate", "--game", "smash-up", "--games", 4000, "--events", 0, "--no-report", "--out", folder, *QUICK)
    assert analysis.blank_values(folder).is_empty()
    assert not analysis.draft_advice(folder)["fresh"].sum()
    evenhand("report", folder, "--workers", 1)
    monkeypatch.setattr(Pool, "run", None)
    evenhand("report", folder)
    cards = analysis.blank_values(str(folder))
    assert len(cards) == 94
    # A fifth as many games, with four of the eight factions in each.
    assert cards.unique("faction")["games"].sum() == 4 * 800
    best = analysis.draft_advice(folder).row(0, named=True)
    assert best["high"] - best["low"] <= 0.04
    assert json.loads(evenhand("draft", folder, "--json"))["advice"][0] == best
    assert open_run(folder).count("smash-up") == 4000


def test_a_loop_is_the_answer_where_capped_games_swamp_the_win_rate(tmp_path):
    faction = tmp_path / "ripples.toml"
    faction.write_text(RIPPLES)
    decks, options = ["Ripples+Aliens", "Robots+Zombies"], ["--faction", faction, "--games", 40, *QUICK]
    compared = evenhand("compare", *decks, *options)
    simulated = evenhand("simulate", "--decks", ",".join(decks), "--out", tmp_path / "r", *options)
    for printed in (compared, simulated):
        assert "No win rate can be given" in printed
        assert "Ripple loops" in printed
        assert "%" not in printed
    assert "Ripple loops" in (tmp_path / "r/report/index.html").read_text("utf-8")
    found = json.loads(evenhand("compare", *decks, "--json", *options))
    assert (found["rates"], found["loops"], found["precision_reached"]) == ([], [["Ripple"]], False)


def test_a_loop_spoils_only_the_drafts_that_hold_it(tmp_path):
    (tmp_path / "ripples.toml").write_text(RIPPLES)
    options = ["--faction", tmp_path / "ripples.toml", "--games", 500, "--events", 0, "--no-report", *QUICK]
    printed = evenhand("simulate", "--out", tmp_path / "r", *options)
    assert "None of them is stored move by move" in printed

    def draft(pool, *more):
        return evenhand("draft", tmp_path / "r", "--pool", pool, "--workers", 1, *more)

    found = json.loads(draft("Aliens,Robots,Ninjas,Wizards", "--json"))
    assert found["settled"] and len(found["advice"]) == 4
    assert found["advice"][0]["high"] - found["advice"][0]["low"] <= 0.04
    stuck = draft("Ripples,Aliens,Robots,Ninjas")
    assert "Ripple loops" in stuck and "%" not in stuck and "take" not in stuck


def test_a_report_that_could_not_keep_its_extra_games_plays_none(tmp_path, monkeypatch):
    evenhand("simulate", "--game", "smash-up", "--games", 20, "--no-report", "--out", tmp_path / "r", *QUICK)
    (tmp_path / "r/extra").touch()
    monkeypatch.setattr(Pool, "run", None)
    assert "Cannot write in" in evenhand("report", tmp_path / "r", status=2)


def test_compare_plays_until_it_is_precise():
    found = json.loads(evenhand("compare", *DECKS, "--precision", 2.5, "--json", *QUICK))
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


def test_a_deck_against_itself_is_even():
    result = analysis.compare(
        DECKS[:1] * 2, most_games=50, sets=["game.overlap=true"], agents="random", seed=1, pool=Pool(1)
    )
    assert result.rates.select("estimate", "games").rows() == [(0.5, 50 - result.capped)]


def test_compare_says_when_it_stopped_short():
    printed = evenhand("compare", *DECKS, "--games", 1, *QUICK)
    assert "Raise --games" in printed
    assert "No card was measured" in printed
    assert json.loads(evenhand("compare", *DECKS, "--games", 1, "--json", *QUICK))["margins"][0]["low"] is None


def test_draft_advises_from_a_run_or_from_new_games(study):
    found = json.loads(
        evenhand("draft", study, "--pool", "aliens,ninjas,robots,wizards,zombie", "--picks", "Robot", "--json")
    )
    assert {row["pick"] for row in found["advice"]} == {"Aliens", "Ninjas", "Wizards", "Zombies"}
    assert {row["seat"] for row in found["advice"]} == {1}
    assert found["advice"][0]["estimate"] == max(row["estimate"] for row in found["advice"])
    printed = evenhand("draft", "--players", 3, "--games", 200, *QUICK)
    assert "Crib sheet for 3 players" in printed
    assert len(printed.splitlines()) < 40


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["compare", "Aliens+Ninjas", "Aliens+Robots"], "Only one player"),
        (["compare", "Alliens"], "Did you mean 'Aliens'"),
        (["compare", "Aliens", "Robots"], "not a deck"),
        (["compare", *DECKS, "--precision", "0"], "--precision"),
        (["compare", *DECKS, "--precision", "nan"], "--precision"),
        (["draft", "--picks", "Aliens,Aliens"], "picked twice"),
        (["draft", "--players", "5"], "2 to 4"),
        (["study", "--budget", "10"], "at least"),
        (["study", "--levels", "genius"], "genius"),
    ],
)
def test_bad_questions_are_refused_before_any_game(arguments, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Pool, "run", None)
    assert words in evenhand(*arguments, status=2)
    assert not list(tmp_path.iterdir())
