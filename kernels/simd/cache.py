"""Compiles kernels and keeps their machine code between runs.

Numba's own cache notices changes to one source file only, trusts whatever bytes it finds, and fails where
it cannot write. This one is keyed by all of `kernels/`, seals each file with a digest, and treats every
fault as a miss.
"""

import contextlib
import hashlib
import logging
import os
import pickle
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite
import numba
import platformdirs
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult

from kernels.simd import cpu

Function = TypeVar("Function", bound=Callable[..., Any])

_log = logging.getLogger(__name__)

_DIGEST_SIZE = hashlib.sha256().digest_size


@cache
def source_digest(package: Path = Path(__file__).parents[1]) -> str:
    digest = hashlib.sha256()
    for source in sorted(package.rglob("*.py")):
        digest.update(source.relative_to(package).as_posix().encode() + source.read_bytes())
    return digest.hexdigest()


def _short_digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _is_private(folder: Path) -> bool:
    if sys.platform == "win32":
        return True
    status = folder.stat()
    return status.st_uid == os.getuid() and not status.st_mode & 0o022


def cache_folder() -> Path | None:
    """The folder for this source on this CPU, or None where there is none that we can trust.

    Cache files are pickles, so a folder that others can write to is never used.
    """
    versions = (sys.version, numba.__version__, llvmlite.__version__)
    key = _short_digest(source_digest(), versions, cpu.NAME, cpu.FEATURES, cpu.WIDTH)
    try:
        root = Path(os.environ.get("BLOT_CACHE_DIR") or platformdirs.user_cache_dir("blot-advisor", False))
        folder = root / key
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return folder if _is_private(folder) else None
    except (OSError, RuntimeError):
        return None


class _SealedCache(NullCache):  # type: ignore[misc]
    def __init__(self, name: str) -> None:
        self._name = name

    def _path(self, signature: Any) -> Path | None:
        folder = cache_folder()
        return folder and folder / f"{self._name}-{_short_digest(str(signature))}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        if path := self._path(signature):
            with contextlib.suppress(OSError):
                sealed = path.read_bytes()
                seal, payload = sealed[:_DIGEST_SIZE], sealed[_DIGEST_SIZE:]
                if seal == hashlib.sha256(payload).digest():
                    return CompileResult._rebuild(context, *pickle.loads(payload))
        _log.info("compiling %s", self._name)
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if path := self._path(signature):
            payload = serialize.dumps(compiled._reduce())
            # Written aside and then moved, so that a run beside this one never reads half a file.
            with contextlib.suppress(OSError), tempfile.TemporaryDirectory(dir=path.parent) as aside:
                draft = Path(aside, path.name)
                draft.write_bytes(hashlib.sha256(payload).digest() + payload)
                draft.replace(path)


def uncached_kernel(function: Function) -> Function:
    """Compile on first use, serial and free of the GIL. A kernel allocates nothing."""
    options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
    return cast(Function, numba.njit(**options)(function))


def kernel(function: Function) -> Function:
    """As `uncached_kernel`, for functions whose whole source is in this package."""
    dispatcher: Any = uncached_kernel(function)
    dispatcher._cache = _SealedCache(f"{function.__module__}.{function.__name__}")
    return cast(Function, dispatcher)
