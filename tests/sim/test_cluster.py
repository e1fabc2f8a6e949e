"""A real Dask cluster on this machine."""

import os
import signal
from functools import partial
from pathlib import Path

import pytest
from distributed import Client, LocalCluster
from support import json_of, question, refusal, without_time

import dominolab
from dominolab.analyses.lab import open_lab
from dominolab.sim.running import cluster as connection
from dominolab.sim.running import runner

pytestmark = pytest.mark.slow


def local_cluster(workers, **options):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        **options,
    )


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2) as started:
        yield started


def test_a_rule_and_a_strategy_travel_with_their_module_to_workers_that_cannot_see_it(cluster):
    Path("helpers.py").write_text("def sixes(tiles):\n    return sum(6 in tile for tile in tiles)\n")
    Path("mine.py").write_text(
        "from dominolab import rule, strategy\nfrom helpers import sixes\n"
        '@rule("all-fives", "final")\ndef caught(view, points=5):\n    return -points * sixes(view.hand)\n'
        '@strategy("all-fives")\ndef wary(move, view):\n    return move.points + sixes([move.tile])\n'
    )
    options = {"players": "mine.py:wary,greedy", "custom": "mine.py:caught", "settings": {"caught.points": 7}}
    remote = dominolab.simulate("all-fives", games=2000, scheduler=cluster.scheduler_address, **options)
    assert remote.equals(dominolab.simulate("all-fives", games=2000, **options))
    assert {0, -7, -14} <= set(remote["rule_caught_1"])
    with Client(cluster) as client:
        assert not any(client.run(lambda: Path("mine.py").exists()).values())
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 0


def test_a_function_from_a_notebook_travels_too(cluster):
    @dominolab.strategy("all-fives")
    def heavy(move, view):
        return move.pips

    options = {"players": [heavy, "random"], "games": 2000}
    remote = dominolab.simulate("all-fives", scheduler=cluster.scheduler_address, **options)
    assert remote.equals(dominolab.simulate("all-fives", **options))


def test_a_worker_killed_midway_changes_nothing(cluster, lab, monkeypatch):
    monkeypatch.setattr(runner, "MAX_CHUNK_VALUES", 200_000)
    setup, killed = question("all-fives", "tuned,greedy").setup(), []

    def kill_once(label, done, total):
        if not killed:
            process = next(iter(cluster.workers.values())).process.process
            killed.append(done)
            os.kill(process.pid, signal.SIGKILL)

    with open_lab({}, None, None, cluster.scheduler_address, kill_once) as remote:
        (results,) = remote.per_game([setup], 0, 400_000)
    assert 0 < killed[0] < 400_000
    assert (results.values == lab.per_game([setup], 0, 400_000)[0].values).all()


def test_a_worker_with_another_version_is_refused(cluster):
    def pretend(version):
        from dominolab.sim.native import fingerprints

        fingerprints.real_fingerprint = getattr(fingerprints, "real_fingerprint", fingerprints.code_fingerprint)
        fingerprints.code_fingerprint = (lambda: version) if version else fingerprints.real_fingerprint

    with Client(cluster, set_as_default=False) as client:
        client.wait_for_workers(2)
        worker = next(iter(client.nthreads()))
        client.run(pretend, "older", workers=[worker])
        try:
            assert f"{worker} has another version" in refusal(
                "simulate", "all-fives", "--scheduler", cluster.scheduler_address
            )
        finally:
            client.run(pretend, None, workers=[worker])


def test_a_worker_on_another_python_is_refused_before_any_code_is_sent_to_it(cluster, monkeypatch):
    def pretend(version):
        from distributed import versions

        versions.real_system_info = getattr(versions, "real_system_info", versions.get_system_info)
        changed = {"python": version} if version else {}
        versions.get_system_info = lambda: versions.real_system_info() | changed

    with Client(cluster, set_as_default=False) as client:
        client.wait_for_workers(2)
        worker = next(iter(client.nthreads()))
        client.run(pretend, "3.9.2.final.0", workers=[worker])
        try:
            with monkeypatch.context() as patched:
                patched.setattr(Client, "run", lambda *arguments, **options: pytest.fail("code was sent"))
                message = refusal("simulate", "all-fives", "--scheduler", cluster.scheduler_address)
        finally:
            client.run(pretend, None, workers=[worker])
    assert f"{worker} runs Python 3.9," in message


def test_an_adaptive_cluster_may_start_with_no_workers():
    run = ("simulate", "all-fives", "--games", 500)
    with local_cluster(0, processes=False, protocol="tcp") as adaptive:
        adaptive.adapt(minimum=0, maximum=1, interval="100ms", wait_count=100)
        assert without_time(json_of(*run, "--scheduler", adaptive.scheduler_address)) == without_time(json_of(*run))


def test_a_cluster_that_never_gets_a_worker_is_refused(monkeypatch):
    monkeypatch.setattr(connection, "WORKER_SECONDS", 0.5)
    with local_cluster(0, processes=False, protocol="tcp") as empty:
        assert "has no workers" in refusal("simulate", "all-fives", "--scheduler", empty.scheduler_address)


@pytest.mark.parametrize(("lost", "cause"), [("workers", "lost its workers"), ("scheduler", "no longer answers")])
def test_losing_the_cluster_is_a_plain_error(lost, cause, monkeypatch):
    monkeypatch.setattr(connection, "WORKER_SECONDS", 1)
    monkeypatch.setattr(connection, "CONNECT_SECONDS", 2)
    with local_cluster(1, processes=False, protocol="tcp") as doomed:
        ends = [partial(doomed.scale, 0) if lost == "workers" else doomed.close]

        def end_it_once(label, done, total):
            if ends:
                ends.pop()()

        with (
            pytest.raises(dominolab.DominolabError, match=cause),
            open_lab({}, None, None, doomed.scheduler_address, end_it_once) as remote,
        ):
            remote.play([question("all-fives").setup()], 0, 10**9)


def test_a_worker_that_joins_later_is_checked_with_every_chunk():
    with pytest.raises(dominolab.InputError, match="another version"):
        runner.play_task(runner.Task(question("all-fives").setup(), 0, 0, 1), "older")
