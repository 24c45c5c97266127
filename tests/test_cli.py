import errno
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

import cli
from simcore import open_run
from tests.runs import assert_same, stored_tables

QUICK = "--game", "smiley-face", "--agents", "random", "--workers", 1, "--no-report"


def evenhand(*arguments):
    return CliRunner().invoke(cli.app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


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


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["simulate", "--games", "-5"], "--games must be"),
        (["simulate", "--games", "[red]x[/blue]\x1b"], "'[red]x[/blue]?' is not a number"),
        (["simulate", "--workers", "0"], "--workers"),
        (["simulate", "--resume"], "--out"),
        (["simulate", "--resume", "--out", "absent"], "no run to resume"),
        (["simulate", "--precision", "nan", *QUICK], "--precision"),
        (["simulate", "--out", __file__, *QUICK], "a file has that name"),
        (["report", "absent"], "no folder absent"),
        (["replay", "."], "not a run"),
        (["bench", "--seconds", "0"], "--seconds"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(arguments, message):
    result = evenhand(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert result.stderr.count("Error:") == 1
    assert not list(Path().iterdir())


def test_a_full_disk_gets_status_1_and_a_bare_resume_finishes_the_run(monkeypatch):
    def refuse(path, content):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", refuse)
        result = evenhand("simulate", "--games", 40, "--out", "a", *QUICK)
    assert result.exit_code == 1
    assert "No space left" in result.stderr
    assert evenhand("simulate", "--resume", "--out", "a", "--no-report").exit_code == 0
    assert open_run("a").count("smiley-face") == 40


def test_a_run_is_extended_with_the_seed_that_it_drew_and_never_overwritten():
    evenhand("simulate", "--games", 40, "--out", "a", *QUICK)
    assert evenhand("simulate", "--games", 40, "--out", "a", *QUICK).exit_code == 2
    assert evenhand("simulate", "--games", 300, "--out", "a", "--resume", *QUICK).exit_code == 0
    evenhand("simulate", "--games", 300, "--out", "b", "--seed", open_run("a").plan("smiley-face").seed, *QUICK)
    assert_same(stored_tables(Path("a")), stored_tables(Path("b")))
    next(Path("a/smiley-face/seats").iterdir()).unlink()
    assert "lacks a chunk" in evenhand("replay", "a").stderr


def test_a_position_is_saved_once():
    evenhand("simulate", "--games", 5, "--out", "a", *QUICK)
    save = "replay", "a", "--id", 4, "--save-position", "p.toml"
    assert [evenhand(*arguments).exit_code for arguments in (save, *[(*save, "--step", 0)] * 2)] == [2, 0, 2]
    assert Path("p.toml").read_text().count("[[seat]]") == 8


def test_bench_measures_every_game_and_agent(capsys):
    from reports.bench import print_bench

    result = json.loads(evenhand("bench", "--json", "--seconds", 0.001).stdout)
    assert list(result["games"]) == ["smiley-face", "smash-up"]
    for game in result["games"].values():
        assert len({rates["digest"] for rates in game["agents"].values()}) == 3
        for rates in game["agents"].values():
            assert rates["decisions_per_s"] == pytest.approx(rates["games_per_s"] * rates["decisions_per_game"])
        assert game["search_simulations_per_s"] > 0
        assert game["scaling"][0]["speed_up"] == 1
    assert result["peak_memory"]["mb"] > 10
    print_bench(result)
    assert result["games"]["smash-up"]["agents"]["random"]["digest"] in capsys.readouterr().out
