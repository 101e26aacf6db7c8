import errno
import stat
import sys

import pytest

from advisor.errors import InputError
from advisor.files import locked, replace_file
from tests.helpers import python

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs flock, modes or links")

WITHOUT_FLOCK = """
import errno, fcntl, os, sys
from pathlib import Path

def flock(*_):
    raise OSError(getattr(errno, sys.argv[2]), "No locks")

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


@posix_only
@pytest.mark.parametrize("answer", ["ENOSYS", "ENOLCK"])
def test_without_flock_a_live_run_is_respected_and_a_dead_one_is_not(tmp_path, answer):
    for _ in range(2):
        run = python("-c", WITHOUT_FLOCK, tmp_path / "out.csv", answer)
        assert (run.status, run.out.startswith("Another run"), run.err) == (0, True, "")


@posix_only
@pytest.mark.parametrize("answer", [None, errno.ENOLCK, errno.EOPNOTSUPP, errno.ENOSYS])
def test_programs_take_turns_and_leave_no_lock(tmp_path, monkeypatch, answer):
    def flock(*_):
        raise OSError(answer, "No locks")

    if answer:
        monkeypatch.setattr("fcntl.flock", flock)
    path = tmp_path / "log.csv"
    with locked(path, 0):
        with pytest.raises(InputError, match="Another run"), locked(path, 0.1):
            pass
        replace_file(path, b"new")
    assert list(tmp_path.iterdir()) == [path]


def test_a_lock_creates_no_folder(tmp_path):
    with pytest.raises(FileNotFoundError), locked(tmp_path / "mistyped" / "log.csv", 0):
        pass


@posix_only
def test_a_replaced_file_keeps_its_mode_and_its_links(tmp_path):
    path = tmp_path / "log.csv"
    path.touch(0o600)
    (link := tmp_path / "link.csv").symlink_to(path)
    replace_file(link, b"new")
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode), link.is_symlink()) == (b"new", 0o600, True)


def test_a_full_disk_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def fsync(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / "log.csv").write_bytes(b"old")
    monkeypatch.setattr("os.fsync", fsync)
    with pytest.raises(OSError, match="No space"):
        replace_file(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]
