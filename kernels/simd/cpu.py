"""The processor that kernels are compiled for, and how many deals they play at once on it."""

import os

import llvmlite.binding as llvm
from numba import config
from numba.core.codegen import get_host_cpu_features

NAME: str = config.CPU_NAME or llvm.get_host_cpu_name()
FEATURES: str = get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
TRIPLE: str = llvm.get_process_triple()

# Arrays of deals are padded to a multiple of this, so that they suit every width.
MAX_WIDTH = 64
_WIDTHS = {str(1 << power): 1 << power for power in range(MAX_WIDTH.bit_length())}


def has(feature: str) -> bool:
    # Every 64-bit ARM has NEON, and on Apple silicon LLVM may report no features at all.
    if feature == "neon" and TRIPLE.startswith(("aarch64", "arm64")):
        return True
    return f"+{feature}" in FEATURES.split(",")


VECTOR_BITS = 512 if has("avx512bw") else 256 if has("avx2") else 128

# Two registers a value: one alone waits on its own results, and more spill.
WIDTH = _WIDTHS.get(os.environ.get("BLOT_LANES", ""), 2 * VECTOR_BITS // 32)
