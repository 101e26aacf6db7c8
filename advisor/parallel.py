"""Runs work side by side and hands the results back in order."""

import math
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from pathlib import Path
from typing import Any, Protocol, TypeAlias, TypeVar

from advisor.stopping import Stop, check_stop

Item = TypeVar("Item")
Result = TypeVar("Result", covariant=True)

# As `map`, with the work done elsewhere.
Mapper: TypeAlias = Callable[[Callable[[Any], Any], Iterable[Any]], Generator[Any, None, None]]

# Where Linux states a quota of processor time and its period, in cgroups 2 and in cgroups 1. No quota is "max" or -1.
_CGROUPS = Path("/sys/fs/cgroup")
_QUOTA_FILES = (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"])


class Pending(Protocol[Result]):
    def result(self) -> Result: ...
    def cancel(self) -> object: ...


def _cores_by_quota() -> float:
    """A container may see all of its host's cores, and yet have the time of only a few."""
    for names in _QUOTA_FILES:
        with suppress(OSError, ValueError):
            quota, period = map(int, " ".join((_CGROUPS / name).read_text() for name in names).split())
            if quota > 0:
                return math.ceil(quota / period)
    return math.inf


def available_cores() -> int:
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return int(min(allowed, _cores_by_quota()))


def in_order(
    submit: Callable[[Item], Pending[Result]], items: Iterable[Item], in_flight: int
) -> Generator[Result, None, None]:
    """Results in the items' order. Only `in_flight` items are read ahead, so memory stays flat."""
    pending: deque[Pending[Result]] = deque()
    try:
        for item in items:
            pending.append(submit(item))
            if len(pending) >= in_flight:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for unwanted in pending:
            unwanted.cancel()


class _Pool(ThreadPoolExecutor):
    """Work keeps the context of whoever submits it, and so their language and their stop."""

    def submit(self, function: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        return super().submit(copy_context().run, lambda: function(*args, **kwargs))


def new_pool(threads: int) -> ThreadPoolExecutor:
    return _Pool(threads, thread_name_prefix="blot")


def threaded_map(
    function: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> Generator[Result, None, None]:
    """Once its caller is interrupted or wants no more, the work in progress is stopped."""
    unwanted = Stop()

    def unless_stopped(item: Item) -> Result:
        with unwanted:
            check_stop()
            return function(item)

    if threads == 1:
        yield from map(unless_stopped, items)
        return
    with new_pool(threads) as pool:
        try:
            yield from in_order(lambda item: pool.submit(unless_stopped, item), items, 2 * threads)
        finally:
            unwanted.set()
