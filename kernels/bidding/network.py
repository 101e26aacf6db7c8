"""A small fully connected network in 16-bit integers, run for a vector of auctions at once.

Each lane holds one auction's numbers, two to a word, and each weight is broadcast to all lanes. A network
has hidden layers with rectifiers, and then one or more heads, of which the caller picks one. A pair of inputs
that is 0 in every lane is skipped: most of what could be said at the table has not been.
"""

from collections.abc import Sequence
from typing import Generic, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kernels.simd import cpu
from kernels.simd.arrays import Field, Words
from kernels.simd.cache import kernel
from kernels.simd.lanes import Lanes, clamp
from kernels.simd.pairs import add_dot, paired
from kernels.simd.tracing import Array, Index, each, lane_code, list_rows_in_use, repeat

WEIGHT_BITS = 11
MOST_ACTIVE = (1 << 15) - 1

# Outputs are summed a tile at a time, as many at once as the CPU has registers for.
TILE = 8
AT_ONCE = TILE if cpu.VECTOR_BITS == 512 else TILE // 2

# The columns of a network's plan.
_WEIGHTS, _BIASES, _PAIRS, _TILES = range(4)


class Layer(NamedTuple):
    """An output is (inputs @ weights + biases) >> WEIGHT_BITS."""

    weights: NDArray[np.int16]  # by input and output
    biases: Words


class Network(NamedTuple, Generic[Field]):
    weights: Field  # by layer, tile, pair of inputs and output
    biases: Field  # by layer and output
    hidden: Field  # the plan, with a row for each layer
    heads: Field


class Activity(NamedTuple, Generic[Field]):
    """Room for a network to work in."""

    inputs: Field
    hidden: Field  # two layers, which take turns so that the last ends in the first
    outputs: Field
    in_use: Field  # how many of the next layer's pairs of inputs are not 0, and then which


def _by_tile(weights: NDArray[np.int16]) -> Words:
    inputs, outputs = weights.shape
    by_tile = weights.reshape(inputs // 2, 2, outputs // TILE, TILE).transpose(2, 0, 3, 1)
    return np.ascontiguousarray(by_tile).view(np.int32).ravel()


def pack(layers: Sequence[Layer], heads: int) -> Network[Words]:
    """The last layer has the outputs of all the heads, side by side."""
    *hidden, last = layers
    parts = [*hidden, *map(Layer, np.hsplit(last.weights, heads), np.split(last.biases, heads))]
    weights, biases = [_by_tile(part.weights) for part in parts], [part.biases for part in parts]
    starts = (np.cumsum([0, *map(len, arrays[:-1])]) for arrays in (weights, biases))
    shapes = np.array([part.weights.shape for part in parts]) // (2, TILE)
    plan = np.column_stack([*starts, shapes]).astype(np.int32)
    return Network(np.concatenate(weights), np.concatenate(biases), plan[: len(hidden)], plan[len(hidden) :])


def biases_given(layers: Sequence[Layer], last_inputs: NDArray[np.int16]) -> Words:
    """A row of the network's biases for each row of values that its last inputs may have. Those can then be left 0."""
    biases = np.tile(np.concatenate([layer.biases for layer in layers]), (len(last_inputs), 1))
    weights = layers[0].weights[-last_inputs.shape[1] :]
    biases[:, : weights.shape[1]] += last_inputs.astype(np.int32) @ weights.astype(np.int32)
    return biases


def _apply(network: Network[Array], plan: Array, inputs: Array, in_use: Array, outputs: Array, is_hidden: bool) -> None:
    source, target = inputs.only_block(), outputs.only_block()

    def sums_from(biases: Index, first_weight: Index) -> list[Lanes]:
        def add_pair(sums: tuple[Lanes, ...], number: Index) -> tuple[Lanes, ...]:
            pair = in_use.index(number + 1)
            values, weights = source[pair], first_weight + pair * TILE
            return tuple(add_dot(total, values, network.weights[weights + place]) for place, total in enumerate(sums))

        sums = repeat(add_pair, tuple(network.biases[biases + place] for place in range(AT_ONCE)), in_use.index(0))
        return [total.signed_shift(WEIGHT_BITS) for total in sums]

    weights, biases, pairs = (plan.index(column) for column in (_WEIGHTS, _BIASES, _PAIRS))
    with each(plan.index(_TILES)) as tile:
        for first in range(0, TILE, AT_ONCE):
            sums = sums_from(biases + tile * TILE + first, weights + tile * pairs * TILE + first)
            if is_hidden:
                active = [clamp(total, 0, MOST_ACTIVE) for total in sums]
                for place in range(0, AT_ONCE, 2):
                    target[tile * (TILE // 2) + (first + place) // 2] = paired(*active[place : place + 2])
            else:
                for place, total in enumerate(sums):
                    target[tile * TILE + first + place] = total


@lane_code
def _list_in_use(plan: Array, inputs: Array, in_use: Array) -> None:
    list_rows_in_use(inputs.only_block(), plan.index(_PAIRS), in_use)


@lane_code
def _hidden_layer(network: Network[Array], plan: Array, inputs: Array, in_use: Array, outputs: Array) -> None:
    _apply(network, plan, inputs, in_use, outputs, is_hidden=True)


@lane_code
def _head(network: Network[Array], plan: Array, inputs: Array, in_use: Array, outputs: Array) -> None:
    _apply(network, plan, inputs, in_use, outputs, is_hidden=False)


@kernel
def run_hidden(network: Network[Words], activity: Activity[Words]) -> None:
    inputs = activity.inputs
    for layer in range(len(network.hidden)):
        outputs = activity.hidden[(len(network.hidden) - 1 - layer) % 2]
        _list_in_use(network.hidden[layer], inputs, activity.in_use)
        _hidden_layer(network, network.hidden[layer], inputs, activity.in_use, outputs)
        inputs = outputs
    _list_in_use(network.heads[0], inputs, activity.in_use)


@kernel
def run_head(network: Network[Words], head: int, activity: Activity[Words]) -> None:
    """After `run_hidden`."""
    _head(network, network.heads[head], activity.hidden[0], activity.in_use, activity.outputs)
