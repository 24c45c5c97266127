"""Shared by the tests of runs."""

import os
import subprocess
import sys
from pathlib import Path

import polars as pl

ROOT = Path(__file__).parents[1]


def stored_tables(folder):
    """Every table in a run's folder, as any Parquet reader finds it."""
    return {
        (table.parent.name, table.name): pl.read_parquet(sorted(table.glob("*.parquet")), glob=False)
        for table in sorted(folder.glob("sm*/*"))
        if table.is_dir()
    }


def assert_same(tables, expected):
    assert tables.keys() == expected.keys()
    assert expected
    for name, table in expected.items():
        assert tables[name].equals(table), name


def assert_consistent(run, game):
    """The tables that our reader gives hold the same games, and as many as it says."""
    games, seats = (run.scan(game, table).collect() for table in ("games", "seats"))
    assert len(games) == games["game_id"].n_unique() == run.count(game)
    assert seats["game_id"].equals(games["game_id"].repeat_by(games["players"]).explode())


def start(*arguments, program=("-c", "import cli; cli.main()"), cwd=None, **environment):
    """A real process, by default of the `evenhand` command. A variable that is None is unset."""
    variables = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"} | environment
    return subprocess.Popen(
        [sys.executable, "-P", *program, *map(str, arguments)],
        env={name: value for name, value in variables.items() if value is not None},
        cwd=cwd,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )


def wait_for(condition, process):
    """Wait until something holds, which must be before a process ends."""
    for _ in range(120_000):
        if condition():
            return
        try:
            process.wait(0.005)
        except subprocess.TimeoutExpired:
            continue
        break
    process.kill()
    raise AssertionError(process.communicate())
