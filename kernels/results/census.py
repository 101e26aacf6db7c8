"""Weighted counts over deals: who holds each card, how auctions end, and what they bring."""

import numpy as np

from kernels.deals.dealing import WEIGHT, weights
from kernels.simd.arrays import Sums, Words, columns
from kernels.simd.cache import kernel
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


def moments(values: Words, deals: Words, count: int) -> Sums:
    """For each row x of values: Σw²xy with each row y, then Σwx, Σw²x, Σw and Σw²."""
    rows, weight = len(values), deals[WEIGHT, :count]
    weighted = np.empty((rows + 2, count), np.int32)
    np.multiply(values[:, :count], weight, out=weighted[:rows])
    weighted[rows], weighted[rows + 1] = 1, weight
    products = np.empty((rows + 2, rows + 2), np.int64)
    _products(weighted, products)
    return np.hstack([products[:rows], np.tile(products[-1, rows:], (rows, 1))])
