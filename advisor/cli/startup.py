"""Settings that make the process quicker to start, and smaller. A library may force none of them on its host."""

import contextlib
import ctypes
import gc
import sys

# Somewhat more than are alive once everything is imported.
_OBJECTS_AT_START = 150_000

_M_ARENA_MAX = -8  # from glibc's malloc.h


def put_off_collecting() -> None:
    """Imports make many objects and little garbage, yet the collector would search them again and again."""
    usual = gc.get_threshold()

    def resume(_phase: str, _details: object) -> None:
        gc.set_threshold(*usual)
        gc.callbacks.remove(resume)

    gc.set_threshold(_OBJECTS_AT_START)
    gc.callbacks.append(resume)


def hide_scipy() -> None:
    """Where SciPy is installed, Numba imports it, and loads its BLAS to compile anything. No kernel calls that."""
    sys.modules.setdefault("scipy", None)  # type: ignore[arg-type]


def share_one_heap() -> None:
    """Or glibc gives each thread its own, and what one frees after compiling is of no use to the next.

    Kernels allocate nothing, and Python allocates under its lock, so no thread waits for the heap.
    """
    if sys.platform == "linux":
        with contextlib.suppress(AttributeError):  # musl has no such function
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
