"""How the solver's small functions are compiled."""

from typing import cast

import numba

from kernels.simd.cache import Function


def step(function: Function) -> Function:
    """Marks a function that only kernels call, from many places. It is compiled once, and LLVM then inlines it.

    Numba would compile an `inlined` one again at each use.
    """
    options = {"error_model": "numpy", "no_cfunc_wrapper": True, "no_cpython_wrapper": True, "_nrt": False}
    return cast(Function, numba.njit(forceinline=True, **options)(function))
