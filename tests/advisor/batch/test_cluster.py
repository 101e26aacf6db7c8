"""On a real cluster of processes, on loopback."""

import logging
import os
import signal
import socket
import subprocess
import sys
import threading
import time

import dask
import pytest
from distributed import Client, LocalCluster

from advisor import InputError, advise_many
from advisor.batch import cluster as ours
from tests.helpers import HAND, ROOT, python

ARGUMENTS = ["batch", "--random", 400, "--no-auction", "--deals", 4000]


def local_cluster(workers):
    return LocalCluster(n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0")


@pytest.fixture(autouse=True)
def patient_cluster():
    """On a busy machine a worker may take longer to start again than its cluster waits by default."""
    with dask.config.set({"distributed.deploy.lost-worker-timeout": "10 minutes"}):
        yield


def pretend_to_be_older():
    from advisor import version

    version.__version__ = "0.0.1"
    version.build_name.cache_clear()


def test_same_bytes_when_a_worker_is_killed_and_a_refusal_of_another_version(blot, tmp_path):
    here, there = tmp_path / "here.csv", tmp_path / "there.csv"
    blot(*ARGUMENTS, "-o", here)
    with local_cluster(2) as cluster, Client(cluster, set_as_default=False) as client:
        victim, sizes = next(iter(client.run(os.getpid).values())), []

        def kill_midway():
            while not (there.exists() and there.stat().st_size > 3000):
                time.sleep(0.005)
            os.kill(victim, getattr(signal, "SIGKILL", signal.SIGTERM))
            sizes.append(there.stat().st_size)

        threading.Thread(target=kill_midway, daemon=True).start()
        assert blot(*ARGUMENTS, "-o", there, "--scheduler", cluster.scheduler_address).status == 0
        assert sizes[0] < there.stat().st_size
        assert there.read_bytes() == here.read_bytes()

        (tmp_path / "calls.csv").write_text(f"player,hand,call\nAni,{HAND},20S\nBob,JH,8H\n")
        report = ("report", tmp_path / "calls.csv", "--deals", 200, "--json")
        assert blot(*report, "--scheduler", cluster.scheduler_address) == blot(*report)

        client.run(pretend_to_be_older, on_error="ignore")
        run = blot(*ARGUMENTS, "--scheduler", cluster.scheduler_address)
        assert (run.status, "0.0.1" in run.err) == (2, True)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(ours, "PATIENCE", 2.0)


@pytest.mark.usefixtures("impatient")
def test_no_workers(blot):
    with local_cluster(0) as cluster:
        assert "no workers" in blot(*ARGUMENTS, "--scheduler", cluster.scheduler_address).err


@pytest.mark.usefixtures("impatient")
def test_no_scheduler(blot):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert blot(*ARGUMENTS, "--scheduler", f"tcp://127.0.0.1:{deaf.getsockname()[1]}").refused("No scheduler")


@pytest.mark.usefixtures("impatient")
def test_a_programs_logging_is_left_alone(caplog):
    with local_cluster(0) as cluster:
        caplog.set_level(logging.INFO, "distributed")
        with pytest.raises(InputError, match="no workers"):
            next(advise_many([HAND], scheduler=cluster.scheduler_address))
        assert logging.getLogger("distributed").level == logging.INFO


# Its worker takes a task, and then sends the signal to the process that holds them both.
DOOMED_SCHEDULER = """
import os, sys, time
from distributed import LocalCluster, WorkerPlugin

class Doom(WorkerPlugin):
    def transition(self, *_, **__):
        os.kill(os.getpid(), int(sys.argv[1]))

cluster = LocalCluster(n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address="127.0.0.1:0")
cluster.get_client().register_plugin(Doom())
print(cluster.scheduler_address, flush=True)
time.sleep(300)
"""
IMPATIENT_BLOT = """
from advisor.batch import cluster
from advisor.cli import main

cluster.PATIENCE = cluster.PATIENCE_MIDWAY = 3.0
main()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize(("name", "words"), [("SIGSTOP", "stopped answering"), ("SIGKILL", "failed")])
def test_a_scheduler_that_is_lost_midway(tmp_path, name, words):
    command = [sys.executable, "-c", DOOMED_SCHEDULER, str(int(signal.Signals[name]))]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as scheduler:
        try:
            address = scheduler.stdout.readline().strip()
            run = python("-c", IMPATIENT_BLOT, *ARGUMENTS, "-o", tmp_path / "out.csv", "--scheduler", address)
        finally:
            scheduler.kill()
    assert run.refused(words, "--resume")
