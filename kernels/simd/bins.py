"""Adds each lane's values to a row of sums, a whole row at a time."""

from collections.abc import Sequence

from llvmlite import ir

from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import WORD, WORDS, Lanes, builder, lanes
from kernels.simd.tracing import Array, each

BIN_SIZE = 16
HALF_BIN = BIN_SIZE // 2

_ADDENDS = ir.VectorType(WORD, BIN_SIZE)
_HALF_ROW = ir.VectorType(ir.IntType(64), HALF_BIN)
_WORD_BITS = _HALF_ROW([32] * HALF_BIN)
_ZIPPED = [lane + half for lane in range(WIDTH) for half in (0, WIDTH)]


def _interleaved(vectors: Sequence[ir.Value]) -> Sequence[ir.Value]:
    """The same words, reordered to run lane by lane: a transposition."""
    if len(vectors) == 1:
        return vectors
    pairs = zip(_interleaved(vectors[0::2]), _interleaved(vectors[1::2]), strict=True)
    halves = WORDS(_ZIPPED[:WIDTH]), WORDS(_ZIPPED[WIDTH:])
    return [builder.get().shuffle_vector(a, b, half) for a, b in pairs for half in halves]


def _low_words(vector: ir.Value) -> ir.Value:
    """Every other word, from the first, widened where it lies. That is how x86 multiplies them, with no shuffle."""
    emit = builder.get()
    return emit.ashr(emit.shl(emit.bitcast(vector, _HALF_ROW), _WORD_BITS), _WORD_BITS)


def add_to_bins(
    bins: Array, rows: Lanes, weight: Lanes, by_weight: Sequence[Lanes], by_square: Sequence[Lanes]
) -> None:
    """Add some values times the weight, and others times its square. Lanes may name the same row.

    `bins` has rows of `BIN_SIZE` 64-bit sums. The first values end at the middle of a row, where the others start.
    """
    from numba.core import cgutils

    emit = builder.get()
    zeros = [lanes(0)] * HALF_BIN
    halves = [*zeros, *by_weight][-HALF_BIN:], [*by_square, *zeros][:HALF_BIN]
    in_turn = [value.value for pair in zip(*halves, strict=True) for value in pair]
    vectors = [*_interleaved(in_turn), *(each.value for each in (rows * BIN_SIZE, weight, weight * weight))]
    scratch = cgutils.alloca_once(emit, WORDS, size=len(vectors))
    for place, vector in enumerate(vectors):
        emit.store(vector, emit.gep(scratch, [WORD(place)]))
    flat = Array(emit.bitcast(scratch, WORD.as_pointer()), bins.row_length)
    with each(WIDTH) as lane:
        row = flat.index(lane + BIN_SIZE * WIDTH)
        both = emit.load(emit.bitcast(flat.address(lane * BIN_SIZE), _HALF_ROW.as_pointer()), align=4)
        for half, addends in enumerate((both, emit.lshr(both, _WORD_BITS))):
            factor = flat[lane + (BIN_SIZE + 1 + half) * WIDTH].value
            products = emit.mul(_low_words(addends), _low_words(emit.shuffle_vector(factor, factor, _ADDENDS(None))))
            sums = emit.bitcast(bins.address(row + half * HALF_BIN), _HALF_ROW.as_pointer())
            emit.store(emit.add(emit.load(sums, align=8), products), sums, align=8)
