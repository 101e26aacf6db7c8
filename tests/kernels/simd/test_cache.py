import os
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from advisor.version import build_name
from kernels.results.match import CERTAIN
from kernels.simd import cache, compilers
from kernels.simd.cache import UNUSED_SECONDS, source_digest
from tests.helpers import python

TINY = """
import sys
import numpy as np
from kernels.results.match import chances_at
from kernels.watching import watching

with watching(lambda must_compile: must_compile and print("compiling", file=sys.stderr)):
    print(chances_at(np.zeros((3, 2), np.int32), True, np.int32([5]), np.int32([0]))[0])
assert "numba" not in sys.modules
"""


def compiled(folder, **environment):
    run = python("-c", TINY, BLOT_CACHE_DIR=str(folder), **environment)
    assert (run.status, run.out.strip()) == (0, str(CERTAIN)), run.err
    return "compiling" in run.err


def test_first_runs_at_once_then_a_hit_then_damage(tmp_path):
    with ThreadPoolExecutor(3) as pool:
        assert any(list(pool.map(compiled, [tmp_path] * 3)))
    assert not compiled(tmp_path)
    (stored,) = tmp_path.glob("*/*")
    stored.write_bytes(stored.read_bytes()[:-100] + bytes(100))
    assert compiled(tmp_path)
    assert not compiled(tmp_path)


def test_a_compiler_waits_for_another_and_takes_its_code(tmp_path):
    order = compilers.Order("no.such.kernel", (), cache.key(), tmp_path / "kernel")
    with ThreadPoolExecutor(1) as pool, cache.turn_to_compile(order.path):
        reply = pool.submit(compilers.compile_apart, order)
        with pytest.raises(TimeoutError):
            reply.result(3)
        cache.write(order.path, b"code")
    assert reply.result() == b"code"


def test_numbas_flags_are_in_the_key_and_variants_live_side_by_side(tmp_path):
    assert compiled(tmp_path, NUMBA_OPT="0")
    assert compiled(tmp_path)
    assert not compiled(tmp_path, NUMBA_OPT="0")


@pytest.mark.skipif(sys.platform == "win32", reason="makes a symbolic link")
def test_only_our_own_long_unused_files_are_pruned(tmp_path):
    root = tmp_path / "cache"
    compiled(root)
    (used,) = root.iterdir()
    stale, mixed = (shutil.copytree(used, root / (digit * 16)) for digit in "01")
    named, linked = shutil.copytree(used, root / "backup"), shutil.copytree(used, tmp_path / "elsewhere")
    (root / ("2" * 16)).symlink_to(linked)
    (empty := root / ("3" * 16)).mkdir()
    (foreign := mixed / f"notes-{'4' * 16}").write_text("not ours")
    for folder in root.iterdir():
        os.utime(folder, (time.time() - UNUSED_SECONDS - 60,) * 2)

    assert not compiled(root)
    assert compiled(root, NUMBA_OPT="0")
    assert (stale.exists(), empty.exists(), list(mixed.iterdir())) == (False, True, [foreign])
    assert [len(list(folder.iterdir())) for folder in (used, named, linked)] == [1, 1, 1]


def test_a_program_may_turn_off_the_jit_for_its_own_code(tmp_path):
    assert compiled(tmp_path, NUMBA_DISABLE_JIT="1")


def test_nowhere_to_write(tmp_path):
    (tmp_path / "file").touch()
    assert compiled(tmp_path / "file" / "cache")


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions")
def test_a_folder_that_others_can_write_to_is_not_trusted(tmp_path):
    compiled(tmp_path)
    os.chmod(next(tmp_path.iterdir()), 0o777)
    assert compiled(tmp_path)


@pytest.mark.parametrize(
    ("digest", "name"),
    [
        (source_digest, "helper.py"),
        (source_digest, "play/deep/helper.py"),
        (build_name, "advisor/game/helper.py"),
        (build_name, "kernels/play/helper.py"),
        (build_name, "kernels/network/weights.npz"),
    ],
)
def test_any_source_file_changes_the_digests(tmp_path, digest, name):
    source = tmp_path / name
    source.parent.mkdir(parents=True, exist_ok=True)
    source.write_text("1")
    before = digest.__wrapped__(tmp_path)
    source.write_text("2")
    assert digest.__wrapped__(tmp_path) != before
