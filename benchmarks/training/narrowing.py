"""Rounds trained networks to 8 bits, so that their outputs change as little as can be.

The error of each weight is made up for by those that are rounded after it, as far as their inputs go together
(GPTQ: Frantar, Ashkboos, Hoefler and Alistarh, 2022).
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from kernels.network.layers import MOST_NARROW, Layer
from kernels.simd.arrays import Floats

# Keeps the covariances invertible, although some neurons hardly ever fire.
_DAMPING = 1e-3

# Any more, and a sum of the first layer might not fit its word.
_MOST_SHIFT = 14


def outputs_of(layer: Layer, inputs: Any) -> Floats:
    """As a kernel finds them, before any rectifier. Floats hold these sums exactly."""
    found: Floats = np.floor((inputs @ layer.weights.astype(float) + layer.biases) / 2.0**layer.shifts)
    return found


def _rounded(weights: Floats, inputs: Floats, most: int) -> Floats:
    covariances = np.cov(inputs.T)
    weights = weights.copy()
    covariances += _DAMPING * covariances.diagonal().mean() * np.eye(len(weights))
    spread = np.linalg.cholesky(np.linalg.inv(covariances)).T
    for row, own in enumerate(weights):
        whole = np.rint(own).clip(-most, most)
        weights[row + 1 :] -= np.outer(spread[row, row + 1 :], (own - whole) / spread[row, row])
        weights[row] = whole
    return weights


def _layer_for(wanted: Floats, weights: Floats, inputs: Floats, kind: type[np.int8 | np.int16]) -> Layer:
    """Whole weights, with as many bits after the point as each output's largest leaves room for."""
    most = np.iinfo(kind).max
    shifts = np.floor(np.log2(most / np.abs(weights).max(axis=0))).clip(0, _MOST_SHIFT)
    whole = _rounded(weights * 2**shifts, inputs, most)
    # Kernels round down, which half a step more in the bias undoes.
    biases = (wanted.mean(axis=0) + 0.5) * 2**shifts - inputs.mean(axis=0) @ whole
    return Layer(whole.astype(kind), np.rint(biases).astype(np.int32), shifts.astype(np.int32))


def narrowed(layers: Sequence[Layer], inputs: Any) -> list[Layer]:
    """`inputs` has a row for each of many positions. They set each neuron's range, so rare ones must be there."""
    found: list[Layer] = []
    wide = narrow = inputs.astype(float)
    order = np.arange(inputs.shape[1])
    steps = np.ones(inputs.shape[1])
    for layer in layers:
        wanted = outputs_of(layer, wide)
        weights = (layer.weights / 2.0**layer.shifts)[order] * steps[:, None]
        wide = wanted.clip(0)
        order = np.arange(len(layer.biases))
        steps = np.ones(len(layer.biases))
        if layer is not layers[-1]:
            # Neurons that seldom fire stand together, so that more words of them can be skipped.
            order = np.argsort((wide > 0).mean(axis=0), kind="stable")
            steps = np.maximum(wide.max(axis=0)[order] / MOST_NARROW, 1)
        found.append(
            _layer_for(wanted[:, order] / steps, weights[:, order] / steps, narrow, np.int8 if found else np.int16)
        )
        narrow = outputs_of(found[-1], narrow).clip(0, MOST_NARROW)
    return found
