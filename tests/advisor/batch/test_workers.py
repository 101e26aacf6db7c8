"""The processes that share long work."""

import os
import signal
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

import pytest

import advisor
from advisor.analysis import workers
from advisor.stopping import Stop, Stopped, check_stop
from kernels import files
from tests.helpers import HAND, ROOT, python

BATCH = ["batch", "--random", 60, "--deals", 300, "--threads"]

# A script with no guard. Each task waits for a worker, and it prints how many tasks workers did.
SCRIPT = """
import os, time
import advisor
from advisor.analysis import workers

open(os.environ["RUNS"], "a").write("ran")
workers.SECONDS_ON_THREADS = 0
workers.available_cores = lambda: 2
take, done_by, outcomes = workers._Crew._take, workers._done_by, []

def take_a_worker(crew):
    while not (worker := take(crew)):
        time.sleep(0.01)
    return worker

workers._Crew._take = take_a_worker
workers._done_by = lambda *task: outcomes.append(done := done_by(*task)) or done

class Text(str):
    pass

answers = advisor.advise_many(["AT.AJ97.K.8", Text("AT.AJ97.K.8")], no_auction=True, deals=500, threads=2)
print(*(answer.best for answer in answers), sum(map(bool, outcomes)))
"""

KILLED = """
import pickle, signal, sys, time
from pathlib import Path
from kernels.children import Child
from kernels.simd import cache
from tests.advisor.batch.test_workers import hold_and_work

worker = Child("advisor.analysis.worker", cache.child_environment())
worker.receive("starts")
worker.send(pickle.dumps((hold_and_work, lock := Path(sys.argv[1]))))
while not lock.with_name("busy").exists():
    time.sleep(0.01)
signal.raise_signal(signal.SIGKILL)
"""


@pytest.fixture(autouse=True)
def tasks_from_this_module(monkeypatch):
    monkeypatch.setattr(workers, "_PACKAGES", {*workers._PACKAGES, "tests"})


@pytest.fixture
def done_by_workers(monkeypatch):
    """Every task waits for a worker. The list grows with each that one of them does."""
    take, done_by, done = workers._Crew._take, workers._done_by, []

    def take_a_worker(crew):
        while crew._size and not (worker := take(crew)):
            check_stop()
            time.sleep(0.01)
        return worker if crew._size else None

    def counted(*task):
        if outcome := done_by(*task):
            done.append(outcome)
        return outcome

    monkeypatch.setattr(workers, "SECONDS_ON_THREADS", 0)
    monkeypatch.setattr(workers, "available_cores", lambda: 2)
    monkeypatch.setattr(workers._Crew, "_take", take_a_worker)
    monkeypatch.setattr(workers, "_done_by", counted)
    return done


def process_of(_item):
    return os.getpid()


def die_elsewhere(parent):
    if os.getpid() != parent:
        os._exit(9)


def refuse(_item):
    raise KeyError(os.getpid())


def work_for_ever():
    while True:
        check_stop()
        time.sleep(0.01)


def hold_and_work(lock):
    with files.holding(lock, 0):
        lock.with_name("busy").touch()
        work_for_ever()


def is_running(process):
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    return True


def test_short_work_starts_no_process(monkeypatch):
    monkeypatch.setattr(workers, "SECONDS_ON_THREADS", 3600)
    monkeypatch.setattr(workers, "Child", None)
    with workers.on_all_cores(4) as run:
        assert set(run(process_of, range(20))) == {os.getpid()}


@pytest.mark.skipif(sys.platform == "win32", reason="probes a process by a POSIX signal")
def test_long_work_is_shared_with_a_worker_that_ends_with_it(monkeypatch):
    monkeypatch.setattr(workers, "available_cores", lambda: 2)
    with workers.on_all_cores(2) as run:
        worker = next(process for process in run(process_of, count()) if process != os.getpid())
        assert is_running(worker)
    assert not is_running(worker)


def test_the_same_bytes_from_a_batch_a_report_and_learning(blot, tmp_path, done_by_workers):
    (log := tmp_path / "log.csv").write_text(f"hand,seat,auction\n{HAND},2,8S 9H 10S pass pass pass\nJH,1,8S\n")
    for command in (BATCH, ["report", log, "--deals", 300, "--json", "--threads"], ["learn", log, "--threads"]):
        done_by_workers.clear()
        assert blot(*command, 2) == blot(*command, 1)
        assert done_by_workers


def test_an_error_is_raised_here_and_in_its_turn(done_by_workers):
    answers = advisor.advise_many([HAND, "JH"], deals=100, threads=2)
    assert next(answers).deals == 100
    with pytest.raises(advisor.InputError, match="A hand has 8"):
        next(answers)
    with workers.on_all_cores(2) as run, pytest.raises(KeyError, match=str(os.getpid())):
        list(run(refuse, [1]))


def test_a_dead_worker_is_a_clear_error(blot, monkeypatch, tmp_path, done_by_workers):
    done_by = workers._done_by
    monkeypatch.setattr(workers, "_done_by", lambda worker, *_task: done_by(worker, die_elsewhere, os.getpid()))
    assert blot("batch", "--random", 1, "--threads", 2, "-o", tmp_path / "out.csv").refused("has died", "status 9")


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_only_a_worker_that_is_killed_is_put_down_to_memory(blot, monkeypatch, tmp_path, done_by_workers):
    done_by = workers._done_by
    monkeypatch.setattr(workers, "_done_by", lambda worker, *_task: done_by(worker, signal.raise_signal, 9))
    assert blot("batch", "--random", 1, "--threads", 2, "-o", tmp_path / "out.csv").refused("signal 9", "memory")


def test_work_that_is_no_longer_wanted_is_stopped():
    with workers.on_all_cores(2) as run, pytest.raises(KeyError):
        list(run(lambda item: work_for_ever() if item else refuse(item), [0, 1]))


@pytest.mark.skipif(sys.platform == "win32", reason="a Windows process keeps its dead parent's number")
def test_a_busy_worker_ends_when_its_parent_is_killed(tmp_path):
    assert python("-c", KILLED, tmp_path / "lock").status == -signal.SIGKILL
    with files.holding(tmp_path / "lock", 60):  # which the worker holds for as long as it works
        assert (tmp_path / "busy").exists()


def test_a_stop_does_not_wait_for_a_worker(monkeypatch, done_by_workers):
    stop, send = Stop(), workers.Child.send
    monkeypatch.setattr(workers.Child, "send", lambda *message: (send(*message), stop.set()))
    with pytest.raises(Stopped), stop, workers.on_all_cores(2) as run:
        list(run(time.sleep, [3600]))


def test_a_worker_of_another_version_is_not_used(monkeypatch):
    monkeypatch.setattr(workers, "SECONDS_ON_THREADS", 0)
    monkeypatch.setattr(workers, "__version__", "0.0.1")
    crew = workers._Crew(1)
    while not crew._all or crew._starting:
        assert crew.run(process_of, None) == os.getpid()
        time.sleep(0.01)
    assert crew.run(process_of, None) == os.getpid()
    crew.end()


@pytest.mark.parametrize("start", [["script.py"], ["-c", "import script"]])
def test_a_script_with_no_guard_and_classes_of_its_own_runs_once(tmp_path, start):
    (tmp_path / "script.py").write_text(SCRIPT)
    best = advisor.advise(HAND, no_auction=True, deals=500).best
    run = python(*start, cwd=tmp_path, RUNS=str(tmp_path / "runs"))
    assert (run.out.split(), run.err, (tmp_path / "runs").read_text()) == ([best, best, "1"], "", "ran")


def test_a_worker_needs_no_cache(monkeypatch, tmp_path, done_by_workers):
    expected = advisor.advise(HAND, deals=100).to_dict()
    monkeypatch.setenv("BLOT_CACHE_DIR", str(tmp_path))
    (answer,) = advisor.advise_many([HAND], deals=100, threads=2)
    assert (answer.to_dict(), len(done_by_workers), list(tmp_path.iterdir())) == (expected, 1, [])


@pytest.mark.skipif(not os.path.exists("/proc/self/task") or workers.available_cores() < 2, reason="finds a worker")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", -15)])
def test_a_signal_ends_the_workers_too(blot, name, status):
    def children(process):
        tasks = (f"/proc/{process}/task/{task}/children" for task in os.listdir(f"/proc/{process}/task"))
        return [int(child) for path in tasks if os.path.exists(path) for child in Path(path).read_text().split()]

    words = ["batch", "--random", "1000000", "--deals", "300", "--format", "csv"]
    blot("batch", "--random", 1, "--deals", 300)  # so that no child is a compiler
    with subprocess.Popen(
        [sys.executable, "-m", "advisor", *words, "--threads", "2"],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            while process.stdout.readline() and not (started := children(process.pid)):
                pass
            process.send_signal(getattr(signal, name))
            assert process.wait(60) == status
        finally:
            process.kill()
        assert "Traceback" not in process.stderr.read()
    assert [child for child in started if is_running(child)] == []
