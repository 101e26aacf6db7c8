"""The networks in floating point: their losses, their steps, and their rounding to integers."""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from benchmarks.training.experience import Examples, Trials
from kernels.bidding.features import INPUTS, ONE
from kernels.bidding.menu import MENU_SIZE
from kernels.bidding.network import MOST_WIDE, Layer
from kernels.bidding.styles import NATURALS, POINT
from kernels.bidding.turn import OUTPUTS
from kernels.deals.cards import STRAINS

# The sound network's last outputs are its side task, and are not shipped.
SOUND_SIZES = (INPUTS, 160, 128, 96, OUTPUTS + 2 * STRAINS)
NATURAL_SIZES = (INPUTS, 64, 48, len(NATURALS) * OUTPUTS)

BATCH = 2048

_WEIGHT_BITS = 11
_MOST_WEIGHT = (2**15 - 1) / 2**_WEIGHT_BITS
_WEIGHT_DECAY = 0.02

# Muon gives every direction of a layer the same step, which helps it learn rare positions. Biases use Adam.
_OPTIMISER = optax.chain(optax.clip_by_global_norm(10.0), optax.contrib.muon(1.0))


class Learner(NamedTuple):
    layers: Any  # weights and biases
    moments: Any

    @classmethod
    def new(cls, sizes: tuple[int, ...], dice: np.random.Generator) -> "Learner":
        layers = [
            (dice.normal(0, (2 / inputs) ** 0.5, (inputs, outputs)).astype(np.float32), np.zeros(outputs, np.float32))
            for inputs, outputs in pairwise(sizes)
        ]
        layers[-1][0][:] *= 0.1
        return cls(layers, _OPTIMISER.init(layers))

    def rounded(self, outputs: int) -> list[Layer]:
        scale = 2**_WEIGHT_BITS
        *hidden, (weights, biases) = jax.device_get(self.layers)
        # Kernels round down, which half a step more in the bias undoes.
        return [
            Layer(
                np.rint(weights * scale).astype(np.int16),
                np.rint((biases * ONE + 0.5) * scale).astype(np.int32),
                np.full(len(biases), _WEIGHT_BITS, np.int32),
            )
            for weights, biases in [*hidden, (weights[:, :outputs], biases[:outputs])]
        ]


def _outputs(layers: Any, inputs: Any) -> Any:
    values = inputs.astype(jnp.float32) / ONE
    for weights, biases in layers[:-1]:
        values = jnp.clip(values @ weights + biases, 0, MOST_WIDE / ONE)
    return values @ layers[-1][0] + layers[-1][1]


def trial_loss(layers: Any, trials: Trials, side_task: float) -> Any:
    """The weighted variance, within each position, of value less return: only differences are learned."""
    outputs = _outputs(layers, trials.inputs)
    errors = jnp.take_along_axis(outputs, trials.tried, axis=1) - trials.returns * (POINT / ONE)
    mean = (trials.weights * errors).sum(axis=1, keepdims=True) / trials.weights.sum(axis=1, keepdims=True)
    misjudged = (outputs[:, OUTPUTS:] - trials.strengths / 4) ** 2 * trials.weights.max(axis=1, keepdims=True)
    return ((trials.weights * (errors - mean) ** 2).sum() + side_task * misjudged.sum()) / BATCH


def imitation_loss(layers: Any, examples: Examples, _side_task: float) -> Any:
    """Cross-entropy, with outputs in bits."""
    outputs = _outputs(layers, examples.inputs).reshape(BATCH, len(NATURALS), OUTPUTS)[..., :MENU_SIZE]
    logits = jnp.where(examples.legal[:, None], outputs * math.log(2), -1e9)
    return optax.softmax_cross_entropy_with_integer_labels(logits, examples.chosen).mean()


@partial(jax.jit, static_argnums=0)
def _step(loss: Callable[..., Any], learner: Learner, batch: Any, rate: float, side_task: float) -> Learner:
    steps, moments = _OPTIMISER.update(
        jax.grad(loss)(learner.layers, batch, side_task), learner.moments, learner.layers
    )

    def moved(value: Any, step: Any) -> Any:
        return jnp.clip(value + rate * (step - _WEIGHT_DECAY * value), -_MOST_WEIGHT, _MOST_WEIGHT)

    return Learner(jax.tree.map(moved, learner.layers, steps), moments)


def taught(
    learner: Learner, loss: Callable[..., Any], parts: list[Any], rates: tuple[float, float], dice: np.random.Generator
) -> Learner:
    """After one shuffled pass over the parts. `rates` are that of learning and the side task's weight."""
    rows = type(parts[0])(*map(np.concatenate, zip(*parts, strict=True)))
    order = dice.permutation(len(rows.inputs))
    for first in range(0, len(order) - BATCH + 1, BATCH):
        learner = _step(loss, learner, type(rows)(*(field[order[first : first + BATCH]] for field in rows)), *rates)
    return learner
