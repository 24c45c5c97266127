import json
import socket
from contextlib import ExitStack

import pytest

from simcore import InputError, Pool, Progress, cluster, make_plans, play, write_run
from simcore.pool import Task
from tests.runs import assert_same, start, stored_tables, wait_for

distributed = pytest.importorskip("distributed")
LOCAL = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.fixture(scope="module")
def plan():
    (plan,) = make_plans(game="smiley-face", seed=2, events=10)
    play(plan, 1)  # So that the workers find the code compiled.
    return plan


@pytest.fixture(scope="module")
def dask(plan, tmp_path_factory):
    """A scheduler's address, and its two workers' processes."""
    folder = tmp_path_factory.mktemp("dask")
    with ExitStack() as stack:

        def launch(*arguments):
            process = stack.enter_context(start(*arguments, *LOCAL, program=["-m", "dask"], cwd=folder))
            stack.callback(process.kill)
            return process

        contact = folder / "scheduler.json"
        scheduler = launch("scheduler", "--port", 0, "--scheduler-file", contact)
        wait_for(lambda: contact.exists() and contact.read_text().endswith("}"), scheduler)
        address = json.loads(contact.read_text())["address"]
        workers = [launch("worker", address, "--nthreads", 1, "--no-nanny", "--local-directory", ".") for _ in "ab"]
        with distributed.Client(address) as client:
            client.wait_for_workers(2, timeout=300)
        yield address, workers


def test_a_worker_with_another_version_is_refused(dask, plan, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "identity", lambda: "9.9")
    with pytest.raises(InputError, match=r"worker at tcp://127.* has Evenhand .*this machine has 9\.9"):
        write_run([plan], 10, tmp_path / "run", pool=Pool(scheduler=dask[0]))
    assert not (tmp_path / "run").exists()


def test_a_worker_that_joins_later_checks_the_version_too(plan):
    with pytest.raises(InputError, match=r"this machine has 9\.9"):
        cluster.play_remotely("9.9", Task(plan, 0, 1))


def test_a_cluster_that_loses_a_worker_gives_the_tables_of_a_local_run(dask, plan, tmp_path):
    address, workers = dask

    class Killer(Progress):
        chunks = 0

        def advance(self, games):
            self.chunks += 1
            if self.chunks == 8:
                workers[0].kill()

    with Pool(scheduler=address, progress=Killer()) as pool:
        write_run([plan], 8000, tmp_path / "remote", pool=pool)
        assert workers[0].wait(60) != 0
        assert_same(play(plan, 300, pool=pool), play(plan, 300))
    write_run([plan], 8000, tmp_path / "local")
    assert_same(stored_tables(tmp_path / "remote"), stored_tables(tmp_path / "local"))


@pytest.mark.parametrize("form", ["tcp://127.0.0.1:{}", "", "nonsense://127.0.0.1:{}"])
def test_an_unreachable_scheduler_is_named(form, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # Ours, and not listening.
        with pytest.raises(InputError, match="Cannot reach a Dask scheduler"):
            Pool(scheduler=form.format(closed.getsockname()[1])).connect()
