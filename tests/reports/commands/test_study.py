"""`evenhand study`, on real games of Smash Up."""

import json
import re

import polars as pl
import pytest

from analysis.studies.folder import study_tables
from simcore.runs.store import open_run
from tests.reports.browsing import press
from tests.reports.commands.running import printed_by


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
    press(finding.get_by_role("link", name="a typical game"))
    game_id = int(tab.locator("#replay-game").input_value())
    winner = open_run(study).scan("smash-up", "seats").filter(game_id=game_id, win=1).collect().row(0, named=True)
    assert faction in (winner["faction_a"], winner["faction_b"])
    assert "Turning point" in tab.locator(".told mark").inner_text()
    assert re.search(r"gains \d+ VP", tab.locator(".told pre").inner_text())


def test_the_viewer_steps_by_move_and_by_turn_and_ends_on_the_result(study, open_in_browser):
    tab = open_in_browser(study / "report/index.html", 360, "view=games&move=0")

    def after(control, key="Enter"):
        press(tab.get_by_label(control, exact=True), key)
        return tuple(map(int, re.match(r"Move (\d+) of \d+, turn (\d+)", tab.locator(".told").inner_text()).groups()))

    after("Forward a turn")
    move, turn = after("Forward a turn")
    assert after("Forward a move")[0] == move + 1
    assert after("Back a move") == (move, turn)
    assert after("Back a turn")[1] == turn - 1
    after("Move", "End")
    shared = open_in_browser(study / "report/index.html", 1280, tab.url.partition("#")[2])
    seats = open_run(study).scan("smash-up", "seats").filter(game_id=int(shared.locator("#replay-game").input_value()))
    for box, seat in zip(shared.locator(".player").all(), seats.collect().to_dicts(), strict=True):
        assert f"VP: {seat['score']} · {seat['win']:.1%} of the win" in box.inner_text()
    assert shared.locator(".place:has(.meter)").count() == 3
    shared.locator("[aria-label^='Turn 5, seat 0']").dispatch_event("click")
    assert ", turn 5" in shared.locator(".told").inner_text()


def test_what_to_take_is_told_in_the_terminal(study):
    own = "--own", "robots,Zombies,Wizards,Aliens"
    decks = json.loads(printed_by("against", study, "aliens+Ninjas", *own, "--json"))["decks"]
    assert {deck["pair"] for deck in decks} == {"Robots+Zombies", "Robots+Wizards", "Wizards+Zombies"}
    best = max(decks, key=lambda deck: deck["estimate"])
    assert f"take {best['pair']}: it wins {best['estimate']:.1%}" in printed_by("against", study, "Aliens+Ninjas", *own)
    assert "no finished game of Smash Up for 3 players" in printed_by(
        "against", study, "Aliens+Ninjas", "--players", 3, status=2
    )
