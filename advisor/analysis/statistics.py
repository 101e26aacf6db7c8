"""The error of a weighted mean."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]


def standard_error(mean: Floats, weight: float, square: float, first: Floats, second: Floats) -> Floats:
    """From the sums of w, w², w²x and w²x². With equal weights it is the usual s / √n."""
    scatter = np.maximum(second - 2 * mean * first + mean * mean * square, 0)
    errors: Floats = np.sqrt(scatter / (weight * weight - square))
    return errors
