import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from kernels.cache import source_digest
from tests.helpers import python

TINY = """
import logging
from kernels.cache import kernel
logging.getLogger("kernels").setLevel("INFO")
logging.getLogger("kernels").addHandler(logging.StreamHandler())

@kernel
def double(x):
    return 2 * x

print(double(21))
"""


def compiled(folder):
    run = python("-c", TINY, BLOT_CACHE_DIR=str(folder))
    assert (run.status, run.out.strip()) == (0, "42"), run.err
    return "compiling" in run.err


def test_first_runs_at_once_then_a_hit_then_damage(tmp_path):
    with ThreadPoolExecutor(3) as pool:
        assert any(list(pool.map(compiled, [tmp_path] * 3)))
    assert not compiled(tmp_path)
    (stored,) = tmp_path.glob("*/*")
    stored.write_bytes(stored.read_bytes()[:-100] + bytes(100))
    assert compiled(tmp_path)
    assert not compiled(tmp_path)


def test_nowhere_to_write(tmp_path):
    (tmp_path / "file").touch()
    assert compiled(tmp_path / "file" / "cache")


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions")
def test_a_folder_that_others_can_write_to_is_not_trusted(tmp_path):
    compiled(tmp_path)
    os.chmod(next(tmp_path.iterdir()), 0o777)
    assert compiled(tmp_path)


def test_any_source_file_changes_the_key(tmp_path):
    (tmp_path / "helper.py").write_text("A = 1")
    before = source_digest.__wrapped__(tmp_path)
    (tmp_path / "helper.py").write_text("A = 2")
    assert source_digest.__wrapped__(tmp_path) != before
