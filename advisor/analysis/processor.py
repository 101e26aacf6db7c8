"""What commands ask of the kernels: the processor that they are compiled for, their cache, and the yardstick."""

from kernels.simd import cache, cpu
from kernels.simd.yardstick import yardstick


def processor() -> dict[str, object]:
    return {"name": cpu.NAME, "vector_bits": cpu.VECTOR_BITS, "lanes": cpu.WIDTH}


def has_cache() -> bool:
    return cache.cache_folder() is not None


def run_yardstick() -> None:
    yardstick()
