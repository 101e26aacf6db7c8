"""Stopping work from another thread. It is here so that the Python between two kernels can look for a stop too."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Self

# How often a thread that waits looks for a stop.
POLL_SECONDS = 0.05


class Stopped(Exception):
    """The work was told to stop."""


class Stop:
    """Once any thread has set it, the work within its `with` block soon raises `Stopped`."""

    def __init__(self) -> None:
        self._is_set = False

    def set(self) -> None:
        """Takes no lock, so a signal handler may call it."""
        self._is_set = True

    def is_set(self) -> bool:
        return self._is_set

    def __enter__(self) -> Self:
        _in_force.set((*_in_force.get(), self))
        return self

    def __exit__(self, *_error: object) -> None:
        _in_force.set(_in_force.get()[:-1])


_in_force = ContextVar[tuple[Stop, ...]]("stops", default=())


def check_stop() -> None:
    """Raises `Stopped` if a stop of any enclosing block is set. Call it where nothing shared is half done."""
    if any(stop.is_set() for stop in _in_force.get()):
        raise Stopped


@contextmanager
def waiting_for(turn: threading.Semaphore) -> Iterator[None]:
    """As `with turn`, but a stop ends the wait."""
    while not turn.acquire(timeout=POLL_SECONDS):
        check_stop()
    try:
        yield
    finally:
        turn.release()
