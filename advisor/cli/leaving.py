"""Work that must be done however the command ends, even by a signal."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from functools import partial

_jobs: list[Callable[[], object]] = []
_lock = threading.RLock()


@contextmanager
def at_the_end(job: Callable[[], object]) -> Iterator[None]:
    """Do the job once: when the block ends, or else when the process is told to."""
    _jobs.append(partial(copy_context().run, job))
    try:
        yield
    finally:
        finish_jobs()


def finish_jobs() -> None:
    with _lock:
        while _jobs:
            _jobs.pop()()
