import sys

import pytest

from tests.helpers import python

WITHOUT_FLOCK = """
import errno, fcntl, os, sys
from pathlib import Path

def flock(*_):
    raise OSError(errno.ENOSYS, "Function not implemented")

fcntl.flock = flock

from advisor.batch.writers.output import open_output
from advisor.errors import InputError

with open_output(Path(sys.argv[1]), [], "force", None):
    try:
        with open_output(Path(sys.argv[1]), [], "force", None):
            pass
    except InputError as error:
        print(error, flush=True)
    os._exit(0)  # as Ctrl-C does, leaving the lock behind
"""


@pytest.mark.skipif(sys.platform == "win32", reason="has no flock to lose")
def test_without_flock_a_live_run_is_respected_and_a_dead_one_is_not(tmp_path):
    for _ in range(2):
        run = python("-c", WITHOUT_FLOCK, tmp_path / "out.csv")
        assert (run.status, run.out.startswith("Another run"), run.err) == (0, True, "")
