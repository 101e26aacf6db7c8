"""What `blot bench` needs of the kernels: the processor that they are compiled for, and the yardstick."""

from kernels.simd import cpu
from kernels.simd.yardstick import yardstick


def processor() -> dict[str, object]:
    return {"name": cpu.NAME, "vector_bits": cpu.VECTOR_BITS, "lanes": cpu.WIDTH}


def run_yardstick() -> None:
    yardstick()
