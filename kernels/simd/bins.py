"""Adds each lane's values to a row of a table, a whole row at a time."""

from collections.abc import Sequence

from llvmlite import ir
from numba.core import cgutils

from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import WORD, WORDS, Lanes, builder, lanes
from kernels.simd.tracing import Array, each

BIN_SIZE = 16

_ZIPPED = [lane + half for lane in range(WIDTH) for half in (0, WIDTH)]


def _interleaved(vectors: Sequence[ir.Value]) -> Sequence[ir.Value]:
    """The same words, reordered to run lane by lane: a transposition."""
    if len(vectors) == 1:
        return vectors
    pairs = zip(_interleaved(vectors[0::2]), _interleaved(vectors[1::2]), strict=True)
    halves = WORDS(_ZIPPED[:WIDTH]), WORDS(_ZIPPED[WIDTH:])
    return [builder.get().shuffle_vector(a, b, half) for a, b in pairs for half in halves]


def add_to_bins(table: Array, rows: Lanes, values: Sequence[Lanes], weight: Lanes, first_squared: int) -> None:
    """Add each value times the weight, or from `first_squared` on times its square.

    `table` has rows of `BIN_SIZE` 64-bit sums. Lanes may name the same row.
    """
    emit = builder.get()
    padded = [value.value for value in values] + [lanes(0).value] * (BIN_SIZE - len(values))
    vectors = [*_interleaved(padded), *(each.value for each in (rows * BIN_SIZE, weight, weight * weight))]
    scratch = cgutils.alloca_once(emit, WORDS, size=len(vectors))
    for place, vector in enumerate(vectors):
        emit.store(vector, emit.gep(scratch, [WORD(place)]))
    flat = Array(emit.bitcast(scratch, WORD.as_pointer()), table.row_length)
    narrow, wide = ir.VectorType(WORD, BIN_SIZE), ir.VectorType(ir.IntType(64), BIN_SIZE)
    which_factor = narrow([WIDTH * (place >= first_squared) for place in range(BIN_SIZE)])
    with each(WIDTH) as lane:
        addends = emit.load(emit.bitcast(flat.address(lane * BIN_SIZE), narrow.as_pointer()), align=4)
        plain, squared = (flat[lane + (BIN_SIZE + after) * WIDTH].value for after in (1, 2))
        products = emit.mul(
            emit.sext(addends, wide), emit.sext(emit.shuffle_vector(plain, squared, which_factor), wide)
        )
        row = emit.bitcast(table.address(flat.index(lane + BIN_SIZE * WIDTH)), wide.as_pointer())
        emit.store(emit.add(emit.load(row, align=8), products), row, align=8)
