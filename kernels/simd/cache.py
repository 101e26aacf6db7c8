"""Keeps kernels' object code between runs.

Numba's own cache notices changes to one source file only, trusts whatever bytes it finds, and fails where
it cannot write. This one is keyed by all of `kernels/`, seals each file with a digest, and treats every
fault as a miss. Each key has a folder, which is deleted once it has long been unused.
"""

import contextlib
import hashlib
import importlib.util
import io
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import llvmlite
import platformdirs

from kernels import files
from kernels.simd import cpu
from kernels.simd.signatures import Signature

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

# The environment in which a compiler makes the code that this process expects.
SETTINGS = {
    **{name: os.environ[name] for flag in _NUMBA_FLAGS if (name := f"NUMBA_{flag}") in os.environ},
    "NUMBA_CPU_NAME": cpu.NAME,
    "NUMBA_CPU_FEATURES": cpu.FEATURES,
    "BLOT_LANES": str(cpu.WIDTH),
}


def child_environment() -> dict[str, str]:
    """For a process that makes or runs our code. It is one of several, so NumPy should start no threads in it."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    return inherited | SETTINGS | {"OPENBLAS_NUM_THREADS": "1"}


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


def _numba_version() -> bytes:
    """The file that states it. Importing Numba, or even `importlib.metadata`, would slow every answer."""
    package = importlib.util.find_spec("numba")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("No module named 'numba'", name="numba")
    return Path(package.origin).with_name("_version.py").read_bytes()


@cache
def key() -> str:
    """Stands for all that the machine code depends on."""
    return _short_digest(source_digest(), sys.version, _numba_version(), llvmlite.__version__, SETTINGS)


def cache_folder() -> Path | None:
    """The folder for this source on this CPU, or None where there is none that we can trust.

    Cache files are run as code, so a folder that others can write to is never used.
    """
    try:
        root = Path(os.environ.get("BLOT_CACHE_DIR") or platformdirs.user_cache_dir("blot-advisor", False))
        folder = root.absolute() / key()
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
    seal = sealed[:_DIGEST_SIZE]
    payload = sealed[_DIGEST_SIZE:]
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


def path_of(name: str, signature: Signature) -> Path | None:
    folder = cache_folder()
    return folder and folder / f"{name}-{_short_digest(signature)}"


def read(path: Path) -> bytes | None:
    if code := _unsealed(path):
        with contextlib.suppress(OSError):
            os.utime(path.parent)  # marks it as in use
    return code


def write(path: Path, code: bytes) -> None:
    sealed = hashlib.sha256(code).digest() + code
    with contextlib.suppress(OSError), tempfile.TemporaryDirectory(dir=path.parent) as aside:
        files.replace(path, io.BytesIO(sealed), Path(aside, path.name))
        _prune(path.parents[1])


@contextlib.contextmanager
def turn_to_compile(path: Path) -> Iterator[None]:
    """If another process is compiling this kernel, wait for it, so as to read it instead."""
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):  # which includes waiting too long
            stack.enter_context(files.holding(path.with_name(f"{path.name}.lock"), _WAIT_SECONDS))
        yield
