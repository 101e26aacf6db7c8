"""Temporary files that hold a user's rows. The command ends without Python's clean-up, so it removes them itself."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_paths: set[Path] = set()


def remove_at_exit(path: Path) -> None:
    _paths.add(path)


@contextmanager
def scratch_file(path: Path) -> Iterator[Path]:
    """Whatever has this name afterwards is removed."""
    _paths.add(path)
    try:
        yield path
    finally:
        path.unlink(missing_ok=True)
        _paths.discard(path)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        _paths.add(Path(name))
        yield Path(name)
    _paths.discard(Path(name))


def remove_all() -> None:
    """Remove every temporary file, at the last moment of the process."""
    if _paths and os.name == "nt":
        os.closerange(3, 2048)  # Windows removes no file that is open
    for path in list(_paths):
        with suppress(OSError):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
