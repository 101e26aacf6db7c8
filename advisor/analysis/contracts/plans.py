"""What the declarers play for. Their best chance of a contract may be to play as if they had bid a higher one."""

import numpy as np
from numpy.typing import NDArray

from kernels.simd.arrays import Floats


def played_for(made: Floats) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For each contract, the lowest one from there up that is made most often: whether it is a capot, and its level.

    `made` and both results are by strain, capot and level. That is nearly always the contract itself. With a few very
    strong hands, playing for every trick beats playing for points even a level or two below where it must.
    """
    places = np.indices(made.shape)
    capots = places[1]
    levels = places[2]
    from_top = made.max(axis=1)[:, ::-1]
    is_peak = from_top == np.maximum.accumulate(from_top, axis=1)
    peaks = np.where(is_peak, levels[:, 0, ::-1], made.shape[2])
    levels[:, 0] = np.minimum.accumulate(peaks, axis=1)[:, ::-1]
    capots[:, 0] = np.take_along_axis(made.argmax(axis=1), levels[:, 0], axis=1)
    return capots, levels
