"""A small fully connected network in 16-bit integers, run for a vector of auctions at once.

Each lane holds one auction's numbers, two to a word, and each weight is broadcast to all lanes. A network
has hidden layers with rectifiers, and then one or more heads, of which the caller picks one.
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
from kernels.simd.tracing import Array, Index, each, lane_code, repeat

WEIGHT_BITS = 11
MOST_ACTIVE = (1 << 15) - 1

# Outputs are summed a tile at a time, as many at once as the CPU has registers for.
TILE = 8
AT_ONCE = TILE if cpu.VECTOR_BITS == 512 else TILE // 2

# The columns of a network's plan.
_START, _PAIRS, _TILES = range(3)


class Layer(NamedTuple):
    """An output is (inputs @ weights + biases) >> WEIGHT_BITS."""

    weights: NDArray[np.int16]  # by input and output
    biases: Words


class Network(NamedTuple, Generic[Field]):
    packed: Field  # tile by tile: the biases, and then the weights of each pair of inputs
    hidden: Field  # the plan, with a row for each layer
    heads: Field


def _packed(layer: Layer) -> Words:
    inputs, outputs = layer.weights.shape
    by_tile = layer.weights.reshape(inputs // 2, 2, outputs // TILE, TILE).transpose(2, 0, 3, 1)
    pairs = np.ascontiguousarray(by_tile).view(np.int32).reshape(outputs // TILE, -1)
    return np.hstack([layer.biases.reshape(-1, TILE), pairs]).ravel()


def pack(layers: Sequence[Layer], heads: int) -> Network[Words]:
    """The last layer has the outputs of all the heads, side by side."""
    *hidden, last = layers
    parts = [*hidden, *map(Layer, np.hsplit(last.weights, heads), np.split(last.biases, heads))]
    packed = [_packed(part) for part in parts]
    starts = np.cumsum([0, *map(len, packed[:-1])])
    plan = np.array(
        [(start, len(part.weights) // 2, len(part.biases) // TILE) for start, part in zip(starts, parts, strict=True)],
        np.int32,
    )
    return Network(np.concatenate(packed), plan[: len(hidden)], plan[len(hidden) :])


def with_last_inputs(layers: Sequence[Layer], values: NDArray[np.int16]) -> list[Layer]:
    """The same network for auctions whose last inputs all have these values, which then cost nothing."""
    (weights, biases), *rest = layers
    fixed = values.astype(np.int32) @ weights[-len(values) :].astype(np.int32)
    return [Layer(weights[: -len(values)], biases + fixed), *rest]


def _apply(packed: Array, plan: Array, inputs: Array, outputs: Array, is_hidden: bool) -> None:
    pairs, source, target = plan.index(_PAIRS), inputs.block(Index(0)), outputs.block(Index(0))

    def sums_from(biases: Index) -> list[Lanes]:
        def add_pair(sums: tuple[Lanes, ...], pair: Index) -> tuple[Lanes, ...]:
            values, weights = source[pair], biases + (pair + 1) * TILE
            return tuple(add_dot(total, values, packed[weights + place]) for place, total in enumerate(sums))

        sums = repeat(add_pair, tuple(packed[biases + place] for place in range(AT_ONCE)), pairs)
        return [total.signed_shift(WEIGHT_BITS) for total in sums]

    with each(plan.index(_TILES)) as tile:
        for first in range(0, TILE, AT_ONCE):
            sums = sums_from(plan.index(_START) + tile * (pairs + 1) * TILE + first)
            if is_hidden:
                active = [clamp(total, 0, MOST_ACTIVE) for total in sums]
                for place in range(0, AT_ONCE, 2):
                    target[tile * (TILE // 2) + (first + place) // 2] = paired(*active[place : place + 2])
            else:
                for place, total in enumerate(sums):
                    target[tile * TILE + first + place] = total


@lane_code
def _hidden_layer(packed: Array, plan: Array, inputs: Array, outputs: Array) -> None:
    _apply(packed, plan, inputs, outputs, is_hidden=True)


@lane_code
def _head(packed: Array, plan: Array, inputs: Array, outputs: Array) -> None:
    _apply(packed, plan, inputs, outputs, is_hidden=False)


@kernel
def run_hidden(network: Network[Words], inputs: Words, hidden: Words) -> None:
    """`hidden` has room for two layers, which take turns so that the last ends in the first."""
    for layer in range(len(network.hidden)):
        later = len(network.hidden) - 1 - layer
        source = inputs if layer == 0 else hidden[1 - later % 2]
        _hidden_layer(network.packed, network.hidden[layer], source, hidden[later % 2])


@kernel
def run_head(network: Network[Words], head: int, hidden: Words, outputs: Words) -> None:
    _head(network.packed, network.heads[head], hidden[0], outputs)
