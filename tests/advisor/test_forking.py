import os

import pytest

from tests.helpers import HAND, python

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
