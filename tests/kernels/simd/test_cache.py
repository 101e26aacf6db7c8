import os
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from advisor.version import build_name
from kernels.simd.cache import UNUSED_SECONDS, source_digest
from tests.helpers import python

TINY = """
import logging
from advisor.version import build_name
from kernels.simd.cache import kernel
logging.getLogger("kernels").setLevel("INFO")
logging.getLogger("kernels").addHandler(logging.StreamHandler())

@kernel
def double(x):
    return 2 * x

print(double(21))
"""


def compiled(folder, **environment):
    run = python("-c", TINY, BLOT_CACHE_DIR=str(folder), **environment)
    assert (run.status, run.out.strip()) == (0, "42"), run.err
    return "compiling" in run.err


def test_first_runs_at_once_then_a_hit_then_damage(tmp_path):
    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(compiled, [tmp_path] * 3)) == [False, False, True]  # two wait, and then load it
    assert not compiled(tmp_path)
    (stored,) = tmp_path.glob("*/*")
    stored.write_bytes(stored.read_bytes()[:-100] + bytes(100))
    assert compiled(tmp_path)
    assert not compiled(tmp_path)


def test_a_new_kernel_can_call_one_that_came_from_the_cache(tmp_path):
    assert compiled(tmp_path)
    caller = "@kernel\ndef quadruple(x):\n    return double(double(x))\nprint(quadruple(21))"
    run = python("-c", TINY + caller, BLOT_CACHE_DIR=str(tmp_path))
    assert (run.out.split(), run.err.strip()) == (["42", "84"], "compiling __main__.quadruple")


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


def test_without_the_jit_a_program_is_told_why():
    last_line = python("-c", TINY, NUMBA_DISABLE_JIT="1").err.splitlines()[-1]
    assert last_line.startswith("RuntimeError")
    assert "Unset NUMBA_DISABLE_JIT" in last_line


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
