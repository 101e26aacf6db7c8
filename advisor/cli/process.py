"""What belongs to the whole process: its streams, Ctrl-C and its exit status."""

import atexit
import errno
import gc
import io
import logging
import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn, TextIO

import click

from advisor.cli.commands import blot
from advisor.cli.first_run import FirstRun
from advisor.cli.interrupts import Ended, ending
from advisor.cli.language import chosen_language, translate_click
from advisor.cli.notices import clear_progress, tell, tell_error
from advisor.errors import InputError
from advisor.language import _, printable, say, speaking
from kernels.watching import watching

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130


def _is_closed_pipe(error: OSError) -> bool:
    # Windows calls it an invalid argument, as it does a bad name for a file.
    on_windows = error.errno == errno.EINVAL and error.filename is None and sys.platform == "win32"
    return on_windows or isinstance(error, BrokenPipeError)


def _death_of(child: ChildProcessError) -> str:
    if (status := getattr(child, "status", 0)) < 0:
        return say("A process that shared the work was killed by signal {n}, perhaps for lack of memory.", n=-status)
    return say("One of blot's own processes has died ({cause}).", cause=printable(str(child)))


def run(arguments: list[str]) -> int:
    """Run a command line, and return its exit status."""
    try:
        language = chosen_language(arguments)
    except InputError as error:
        tell_error(error)
        return BAD_INPUT
    translate_click(language)
    with speaking(language):
        return _status_of(arguments)


def _status_of(arguments: list[str]) -> int:
    try:
        status = blot.main(arguments, "blot", standalone_mode=False, windows_expand_args=False)
        sys.stdout.flush()
    except InputError as error:
        tell_error(error)
        return BAD_INPUT
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "blot"
        hint = say('See "{command} --help".', command=command)
        tell(say("Error: {problem}", problem=printable(error.format_message()) + " " + hint))
        return BAD_INPUT
    except SystemExit as end:
        return end.code if isinstance(end.code, int) else FAILED
    except ChildProcessError as error:
        tell(say("Error: {problem}", problem=_death_of(error)))
        return BAD_INPUT
    except OSError as error:
        if _is_closed_pipe(error):
            return FAILED
        tell(say("Error: {problem}", problem=printable(str(error))))
        return BAD_INPUT
    return status if isinstance(status, int) else 0


def _discard(stream: TextIO) -> None:
    """Or Python would try to write out the rest of it at exit, and wait or complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _flush_or_discard(stream: TextIO) -> None:
    try:
        stream.flush()
    except OSError:
        _discard(stream)


def _end_by_the_signal() -> None:
    """Whoever sent `kill`, or closed the terminal, expects to see that the process ended by it."""
    if ending.signal not in (None, signal.SIGINT):
        signal.signal(ending.signal, signal.SIG_DFL)
        signal.raise_signal(ending.signal)


def _replace_closed_streams() -> None:
    """Python makes a closed stream None. Opened the wrong way, its stand-in fails when used, as a closed one does."""
    for name, access, mode in (("stdin", os.O_WRONLY, "r"), ("stdout", os.O_RDONLY, "w"), ("stderr", os.O_WRONLY, "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), mode, encoding="utf-8"))


def main() -> NoReturn:
    _replace_closed_streams()
    logging.basicConfig(handlers=[logging.NullHandler()])  # or Dask logs tracebacks beside our one line
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe its old code page, which has neither suits nor Armenian.
            legacy = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if legacy else None, errors="replace")
    atexit.register(_end_by_the_signal)  # these run newest first, so the libraries tidy up before it
    status = FAILED
    try:
        with suppress(Ended), ending.stop, watching(FirstRun().count_kernel):
            ending.listen()
            status = run(sys.argv[1:])
    finally:
        ending.finish()
    if ending.signal:
        _discard(sys.stdout)
    if ending.signal == signal.SIGINT:
        clear_progress()
        tell(_("Interrupted.").translated(chosen_language(sys.argv[1:])))
        status = INTERRUPTED
    _flush_or_discard(sys.stdout)
    _flush_or_discard(sys.stderr)
    gc.freeze()  # or Python would search all that was imported for garbage as it ends, for a tenth of a question's time
    sys.exit(status)
