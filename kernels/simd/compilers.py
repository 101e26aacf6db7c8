"""Starts the processes that compile, and hands them their orders. Each ends with its input, or when long idle."""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any, NamedTuple

from kernels.forking import no_fork
from kernels.simd import cache
from kernels.simd.signatures import Signature

# Each takes about 200 MB.
_AT_ONCE = 2

# The exit status of one that has long had no order.
RETIRED = 75


class Order(NamedTuple):
    name: str  # of the kernel, with its module
    signature: Signature
    key: str  # of the source and settings that the caller has
    path: Path | None  # where the cache would have it


class _Compiler:
    def __init__(self) -> None:
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
        # Not by `multiprocessing`, which would import the user's script, and which a Dask worker may not use.
        self._process: Any = subprocess.Popen(
            [sys.executable, "-m", "kernels.simd.compiler"],
            cwd=Path(__file__).parents[2],  # so that it imports this very package
            env=inherited | cache.SETTINGS,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # a Ctrl-C that only stops one question must not end it
        )

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, order: Order) -> bytes | None:
        """The object code, or None if the process retired just then."""
        try:
            pickle.dump(order, self._process.stdin)
            self._process.stdin.flush()
            reply: bytes | str = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.end()
            if (status := self._process.returncode) == RETIRED:
                return None
            raise ChildProcessError(f"the process that compiles {order.name} ended with status {status}") from None
        if isinstance(reply, str):
            raise RuntimeError(f"{order.name} could not be compiled:\n{reply}")
        return reply

    def end(self) -> None:
        self._process.kill()
        self._process.wait()
        self.let_go()

    def let_go(self) -> None:
        """Closes the pipes beneath their buffers, whose locks another thread may hold."""
        self._process.stdin.raw.close()
        self._process.stdout.raw.close()
        self._process.poll()


class _Pool:
    def __init__(self) -> None:
        self._all: list[_Compiler] = []
        self._idle: list[_Compiler] = []
        self._places = threading.Semaphore(_AT_ONCE)

    def _take(self) -> _Compiler:
        with no_fork:
            while self._idle:
                if (compiler := self._idle.pop()).is_alive():
                    return compiler
                compiler.let_go()
            self._all.append(_Compiler())
            return self._all[-1]

    def compile(self, order: Order) -> bytes:
        with self._places:
            compiler = self._take()
            try:
                code = compiler.ask(order)
            except BaseException:
                compiler.end()  # or its reply would be taken for the next order's
                raise
            self._idle.append(compiler)
        return code or self.compile(order)

    def end(self) -> None:
        for compiler in self._all:
            compiler.end()

    def leave_to_parent(self) -> None:
        for compiler in self._all:
            compiler.let_go()
        self._all.clear()
        self._idle.clear()
        self._places = threading.Semaphore(_AT_ONCE)


_pool = _Pool()
compile_apart = _pool.compile

atexit.register(_pool.end)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.leave_to_parent)
