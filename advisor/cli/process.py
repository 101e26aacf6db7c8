"""What belongs to the whole process: its streams, Ctrl-C and its exit status."""

import contextlib
import errno
import io
import logging
import os
import signal
import sys
import threading
import traceback
from typing import NoReturn

import click

from advisor import scratch
from advisor.cli import interrupts
from advisor.cli.commands import blot
from advisor.cli.first_run import FirstRun
from advisor.cli.language import chosen_language, translate_click
from advisor.cli.leaving import finish_jobs
from advisor.cli.notices import clear_progress, tell, tell_error
from advisor.errors import InputError
from advisor.language import _, printable, say, speaking
from kernels.watching import watching

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130


def _is_closed_pipe(error: OSError) -> bool:
    # Windows calls it an invalid argument, as it does a bad name for a file.
    on_windows = error.errno == errno.EINVAL and error.filename is None and sys.platform == "win32"
    return on_windows or isinstance(error, BrokenPipeError)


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
    except OSError as error:
        if _is_closed_pipe(error):
            return FAILED
        tell(say("Error: {problem}", problem=printable(str(error))))
        return BAD_INPUT
    return status if isinstance(status, int) else 0


def _leave(status: int) -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError, ValueError):
            stream.flush()
    scratch.remove_all()
    # Waits for no kernel, and for no other thread.
    os._exit(status)


def _clean_up_when_told_to_end() -> None:
    """Finish up on `kill`, or when the terminal closes. The process still ends by that signal."""

    def end(number: int, _frame: object) -> None:
        try:
            finish_jobs()
        finally:
            scratch.remove_all()
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)

    for each in signal.Signals:
        if each.name in ("SIGTERM", "SIGHUP") and signal.getsignal(each) is signal.SIG_DFL:
            signal.signal(each, end)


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
    status = [FAILED]

    def work() -> None:
        try:
            with watching(FirstRun().count_kernel):
                status[0] = run(sys.argv[1:])
        except Exception:
            traceback.print_exc()

    # Only the main thread hears Ctrl-C, so it stays free while a kernel is busy.
    worker = threading.Thread(target=work, daemon=True)
    interrupts.listen()
    _clean_up_when_told_to_end()
    try:
        worker.start()
        while worker.is_alive():
            worker.join(0.1)
    except KeyboardInterrupt:
        try:
            finish_jobs()
            clear_progress()
            tell(_("Interrupted.").translated(chosen_language(sys.argv[1:])))
        finally:
            scratch.remove_all()
            os._exit(INTERRUPTED)
    _leave(status[0])
