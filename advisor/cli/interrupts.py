"""Signals. Each ends the command by an exception, so that all is tidied up, unless Ctrl-C is to stop one question."""

import signal
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import TypeVar

from advisor.cli.notices import progress
from advisor.language import say
from advisor.parallel import new_pool
from advisor.stopping import Stop, Stopped

__all__ = ["Ended", "Stopped", "caught", "ending", "in_background", "stoppable"]

Result = TypeVar("Result")

# The last of these hears Ctrl-C.
_listeners: list[Stop] = []


class Ended(SystemExit):
    """Click, asyncio and the line editor all let a `SystemExit` through."""


class _Ending:
    def __init__(self) -> None:
        self.signal: int | None = None  # the first that told the process to end
        self.stop = Stop()  # for the work of other threads
        self._is_put_off = False

    def listen(self) -> None:
        """Ctrl-C, `kill` and a terminal that closes. A process that was told to ignore one still does."""
        for each in signal.Signals:
            is_usual = each.name in ("SIGINT", "SIGTERM", "SIGHUP")
            if is_usual and signal.getsignal(each) in (signal.default_int_handler, signal.SIG_DFL):
                signal.signal(each, self._hear)

    def _hear(self, number: int, _frame: object) -> None:
        if number == signal.SIGINT and _listeners:
            _listeners[-1].set()
        elif self.signal is None:  # a second would break off the tidying up
            self.signal = number
            self.stop.set()
            if not self._is_put_off:
                raise Ended

    def finish(self) -> None:
        """The command is over, so other threads are to stop, and a signal has nothing left to break off."""
        self._is_put_off = True
        self.stop.set()

    @contextmanager
    def put_off(self) -> Iterator[None]:
        """A signal ends the command only after this block."""
        before = self.signal
        self._is_put_off = True
        try:
            yield
        finally:
            self._is_put_off = False
            if self.signal != before:
                raise Ended


ending = _Ending()


@contextmanager
def caught() -> Iterator[Stop]:
    """Within this, Ctrl-C only sets the stop."""
    _listeners.append(Stop())
    try:
        yield _listeners[-1]
    finally:
        _listeners.pop()


def in_background(job: Callable[[], Result]) -> Future[Result]:
    """Run work on a thread of its own. It is stopped when the command ends."""
    return new_pool(1).submit(job)


def stoppable(job: Callable[..., Result]) -> Result:
    """Run a job that takes the API's keyword `progress`, with a bar if it is long. Raises `Stopped` on Ctrl-C."""
    with caught() as stop, stop, progress(say("Playing deals")) as show:
        return job(progress=show)
