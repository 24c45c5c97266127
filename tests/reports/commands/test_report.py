"""`evenhand report`, on real games of Smash Up."""

import json
import re

import analysis
from simcore.runs.pool import Pool
from simcore.runs.store import open_run
from tests.reports.commands.running import DECKS, QUICK, printed_by


def test_a_partial_run_is_reported_as_such(tmp_path):
    options = "--decks", ",".join(DECKS), "--games", 600, "--events", 0, "--no-report"
    printed_by("simulate", *options, "--out", tmp_path / "r", *QUICK)
    for table in (tmp_path / "r/smash-up").glob("*/"):
        for chunk in sorted(table.glob("*.parquet"))[-1:]:
            chunk.unlink()
    printed_by("report", tmp_path / "r")
    assert re.search(r"partial: it has \d+ of 600 games", (tmp_path / "r/report/index.html").read_text("utf-8"))


def test_a_report_plays_its_extra_games_once_and_analyses_play_none(tmp_path, monkeypatch):
    monkeypatch.setattr("reports.chapters.report.write_report", lambda run, pool: "skipped")
    folder = tmp_path / "r"
    printed_by("simulate", "--game", "smash-up", "--games", 4000, "--events", 0, "--no-report", "--out", folder, *QUICK)
    assert analysis.blank_values(folder).is_empty()
    assert not analysis.draft_advice(folder)["fresh"].sum()
    printed_by("report", folder, "--workers", 1)
    monkeypatch.setattr(Pool, "run", None)
    printed_by("report", folder)
    cards = analysis.blank_values(str(folder))
    assert len(cards) == 94
    # A fifth as many games, with four of the eight factions in each.
    assert cards.unique("faction")["games"].sum() == 4 * 800
    best = analysis.draft_advice(folder).row(0, named=True)
    assert best["high"] - best["low"] <= 0.04
    assert json.loads(printed_by("draft", folder, "--json"))["advice"][0] == best
    assert open_run(folder).count("smash-up") == 4000


def test_a_report_that_could_not_keep_its_extra_games_plays_none(tmp_path, monkeypatch):
    printed_by("simulate", "--game", "smash-up", "--games", 20, "--no-report", "--out", tmp_path / "r", *QUICK)
    (tmp_path / "r/extra").touch()
    monkeypatch.setattr(Pool, "run", None)
    assert "Cannot write in" in printed_by("report", tmp_path / "r", status=2)
