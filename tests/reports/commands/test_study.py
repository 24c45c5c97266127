"""`evenhand study`, on real games of Smash Up."""

import html
import re

import polars as pl
import pytest

from analysis.studies.folder import study_tables
from simcore.runs.store import open_run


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
