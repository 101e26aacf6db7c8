"""Marks the functions that are compiled. Numba is imported only by a process that compiles them."""

import importlib
import os
import threading
from collections.abc import Callable
from functools import cached_property, partial, update_wrapper
from typing import Any, NamedTuple, TypeVar, cast

from kernels.simd import cache, compilers, objects
from kernels.simd.signatures import Signature, block_of, flatten, signature_of
from kernels.stopping import waiting_for
from kernels.watching import tell_watchers

Function = TypeVar("Function", bound=Callable[..., Any])

# A kernel allocates nothing, and so needs none of Numba's run time.
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}

# A lock for each kernel and signature, so that threads compile it only once. A forked child has none of those threads.
_turns: dict[object, threading.Semaphore] = {}
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_turns.clear)


def _jit(function: Callable[..., Any], **options: object) -> Any:
    import numba

    if numba.config.DISABLE_JIT:
        raise RuntimeError("blot-advisor's kernels cannot run as plain Python. Unset NUMBA_DISABLE_JIT.")
    return numba.njit(**options)(function)


class Deferred:
    """Stands for one of Numba's functions, which is made when Numba first meets it in a kernel."""

    def __init__(self, make: Callable[[], Any]) -> None:
        self._make = make

    @cached_property
    def in_numba(self) -> Any:
        return self._make()

    @property
    def _numba_type_(self) -> Any:
        from numba.core.registry import cpu_target

        function = self.in_numba
        cpu_target.typing_context.refresh()
        return cpu_target.typing_context.resolve_value_type(function)

    def __call__(self, *arguments: Any) -> Any:
        return self.in_numba(*arguments)


class _Inlined(Deferred):
    """Numba reads these two attributes of a function that it inlines."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.py_func = function
        self.targetoptions = {"inline": "always"}
        super().__init__(partial(_jit, function, **self.targetoptions))


class _Variant(NamedTuple):
    """A kernel as it was compiled for one signature."""

    pack: Callable[..., bytes]
    run: Callable[[bytes], int]


def _cached_or_compiled(name: str, signature: Signature) -> bytes:
    path = cache.path_of(name, signature)
    stored = cache.read(path) if path else None
    tell_watchers(must_compile=stored is None)
    return stored or compilers.compile_apart(compilers.Order(name, signature, cache.key(), path))


class Kernel(Deferred):
    """A function that Python calls as machine code. It returns nothing to Python, so it writes into its arguments."""

    find_code = staticmethod(_cached_or_compiled)  # a worker process asks its parent instead

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(partial(_jit, function, no_cpython_wrapper=True, **_OPTIONS))
        update_wrapper(self, function)
        self._name = f"{function.__module__}.{function.__name__}"
        self._by_signature: dict[Signature, bytes] = {}
        self._variants: dict[Signature, _Variant] = {}
        self._by_traits: dict[tuple[object, ...], _Variant] = {}

    def __call__(self, *arguments: Any) -> None:
        traits: list[object] = []
        slots: list[object] = []
        flatten(arguments, traits, slots)
        variant = self._by_traits.get(key := tuple(traits))
        if variant is None:
            variant = self._by_traits[key] = self._variant(signature_of(arguments))
        if variant.run(variant.pack(*slots)):
            raise RuntimeError(f"the kernel {self._name} raised an error")

    def _variant(self, signature: Signature) -> _Variant:
        if signature not in self._variants:
            run = objects.load(objects.Objects.from_bytes(self.code(signature)))
            self._variants[signature] = _Variant(block_of(signature).pack, run)
        return self._variants[signature]

    def code(self, signature: Signature) -> bytes:
        with waiting_for(_turns.setdefault((self, signature), threading.Semaphore())):
            if signature not in self._by_signature:
                self._by_signature[signature] = self.find_code(self._name, signature)
        return self._by_signature[signature]


def kernel(function: Function) -> Function:
    """Marks a function that Python calls, and whose whole source is in this package. It runs free of the GIL."""
    return cast(Function, Kernel(function))


def uncached_kernel(function: Function) -> Function:
    """For tests and benchmarks: Numba compiles it in this process, on first use."""
    return cast(Function, _jit(function, nogil=True, **_OPTIONS))


def inlined(function: Function) -> Function:
    """Marks a function that only kernels call. Compiled apart, it would be optimised again for each level of calls."""
    return cast(Function, _Inlined(function))


def step(function: Function) -> Function:
    """Marks a function that only kernels call, from many places. It is compiled once, and LLVM then inlines it.

    Numba would compile an `inlined` one again at each use.
    """
    return cast(Function, Deferred(partial(_jit, function, forceinline=True, no_cpython_wrapper=True, **_OPTIONS)))


def _numbas_own(name: str) -> Callable[[int], int]:
    return Deferred(lambda: getattr(importlib.import_module("numba.cpython.unsafe.numbers"), name))


leading_zeros = _numbas_own("leading_zeros")
trailing_zeros = _numbas_own("trailing_zeros")
