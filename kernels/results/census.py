"""Weighted counts over deals: who holds each card, and the moments of what calls bring."""

from collections.abc import Sequence
from typing import Generic, NamedTuple

import numpy as np

from kernels.deals.dealing import weights
from kernels.simd.arrays import Field, Sums, Words, columns
from kernels.simd.compiled import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.tracing import Array, Index, each, lane_code


@lane_code
def _count_block(sets: Array, deals: Array, shape: tuple[Index, Index, Index], sums: Array, first: Index) -> None:
    rows, bits, count = shape
    weight = weights(deals, first, count)
    with each(rows) as row, each(bits) as bit:
        sums.block(Index(0))[row * bits + bit] += weight & (sets.block(first)[row] & 1 << bit.spread()).any()


@kernel
def _count(sets: Words, deals: Words, shape: tuple[int, int, int], sums: Words) -> None:
    for first in range(0, shape[2], WIDTH):
        _count_block(sets, deals, shape, sums, first)


def weight_by_bit(sets: Words, bits: int, deals: Words, count: int) -> Sums:
    """For each row of `sets` and each of its low bits, the weight of the deals where that bit is set."""
    sums = columns(len(sets), bits, deals=WIDTH)
    _count(sets, deals, (len(sets), bits, count), sums)
    totals: Sums = sums.sum(axis=2, dtype=np.int64)
    return totals


@kernel
def _products(weighted: Words, products: Sums) -> None:
    for row in range(len(weighted)):
        for other in range(row + 1):
            total = np.int64(0)
            for deal in range(weighted.shape[1]):
                total += weighted[row, deal] * weighted[other, deal]
            products[row, other] = products[other, row] = total


class Moments(NamedTuple, Generic[Field]):
    """Sums over deals of weight w, for figures x and y."""

    weight: Field  # Σw
    square: Field  # Σw²
    first: Field  # Σwx, by figure
    square_first: Field  # Σw²x
    square_products: Field  # Σw²xy, by pair of figures


def moments(figures: Sequence[Words] | Words, weights: Words) -> Moments[Sums]:
    weighted = np.empty((2 + len(figures), len(weights)), np.int32)
    weighted[0] = 1
    weighted[1] = weights
    np.multiply(figures, weights, out=weighted[2:])
    products = np.empty((len(weighted), len(weighted)), np.int64)
    _products(weighted, products)
    return Moments(products[0, 1], products[1, 1], products[0, 2:], products[1, 2:], products[2:, 2:])
