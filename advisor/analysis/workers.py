"""Spreads long work over processes, since threads take turns at the Python between the kernels.

The work starts on threads. Once it proves long, all of them but one get a worker process to hand their tasks to. So
short work starts no process, and no task waits for a worker to start.
"""

import io
import pickle
import pkgutil
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from types import FunctionType
from typing import Any, NamedTuple, TypeVar

from advisor.parallel import Mapper, available_cores, threaded_map
from advisor.version import __version__
from kernels.children import Child
from kernels.simd import cache
from kernels.simd.signatures import Signature

Item = TypeVar("Item")
Result = TypeVar("Result")

# About as long as a worker takes to start.
SECONDS_ON_THREADS = 0.5

_JOB = "shared the work"

_PACKAGES = {"advisor", "kernels", "numpy", *sys.stdlib_module_names}


class CodeWanted(NamedTuple):
    kernel: str
    signature: Signature


class Done(NamedTuple):
    result: Any


def identity() -> tuple[str, str]:
    """A worker has another one if the package was upgraded under a running program. It is then not used."""
    return __version__, cache.key()


class _TaskPickler(pickle.Pickler):
    """Refuses the user's own classes and functions, since a worker would have to import the user's module for them."""

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, type | FunctionType) and value.__module__.partition(".")[0] not in _PACKAGES:
            raise pickle.PicklingError(value)
        return NotImplemented


def _done_by(worker: Child, function: Callable[[Item], object], item: Item) -> Done | None:
    """None if the task raised an error, or holds something that only this process knows."""
    task = io.BytesIO()
    try:
        _TaskPickler(task).dump((function, item))
    except Exception:
        return None
    worker.send(task.getvalue())
    while isinstance(reply := worker.receive(_JOB), CodeWanted):
        worker.send(pkgutil.resolve_name(reply.kernel).code(reply.signature))
    done: Done | None = reply
    return done


class _Crew:
    def __init__(self, size: int) -> None:
        self._size = size
        self._due = time.monotonic() + SECONDS_ON_THREADS
        self._lock = threading.Lock()
        self._all: list[Child] = []
        self._starting: list[Child] = []
        self._idle: list[Child] = []

    def _take(self) -> Child | None:
        with self._lock:
            while len(self._all) < self._size and time.monotonic() >= self._due:
                self._all.append(Child("advisor.analysis.worker", cache.child_environment()))
                self._starting.append(self._all[-1])
            for worker in [worker for worker in self._starting if worker.has_spoken()]:
                self._starting.remove(worker)
                if worker.receive(_JOB) == identity():
                    self._idle.append(worker)
            return self._idle.pop() if self._idle else None

    def run(self, function: Callable[[Item], Result], item: Item) -> Result:
        """What a worker cannot do is done here, where any error has its own type and traceback."""
        done = None
        if worker := self._take():
            done = _done_by(worker, function, item)
            self._idle.append(worker)
        result: Result = done.result if done else function(item)
        return result

    def end(self) -> None:
        with self._lock:
            self._size = 0
            for worker in self._all:
                worker.end()


@contextmanager
def on_all_cores(threads: int) -> Iterator[Mapper]:
    """A `map` for pure functions. A worker that dies raises `ChildProcessError`."""
    crew = _Crew(min(threads, available_cores()) - 1)

    def mapped(function: Callable[[Item], Result], items: Iterable[Item]) -> Generator[Result, None, None]:
        return threaded_map(partial(crew.run, function), items, threads)

    try:
        yield mapped
    finally:
        crew.end()
