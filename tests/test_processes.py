"""What only real processes show: kills, signals, locks, imports and the compile cache."""

import random
import signal
import sys
import time

import pytest

from simcore import InputError, Pool, make_plans, open_run, play, write_run
from tests.runs import assert_consistent, assert_same, start, stored_tables, wait_for

GAME = "smiley-face"
HANG_SECONDS = 60  # Far less than the work that is interrupted would take.
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to a single process")


def simulate(folder, *options, **environment):
    return start("simulate", "--game", GAME, "--out", folder, "--no-report", *options, **environment)


def chunks_in(folder):
    return len(list((folder / GAME / "games").glob("*.parquet")))


def test_a_run_killed_at_random_moments_resumes_to_the_same_tables(tmp_path):
    folder, moments = tmp_path / "a run 笑", random.Random(0)
    for _ in range(3):
        enough = chunks_in(folder) + moments.randint(1, 6)
        process = simulate(folder, "--games", "1e6", "--agents", "random", "--events", 300, "--resume")
        wait_for(lambda enough=enough: chunks_in(folder) >= enough, process)
        time.sleep(moments.random() / 100)
        process.kill()
        process.communicate()
        run = open_run(folder)
        assert run.partial
        assert run.count(GAME) >= 256 * enough
        assert_consistent(run, GAME)
    games = run.scan(GAME, "games").collect()["game_id"].max() + 2000
    write_run([run.plan(GAME)], games, folder, resume=True, pool=Pool(1))
    write_run([run.plan(GAME)], games, tmp_path / "unbroken", pool=Pool(1))
    assert_same(stored_tables(folder), stored_tables(tmp_path / "unbroken"))


def interrupt(process):
    try:
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=HANG_SECONDS)
    finally:
        process.kill()
    assert process.returncode == 130
    assert "--resume" in errors
    assert "Traceback" not in errors


@posix_only
def test_ctrl_c_stops_a_slow_search_and_the_run_is_locked_until_then(tmp_path):
    play(make_plans(game=GAME)[0], 1)
    process = simulate(tmp_path, "--games", 100, "--agents", "search:1000000", "--workers", 1)
    try:
        wait_for((tmp_path / GAME / "manifest.json").exists, process)
        with pytest.raises(InputError, match="Another process"):
            write_run(make_plans(game=GAME), 100, tmp_path, resume=True)
        time.sleep(3)
    finally:
        interrupt(process)


@posix_only
@pytest.mark.parametrize(("cache", "promise"), [("cache", "is kept"), ("a file/cache", "cannot be kept")])
def test_ctrl_c_stops_the_first_compile(tmp_path, cache, promise):
    (tmp_path / "a file").touch()
    process = simulate(tmp_path / "run", EVENHAND_CACHE=str(tmp_path / cache))
    try:
        note = process.stderr.readline()
        assert "Compiling Smiley Face" in note
        assert promise in note
        time.sleep(1)
    finally:
        interrupt(process)
    assert not list((tmp_path / "cache").rglob("*.nbc"))


CTRL_C_IN_AN_IMPORT = """
import signal, sys, time

class Finaliser:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

def press(how):
    try:
        Finaliser() if how == "in a finaliser" else signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        if how == "plainly":
            raise
    if how == "disguised":
        raise ImportError("as from a compiled library")
    for _ in range(3000):
        time.sleep(0.01)

module, how = sys.argv[1:]
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, details: event == "import" and details[0] == module and press(how))
sys.argv[1:] = ["new", "rules"]
import cli
cli.main()
"""


@pytest.mark.parametrize(
    ("module", "how"),
    [
        ("lazy_loader", "plainly"),
        ("typer", "plainly"),
        *(("simcore.inputs.starters", how) for how in ("disguised", "swallowed", "in a finaliser")),
    ],
)
def test_ctrl_c_during_start_up_shows_no_traceback(module, how, tmp_path):
    process = start(module, how, program=["-c", CTRL_C_IN_AN_IMPORT], cwd=tmp_path)
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 130
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("options", "status"),
    [
        (["--help"], 0),
        (["--decks", "Aliens+Ninjaz", "--set", "Zapbot.power=1"], 2),
        (["--out", f"{__file__}/run"], 2),
    ],
)
def test_help_and_refusals_load_no_heavy_library(options, status, tmp_path):
    process = start(*options, program=["-X", "importtime", "-c", "import cli; cli.simulate_main()"], cwd=tmp_path)
    loaded = {line.split("|")[-1].strip() for line in process.communicate()[1].splitlines()}
    assert process.returncode == status
    assert "typer" in loaded
    assert not loaded & {"numba", "matplotlib"}
    assert not list(tmp_path.iterdir())


TINY_GAME = """
from simcore.jit.cache import Sources
from simcore.jit.compiler import entry
from tiny.kernels.rules import score

def play(x):
    return score(x)

print(entry(play, Sources("tiny", ("tiny.kernels",)))(20))
"""


def test_the_cache_survives_two_first_runs_an_upgrade_and_having_no_folder(tmp_path):
    kernels = tmp_path / "tiny" / "kernels"
    kernels.mkdir(parents=True)
    (kernels / "__init__.py").touch()
    (kernels / "play.py").write_text(TINY_GAME)

    def install(bonus):
        text = f"from simcore.jit.compiler import kernel\n\n@kernel\ndef score(x):\n    return x + {bonus}\n"
        (kernels / "rules.py").write_text(text)

    def run(cache):
        program = ["-B", "-c", "import sys; sys.path.append('.'); import tiny.kernels.play"]
        return start(program=program, cwd=tmp_path, EVENHAND_CACHE=str(tmp_path / cache))

    install(1)
    together = [run("cache"), run("cache"), run("tiny/kernels/play.py/not a folder")]
    assert [process.communicate() for process in together] == [("21\n", "")] * 3
    assert len(list((tmp_path / "cache").rglob("*.nbc"))) == 1
    assert run("cache").communicate() == ("21\n", "")
    install(2)
    assert run("cache").communicate() == ("22\n", "")
