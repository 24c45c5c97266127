import errno
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

import cli
from reports.terminal.progress import TerminalProgress
from simcore import open_run
from simcore.inputs.starters import starter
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


@pytest.fixture
def ctrl_c(monkeypatch):
    """The next command is interrupted when it finishes its first chunk."""
    advance = TerminalProgress.advance

    def interrupt(progress, games):
        monkeypatch.setattr(TerminalProgress, "advance", advance)
        raise KeyboardInterrupt

    monkeypatch.setattr(TerminalProgress, "advance", interrupt)


@pytest.mark.parametrize("limit", [[], ["--games", 700]])
def test_a_bare_resume_remembers_the_precision_and_its_limit(ctrl_c, limit, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    first = "simulate", "--precision", 3, "--players", 4, "--seed", 1, "--events", 0, *limit, *QUICK
    stopped = evenhand(*first, "--out=~/a")
    assert stopped.exit_code == 130
    assert f'simulate --resume --out "{tmp_path / "a"}"' in stopped.stderr
    assert evenhand("simulate", "--resume", "--out=~/a", "--no-report").exit_code == 0
    evenhand(*first, "--out", "b")
    assert_same(stored_tables(Path("a")), stored_tables(Path("b")))
    # A rate of a quarter is within 3 points after about 0.25 * 0.75 * (1.96 / 0.03) ** 2 = 800 games.
    assert open_run("a").count("smiley-face") == (700 if limit else pytest.approx(800, abs=99))


def test_an_interrupted_review_advises_no_resume(ctrl_c):
    Path("f.toml").write_text(starter("faction"))
    result = evenhand("review", "f.toml", "--games", 500, "--out", "a", "--workers", 1)
    assert result.exit_code == 130
    assert "--resume" not in result.stderr
    assert "cannot be resumed. Delete a," in result.stderr


def test_an_interrupted_draft_advises_no_resume_of_its_scratch_run(ctrl_c):
    result = evenhand("draft", "--agents", "random", "--workers", 1)
    assert result.exit_code == 130
    assert "--resume" not in result.stderr


def test_tune_keeps_its_result_if_the_name_is_taken_meanwhile_and_tells_namesakes_apart(monkeypatch):
    for folder, value in (("a", 0.1), ("b", 0.2)):
        Path(folder).mkdir()
        Path(folder, "mine.toml").write_text(f"weights.save = {value}")
    monkeypatch.setattr(TerminalProgress, "end", lambda progress: Path("tuned-smiley-face.toml").write_text("theirs"))
    agents = "--start", "a/mine.toml", "--against", "b/mine.toml"
    result = evenhand("tune", "--game", "smiley-face", "--players", 4, "--games", 2000, *agents)
    assert all(name in result.stdout for name in ("a/mine.toml", "b/mine.toml", "tuned-smiley-face-2.toml"))
    assert Path("tuned-smiley-face.toml").read_text() == "theirs"
    assert "[weights]" in Path("tuned-smiley-face-2.toml").read_text()


def test_a_position_is_saved_once():
    evenhand("simulate", "--games", 5, "--out", "a", *QUICK)
    save = "replay", "a", "--id", 4, "--save-position", "p.toml"
    assert [evenhand(*arguments).exit_code for arguments in (save, *[(*save, "--step", 0)] * 2)] == [2, 0, 2]
    assert Path("p.toml").read_text().count("[[seat]]") == 8


def test_bench_measures_every_game_and_agent(capsys):
    from reports.terminal.bench import print_bench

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
