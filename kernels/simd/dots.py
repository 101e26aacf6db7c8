"""Several small numbers in each word, and their dot product: the step that a network spends its time in."""

from collections.abc import Sequence
from functools import partial

from llvmlite import ir
from llvmlite.binding import get_process_triple

from kernels.simd import cpu
from kernels.simd.lanes import Lanes, builder, call_intrinsic
from kernels.simd.registers import NATIVE, REGISTER, by_register

_MULTIPLY_ADD = {512: "avx512.pmaddw.d.512", 256: "avx2.pmadd.wd", 128: "sse2.pmadd.wd"}[cpu.VECTOR_BITS]
_HAS_INSTRUCTIONS = get_process_triple().startswith("x86_64") and cpu.WIDTH >= NATIVE
_IS_FUSED = _HAS_INSTRUCTIONS and cpu.has("avx512vnni" if cpu.VECTOR_BITS == 512 else "avxvnni")
_HALVES = ir.VectorType(ir.IntType(16), 2 * NATIVE)

# How many numbers of 8 bits go in a word. Without an instruction for four, they are kept as any 16-bit pair is.
BYTES_A_WORD = 4 if _IS_FUSED else 2


def paired(low: Lanes, high: Lanes) -> Lanes:
    return low & 0xFFFF | high << 16


def in_one_word(numbers: Sequence[Lanes]) -> Lanes:
    """Pack up to four numbers into a word, with the first lowest. All but the last must not be negative."""
    word = numbers[0]
    bits = 32 // len(numbers)
    for place, number in enumerate(numbers[1:], 1):
        word |= number << bits * place
    return word


def _fused(instruction: str, total: ir.Value, a: ir.Value, b: ir.Value) -> ir.Value:
    return call_intrinsic(f"llvm.x86.avx512.{instruction}.{cpu.VECTOR_BITS}", REGISTER, total, a, b)


def _products(a: ir.Value, b: ir.Value) -> ir.Value:
    emit = builder.get()
    return call_intrinsic(f"llvm.x86.{_MULTIPLY_ADD}", REGISTER, emit.bitcast(a, _HALVES), emit.bitcast(b, _HALVES))


def add_dot(total: Lanes, values: Lanes, weights: Lanes, a_word: int = 2) -> Lanes:
    """`total` plus the products of the numbers in two words. Every CPU gives the same bits.

    Pairs are signed. With four to a word, the values are unsigned and the weights signed.
    """
    if _IS_FUSED:
        return by_register(partial(_fused, {2: "vpdpwssd", 4: "vpdpbusd"}[a_word]), total, values, weights)
    if _HAS_INSTRUCTIONS:
        return total + by_register(_products, values, weights)
    lows = (values << 16).signed_shift(16) * (weights << 16).signed_shift(16)
    return total + lows + values.signed_shift(16) * weights.signed_shift(16)
