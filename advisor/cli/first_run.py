"""The first run, which compiles: says so, shows how far it is, and has a second compiler share the work."""

from advisor.cli.interrupts import in_background
from advisor.cli.notices import show_progress, tell
from advisor.language import say
from advisor.parallel import available_cores
from kernels.forking import no_fork

# How many kernels an answer about a call needs. The bar of any other command is only a rough guide.
_USUAL_KERNELS = 20

# A second compiler is started only if one of the first kernels is missing. Later, too little is left for it to do.
_FIRST_KERNELS = 2


def _compile_ahead() -> None:
    with no_fork:
        from advisor.analysis.compile_ahead import compile_later_kernels

    compile_later_kernels()


def _notice() -> str:
    with no_fork:
        from advisor.analysis.processor import has_cache

    if has_cache():
        return say("Compiling for this processor. It takes some seconds, and is kept for next time.")
    return say("Compiling for this processor. To keep the result, set BLOT_CACHE_DIR to a folder that you can write.")


class FirstRun:
    def __init__(self) -> None:
        self._kernels = 0
        self._has_compiled = False

    def count_kernel(self, must_compile: bool) -> None:
        if must_compile and not self._has_compiled:
            tell(_notice())
            self._has_compiled = True
            if available_cores() > 1 and self._kernels < _FIRST_KERNELS:
                in_background(_compile_ahead)
        if self._has_compiled:
            show_progress(say("Compiling"), min(self._kernels, _USUAL_KERNELS - 1) / _USUAL_KERNELS)
        self._kernels += 1
