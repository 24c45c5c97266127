"""Resuming, with a small game study in place of a real one. Its tables come from real games."""

import shutil

import polars as pl
import pytest

import analysis.studies.running
from analysis.statistics.estimates import COLUMNS
from analysis.studies.folder import study_tables
from analysis.studies.running import run_study
from simcore import InputError, Pool, RunWarning, make_plans, open_run
from tests.reports.commands.running import evenhand
from tests.runs import assert_same

GAME = "smiley-face"
OPTIONS = "--game", GAME, "--agents", "random", "--players", 4, "--seed", 1, "--workers", 1
LEVELS = "random:never=support,random:never=mischief"


class SmallStudy:
    def __init__(self):
        self.begun, self.stop_at = [], None

    def measures(self, run):
        score = run.scan(GAME, "seats").select(pl.col("score").mean()).collect().item()
        return pl.DataFrame({"key": "score", "finding": "Score"} | dict.fromkeys(COLUMNS, score) | {"games": 1})

    def repeat(self, plan, lab, games):
        self.begun.append(plan.agents[0].name)
        with lab.run(plan, games) as run:
            if len(self.begun) == self.stop_at:
                raise KeyboardInterrupt
            return self.measures(run)

    def variants(self, plan):
        return {}

    def experiments(self, plan, lab):
        return {"scores": self.repeat(plan, lab, 50)}


@pytest.fixture(autouse=True)
def small(monkeypatch):
    study = SmallStudy()
    monkeypatch.setattr(analysis.studies.running, "_game_study", lambda game: study)
    monkeypatch.setattr("reports.commands.study.conclude", lambda run, pool: None)
    return study


def study(folder, *options):
    return evenhand("study", "--budget", 2000, "--levels", LEVELS, "--out", folder, *OPTIONS, *options)


def tables(folder):
    return study_tables(open_run(folder), GAME)


@pytest.mark.parametrize("stop_at", [1, 2, 3])
def test_a_stopped_study_plays_only_what_is_left_and_ends_as_an_unbroken_one(tmp_path, small, stop_at):
    small.stop_at, parts = stop_at, [*LEVELS.split(","), "random"]
    stopped = study(tmp_path / "a")
    assert stopped.exit_code == 130
    assert stopped.stderr.count("--resume") == 1
    assert f'evenhand study --resume --out "{tmp_path / "a"}"' in stopped.stderr
    assert evenhand("study", "--resume", "--out", tmp_path / "a").exit_code == 0
    assert small.begun == parts[:stop_at] + parts[stop_at - 1 :]
    study(tmp_path / "unbroken")
    assert set(tables(tmp_path / "a")) == {"scores", "robustness", "budget"}
    assert_same(tables(tmp_path / "a"), tables(tmp_path / "unbroken"))


def test_a_lost_table_is_made_again_but_not_under_other_options(tmp_path):
    study(tmp_path)
    whole = tables(tmp_path)
    (tmp_path / "study" / GAME / "scores.parquet").unlink()
    for option, value in (("--budget", 4000), ("--levels", "heuristic")):
        assert f"other {option}" in study(tmp_path, "--resume", option, value).stderr
    assert study(tmp_path, "--resume").exit_code == 0
    assert_same(tables(tmp_path), whole)


def test_another_studys_table_is_named_left_out_and_never_replaced(tmp_path):
    for name, seed in (("ours", 1), ("theirs", 2)):
        run_study(make_plans(game=GAME, agents="random", seed=seed), 2000, tmp_path / name, levels=[], pool=Pool(1))
    theirs, copy = (tmp_path / name / "study" / GAME / "scores.parquet" for name in ("theirs", "ours"))
    shutil.copy(theirs, copy)
    with pytest.warns(RunWarning, match=r"scores\.parquet does not belong"):
        assert "scores" not in tables(tmp_path / "ours")
    with pytest.raises(InputError, match="does not belong"):
        run_study([open_run(tmp_path / "ours").plan(GAME)], folder=tmp_path / "ours", resume=True)
    assert copy.read_bytes() == theirs.read_bytes()
