"""Consoles, and the colours of text on them."""

import os
import shutil
import sys
from collections.abc import Iterable

from rich.console import Console, RenderableType
from rich.text import Text

from advisor.language import Phrase
from advisor.render.signs import on_screen

WIDTH = 80


VERDICT_STYLES = {None: "bold", "yes": "bold green", "close": "bold yellow", "unsure": "bold yellow", "no": "bold red"}
GRADE_STYLES = {"good": "bold green", "doubtful": "bold yellow", "mistake": "bold red", "blunder": "bold red"}


def coloured(text: Phrase | str, style: str = "") -> Text:
    """The text as the screen can show it, with hearts and diamonds in red."""
    styled = Text(on_screen(text), style)
    styled.highlight_regex("[♥♦]", "red")
    return styled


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


def height(parts: Iterable[RenderableType]) -> int:
    """The lines that `show` takes on a terminal of `WIDTH` columns."""
    screen = Console(width=WIDTH, markup=False, emoji=False)
    return sum(max(1, len(screen.render_lines(part, pad=False))) for part in parts)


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
