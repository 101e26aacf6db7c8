"""The network in floating point: its loss, its steps, and its rounding to integers."""

from itertools import pairwise
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from benchmarks.training.experience import Trials
from kernels.bidders.styles import POINT
from kernels.deals.cards import STRAINS
from kernels.network.features import INPUTS, ONE
from kernels.network.layers import MOST_WIDE, Layer
from kernels.network.menu import MENU_SIZE, OUTPUTS

# The outputs are each call's value, what it brings as the last call, and a side task that is not shipped.
_SIZES = (INPUTS, 160, 128, 96, 2 * OUTPUTS + 2 * STRAINS)

BATCH = 2048

_WEIGHT_BITS = 11
_MOST_WEIGHT = (2**15 - 1) / 2**_WEIGHT_BITS
_WEIGHT_DECAY = 0.02

# What a call brings as the last is known for every call, but swings with the whole luck of the deal. It matters most
# for calls within about so many points of the highest.
_IF_LAST_WEIGHT = 0.08
_IF_LAST_FOCUS = 18

# Muon gives every direction of a layer the same step, which helps it learn rare positions. Biases use Adam.
_OPTIMISER = optax.chain(optax.clip_by_global_norm(10.0), optax.contrib.muon(1.0))


class Learner(NamedTuple):
    layers: Any  # weights and biases
    moments: Any

    @classmethod
    def new(cls, dice: np.random.Generator) -> "Learner":
        layers = [
            (dice.normal(0, (2 / inputs) ** 0.5, (inputs, outputs)).astype(np.float32), np.zeros(outputs, np.float32))
            for inputs, outputs in pairwise(_SIZES)
        ]
        layers[-1][0][:] *= 0.1
        return cls(layers, _OPTIMISER.init(layers))

    def rounded(self) -> list[Layer]:
        scale = 2**_WEIGHT_BITS
        *hidden, (weights, biases) = jax.device_get(self.layers)
        # Kernels round down, which half a step more in the bias undoes.
        return [
            Layer(
                np.rint(weights * scale).astype(np.int16),
                np.rint((biases * ONE + 0.5) * scale).astype(np.int32),
                np.full(len(biases), _WEIGHT_BITS, np.int32),
            )
            for weights, biases in [*hidden, (weights[:, : 2 * OUTPUTS], biases[: 2 * OUTPUTS])]
        ]


def _outputs(layers: Any, inputs: Any) -> Any:
    values = inputs.astype(jnp.float32) / ONE
    for weights, biases in layers[:-1]:
        values = jnp.clip(values @ weights + biases, 0, MOST_WIDE / ONE)
    return values @ layers[-1][0] + layers[-1][1]


def _value_loss(values: Any, trials: Trials) -> Any:
    """The weighted variance, within each position, of value less return: only differences are learned."""
    errors = jnp.take_along_axis(values, trials.tried, axis=1) - trials.returns * (POINT / ONE)
    mean = (trials.weights * errors).sum(axis=1, keepdims=True) / trials.weights.sum(axis=1, keepdims=True)
    return (trials.weights * (errors - mean) ** 2).sum()


def _if_last_loss(guesses: Any, trials: Trials) -> Any:
    """Weights go by the guesses and not by the results, or the network would not learn a mean."""
    points = jax.lax.stop_gradient(jnp.where(trials.legal, guesses * (ONE / POINT), -jnp.inf))
    weights = 1 / (1 + ((points.max(axis=1, keepdims=True) - points) / _IF_LAST_FOCUS) ** 2)
    return (weights * (guesses - trials.if_last * (POINT / ONE)) ** 2).sum()


def _loss(layers: Any, trials: Trials, side_task: float) -> Any:
    values, if_last, strengths = jnp.split(_outputs(layers, trials.inputs), [OUTPUTS, 2 * OUTPUTS], axis=1)
    main = _value_loss(values, trials) + _IF_LAST_WEIGHT * _if_last_loss(if_last[:, :MENU_SIZE], trials)
    return (main + side_task * ((strengths - trials.strengths / 4) ** 2).sum()) / BATCH


@jax.jit
def _step(learner: Learner, batch: Trials, rate: float, side_task: float) -> Learner:
    gradients = jax.grad(_loss)(learner.layers, batch, side_task)
    steps, moments = _OPTIMISER.update(gradients, learner.moments, learner.layers)

    def moved(value: Any, step: Any) -> Any:
        return jnp.clip(value + rate * (step - _WEIGHT_DECAY * value), -_MOST_WEIGHT, _MOST_WEIGHT)

    return Learner(jax.tree.map(moved, learner.layers, steps), moments)


def taught(learner: Learner, parts: list[Trials], rate: float, side_task: float, dice: np.random.Generator) -> Learner:
    """After one shuffled pass over the parts. `side_task` is that task's weight."""
    rows = Trials(*map(np.concatenate, zip(*parts, strict=True)))
    order = dice.permutation(len(rows.inputs))
    for first in range(0, len(order) - BATCH + 1, BATCH):
        learner = _step(learner, Trials(*(field[order[first : first + BATCH]] for field in rows)), rate, side_task)
    return learner
