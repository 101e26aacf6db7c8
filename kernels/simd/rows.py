"""Moves whole rows of an array into lanes, and back: a row's words become a column of a block."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from llvmlite import ir

from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import WORD, builder
from kernels.simd.registers import NATIVE, shuffled
from kernels.simd.tracing import Array, each

# Words move in squares of this side.
_SIDE = min(WIDTH, NATIVE)
_LINE = ir.VectorType(WORD, _SIDE)


def _transposed(lines: Sequence[ir.Value]) -> list[ir.Value]:
    """Each round exchanges one bit of a word's line number with the same bit of its place in the line."""
    lines = list(lines)
    bit = 1
    while bit < _SIDE:
        low = [place + (_SIDE - bit if place & bit else 0) for place in range(_SIDE)]
        high = [place + bit for place in low]
        for first in (line for line in range(_SIDE) if not line & bit):
            pair = lines[first], lines[first + bit]
            lines[first] = shuffled(*pair, low)
            lines[first + bit] = shuffled(*pair, high)
        bit *= 2
    return lines


@contextmanager
def _each_square(
    array: Array, size: int, rows: Array, block: Array, words: int
) -> Iterator[tuple[list[ir.Value], list[ir.Value]]]:
    """A loop over the addresses of each square's lines, in the array and in the block. The last may overlap another."""
    with each(WIDTH // _SIDE) as group, each(math.ceil(words / _SIDE)) as square:
        word = (square * _SIDE).at_most(size - _SIDE)
        yield (
            [array.address(rows.index(group * _SIDE + lane) * size + word) for lane in range(_SIDE)],
            [block.address(group * _SIDE + (word + line) * WIDTH) for line in range(_SIDE)],
        )


def _move(sources: Sequence[ir.Value], targets: Sequence[ir.Value]) -> None:
    emit = builder.get()
    lines = [emit.load(emit.bitcast(source, _LINE.as_pointer()), align=4) for source in sources]
    for line, target in zip(_transposed(lines), targets, strict=True):
        emit.store(line, emit.bitcast(target, _LINE.as_pointer()), align=4)


def load_rows(array: Array, size: int, rows: Array, block: Array, words: int | None = None) -> None:
    """`rows` names a row for each lane. A row has `size` words, which must fill a register at least.

    With `words`, only so many of them need be loaded.
    """
    with _each_square(array, size, rows, block, words or size) as (in_array, in_block):
        _move(in_array, in_block)


def store_rows(block: Array, array: Array, size: int, rows: Array) -> None:
    with _each_square(array, size, rows, block, size) as (in_array, in_block):
        _move(in_block, in_array)
