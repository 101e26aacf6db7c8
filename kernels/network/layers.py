"""A small fully connected network in integers, run for a vector of auctions at once.

Each lane holds one auction's numbers, several to a word, and each weight is broadcast to all lanes. Every layer
but the last has rectifiers. A word of inputs that is 0 in every lane is skipped: most of what could be said at the
table has not been.

The inputs and the first layer's weights have 16 bits. All that follows has 8, except in training.
"""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kernels.simd import cpu
from kernels.simd.arrays import Field, Words
from kernels.simd.compiled import inlined
from kernels.simd.dots import BYTES_A_WORD, add_dot, in_one_word
from kernels.simd.lanes import Lanes, clamp
from kernels.simd.tracing import Array, Index, each, lane_code, list_rows_in_use, repeat

# The most that a hidden neuron gives.
MOST_NARROW = (1 << 8) - 1
MOST_WIDE = (1 << 15) - 1

# Outputs are summed a tile at a time, as many at once as the CPU has registers for.
TILE = 8
AT_ONCE = TILE if cpu.VECTOR_BITS == 512 else TILE // 2

# The columns of a network's plan.
_FIRST_WEIGHT, _FIRST_OUTPUT, _WORDS, _TILES = range(4)


class Layer(NamedTuple):
    """The outputs are (inputs @ weights + biases) >> shifts."""

    weights: NDArray[np.int8 | np.int16]  # by input and output
    biases: Words
    shifts: Words


class Network(NamedTuple, Generic[Field]):
    weights: Field  # by layer, tile, word of inputs and output
    biases: Field  # these two by layer and output
    shifts: Field
    plan: Field  # a row for each layer


class WideNetwork(Network[Field]):
    """A network in training, with 16 bits throughout. Kernels are compiled apart for it."""


class Activity(NamedTuple, Generic[Field]):
    """Room for a network to work in."""

    inputs: Field
    hidden: Field  # two layers, which take turns
    outputs: Field
    in_use: Field  # how many of the next layer's words of inputs are not 0, and then which


def _by_tile(weights: NDArray[np.int8 | np.int16]) -> Words:
    inputs, outputs = weights.shape
    a_word = BYTES_A_WORD if weights.dtype == np.int8 else 2
    by_tile = weights.reshape(inputs // a_word, a_word, outputs // TILE, TILE).transpose(2, 0, 3, 1)
    return np.ascontiguousarray(by_tile, f"<i{4 // a_word}").view(np.int32)


def pack(layers: Sequence[Layer]) -> Network[Words]:
    rows = []
    first_weight = 0
    first_output = 0
    for part in (weights := [_by_tile(layer.weights) for layer in layers]):
        tiles, words = part.shape[:2]
        rows.append((first_weight, first_output, words, tiles))
        first_weight = first_weight + part.size
        first_output = first_output + tiles * TILE
    _weights, *by_output = zip(*layers, strict=True)
    flat, biases, shifts = (np.concatenate(arrays, axis=None) for arrays in (weights, *by_output))
    kind = Network if layers[-1].weights.dtype == np.int8 else WideNetwork
    return kind(flat, biases, shifts, np.array(rows, np.int32))


def biases_given(layers: Sequence[Layer], last_inputs: NDArray[np.int16]) -> Words:
    """A row of the network's biases for each row of values that its last inputs may have. Those can then be left 0."""
    biases = np.tile(np.concatenate([layer.biases for layer in layers]), (len(last_inputs), 1))
    weights = layers[0].weights[-last_inputs.shape[1] :]
    biases[:, : weights.shape[1]] += last_inputs.astype(np.int32) @ weights.astype(np.int32)
    return biases


def _layer(is_first: bool = False, is_last: bool = False) -> Callable[..., None]:
    @lane_code
    def apply(network: Network[Array], plan: Array, inputs: Array, in_use: Array, outputs: Array) -> None:
        a_word, most = (2, MOST_WIDE) if isinstance(network, WideNetwork) else (BYTES_A_WORD, MOST_NARROW)
        source = inputs.only_block()
        target = outputs.only_block()

        def outputs_from(first_output: Index, first_weight: Index) -> list[Lanes]:
            def add_word(sums: tuple[Lanes, ...], number: Index) -> tuple[Lanes, ...]:
                word = in_use.index(number + 1)
                values = source[word]
                weights = first_weight + word * TILE
                return tuple(
                    add_dot(total, values, network.weights[weights + place], 2 if is_first else a_word)
                    for place, total in enumerate(sums)
                )

            biases = tuple(network.biases[first_output + place] for place in range(AT_ONCE))
            sums = repeat(add_word, biases, in_use.index(0))
            return [total.signed_shift(network.shifts[first_output + place]) for place, total in enumerate(sums)]

        weights, output, words = (plan.index(column) for column in (_FIRST_WEIGHT, _FIRST_OUTPUT, _WORDS))
        together = 1 if is_last else a_word
        with each(plan.index(_TILES)) as tile:
            for first in range(0, TILE, AT_ONCE):
                found = outputs_from(output + tile * TILE + first, weights + tile * words * TILE + first)
                if not is_last:
                    found = [clamp(value, 0, most) for value in found]
                for place in range(0, AT_ONCE, together):
                    row = tile * (TILE // together) + (first + place) // together
                    target[row] = in_one_word(found[place : place + together])

    return apply


_first_layer = _layer(is_first=True)
_later_layer = _layer()
_last_layer = _layer(is_last=True)


@lane_code
def _list_in_use(plan: Array, inputs: Array, in_use: Array) -> None:
    list_rows_in_use(inputs.only_block(), plan.index(_WORDS), in_use)


@inlined
def run(network: Network[Words], activity: Activity[Words]) -> None:
    inputs = activity.inputs
    last = len(network.plan) - 1
    for layer in range(last):
        outputs = activity.hidden[layer % 2]
        _list_in_use(network.plan[layer], inputs, activity.in_use)
        if layer == 0:
            _first_layer(network, network.plan[layer], inputs, activity.in_use, outputs)
        else:
            _later_layer(network, network.plan[layer], inputs, activity.in_use, outputs)
        inputs = outputs
    _list_in_use(network.plan[last], inputs, activity.in_use)
    _last_layer(network, network.plan[last], inputs, activity.in_use, activity.outputs)
