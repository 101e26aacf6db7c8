"""Lets Ctrl-C stop one piece of work, where it would otherwise end the process."""

import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import copy_context
from typing import TypeVar

from advisor.cli.notices import progress
from advisor.language import say
from advisor.stopping import Stop, Stopped

__all__ = ["Stopped", "caught", "in_background", "listen", "stoppable"]

Result = TypeVar("Result")

_POLL_SECONDS = 0.05

# The last of these hears Ctrl-C.
_listeners: list[Stop] = []


def listen() -> None:
    """For the main thread, which alone hears signals. A process that was told to ignore Ctrl-C still does."""

    def hear(_signal: int, _frame: object) -> None:
        if not (last := _listeners[-1:]):
            raise KeyboardInterrupt
        last[0].set()

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, hear)


@contextmanager
def caught() -> Iterator[Stop]:
    """Within this, Ctrl-C only sets the stop."""
    _listeners.append(Stop())
    try:
        yield _listeners[-1]
    finally:
        _listeners.pop()


def in_background(job: Callable[[], Result]) -> Future[Result]:
    """Run work on a thread that the process does not wait for, as it would for an executor's."""
    future = Future[Result]()

    def work() -> None:
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=[work], daemon=True).start()
    return future


def stoppable(job: Callable[..., Result]) -> Result:
    """Run a job that takes the API's keyword `progress`, with a bar if it is long. Raises `Stopped` at once on Ctrl-C.

    A job that is compiling cannot be stopped, so it is left to end by itself once the kernel is ready.
    """
    with caught() as stop, stop, progress(say("Playing deals")) as show:
        shares: list[float] = []

        def report(share: float) -> None:
            shares[:] = [share]

        future = in_background(lambda: job(progress=report))
        while not wait([future], _POLL_SECONDS).done:
            if stop.is_set():
                raise Stopped
            for share in shares[:]:
                show(share)
        return future.result()
