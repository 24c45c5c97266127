"""`evenhand simulate`."""

import errno
from pathlib import Path

import pytest

from simcore.runs.store import open_run
from tests.reports.commands.running import QUICK_RUN, evenhand
from tests.runs import assert_same, stored_tables


def test_simulate_plays_both_games_and_ends_with_the_headline_and_the_report():
    result = evenhand("simulate", "--games", "0.3k", "--events", 2)
    (folder,) = Path("runs").iterdir()
    run = open_run(folder)
    assert result.exit_code == 0
    assert [run.count(game) for game in run.games] == [300, 300]
    assert f"seed {run.plan('smash-up').seed}" in result.stdout
    assert "300/300 games" in result.stderr
    assert "300/300 games" not in result.stdout
    assert result.stdout.splitlines()[-1] == f"Report: {folder / 'report' / 'index.html'}"
    assert evenhand("replay", folder).exit_code == 2
    assert evenhand("replay", folder, "--game", "Smash Up", "--id", 299).stdout.startswith("Smash Up, game 299\n")


def test_a_full_disk_gets_status_1_and_a_bare_resume_finishes_the_run(monkeypatch):
    def refuse(path, content):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", refuse)
        result = evenhand("simulate", "--games", 40, "--out", "a", *QUICK_RUN)
    assert result.exit_code == 1
    assert "No space left" in result.stderr
    assert evenhand("simulate", "--resume", "--out", "a", "--no-report").exit_code == 0
    assert open_run("a").count("smiley-face") == 40


def test_a_run_is_extended_with_the_seed_that_it_drew_and_never_overwritten():
    evenhand("simulate", "--games", 40, "--out", "a", *QUICK_RUN)
    assert evenhand("simulate", "--games", 40, "--out", "a", *QUICK_RUN).exit_code == 2
    assert evenhand("simulate", "--games", 300, "--out", "a", "--resume", *QUICK_RUN).exit_code == 0
    evenhand("simulate", "--games", 300, "--out", "b", "--seed", open_run("a").plan("smiley-face").seed, *QUICK_RUN)
    assert_same(stored_tables(Path("a")), stored_tables(Path("b")))
    next(Path("a/smiley-face/seats").iterdir()).unlink()
    assert "lacks a chunk" in evenhand("replay", "a").stderr


@pytest.mark.parametrize("limit", [[], ["--games", 700]])
def test_a_bare_resume_remembers_the_precision_and_its_limit(ctrl_c, limit, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    first = "simulate", "--precision", 3, "--players", 4, "--seed", 1, "--events", 0, *limit, *QUICK_RUN
    stopped = evenhand(*first, "--out=~/a")
    assert stopped.exit_code == 130
    assert f'simulate --resume --out "{tmp_path / "a"}"' in stopped.stderr
    assert evenhand("simulate", "--resume", "--out=~/a", "--no-report").exit_code == 0
    evenhand(*first, "--out", "b")
    assert_same(stored_tables(Path("a")), stored_tables(Path("b")))
    # A rate of a quarter is within 3 points after about 0.25 * 0.75 * (1.96 / 0.03) ** 2 = 800 games.
    assert open_run("a").count("smiley-face") == (700 if limit else pytest.approx(800, abs=99))
