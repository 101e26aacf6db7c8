"""A fixed amount of integer work, to time the machine by. Changing it voids every stored baseline.

It shares no code with the other kernels, so nothing that slows them can slow it too.
"""

import numpy as np
from numpy.typing import NDArray

from kernels.cache import kernel


@kernel
def _stir(state: NDArray[np.uint32], rounds: int) -> None:
    for _round in range(rounds):
        for place in range(len(state)):
            word = state[place]
            for _step in range(4):
                word = np.uint32(word ^ word << 13)
                word = np.uint32(word ^ word >> 17)
                word = np.uint32(word + (word << 5))
            state[place] = word


def yardstick() -> None:
    _stir(np.arange(4096, dtype=np.uint32), 4000)
