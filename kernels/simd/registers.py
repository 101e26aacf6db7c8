"""Applies an instruction that takes one register to values that span several."""

from collections.abc import Callable, Sequence

from llvmlite import ir

from kernels.simd import cpu
from kernels.simd.lanes import WORD, Lanes, builder

NATIVE = cpu.VECTOR_BITS // 32
REGISTER = ir.VectorType(WORD, NATIVE)


def shuffled(a: ir.Value, b: ir.Value, lanes: Sequence[int]) -> ir.Value:
    return builder.get().shuffle_vector(a, b, ir.VectorType(WORD, len(lanes))(list(lanes)))


def by_register(instruction: Callable[..., ir.Value], *operands: Lanes) -> Lanes:
    parts = [
        instruction(*(shuffled(operand.value, operand.value, range(at, at + NATIVE)) for operand in operands))
        for at in range(0, cpu.WIDTH, NATIVE)
    ]
    while len(parts) > 1:
        parts = [shuffled(a, b, range(2 * a.type.count)) for a, b in zip(parts[::2], parts[1::2], strict=True)]
    return Lanes(parts[0])
