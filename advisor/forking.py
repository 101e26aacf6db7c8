"""Makes a fork wait while another thread imports or compiles the kernels.

A child inherits locks but not the threads that hold them, so it would wait for ever.
"""

import logging  # noqa: F401  (hooks run newest first, and ours must precede the one that takes logging's lock)
import os
import sys
import threading
from typing import Any

importing = threading.RLock()

_held: list[Any] = []


def _acquire() -> None:
    importing.acquire()
    _held.append(importing)
    # Looked up now, since Numba may have been imported while we waited.
    if compiling := getattr(sys.modules.get("numba.core.compiler_lock"), "global_compiler_lock", None):
        compiling.acquire()
        _held.append(compiling)


def _release() -> None:
    for _ in range(len(_held)):
        _held.pop().release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_acquire, after_in_parent=_release, after_in_child=_release)
