"""Runs that earlier releases wrote. Never rewrite one: add a folder when the format version rises.

Each was made by: simulate --games 60 --events 1 --seed 1 --no-report --out tests/stored/format-N
"""

import shutil
from pathlib import Path

import polars as pl
import pytest

from reports import write_report
from simcore import open_run
from simcore.registry import GAMES, definition
from simcore.runs.manifest import FORMAT_VERSION
from simcore.stepping.replay import replay
from tests.runs import assert_consistent


@pytest.mark.filterwarnings("error::simcore.RunWarning")
@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_stored_run_is_read_replayed_and_reported_without_playing(version, tmp_path, monkeypatch):
    for game in GAMES:
        monkeypatch.setattr(definition(game), "behaviour_version", 10**6)
        monkeypatch.setattr(definition(game), "engine", None)
    run = open_run(shutil.copytree(Path(__file__).parent / "stored" / f"format-{version}", tmp_path / "run"))
    assert run.games == list(GAMES)
    for game in GAMES:
        assert (run.count(game), run.plan(game).seed) == (60, 1)
        assert_consistent(run, game)
        assert run.scan(game, "seats").select(pl.col("win").sum()).collect().item() == pytest.approx(60)
        assert len(replay(run, game, 0).lines()) > 20
    page = write_report(run).read_text(encoding="utf-8")
    assert all(definition(game).title in page for game in GAMES)
