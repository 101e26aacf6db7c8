"""Moves whole rows of a table into lanes, and back: a row's words become a column of a block."""

from collections.abc import Iterator, Sequence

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
    lines, bit = list(lines), 1
    while bit < _SIDE:
        low = [place + (_SIDE - bit if place & bit else 0) for place in range(_SIDE)]
        high = [place + bit for place in low]
        for first in (line for line in range(_SIDE) if not line & bit):
            pair = lines[first], lines[first + bit]
            lines[first], lines[first + bit] = shuffled(*pair, low), shuffled(*pair, high)
        bit *= 2
    return lines


def _squares(table: Array, size: int, rows: Array, block: Array) -> Iterator[tuple[list[ir.Value], list[ir.Value]]]:
    """The addresses of each square's lines, in the table and in the block. The last square may overlap another."""
    with each(WIDTH // _SIDE) as group:
        starts = [rows.index(group * _SIDE + lane) * size for lane in range(_SIDE)]
        for word in (min(word, size - _SIDE) for word in range(0, size, _SIDE)):
            yield (
                [table.address(start + word) for start in starts],
                [block.address(group * _SIDE + (word + line) * WIDTH) for line in range(_SIDE)],
            )


def _move(sources: Sequence[ir.Value], targets: Sequence[ir.Value]) -> None:
    emit = builder.get()
    lines = [emit.load(emit.bitcast(source, _LINE.as_pointer()), align=4) for source in sources]
    for line, target in zip(_transposed(lines), targets, strict=True):
        emit.store(line, emit.bitcast(target, _LINE.as_pointer()), align=4)


def load_rows(table: Array, size: int, rows: Array, block: Array) -> None:
    """`rows` names a row for each lane. A row has `size` words, which must fill a register at least."""
    for in_table, in_block in _squares(table, size, rows, block):
        _move(in_table, in_block)


def store_rows(block: Array, table: Array, size: int, rows: Array) -> None:
    for in_table, in_block in _squares(table, size, rows, block):
        _move(in_block, in_table)
