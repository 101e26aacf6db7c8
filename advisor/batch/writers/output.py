"""Opens an output file without losing anything: one run at a time, and nothing overwritten unasked."""

import json
import os
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO, Literal

from advisor.errors import InputError
from advisor.files import LOCK_SUFFIX, locked, scratch_file
from advisor.language import _, quoted
from kernels.files import NotReplacedError, replace

RUN_FORMAT = 1


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def _check_not_an_input(path: Path, inputs: Sequence[str]) -> None:
    for source in inputs:
        with suppress(OSError):
            status = os.fstat(sys.stdin.fileno()) if source == "-" else os.stat(source)
            if os.path.samestat(status, path.stat()):
                raise InputError(_("{name} is also an input. Write to another file.", name=quoted(path)))


def _check_same_run(path: Path, run: Mapping[str, Any]) -> None:
    try:
        stored = dict(json.loads(_beside(path, ".blot-run").read_text("utf-8")))
    except (OSError, ValueError, TypeError):
        changed = None
    else:
        changed = [key.replace("_", "-") for key, value in run.items() if stored.get(key) != value]
    hint = _("Start again with --force in place of --resume.")
    if changed is None:
        problem = _("Cannot resume {name}: its .blot-run file is missing or damaged.", name=quoted(path))
        raise InputError(_("{problem} {hint}", problem=problem, hint=hint))
    if changed:
        problem = _(
            "Cannot resume {name}, since these have changed: {what}.", name=quoted(path), what=", ".join(changed)
        )
        raise InputError(_("{problem} {hint}", problem=problem, hint=hint))


def _kept(part: Path, path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return part.rename(next(name for name in names if not os.path.lexists(name)))


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is whole. Until then it has no name, so a kill leaves nothing."""
    if path.exists():
        path.open("r+b").close()  # a file that is read-only, or open in Excel, fails now and not after the run
    with tempfile.TemporaryFile(dir=path.parent) as file:
        yield file
        file.seek(0)
        with scratch_file(_beside(path, ".blot-part")) as part:
            try:
                replace(path, file, part)
            except NotReplacedError as error:  # on Windows, if the old one has been opened meanwhile
                terms = {"name": quoted(path.name), "cause": error.strerror, "kept": quoted(_kept(part, path).name)}
                raise InputError(
                    _("Cannot replace {name}: {cause}. The new one is beside it, as {kept}.", **terms)
                ) from None
    _beside(path, ".blot-run").unlink(missing_ok=True)


@contextmanager
def _in_place(path: Path, resume: bool, run: Mapping[str, Any] | None) -> Iterator[BinaryIO]:
    resuming = resume and path.exists() and path.stat().st_size > 0
    if resuming and run:
        _check_same_run(path, {"format": RUN_FORMAT, **run})
    with path.open("r+b") if resuming else path.open("w+b") as file:
        if not resuming:
            _beside(path, ".blot-run").unlink(missing_ok=True)
            if run:
                _beside(path, ".blot-run").write_text(json.dumps({"format": RUN_FORMAT, **run}), "utf-8")
        yield file


@contextmanager
def open_output(
    given: Path,
    inputs: Sequence[str],
    existing: Literal["refuse", "force", "resume"],
    run: Mapping[str, Any] | None,
    only_whole: bool = False,
) -> Iterator[BinaryIO]:
    """The file, at its start. `run` identifies a run that can be resumed, and is stored beside it.

    With `only_whole`, for a format that is of no use in part, an old file stays until the new one is done.
    """
    name = quoted(given)
    try:
        if given.exists() and not given.is_file():
            run = None
            with given.open("wb") as device:
                yield device
            return
        path = given.resolve()
        for suffix in ("", ".blot-run", LOCK_SUFFIX, ".blot-part"):
            _check_not_an_input(_beside(path, suffix), inputs)
        with locked(path, timeout=0):
            if path.exists() and existing == "refuse":
                if run:
                    raise InputError(_("{name} exists. Use --force to overwrite it, or --resume.", name=name))
                raise InputError(_("{name} exists. Use --force to overwrite it.", name=name))
            with _replacing(path) if only_whole else _in_place(path, existing == "resume", run) as file:
                yield file
    except ChildProcessError:
        raise
    except OSError as error:
        terms = {"name": name, "cause": error.strerror}
        if run:
            raise InputError(_("Cannot write {name}: {cause}. Mend that, and go on with --resume.", **terms)) from None
        raise InputError(_("Cannot write {name}: {cause}. Mend that, and start again.", **terms)) from None
