"""The arrays that kernels take: 32-bit words, most often with a column for each deal."""

import ctypes
import math
from collections.abc import Iterable
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from kernels.simd.cpu import MAX_WIDTH

Words: TypeAlias = NDArray[np.int32]
Sums: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Totals: TypeAlias = NDArray[Any]  # a chunk's `Sums`, or the `Floats` that those of many chunks add up to
Integer = TypeVar("Integer", np.int32, np.int64)

# A layout is named once, whether its fields are arrays or integers, or their stand-ins in lane code.
Field = TypeVar("Field")

_CACHE_LINE = 64


def words(values: Iterable[int]) -> Words:
    """An array of the values' low 32 bits, so that a set of cards fits whatever its top card."""
    return np.array([value & 0xFFFFFFFF for value in values], np.uint32).view(np.int32)


def aligned_zeros(shape: tuple[int, ...], kind: type[Integer]) -> NDArray[Integer]:
    size = math.prod(shape) * np.dtype(kind).itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    address = ctypes.addressof(ctypes.c_char.from_buffer(memory.data))  # NumPy's own ways to it take microseconds
    return np.ndarray(shape, kind, memory, -address % _CACHE_LINE)


def columns(*rows: int, deals: int) -> Words:
    """Zeros with a column for each deal, padded to whole vectors."""
    # An odd number of vectors a row keeps the rows from all falling in the same cache sets.
    return aligned_zeros((*rows, (-(-deals // MAX_WIDTH) | 1) * MAX_WIDTH), np.int32)
