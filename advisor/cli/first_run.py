"""The first run, which compiles: says so, shows how far it is, and has a second process share the work."""

import contextlib
import logging
import subprocess
import sys
from pathlib import Path

from advisor.cli.notices import show_progress, tell
from advisor.language import say
from advisor.parallel import available_cores

# How many kernels an answer about a call needs. The bar of any other command is only a rough guide.
_USUAL_KERNELS = 16

# If more than this many were found compiled, it is no first run, and too little is left to share.
_FIRST_KERNELS = 2


def _start_helper() -> subprocess.Popen[bytes] | None:
    """Start the second process. It ends when its standard input does, and so with this one however that ends."""
    with contextlib.suppress(OSError):
        return subprocess.Popen(
            [sys.executable, "-m", "advisor.analysis.compile_ahead"],
            cwd=Path(__file__).parents[2],  # so that it imports this very package
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
    return None


class _Watcher(logging.Handler):
    """Hears of each kernel that is loaded, and at the level INFO of each that must be compiled."""

    def __init__(self) -> None:
        super().__init__()
        self._kernels, self._has_compiled = 0, False

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.INFO and not self._has_compiled:
            tell(say("Compiling for this processor. It takes some seconds, and is kept for next time."))
            self._has_compiled = True
            self._helper = _start_helper() if available_cores() > 1 and self._kernels < _FIRST_KERNELS else None
        if self._has_compiled:
            show_progress(say("Compiling"), min(self._kernels, _USUAL_KERNELS - 1) / _USUAL_KERNELS)
        self._kernels += 1


def watch_compiling() -> None:
    log = logging.getLogger("kernels.simd.cache")
    log.setLevel(logging.DEBUG)
    log.addHandler(_Watcher())
    log.propagate = False
