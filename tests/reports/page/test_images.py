"""Sharing the drawing of charts among processes."""

import sys

import polars as pl
import pytest

from analysis.statistics.estimates import with_estimates
from reports.page import charts, images


def drawn(folder, processes):
    """The bytes of each file."""
    folder.mkdir()
    frame = with_estimates(pl.DataFrame({"name": ["a", "$x^$"], "games": 9, "players": 2}), [0.4, 0.6], [0.01, 0.02])
    look = {"row": "name", "axis": "rate", "unit": "share", "fair": 1 / pl.col("players")}
    both = [(charts.dots(name, name, frame, **look), folder / name) for name in ("one", "two")]
    with images.saving(both, processes):
        pass
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def alone(tmp_path, monkeypatch):
    monkeypatch.setattr(images, "_LEAST_SHARE", 1)
    files = drawn(tmp_path / "alone", 1)
    assert sorted(files) == ["one.png", "one.svg", "two.png", "two.svg"]
    return files


def test_another_process_draws_its_share_to_the_same_bytes(alone, tmp_path, monkeypatch):
    here, save = [], images.save
    monkeypatch.setattr(images, "save", lambda chart, stem: (here.append(chart.name), save(chart, stem)))
    assert drawn(tmp_path / "shared", 2) == alone
    assert here == ["one"]


def test_the_share_of_a_process_that_fails_is_drawn_anyway(alone, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [])  # It cannot import anything.
    assert drawn(tmp_path / "shared", 2) == alone
