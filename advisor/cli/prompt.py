"""Reads a player's lines: from a terminal with editing and history, or else from a pipe."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple, TextIO

from advisor.cli import interrupts
from advisor.cli.notices import tell
from advisor.language import say

_STD_OUTPUT_HANDLE = -11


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
def _console_on_standard_error() -> Iterator[None]:
    """On Windows prompt_toolkit ignores the stream that it is given, and takes the system's handle for output."""
    with ExitStack() as stack:
        if sys.platform == "win32" and not sys.stdout.isatty():
            import ctypes
            import msvcrt

            def use(stream: TextIO) -> None:
                handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
                ctypes.windll.kernel32.SetStdHandle(_STD_OUTPUT_HANDLE, handle)

            use(sys.stderr)
            stack.callback(use, sys.stdout)
        yield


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
    with _console_on_standard_error():
        output = create_output(always_prefer_tty=True)
    with create_app_session(output=output):
        editor = PromptSession[str]()
        yield read
