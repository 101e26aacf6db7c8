"""Spares a short process the work that only a long one needs. A library may do none of this to its host."""

import gc
import sys

# Somewhat more than are alive once everything is imported.
_OBJECTS_AT_START = 150_000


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
