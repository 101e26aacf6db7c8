"""Locks a file and replaces it whole. The cache needs this as `advisor` does, so it is here."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from kernels.forking import no_fork

# What a file system without locks answers, as NFS does with no lock daemon, and some shares and phones do.
_NO_LOCKS = {errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL}


class NotReplacedError(OSError):
    """The draft is whole, but could not take the old file's place."""


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


@contextmanager
def holding(lock: Path, timeout: float) -> Iterator[None]:
    """Processes take turns by this file, which is gone afterwards. Raises `TimeoutError` after `timeout` seconds."""
    with no_fork:
        from filelock import FileLock, SoftFileLock

    lock.parent.stat()  # or the library would create a mistyped folder
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(lock, timeout=timeout, fallback_to_soft=False))
            stack.callback(_remove, lock)  # the library sees that, and whoever waits takes a new one
        except OSError as error:
            if error.errno not in _NO_LOCKS:
                raise
            _remove(lock)
            stack.enter_context(SoftFileLock(f"{lock}-pid", timeout=timeout))
        yield


def replace(path: Path, source: BinaryIO, draft: Path) -> None:
    """Copies `source` to `draft`, and moves that to `path`, which is thus whole at every moment and keeps its mode.

    After a failure, the draft is the caller's to remove.
    """
    with draft.open("wb") as file:
        with suppress(OSError):  # there may be no old file, or no modes
            shutil.copymode(path, draft)
        shutil.copyfileobj(source, file)
        file.flush()
        os.fsync(file.fileno())
    try:
        draft.replace(path)
    except OSError as error:
        raise NotReplacedError(error.errno, error.strerror) from error
