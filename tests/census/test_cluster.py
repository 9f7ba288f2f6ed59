"""A real Dask cluster on the loopback address."""

import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest
from support import mixed_puzzles, records, run, shards_in

import gridwright as gw
from benchmarks.cluster import local_cluster, wait_until
from gridwright.bulk.shards import cluster as clusters

pytest.importorskip("distributed")

SEMI_MAGIC = ["census", "magic", "5", "--type=semi-magic", "--format=jsonl"]
REQUESTS = ["sudoku -n 20", "sudoku -n 3 --size 4 --with thermo --steps", "survo -n 40 --size 3x3 --open --no-rating"]
OTHER_VERSIONS = {"distributed": "1.0", "python": "3.9.1.final.0"}
# The command, in a process that ends rather than reach for any address but the loopback one. It sees at
# once that a worker has gone, as a long run would.
CONFINED = """
import os, sys
def confine(event, arguments):
    if event in ("socket.connect", "socket.bind", "socket.sendto") and arguments[1][0] != "127.0.0.1":
        os._exit(99)
sys.addaudithook(confine)
from gridwright.bulk.shards import cluster
from gridwright.cli import main
cluster.LOOKING_SECONDS = 0.05
main()
"""


@contextmanager
def under_way(address, path):
    """A census that has counted some shards on the cluster."""
    command = [sys.executable, "-c", CONFINED, *SEMI_MAGIC, "--scheduler", address, "--checkpoint", path]
    with subprocess.Popen(command, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            wait_until(lambda: len(shards_in(path)) > 50 or process.poll() is not None)
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(workers=2) as started:
        yield started


@pytest.mark.parametrize("request_", REQUESTS)
def test_generated_bytes_are_those_of_threads(cluster, request_):
    command = ["generate", *request_.split(), "--seed=1", "--format=jsonl"]
    remote, local = run(*command, "--scheduler", cluster.address), run(*command)
    assert local.stdout
    assert (remote.stdout, remote.stderr, remote.exit_code) == (local.stdout, local.stderr, local.exit_code)


@pytest.mark.parametrize("format_name", ["jsonl", "csv", "text"])
def test_rated_bytes_are_those_of_threads(cluster, format_name):
    command, puzzles = ["rate", "-", "--format", format_name], mixed_puzzles()
    remote, local = run(*command, "--scheduler", cluster.address, stdin=puzzles), run(*command, stdin=puzzles)
    assert (remote.stdout, remote.stderr, remote.exit_code) == (local.stdout, local.stderr, 2)


def test_errors_come_in_their_places(cluster):
    def shards():
        yield from range(20)
        raise gw.InvalidInput("unreadable")

    def slow_at_12(shard):
        if shard == 12:
            raise gw.TimedOut
        return shard

    with clusters.connected(cluster.address, print) as workers:
        for work, error, count in ((int, gw.InvalidInput, 20), (slow_at_12, gw.TimedOut, 12)):
            answers = []
            with pytest.raises(error):
                answers.extend(workers.map(work, shards()))
            assert answers == list(range(count))


def test_a_worker_with_another_gridwright_is_refused(cluster, monkeypatch):
    monkeypatch.setattr(gw, "__version__", "0.0")
    result = run("generate", "sudoku", "--scheduler", cluster.address)
    assert (result.exit_code, result.stdout, "but the job is for 0.0" in result.stderr) == (2, "", True)


def test_a_cluster_gives_what_threads_give(cluster):
    remote, local = gw.census("survo", "3x4", scheduler=cluster.address), gw.census("survo", "3x4")
    assert remote.count() == 583
    assert list(remote.recount(0)) == list(local.recount(0))
    assert remote.estimate()[:2] == local.estimate()[:2]


def test_the_total_is_the_same_after_a_worker_is_killed(cluster, tmp_path):
    shard_count = gw.census("magic", 5).job.shard_count
    list(gw.census("magic", 5, scheduler=cluster.address).recount("0-9"))  # so that neither is still compiling
    with under_way(cluster.address, tmp_path / "done") as process:
        cluster.workers[0].kill()
        assert len(shards_in(tmp_path / "done")) < shard_count
        output, errors = process.communicate(timeout=120)
    assert process.returncode == 0, errors
    assert records(output)[0]["count"] == 579_043_051_200
    assert shards_in(tmp_path / "done") == list(range(shard_count))


def test_a_lost_scheduler_is_reported_and_threads_can_finish(tmp_path):
    with local_cluster(workers=1) as cluster, under_way(cluster.address, tmp_path / "done") as process:
        cluster.scheduler.kill()
        _, errors = process.communicate(timeout=120)
    assert process.returncode == 2
    assert errors == f"gridwright: the connection to the scheduler at {cluster.address} was lost\n"
    assert records(run(*SEMI_MAGIC, "--checkpoint", tmp_path / "done").stdout)[0]["count"] == 579_043_051_200


@pytest.mark.filterwarnings("ignore:Mismatched versions")
@pytest.mark.parametrize(("step", "failure"), [("submit", OSError), ("submit", KeyError), ("__init__", TypeError)])
def test_another_version_of_dask_is_named_as_the_cause(cluster, monkeypatch, step, failure):
    def fail(*_, **__):
        raise failure

    monkeypatch.setattr("distributed.versions.get_versions", lambda: {"packages": OTHER_VERSIONS})
    monkeypatch.setattr(f"distributed.Client.{step}", fail)
    monkeypatch.setattr("distributed.Client.__del__", lambda _: None)
    with pytest.raises(gw.InvalidInput, match=r"scheduler at \S+ has Dask 20.*machine has Dask 1\.0 on Python 3\.9;"):
        gw.census("magic", 4, scheduler=cluster.address).count()


def test_an_address_with_no_scheduler_is_refused(monkeypatch):
    monkeypatch.setattr(clusters, "CONNECTING_SECONDS", 0.2)
    monkeypatch.setattr("gridwright.bulk.shards.versions.ASKING_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(gw.InvalidInput, match="no Dask scheduler answers"):
            gw.census("magic", 4, scheduler=f"127.0.0.1:{ours.getsockname()[1]}").count()


def test_the_extra_is_named_when_dask_is_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "gridwright[dask]" in run("census", "magic", 4, "--scheduler=127.0.0.1:8786").stderr
