"""Compiles kernels and keeps their machine code between runs.

Numba's own cache notices changes to one source file only, trusts whatever bytes it finds, and fails where
it cannot write. This one is keyed by all of `kernels/`, seals each file with a digest, and treats every
fault as a miss. Each key has a folder, which is deleted once it has long been unused.
"""

import contextlib
import gc
import hashlib
import io
import logging
import os
import pickle
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite
import numba
import numpy.ma  # noqa: F401  (or Numba imports it at a kernel's first call, under no lock that a fork waits for)
import platformdirs
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock

from kernels import files
from kernels.simd import cpu

Function = TypeVar("Function", bound=Callable[..., Any])

_log = logging.getLogger(__name__)

_DIGEST_SIZE = hashlib.sha256().digest_size
_KEY_PATTERN = "[0-9a-f]" * 16
_WAIT_SECONDS = 60

# Age decides, since a key that does not fit this process may fit another checkout or CPU.
UNUSED_SECONDS = 14 * 24 * 3600

# Those of Numba's settings that change the machine code. The CPU's are in `cpu`.
_NUMBA_FLAGS = (
    "BOUNDSCHECK",
    "DEBUG_JIT",
    "DEBUGINFO_DEFAULT",
    "DISABLE_INTEL_SVML",
    "ENABLE_AVX",
    "EXTEND_VARIABLE_LIFETIMES",
    "LLVM_REFPRUNE_FLAGS",
    "LLVM_REFPRUNE_PASS",
    "LOOP_VECTORIZE",
    "OPT",
    "SLP_VECTORIZE",
)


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
    flags = [getattr(numba.config, name) for name in _NUMBA_FLAGS]
    key = _short_digest(source_digest(), versions, flags, cpu.NAME, cpu.FEATURES, cpu.WIDTH)
    try:
        root = Path(os.environ.get("BLOT_CACHE_DIR") or platformdirs.user_cache_dir("blot-advisor", False))
        folder = root / key
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return folder if _is_private(folder) else None
    except (OSError, RuntimeError):
        return None


def _unsealed(path: Path) -> bytes | None:
    """What was stored in a file, or None unless we wrote it and it is whole."""
    try:
        sealed = path.read_bytes()
    except OSError:
        return None
    seal, payload = sealed[:_DIGEST_SIZE], sealed[_DIGEST_SIZE:]
    return payload if seal == hashlib.sha256(payload).digest() else None


def _prune(root: Path) -> None:
    """The root may hold anything, so only files that bear our seal go, and a folder only if that empties it."""
    for folder in root.glob(_KEY_PATTERN):
        with contextlib.suppress(OSError):
            if folder.is_symlink() or not _is_private(folder) or time.time() - folder.stat().st_mtime < UNUSED_SECONDS:
                continue
            ours = [path for path in folder.glob(f"*-{_KEY_PATTERN}") if path.is_file() and _unsealed(path)]
            for path in (*ours, *folder.glob(f"*-{_KEY_PATTERN}.lock*")):
                path.unlink()
            if ours:
                folder.rmdir()


class _SealedCache(NullCache):  # type: ignore[misc]
    def __init__(self, name: str) -> None:
        self._name = name

    def path(self, signature: Any) -> Path | None:
        folder = cache_folder()
        return folder and folder / f"{self._name}-{_short_digest(str(signature))}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        if (path := self.path(signature)) and (payload := _unsealed(path)):
            with contextlib.suppress(OSError):
                os.utime(path.parent)  # marks it as in use
            _log.debug("loading %s", self._name)
            return CompileResult._rebuild(context, *pickle.loads(payload))
        _log.info("compiling %s", self._name)
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if path := self.path(signature):
            payload = serialize.dumps(compiled._reduce())
            sealed = hashlib.sha256(payload).digest() + payload
            with contextlib.suppress(OSError), tempfile.TemporaryDirectory(dir=path.parent) as aside:
                files.replace(path, io.BytesIO(sealed), Path(aside, path.name))
                _prune(path.parents[1])


@contextlib.contextmanager
def _turn_to_compile(path: Path | None) -> Iterator[None]:
    """If another process is compiling this kernel, wait for it, and so load it instead."""
    with contextlib.ExitStack() as stack:
        if path and not path.exists():
            with contextlib.suppress(OSError):  # which includes waiting too long
                stack.enter_context(files.holding(path.with_name(f"{path.name}.lock"), _WAIT_SECONDS))
        yield


@contextlib.contextmanager
def _no_collecting() -> Iterator[None]:
    """Numba makes millions of objects, and searching them for garbage would take a quarter of its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def uncached_kernel(function: Function) -> Function:
    """Compile on first use, serial and free of the GIL. A kernel allocates nothing."""
    if numba.config.DISABLE_JIT:
        raise RuntimeError("blot-advisor's kernels cannot run as plain Python. Unset NUMBA_DISABLE_JIT.")
    options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
    return cast(Function, numba.njit(**options)(function))


def inlined(function: Function) -> Function:
    """Marks a step that only kernels call. Compiled apart, it would be optimised again for each level of calls."""
    return cast(Function, numba.njit(inline="always")(function))


def kernel(function: Function) -> Function:
    """As `uncached_kernel`, for functions whose whole source is in this package."""
    dispatcher: Any = uncached_kernel(function)
    dispatcher._cache = sealed = _SealedCache(f"{function.__module__}.{function.__name__}")
    load_or_compile = dispatcher.compile

    def in_turn(signature: Any) -> Any:
        with global_compiler_lock, _turn_to_compile(sealed.path(signature)), _no_collecting():
            return load_or_compile(signature)

    dispatcher.compile = in_turn
    return cast(Function, dispatcher)
