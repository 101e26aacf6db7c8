"""Everything that goes to standard error: notices and progress."""

import logging
import shutil
import sys
import textwrap
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from advisor.errors import InputError
from advisor.language import say

_QUIET_SECONDS = 0.7

_bars = ExitStack()


def tell(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def tell_error(error: InputError) -> None:
    line = say("Error: {problem}", problem=error.message)
    tell(
        textwrap.fill(line, shutil.get_terminal_size().columns, break_on_hyphens=False) if sys.stderr.isatty() else line
    )


class _CompileNotice(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(say("Compiling for this processor. It takes some seconds, and is kept for next time."))
        self.setLevel(logging.CRITICAL)


def announce_compiling() -> None:
    log = logging.getLogger("kernels.simd.cache")
    log.setLevel(logging.INFO)
    log.addHandler(_CompileNotice())
    log.propagate = False


def clear_progress() -> None:
    _bars.close()


def _new_bar(label: str) -> Callable[[float], None]:
    from rich.progress import Progress

    from advisor.render.terminal import console

    bar = _bars.enter_context(Progress(console=console(stderr=True), transient=True, redirect_stdout=False))
    task = bar.add_task(label, total=1)
    return lambda share: bar.update(task, completed=share)


@contextmanager
def progress(label: str, hidden: bool = False) -> Iterator[Callable[[float], None]]:
    """Takes the share done. A bar with the time left appears on a terminal once the work proves long."""
    show: Callable[[float], None] | None = None
    started: float | None = None

    def report(share: float) -> None:
        nonlocal show, started
        started = started or time.monotonic()
        if show is None and time.monotonic() - started > _QUIET_SECONDS and sys.stderr.isatty() and not hidden:
            show = _new_bar(label)
        if show:
            show(share)

    try:
        yield report
    finally:
        clear_progress()
