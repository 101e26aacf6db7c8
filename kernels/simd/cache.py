"""Compiles kernels and keeps their machine code between runs.

Numba's own cache notices changes to one source file only, trusts whatever bytes it finds, and fails where
it cannot write. This one is keyed by all of `kernels/`, seals each file with a digest, and treats every
fault as a miss. Each key has a folder, which is deleted once it has long been unused.
"""

import contextlib
import gc
import hashlib
import logging
import os
import pickle
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite
import llvmlite.binding as llvm
import numba
import numpy.ma  # noqa: F401  (or Numba imports it at a kernel's first call, under no lock that a fork waits for)
import platformdirs
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult

from kernels.simd import cpu

Function = TypeVar("Function", bound=Callable[..., Any])

_log = logging.getLogger(__name__)

_DIGEST_SIZE = hashlib.sha256().digest_size
_KEY_PATTERN = "[0-9a-f]" * 16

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


# llvmlite leaks about a megabyte a kernel, since its pass managers inherit an empty `_dispose` ahead of the real one.
llvm.ModulePassManager._dispose = llvm.FunctionPassManager._dispose = llvm.NewPassManager._dispose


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
            for path in ours:
                path.unlink()
            if ours:
                folder.rmdir()


def _loaded(context: Any, library: Any, function: Any, *rest: Any) -> Any:
    """As Numba rebuilds a kernel, except that its bitcode is parsed only if another is compiled that calls it."""
    name, kind, (machine_code, bitcode) = library
    # Numba looks up only the symbols that it has been told of, as it would be by the bitcode.
    context.codegen()._engine._defined_symbols.add(function.llvm_cpython_wrapper_name)
    no_bitcode = llvm.parse_assembly("").as_bitcode()
    compiled = CompileResult._rebuild(context, (name, kind, (machine_code, no_bitcode)), function, *rest)
    compiled.library._get_module_for_linking = partial(llvm.parse_bitcode, bitcode)
    return compiled


class _SealedCache(NullCache):  # type: ignore[misc]
    def __init__(self, name: str) -> None:
        self._name = name

    def _path(self, signature: Any) -> Path | None:
        folder = cache_folder()
        return folder and folder / f"{self._name}-{_short_digest(str(signature))}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        if (path := self._path(signature)) and (payload := _unsealed(path)):
            with contextlib.suppress(OSError):
                os.utime(path.parent)  # marks it as in use
            return _loaded(context, *pickle.loads(payload))
        _log.info("compiling %s", self._name)
        gc.collect()  # the last compilation left megabytes in cycles, which this one can use again
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if path := self._path(signature):
            payload = serialize.dumps(compiled._reduce())
            compiled.library._shared_module = None  # a copy of the module, made again if another kernel calls this
            # Written aside and then moved, so that a run beside this one never reads half a file.
            with contextlib.suppress(OSError), tempfile.TemporaryDirectory(dir=path.parent) as aside:
                draft = Path(aside, path.name)
                draft.write_bytes(hashlib.sha256(payload).digest() + payload)
                draft.replace(path)
                _prune(path.parents[1])


def uncached_kernel(function: Function) -> Function:
    """Compile on first use, serial and free of the GIL. A kernel allocates nothing."""
    if numba.config.DISABLE_JIT:
        raise RuntimeError("blot-advisor's kernels cannot run as plain Python. Unset NUMBA_DISABLE_JIT.")
    options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
    return cast(Function, numba.njit(**options)(function))


def inlined(function: Function) -> Function:
    """For a step of some kernels. Compiled apart, it would be optimised and kept once more for each level of calls."""
    return cast(Function, numba.njit(inline="always")(function))


def kernel(function: Function) -> Function:
    """As `uncached_kernel`, for functions whose whole source is in this package."""
    dispatcher: Any = uncached_kernel(function)
    dispatcher._cache = _SealedCache(f"{function.__module__}.{function.__name__}")
    # Or Numba reads every installed package's metadata, in search of extensions that no kernel uses.
    dispatcher._compilation_chain_init_hook = lambda: None
    return cast(Function, dispatcher)
