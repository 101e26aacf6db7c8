import ast
import os

import pytest

from tests.helpers import HAND, ROOT, python

FORK = """
import os, signal, sys, threading, time
import advisor

moment, hand = sys.argv[1:]
reached = threading.Event()

def linger(event, arguments):
    here = event == "import" and arguments[0] == moment
    if here and not reached.is_set():
        reached.set()
        time.sleep(0.5)

def best():
    return advisor.advise(hand, no_auction=True, deals=1000).best

sys.addaudithook(linger)
first = threading.Thread(target=best)
first.start()
assert reached.wait(120)
if child := os.fork():
    first.join()
    print(os.waitpid(child, 0)[1], best())
else:
    signal.alarm(60)
    print(best(), flush=True)
    os._exit(0)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks")
@pytest.mark.parametrize("moment", ["llvmlite", "numpy", "kernels.simd.compiled"])
def test_a_fork_during_another_threads_first_question(blot, moment):
    best = blot("advise", HAND, "--no-auction", "--deals", 1000, "--json").json["best"]  # also fills the cache
    run = python("-W", "ignore::DeprecationWarning", "-c", FORK, moment, HAND)
    assert (run.out.split(), run.err) == ([best, "0", best], "")


LLVM_CALLS = """
import advisor
from llvmlite.binding import ffi
from kernels.forking import no_fork
import kernels.simd.cpu

is_guarded = set()
ffi.register_lock_callback(lambda: is_guarded.add(no_fork._is_owned()), lambda: None)
advisor.advise("AT.AJ97.K.8", no_auction=True, deals=2)
print(is_guarded)
"""


def test_loading_a_kernel_calls_llvm_only_under_the_lock():
    assert python("-c", LLVM_CALLS).out.strip() == "{True}"


def unlocked_imports(node, in_function=False):
    if isinstance(node, ast.Import | ast.ImportFrom) and in_function:
        yield node.lineno
    elif not (isinstance(node, ast.With) and ast.unparse(node.items[0]) == "no_fork"):
        for child in ast.iter_child_nodes(node):
            yield from unlocked_imports(child, in_function or isinstance(node, ast.FunctionDef))


def test_every_late_import_of_the_library_takes_the_lock():
    """No program forks a command, and `kernels/simd` imports late only in a compiler."""
    paths = [*ROOT.glob("advisor/**/*.py"), *ROOT.glob("kernels/**/*.py")]
    library = [path for path in paths if path.relative_to(ROOT).parts[1] not in ("cli", "simd")]
    assert [(path, line) for path in library for line in unlocked_imports(ast.parse(path.read_bytes()))] == []
