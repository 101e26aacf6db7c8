"""Explicit vectors: one deal a lane, with `where` in place of `if`.

Code written on `Lanes` runs once, as plain Python, while Numba compiles the kernel that calls it (see
`tracing`). Each operator then emits one LLVM vector instruction. So Python's own loops, classes and
conditions shape the code and cost nothing at run time, and only `Lanes` and `Mask` vary by deal.
"""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from typing import TypeAlias

from llvmlite import ir

from kernels.simd import cpu

WORD = ir.IntType(32)
INDEX = ir.IntType(64)
WORDS = ir.VectorType(WORD, cpu.WIDTH)
BYTES = ir.VectorType(ir.IntType(8), 4 * cpu.WIDTH)
FLAGS = ir.VectorType(ir.IntType(1), cpu.WIDTH)

builder: ContextVar[ir.IRBuilder] = ContextVar("builder")

Operand: TypeAlias = "Lanes | int"


def call_intrinsic(name: str, result: ir.Type, *arguments: ir.Value) -> ir.Value:
    from numba.core import cgutils

    emit = builder.get()
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    return emit.call(cgutils.get_or_insert_function(emit.module, signature, name), arguments)


def call_on_vectors(name: str, *arguments: ir.Value) -> ir.Value:
    """Call an LLVM intrinsic whose result has the type of its first argument."""
    vector = arguments[0].type
    return call_intrinsic(f"llvm.{name}.v{vector.count}{vector.element}", vector, *arguments)


def _operator(instruction: str, reflected: bool = False) -> Callable[[Lanes, Operand], Lanes]:
    def apply(self: Lanes, other: Operand) -> Lanes:
        operands = (self.value, lanes(other).value)
        return Lanes(getattr(builder.get(), instruction)(*operands[:: -1 if reflected else 1]))

    return apply


def _comparison(relation: str) -> Callable[[Lanes, Operand], Mask]:
    def compare(self: Lanes, other: Operand) -> Mask:
        return Mask(builder.get().icmp_signed(relation, self.value, lanes(other).value))

    return compare


class _Traced:
    def __init__(self, value: ir.Value) -> None:
        self.value = value

    def __bool__(self) -> bool:
        raise TypeError("lanes differ from deal to deal: use where(), & and | in place of if, and, or")


class Mask(_Traced):
    """A truth for each deal."""

    def __and__(self, other: Mask) -> Mask:
        return Mask(builder.get().and_(self.value, other.value))

    def __or__(self, other: Mask) -> Mask:
        return Mask(builder.get().or_(self.value, other.value))

    def __xor__(self, other: Mask) -> Mask:
        return Mask(builder.get().xor(self.value, other.value))

    def __invert__(self) -> Mask:
        return self ^ always(True)


class Lanes(_Traced):
    """A 32-bit integer for each deal. Comparisons are signed; `>>` shifts zeros in."""

    __add__ = __radd__ = _operator("add")
    __sub__ = _operator("sub")
    __rsub__ = _operator("sub", reflected=True)
    __mul__ = __rmul__ = _operator("mul")
    __or__ = __ror__ = _operator("or_")
    __xor__ = __rxor__ = _operator("xor")
    __rand__ = _operator("and_")
    __lshift__ = _operator("shl")
    __rlshift__ = _operator("shl", reflected=True)
    __rshift__ = _operator("lshr")
    __rrshift__ = _operator("lshr", reflected=True)
    signed_shift = _operator("ashr")

    __lt__ = _comparison("<")
    __le__ = _comparison("<=")
    __gt__ = _comparison(">")
    __ge__ = _comparison(">=")
    equals = _comparison("==")
    differs = _comparison("!=")

    def __and__(self, other: Operand | Mask) -> Lanes:
        """The bits in common; with a mask, the value where it holds and 0 elsewhere."""
        return where(other, self, 0) if isinstance(other, Mask) else self.__rand__(other)

    def __invert__(self) -> Lanes:
        return self ^ -1

    def __neg__(self) -> Lanes:
        return 0 - self

    def any(self) -> Mask:
        return self.differs(0)

    def none(self) -> Mask:
        return self.equals(0)

    def byte(self, place: Operand) -> Lanes:
        return self >> 8 * place & 0xFF


@cache
def _constant(word: int) -> ir.Value:
    return ir.Constant(WORDS, [WORD(word)] * cpu.WIDTH)


def lanes(value: Operand) -> Lanes:
    """The value itself, or a constant in every lane."""
    return value if isinstance(value, Lanes) else Lanes(_constant(value & 0xFFFFFFFF))


def always(truth: bool) -> Mask:
    return Mask(ir.Constant(FLAGS, [int(truth)] * cpu.WIDTH))


def where(condition: Mask, then: Operand, otherwise: Operand) -> Lanes:
    return Lanes(builder.get().select(condition.value, lanes(then).value, lanes(otherwise).value))


def minimum(a: Operand, b: Operand) -> Lanes:
    return Lanes(call_on_vectors("smin", lanes(a).value, lanes(b).value))


def maximum(a: Operand, b: Operand) -> Lanes:
    return Lanes(call_on_vectors("smax", lanes(a).value, lanes(b).value))


def clamp(value: Lanes, low: Operand, high: Operand) -> Lanes:
    return minimum(maximum(value, low), high)


def popcount(bits: Lanes) -> Lanes:
    if cpu.has("avx2") and not cpu.has("avx512vpopcntdq"):
        return bytes_popcount(bits) * 0x01010101 >> 24  # one multiply sums the bytes; LLVM takes five steps
    return Lanes(call_on_vectors("ctpop", bits.value))


def rotate_left(bits: Lanes, places: Operand) -> Lanes:
    return Lanes(call_on_vectors("fshl", bits.value, bits.value, lanes(places).value))


def lowest_bit(bits: Lanes) -> Lanes:
    return bits & -bits


def share_of(whole: Lanes, fraction: Lanes) -> Lanes:
    """`whole` times `fraction` over 2**32, both unsigned: a random word gives a random number below `whole`."""
    emit = builder.get()
    wide = ir.VectorType(ir.IntType(64), cpu.WIDTH)
    product = emit.mul(emit.zext(whole.value, wide), emit.zext(fraction.value, wide))
    return Lanes(emit.trunc(emit.lshr(product, wide([32] * cpu.WIDTH)), WORDS))


def _as_float_bits(small: Lanes) -> Lanes:
    emit = builder.get()
    return Lanes(emit.bitcast(emit.sitofp(small.value, ir.VectorType(ir.FloatType(), cpu.WIDTH)), WORDS))


def top_bit_place(small: Lanes) -> Lanes:
    """The place of the highest bit of a number from 1 to 2**24.

    That is the exponent of the number as a float, which is exact, and one instruction on every CPU.
    """
    return (_as_float_bits(small) >> 23) - 127


def log2(positive: Operand, steps: int) -> Lanes:
    """The logarithm in `steps` to a bit, a power of two, taken as straight between whole bits."""
    return (_as_float_bits(lanes(positive)) >> 24 - steps.bit_length()) - 127 * steps


def as_bytes(value: Operand) -> ir.Value:
    return builder.get().bitcast(lanes(value).value, BYTES)


def from_bytes(value: ir.Value) -> Lanes:
    return Lanes(builder.get().bitcast(value, WORDS))


def bytes_where(a: Lanes, relation: str, b: Operand) -> Lanes:
    """0xFF in each byte where the relation holds between that byte of `a` and of `b`, unsigned."""
    emit = builder.get()
    return from_bytes(emit.sext(emit.icmp_unsigned(relation, as_bytes(a), as_bytes(b)), BYTES))


def bytes_popcount(bits: Lanes) -> Lanes:
    return from_bytes(call_on_vectors("ctpop", as_bytes(bits)))


def bytes_minus(a: Operand, b: Operand) -> Lanes:
    """Subtract byte by byte, with no borrow from the next."""
    return from_bytes(builder.get().sub(as_bytes(a), as_bytes(b)))


def top_bit_of_equal_bytes(bits: Lanes) -> Lanes:
    """The highest bit of each byte, for a word whose four bytes are equal and not 0."""
    if cpu.has("avx512cd") or cpu.has("neon"):
        return 0x80808080 >> (Lanes(call_on_vectors("ctlz", bits.value, ir.IntType(1)(0))) & 7)
    return 0x01010101 << (top_bit_place(bits & 0xFF) & 7)
