"""The processes that compile, and the calls of what they make."""

import os
import sys
import threading
import time

import numpy as np
import pytest

from kernels import children
from kernels.results.match import CERTAIN, WON, MatchState, _chances
from kernels.simd import cache, compilers, yardstick
from kernels.simd.signatures import flatten, signature_of
from kernels.solver.rules import Rules
from tests.helpers import ROOT, python
from tests.kernels.simd.test_cache import TINY

# Python runs this as each process starts. It logs any import of SciPy, and any that is made while input is awaited.
SPY = """
import io, os, sys

class Input(io.FileIO):
    is_awaited = False

    def readinto(self, buffer):
        Input.is_awaited = True
        try:
            return super().readinto(buffer)
        finally:
            Input.is_awaited = False

def note(event, arguments):
    if event == "import" and (Input.is_awaited or arguments[0] in ("numba", "scipy.version")):
        with open(os.environ["SPY_LOG"], "a") as log:
            print(sys.orig_argv[-1], arguments[0], Input.is_awaited, file=log)

sys.stdin = io.TextIOWrapper(io.BufferedReader(Input(0, closefd=False)))
sys.addaudithook(note)
"""

FORK = """
import os, signal, threading, time
import numpy as np
from kernels.results.match import chances_at
from kernels.watching import watching

def answer():
    return chances_at(np.zeros((3, 2), np.int32), True, np.int32([5]), np.int32([0]))[0]

compiling = threading.Event()
first = threading.Thread(target=answer)
with watching(lambda must_compile: must_compile and compiling.set()):
    first.start()
    assert compiling.wait(120)
time.sleep(0.2)
assert first.is_alive()
if child := os.fork():
    first.join()
    print(os.waitpid(child, 0)[1], answer())
else:
    signal.alarm(200)
    print(answer(), flush=True)
"""


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    """The folder of a script with no guard, which has run there with a relative path for its cache."""
    folder = tmp_path_factory.mktemp("script")
    (folder / "sitecustomize.py").write_text(SPY)
    (folder / "script.py").write_text("import os\nopen(os.environ['RUNS'], 'a').write('ran')" + TINY)
    settings = {"SPY_LOG": str(folder / "imports"), "RUNS": str(folder / "runs"), "BLOT_CACHE_DIR": "relative-cache"}
    run = python("script.py", cwd=folder, PYTHONPATH=f"{ROOT}{os.pathsep}{folder}", **settings)
    assert (run.out.split(), run.err.split()) == ([str(CERTAIN)], ["compiling"])
    return folder


def test_a_relative_cache_is_where_the_user_is(first_run):
    assert len(list(first_run.glob("relative-cache/*/*"))) == 1
    assert not (ROOT / "relative-cache").exists()


def test_only_the_compiler_imports_numba_and_never_scipy_or_while_it_awaits_input(first_run):
    assert (first_run / "imports").read_text().splitlines() == ["kernels.simd.compiler numba False"]


def test_no_child_runs_the_users_script(first_run):
    assert (first_run / "runs").read_text() == "ran"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks")
def test_a_fork_while_another_thread_compiles(tmp_path):
    run = python("-W", "ignore::DeprecationWarning", "-c", FORK, BLOT_CACHE_DIR=str(tmp_path))
    assert (run.out.split(), run.err) == ([str(CERTAIN), "0", str(CERTAIN)], "")


def test_a_compiler_that_dies_is_a_clear_error(monkeypatch, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import os\nos._exit(7)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(ChildProcessError, match=r"compiles some\.kernel ended with status 7"):
        compilers._Pool().compile(compilers.Order("some.kernel", (), cache.key(), None))


def test_a_compiler_that_cannot_start_says_why(monkeypatch, tmp_path):
    (tmp_path / "platformdirs.py").write_text("raise ImportError('it is broken')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(ChildProcessError, match="status 1: ImportError: it is broken"):
        compilers._Pool().compile(compilers.Order("some.kernel", (), cache.key(), None))


def test_a_child_imports_from_where_we_do_and_in_that_order(monkeypatch, tmp_path):
    """An old backport, in the folder that we are installed in, must not hide the standard library's module."""
    (tmp_path / "enum.py").write_text("raise SystemExit")
    (tmp_path / "child.py").write_text("import enum\nfrom kernels.children import Parent\nParent().send('started')")
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path)])
    monkeypatch.setattr(children, "_HOME", str(tmp_path))
    assert children.Child("child", os.environ).receive("starts") == "started"


def test_what_a_child_prints_as_it_starts_is_no_message(monkeypatch, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("print('site\\nready', end='', flush=True)")
    monkeypatch.syspath_prepend(tmp_path)
    cache.write(tmp_path / "kernel", b"code")
    assert compilers._Pool().compile(compilers.Order("some.kernel", (), cache.key(), tmp_path / "kernel")) == b"code"


def test_a_compiler_that_retires_as_it_is_asked_is_replaced(monkeypatch, tmp_path):
    once = f"import os\nos.remove(__file__)\nos._exit({compilers.RETIRED})"
    (tmp_path / "sitecustomize.py").write_text(once)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    cache.write(tmp_path / "kernel", b"code")
    assert compilers._Pool().compile(compilers.Order("some.kernel", (), cache.key(), tmp_path / "kernel")) == b"code"


def test_a_compiler_with_other_source_makes_nothing():
    with pytest.raises(RuntimeError, match="has changed since this program started"):
        compilers.compile_apart(compilers.Order("some.kernel", (), "another key", None))


def test_each_type_of_argument_gets_code_of_its_own():
    by_score = np.int32([[WON // 2, WON // 4], [WON // 8, 0], [0, 0]])
    zeros = np.zeros(2, np.int32)
    for ours in (np.int32([0, 1]), np.int64([0, 1]), np.int32([0, 9, 1])[::2]):
        chances = np.zeros(2, np.int32)
        _chances(MatchState(by_score, (0, 0), False), ours, zeros, zeros, chances)
        assert chances.tolist() == [CERTAIN // 2, CERTAIN // 8]


def test_calls_that_differ_in_type_are_told_apart():
    grid = np.zeros((2, 2), np.int32)
    arrays = [grid, grid.T, grid[0], grid[:, 0], grid.view(np.uint32), np.frombuffer(bytes(8), np.int32)]
    calls = [(value,) for value in (*arrays, 1, True, 1.0, np.int32(1), (1, 1, 1), Rules(1, 1, 1), ((1, 1), 1))]
    traits = [[] for _call in calls]
    for call, found in zip(calls, traits, strict=True):
        flatten(call, found, [])
    assert len(set(map(tuple, traits))) == len(set(map(signature_of, calls))) == len(calls)


@pytest.mark.parametrize("wrong", [[1], None, "1", np.array(["1"]), np.zeros(1, np.dtype(np.int32).newbyteorder())])
def test_what_no_kernel_takes_is_refused(wrong):
    with pytest.raises(TypeError, match="a kernel takes"):
        _chances(wrong)


def test_other_threads_run_during_a_call():
    state = np.ones(2 * yardstick._PAIRS, np.uint32)
    yardstick._stir(state, 0)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so that only the call can give up the GIL
    try:
        (worker := threading.Thread(target=yardstick._stir, args=(state, 2_000_000))).start()
        seen = set()
        while worker.is_alive():
            seen.add(int(state[0]))
            time.sleep(0.001)
    finally:
        sys.setswitchinterval(interval)
    assert len(seen) > 2
