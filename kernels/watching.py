"""Tells whoever shows progress of each kernel that this process first needs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from kernels.forking import no_fork

# Is told whether the kernel must be compiled, before that starts. Watchers are called by one thread at a time.
Watcher: TypeAlias = Callable[[bool], None]

_watchers: list[Watcher] = []


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    _watchers.append(watcher)
    try:
        yield
    finally:
        _watchers.remove(watcher)


def tell_watchers(must_compile: bool) -> None:
    with no_fork:
        for watcher in tuple(_watchers):
            watcher(must_compile)
