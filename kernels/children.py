"""Python processes of our own, which trade pickles with their parent over their standard streams.

`multiprocessing` would import the user's script, and a Dask worker may not use it.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from kernels.forking import no_fork
from kernels.stopping import POLL_SECONDS, check_stop

_LAST = object()


class ChildEnded(ChildProcessError):
    status: int


class Child:
    """Runs a module, which talks to us by a `Parent`."""

    def __init__(self, module: str, environment: Mapping[str, str]) -> None:
        self._messages = SimpleQueue[Any]()
        with no_fork:
            self._process: Any = subprocess.Popen(
                [sys.executable, "-m", module],
                cwd=Path(__file__).parents[1],  # so that it imports this very package
                env=environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # a Ctrl-C that only stops one question must not end it
            )
            _living.add(self)
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        with suppress(Exception):  # a child that is killed may leave any part of a pickle
            while True:
                self._messages.put(pickle.load(self._process.stdout))
        self._process.wait()
        self._let_go()
        self._messages.put(_LAST)

    def has_spoken(self) -> bool:
        """Whether `receive` would return, or raise, at once."""
        return not self._messages.empty()

    def send(self, message: object) -> None:
        with suppress(OSError, ValueError):  # it has ended, which `receive` will say
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()

    def receive(self, job: str) -> Any:
        """Its next message. A stop ends the child, since a late reply would be taken for the next one."""
        try:
            message = self._next_message()
        except BaseException:
            self.end()
            raise
        if message is _LAST:
            self._messages.put(_LAST)
            ended = ChildEnded(f"the process that {job} ended with status {self._process.returncode}")
            ended.status = self._process.returncode
            raise ended
        return message

    def _next_message(self) -> object:
        while True:
            with suppress(Empty):
                return self._messages.get(timeout=POLL_SECONDS)
            check_stop()

    def end(self) -> None:
        self._process.kill()
        self._process.wait()

    def _let_go(self) -> None:
        """Closes the pipes beneath their buffers, whose locks another thread may hold."""
        _living.discard(self)
        self._process.stdin.raw.close()
        self._process.stdout.raw.close()


class Parent:
    """The child's end of the pipes. Whatever else it prints is no message."""

    def __init__(self) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows it shares its parent's Ctrl-C
        self._replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    def send(self, message: object) -> None:
        self._replies.write(pickle.dumps(message))
        self._replies.flush()

    def receive(self) -> Any:
        """Raises `EOFError` once the parent is gone."""
        return pickle.load(sys.stdin.buffer)


_living: set[Child] = set()


@atexit.register
def _end_all() -> None:
    for child in list(_living):
        child.end()


def _leave_all_to_parent() -> None:
    for child in list(_living):
        child._let_go()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_leave_all_to_parent)
