"""Consoles, and what they can print."""

import os
import sys
from typing import TextIO

from rich.console import Console

WIDTH = 80

_PLAIN_SIGNS = {"♠": "S", "♥": "H", "♦": "D", "♣": "C", "±": "+/-", "·": "|"}
_PLAIN_SIGNS |= {"█": "#", "▓": "*", "▒": "+", "░": ".", "…": "..."}


def can_print(text: str, stream: TextIO | None = None) -> bool:
    try:
        text.encode(getattr(stream or sys.stdout, "encoding", None) or "utf-8")
    except UnicodeError:
        return False
    return True


def sign(wanted: str) -> str:
    """A symbol, or its stand-in where standard output has no such character."""
    return wanted if can_print(wanted) else _PLAIN_SIGNS[wanted]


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
