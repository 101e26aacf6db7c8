"""The tables that tell what a hand can declare. This needs NumPy, but no kernels."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class MarkTables(NamedTuple):
    """How a hand's marks are found. They are a byte, with a bit for each thing that the hand can declare."""

    sequences: NDArray[np.uint8]  # by the part of a holding that is free for them
    belotes: NDArray[np.uint8]  # by suit and holding
    carres: NDArray[np.uint8]  # by the set of ranks that are held in all four suits
    free: NDArray[np.uint8]  # by that set, the ranks that may then be in sequences
