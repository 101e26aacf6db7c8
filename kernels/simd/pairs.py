"""Two signed 16-bit numbers in each word, and their dot product: the step that a network spends its time in."""

from llvmlite import ir
from llvmlite.binding import get_process_triple

from kernels.simd import cpu
from kernels.simd.lanes import Lanes, builder, call_intrinsic
from kernels.simd.registers import NATIVE, REGISTER, by_register

_MULTIPLY_ADD = {512: "avx512.pmaddw.d.512", 256: "avx2.pmadd.wd", 128: "sse2.pmadd.wd"}[cpu.VECTOR_BITS]
_IS_X86 = get_process_triple().startswith("x86_64")
_HALVES = ir.VectorType(ir.IntType(16), 2 * NATIVE)


def paired(low: Lanes, high: Lanes) -> Lanes:
    return low & 0xFFFF | high << 16


def _fused(total: ir.Value, a: ir.Value, b: ir.Value) -> ir.Value:
    return call_intrinsic("llvm.x86.avx512.vpdpwssd.512", REGISTER, total, a, b)


def _products(a: ir.Value, b: ir.Value) -> ir.Value:
    emit = builder.get()
    return call_intrinsic(f"llvm.x86.{_MULTIPLY_ADD}", REGISTER, emit.bitcast(a, _HALVES), emit.bitcast(b, _HALVES))


def add_dot(total: Lanes, a: Lanes, b: Lanes) -> Lanes:
    """`total` plus the product of the low halves and that of the high ones. Every CPU gives the same bits."""
    if not _IS_X86 or cpu.WIDTH < NATIVE:
        return total + (a << 16).signed_shift(16) * (b << 16).signed_shift(16) + a.signed_shift(16) * b.signed_shift(16)
    if cpu.VECTOR_BITS == 512 and cpu.has("avx512vnni"):
        return by_register(_fused, total, a, b)
    return total + by_register(_products, a, b)
