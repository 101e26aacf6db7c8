"""A fixed amount of integer work, to time the machine by. Changing it voids every stored baseline.

It shares no compiled code with the other kernels, so no change that slows them can slow it too. Like them
it keeps the vector units full: a chain of dependent steps would lose only half as much to a busy neighbour
on the same core, and the gate would blame the kernels for the rest.
"""

import numpy as np
from numpy.typing import NDArray

from kernels.simd.arrays import aligned_zeros
from kernels.simd.compiled import kernel

_PAIRS = 2048
_ROUNDS = 40_000


@kernel
def _stir(state: NDArray[np.uint32], rounds: int) -> None:
    for _round in range(rounds):
        for place in range(_PAIRS):
            first = state[place]
            second = state[place + _PAIRS]
            first = np.uint32(first + second)
            second = np.uint32(second ^ first >> np.uint32(3))
            first = np.uint32(first + (second & np.uint32(0x55555555)))
            state[place] = first
            state[place + _PAIRS] = np.uint32(second + (first | np.uint32(77)))


def yardstick() -> None:
    _stir(aligned_zeros((2 * _PAIRS,), np.int32).view(np.uint32), _ROUNDS)
