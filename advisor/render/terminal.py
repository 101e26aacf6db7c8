"""Consoles, and what they can print."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from rich.console import Console, RenderableType
from rich.text import Text

from advisor.language import can_print

WIDTH = 80

_for_terminal = ContextVar("for_terminal", default=True)

_PLAIN_SIGNS = {"♠": "S", "♥": "H", "♦": "D", "♣": "C", "±": "+/-", "·": "|", "–": "-"}
_PLAIN_SIGNS |= {"█": "#", "▓": "*", "▒": "+", "░": "."}


@contextmanager
def every_sign() -> Iterator[None]:
    """For text that goes to a picture, where the terminal's limits do not matter."""
    token = _for_terminal.set(False)
    try:
        yield
    finally:
        _for_terminal.reset(token)


def sign(wanted: str) -> str:
    """A symbol, or its stand-in where standard output has no such character."""
    return wanted if can_print(wanted) or not _for_terminal.get() else _PLAIN_SIGNS[wanted]


def console(stderr: bool = False) -> Console:
    """A console that takes every string as plain text, and styles only a terminal that wants it."""
    on_terminal = (sys.stderr if stderr else sys.stdout).isatty()
    screen = Console(
        stderr=stderr,
        markup=False,
        emoji=False,
        highlight=False,
        color_system=None if os.environ.get("NO_COLOR") else "auto",
        width=None if on_terminal else WIDTH,
    )
    screen.width = min(screen.width, WIDTH)
    return screen


def show(parts: Iterable[RenderableType], stderr: bool = False) -> None:
    """Tables keep within `WIDTH`. Sentences are wrapped to a terminal's own width, and in a pipe not at all."""
    screen = console(stderr)
    for part in parts:
        if isinstance(part, Text) and screen.file.isatty() and not part.no_wrap:
            for line in part.wrap(screen, shutil.get_terminal_size().columns):
                line.rstrip()
                screen.print(line, soft_wrap=True)
        else:
            screen.print(part, soft_wrap=isinstance(part, Text))
