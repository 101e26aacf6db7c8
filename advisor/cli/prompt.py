"""Reads a player's lines: from a terminal with editing and history, or else from a pipe."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from advisor.cli import interrupts
from advisor.cli.notices import tell
from advisor.language import say


class Prompt(NamedTuple):
    read: Callable[[str], str | None]  # shows the label, if anyone is there to see it; None at the end of input
    on_terminal: bool


@contextmanager
def open_prompt() -> Iterator[Prompt]:
    """On a terminal, Ctrl-C no longer ends the process: at the prompt it clears the line."""
    if sys.stdin.isatty() and (sys.stdout.isatty() or sys.stderr.isatty()):
        with interrupts.caught(), _line_editor() as read:
            yield Prompt(read, True)
    else:
        yield Prompt(lambda _label: sys.stdin.readline() or None, False)


@contextmanager
def _line_editor() -> Iterator[Callable[[str], str | None]]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.application import create_app_session
    from prompt_toolkit.output import create_output
    from prompt_toolkit.patch_stdout import patch_stdout

    pasted: list[str] = []

    def read(label: str) -> str | None:
        while not pasted:
            try:
                with patch_stdout():  # a notice from another thread goes above the line being typed
                    pasted.extend(editor.prompt(label, handle_sigint=False).splitlines() or [""])
            except KeyboardInterrupt:
                tell(say('To leave, type "quit" or press Ctrl-D.'))
            except EOFError:
                return None
        return pasted.pop(0)

    # If answers are sent to a file, the prompt goes to standard error.
    with create_app_session(output=create_output(always_prefer_tty=True)):
        editor = PromptSession[str]()
        yield read
