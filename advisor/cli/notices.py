"""Everything that goes to standard error: notices and progress."""

import shutil
import sys
import textwrap
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from advisor.errors import InputError
from advisor.language import say
from advisor.render.signs import on_screen

_QUIET_SECONDS = 0.7


def tell(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def tell_error(error: InputError) -> None:
    line = on_screen(say("Error: {problem}", problem=error.message))
    tell(
        textwrap.fill(line, shutil.get_terminal_size().columns, break_on_hyphens=False) if sys.stderr.isatty() else line
    )


class _Bar:
    """A progress bar, shown on a terminal for as long as some work is being waited for."""

    def __init__(self) -> None:
        self.is_wanted = False
        self._stack = ExitStack()
        self._update: Callable[..., None] | None = None

    def show(self, label: str, share: float) -> None:
        from rich.progress import Progress

        from advisor.render.terminal import console

        if self._update is None:
            bar = self._stack.enter_context(
                Progress(console=console(stderr=True), transient=True, redirect_stdout=False)
            )
            self._update = partial(bar.update, bar.add_task(label, total=1))
        self._update(description=label, completed=share)

    def clear(self) -> None:
        self.is_wanted = False
        self._update = None
        self._stack.close()


_bar = _Bar()
clear_progress = _bar.clear


def show_progress(label: str, share: float) -> None:
    """Nothing is shown outside `progress`."""
    if _bar.is_wanted:
        _bar.show(label, share)


@contextmanager
def progress(label: str, hidden: bool = False) -> Iterator[Callable[[float], None]]:
    """Takes the share done. A bar with the time left appears on a terminal once the work proves long."""
    started: float | None = None

    def report(share: float) -> None:
        nonlocal started
        started = started or time.monotonic()
        if time.monotonic() - started > _QUIET_SECONDS:
            show_progress(label, share)

    _bar.is_wanted = sys.stderr.isatty() and not hidden
    try:
        yield report
    finally:
        clear_progress()
