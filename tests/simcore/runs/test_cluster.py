import json
import socket
from contextlib import ExitStack

import numpy as np
import pytest

from simcore import InputError, Pool, Progress, make_plans, play, write_run
from simcore.registry import definition
from simcore.runs import cluster
from simcore.runs.chunks import Task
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
    monkeypatch.setitem(cluster.identity(), "numba", "9.9")
    with pytest.raises(InputError, match=r"worker at tcp://127.* has numba .*this machine has numba 9\.9,"):
        write_run([plan], 10, tmp_path / "run", pool=Pool(scheduler=dask[0]))
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("what", ["Evenhand", "source code", "Python", "numba", "llvmlite", "numpy", "maths library"])
def test_a_worker_that_joins_later_checks_its_install_too(plan, what):
    with pytest.raises(InputError, match=f"this machine has {what} other, so"):
        cluster.play_remotely(cluster.identity() | {what: "other"}, Task(plan, 0, 1))


@pytest.mark.parametrize(
    ("table", "agent"), [("weights", "heuristic"), ("tells", "heuristic-search:8"), ("keeping", "heuristic-search:8")]
)
def test_workers_play_with_the_senders_data_files(dask, table, agent, monkeypatch):
    (plan,) = make_plans(game="smiley-face", players=4, agents=agent, seed=2, events=0)
    with_theirs, data = play(plan, 12)["seats"], definition(plan.game).agent_data()
    edited = data | {table: {name: (-3 * np.array(value)).tolist() for name, value in data[table].items()}}
    monkeypatch.setattr(definition(plan.game), "agent_data", lambda: edited)
    with_ours = play(plan, 12)["seats"]
    assert not with_ours.equals(with_theirs)
    with Pool(scheduler=dask[0]) as pool:
        assert play(plan, 12, pool=pool)["seats"].equals(with_ours)


@pytest.mark.parametrize(
    ("address", "host"),
    [("tcp://127.0.0.1:8786", "127.0.0.1"), ("localhost:8786", "127.0.0.1"), ("tcp://big:8786", "PRIVATE_ADDRESS")],
)
def test_the_advice_to_start_a_worker_opens_no_port_to_the_network(address, host):
    assert f"dask worker {address} --host {host} --dashboard-address 127.0.0.1:0" in cluster.worker_advice(address)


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
