import errno
import json
import shutil
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import polars as pl
import pytest

from simcore import InputError, Pool, Progress, RunWarning, make_plans, memory_run, open_run, play, write_run
from simcore.engine import MOST_EVENTS_HELD
from simcore.game import Agent
from simcore.registry import GAMES, definition
from simcore.runs.chunks import completed
from simcore.runs.runner import play_each
from simcore.runs.schedule import seatings
from tests.runs import assert_consistent, assert_same, stored_tables

GAME = "smiley-face"
ONE = Pool(1)


@pytest.fixture(scope="module")
def plans():
    return make_plans(game=GAME, agents="random", seed=5, events=3)


@pytest.fixture(scope="module")
def unbroken(plans, tmp_path_factory):
    return write_run(plans, 900, tmp_path_factory.mktemp("unbroken"), pool=ONE).folder


@pytest.fixture
def folder(unbroken, tmp_path):
    return shutil.copytree(unbroken, tmp_path / "my [run] 笑=1")


def edit_manifest(folder, **values):
    path = folder / GAME / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | values))


@pytest.mark.parametrize("game", GAMES)
def test_tables_are_the_same_on_disk_and_in_memory_for_any_number_of_workers(game, tmp_path):
    (plan,) = make_plans(game=game, agents="heuristic,random", seed=1, events=260)
    tables = play(plan, 600, pool=ONE)
    run = write_run([plan], 600, tmp_path, pool=Pool(3))
    assert_same({name: run.scan(game, name).collect() for name in run.tables(game)}, tables)
    assert tables["games"]["game_id"].to_list() == list(range(600))
    assert tables["events"]["game_id"].unique().sort().to_list() == list(range(260))
    assert run.plan(game) == plan
    assert not run.partial
    assert_consistent(memory_run(plan, tables), game)
    assert play(plan, 7, start=333, pool=ONE)["seats"].equals(
        tables["seats"].filter(pl.col.game_id.is_between(333, 339))
    )


def test_a_flood_of_events_is_stored_whole_though_held_only_a_part_at_a_time(tmp_path):
    churn = '{ do = "discard", pick = "all" }, { do = "draw", amount = 99 }'
    card = f'power = 0\nability = {{ when = "turn_start", steps = [{churn}, {churn}, {churn}] }}'
    (tmp_path / "f.toml").write_text(f'name = "F"\n[[card]]\nname = "X"\ntype = "minion"\ncopies = 20\n{card}')
    (plan,) = make_plans(faction_files=[tmp_path / "f.toml"], decks="F+Aliens,Robots+Zombies", agents="random", seed=1)
    engine, parts = definition(plan.game).engine(plan.rules), []
    engine.play_in_parts(seatings(plan, 0, 20), plan.agents, 0, 20, parts.append)
    assert max(map(len, parts)) <= MOST_EVENTS_HELD < sum(map(len, parts))
    one_by_one = pl.concat(engine.play(seatings(plan, n, n + 1), plan.agents, n, 1)["events"] for n in range(20))
    assert write_run([plan], 20, tmp_path / "run", pool=ONE).scan(plan.game, "events").collect().equals(one_by_one)


def test_several_plans_in_one_batch_are_kept_apart(plans):
    both = [plans[0], replace(plans[0], seed=6)]
    for plan, tables in zip(both, play_each(both, 300, pool=Pool(2)), strict=True):
        assert_same(tables, play(plan, 300, pool=ONE))


def test_only_a_window_of_chunks_is_under_way():
    submitted = []

    def submit(task):
        submitted.append(future := Future())
        future.set_result(task)
        return future

    for taken, _ in enumerate(completed(submit, range(100), lambda: 4)):
        assert len(submitted) <= taken + 4
    assert len(submitted) == 100


def test_progress_counts_only_what_is_left(plans, folder):
    heard = []

    class Listener(Progress):
        def begin(self, label, total, done):
            heard.append((label, total, done))

        def advance(self, games):
            heard.append(games)

    write_run(plans, 1024, folder, resume=True, pool=Pool(1, progress=Listener()))
    assert heard == [("Smiley Face", 1024, 768), 256]


def test_a_scan_of_some_ids_reads_only_their_chunks(unbroken):
    run = open_run(unbroken)
    assert run.end(GAME) == 900
    assert run.scan(GAME, "games", range(256, 513)).collect()["game_id"].to_list() == list(range(256, 768))
    assert run.scan(GAME, "events", range(800, 900)).collect().equals(run.scan(GAME, "events").collect().clear())


def test_a_run_without_events_still_has_the_table(plans, tmp_path):
    write_run([replace(plans[0], events=0)], 300, tmp_path, pool=ONE)
    assert stored_tables(tmp_path)[GAME, "events"].is_empty()


def test_a_crash_at_any_file_operation_of_an_extension_loses_no_whole_chunk(plans, unbroken, tmp_path, monkeypatch):
    folder, crashes = write_run(plans, 600, tmp_path / "run", pool=ONE).folder, []

    def snapshot_before(operation):
        def wrapped(*args, **kwargs):
            crashes.append(shutil.copytree(folder, tmp_path / str(len(crashes)), ignore=lambda *_: [".lock"]))
            return operation(*args, **kwargs)

        return wrapped

    with monkeypatch.context() as patch:
        for name in ("replace", "unlink"):
            patch.setattr(Path, name, snapshot_before(getattr(Path, name)))
        write_run(plans, 900, folder, resume=True, pool=ONE)
    assert len(crashes) > 10
    for crashed in [folder, *crashes]:
        run = open_run(crashed)
        assert run.count(GAME) >= 512
        assert_consistent(run, GAME)
        write_run(plans, 900, crashed, resume=True, pool=ONE)
        assert_same(stored_tables(crashed), stored_tables(unbroken))
        assert not list(crashed.rglob("*.tmp"))


def test_a_full_disk_leaves_whole_chunks_for_any_reader(plans, unbroken, tmp_path, monkeypatch):
    write, written = Path.write_bytes, []

    def fill_up(path, content):
        written.append(path)
        if len(written) == 9:
            write(path, content[:100])
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, content)

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(OSError, match="No space"):
        write_run(plans, 900, tmp_path, pool=ONE)
    run = open_run(tmp_path)
    assert run.partial
    assert_same({(GAME, name): run.scan(GAME, name).collect() for name in run.tables(GAME)}, stored_tables(tmp_path))
    write_run(plans, 900, tmp_path, resume=True, pool=ONE)
    assert_same(stored_tables(tmp_path), stored_tables(unbroken))


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize(
    ("pattern", "spoil", "games"),
    [
        ("seats/*256-*512-*", flip_a_bit, "256 to 511"),
        ("events/*", lambda path: path.write_bytes(b""), "0 to 255"),
        ("rounds/*256-*512-*", Path.unlink, "256 to 511"),
        ("games/*256-*512-*", Path.unlink, "256 to 511"),
        ("*/*768-*900-*", Path.unlink, "768 to 899"),
    ],
)
def test_a_spoilt_chunk_is_named_left_out_and_played_again(plans, unbroken, folder, pattern, spoil, games):
    for path in list((folder / GAME).glob(pattern)):
        spoil(path)
    with pytest.warns(RunWarning, match=f"games {games}"):
        run = open_run(folder)
    assert run.partial
    assert_consistent(run, GAME)
    write_run(plans, 900, folder, resume=True, pool=ONE)
    assert_same(stored_tables(folder), stored_tables(unbroken))


@pytest.mark.parametrize(
    ("change", "games", "resume", "message"),
    [
        ({}, 900, False, "already holds a run"),
        ({}, 800, True, "cannot shrink"),
        ({"seed": 6}, 900, True, "--seed = 5, and these options give 6"),
        ({"agents": (Agent("heuristic"),)}, 900, True, "agents = random, and these options give heuristic"),
        ({"players": (4,)}, 900, True, "--players"),
        ({"rules": {"settings": {"tokens": []}}}, 900, True, r"rules\.settings\."),
    ],
)
def test_refusals_leave_a_run_as_it_was(plans, folder, change, games, resume, message):
    before = {path: path.read_bytes() for path in folder.glob("*/**/*.*")}
    with pytest.raises(InputError, match=message):
        write_run([replace(plans[0], **change)], games, folder, resume=resume)
    assert {path: path.read_bytes() for path in folder.glob("*/**/*.*")} == before


def test_another_behaviour_version_can_be_read_but_not_resumed(plans, folder, monkeypatch):
    stored = definition(GAME).behaviour_version
    monkeypatch.setattr(definition(GAME), "behaviour_version", stored + 1)
    assert open_run(folder).count(GAME) == 900
    with pytest.raises(InputError, match=f"behaviour version {stored}"):
        write_run(plans, 1000, folder, resume=True)


def test_a_run_too_large_for_the_disk_is_refused_before_it_starts(plans, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10**9))
    with pytest.raises(InputError, match=r"1,000\.0 MB free"):
        write_run(plans, 10**9, tmp_path / "new")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["report", "study", "extra"])
def test_a_users_own_files_are_not_written_over(plans, tmp_path, name):
    (tmp_path / name).mkdir()
    (tmp_path / name / "index.html").touch()
    with pytest.raises(InputError, match="belongs to no run"):
        write_run(plans, 1, tmp_path)


def test_runs_without_a_folder_each_get_a_new_one(plans, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folders = {write_run(plans, 1, pool=ONE).folder for _ in range(3)}
    assert [folder.parent for folder in folders] == [Path("runs")] * 3


def test_folders_that_are_no_run_get_a_reason(plans, folder, tmp_path):
    for path in write_run(plans, 10, tmp_path / "empty", pool=ONE).folder.rglob("*.parquet"):
        path.unlink()
    for path, message in [
        (tmp_path / "absent", "no folder"),
        (tmp_path / "empty", "no finished games"),
        (tmp_path, "Did you mean"),
        (folder / GAME, "folder above"),
    ]:
        with pytest.raises(InputError, match=message):
            open_run(path)
    edit_manifest(folder, format_version=99)
    with pytest.raises(InputError, match="Upgrade"):
        open_run(folder)
    for text in ("", "[]", '{"name": "a web app"}'):
        (folder / GAME / "manifest.json").write_text(text)
        with pytest.raises(InputError, match="damaged"):
            open_run(folder)
