"""Writes a user's file safely: one program at a time, and all at once."""

import io
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from advisor.errors import InputError
from advisor.language import _, quoted
from kernels.files import holding, replace

LOCK_SUFFIX = ".blot-lock"


@contextmanager
def locked(path: Path, timeout: float) -> Iterator[None]:
    """Waits up to `timeout` seconds for other programs. A folder that cannot be written raises `OSError`."""
    target = path.resolve()
    with ExitStack() as stack:
        try:
            stack.enter_context(holding(target.with_name(target.name + LOCK_SUFFIX), timeout))
        except TimeoutError:
            raise InputError(
                _("Another run is writing {name}. Wait for it, or choose another path.", name=quoted(path))
            ) from None
        yield


@contextmanager
def scratch_file(path: Path) -> Iterator[Path]:
    """Whatever has this name afterwards is removed."""
    try:
        yield path
    finally:
        path.unlink(missing_ok=True)


def replace_file(path: Path, content: bytes) -> None:
    """The file keeps its mode, and a link to it stays a link. After an `OSError` it is as it was."""
    target = path.resolve()
    with scratch_file(target.with_name(f".{target.name}.{os.getpid()}.tmp")) as draft:
        replace(target, io.BytesIO(content), draft)
