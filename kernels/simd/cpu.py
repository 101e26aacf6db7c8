"""The processor that kernels are compiled for, and how many deals they play at once on it."""

import os

import llvmlite.binding as llvm

NAME: str = os.environ.get("NUMBA_CPU_NAME") or llvm.get_host_cpu_name()

# Numba leaves AVX off on these, where it is slow or a virtual machine only claims it.
_WITHOUT_AVX = ("corei7-avx", "core-avx-i", "sandybridge", "ivybridge", "nocona")


def _host_features() -> str:
    """As Numba would choose them, so that lane code also fits a kernel that it compiles in this process."""
    if NAME.lower() == "generic":
        return ""
    try:
        features = llvm.get_host_cpu_features()
    except RuntimeError:
        return ""
    if os.environ.get("NUMBA_ENABLE_AVX", "0" if NAME in _WITHOUT_AVX else "1") == "0":
        features.update({name: False for name in features if name.startswith("avx")})
    return str(features.flatten())


FEATURES: str = os.environ.get("NUMBA_CPU_FEATURES", _host_features())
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
