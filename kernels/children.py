"""Python processes of our own, which trade pickles with their parent over their standard streams.

`multiprocessing` would import the user's script, and a Dask worker may not use it.
"""

import atexit
import os
import pickle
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

# A child's messages follow this line. Before it comes whatever Python printed as it started.
_READY = b"blot is ready\n"

_HOME = str(Path(__file__).parents[1])


class ChildEnded(ChildProcessError):
    status: int


def _import_path(inherited: str | None) -> str:
    """Where we import from, in our order, but for the folder of the user's script."""
    script = getattr(sys.modules["__main__"], "__file__", None)
    folders = [os.path.abspath(entry) for entry in sys.path if entry]
    folders = [folder for folder in folders if not script or folder != os.path.dirname(script)]
    return os.pathsep.join(filter(None, ["" if _HOME in folders else _HOME, *folders, inherited]))


class Child:
    """Runs a module, which talks to us by a `Parent`."""

    def __init__(self, module: str, environment: Mapping[str, str]) -> None:
        self._messages = SimpleQueue[Any]()
        self._cause = ""  # the last line that it printed, if it failed to start
        with no_fork:
            self._process: Any = subprocess.Popen(
                [sys.executable, "-P", "-m", module],
                cwd=_HOME,  # so that it keeps no folder of the user's busy
                env={**environment, "PYTHONPATH": _import_path(environment.get("PYTHONPATH"))},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                # A Ctrl-C that only stops one question must not end it. The second option is for Windows.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            _living.add(self)
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        try:
            self._skip_to_messages()
            while True:
                self._messages.put(pickle.load(self._process.stdout))
        except EOFError:
            pass
        except Exception:  # what it sent cannot be read, so nothing after that can
            self._process.kill()
        self._process.wait()
        self._let_go()
        self._messages.put(_LAST)

    def _skip_to_messages(self) -> None:
        for line in self._process.stdout:
            if line.endswith(_READY):
                self._cause = ""
                return
            self._cause = ": " + line.decode(errors="replace").strip()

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
            ended = ChildEnded(f"the process that {job} ended with status {self._process.returncode}{self._cause}")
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
        self._replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        self._replies.write(_READY)
        self._replies.flush()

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
