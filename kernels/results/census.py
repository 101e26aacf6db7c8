"""Weighted counts over deals: who holds each card and declaration, and the moments of what calls bring."""

from collections.abc import Sequence
from typing import Generic, NamedTuple

import numpy as np

from kernels.deals.cards import SEATS, SUITS
from kernels.deals.dealing import WEIGHT, weights
from kernels.deals.marks import MarkTables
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
def _weigh_marks(deals: Words, count: int, tables: MarkTables, sums: Sums) -> None:
    for seat in range(SEATS):
        for deal in range(count):
            hand = deals[seat, deal]
            in_all_suits = hand & hand >> 8 & hand >> 16 & hand >> 24 & 0xFF
            marks = tables.carres[in_all_suits]
            for suit in range(SUITS):
                holding = hand >> 8 * suit & 0xFF
                marks |= tables.sequences[holding & tables.free[in_all_suits]] | tables.belotes[suit, holding]
            sums[seat, marks] += deals[WEIGHT, deal]


def weight_by_marks(deals: Words, count: int, tables: MarkTables) -> Sums:
    """By seat and byte of marks, the weight of the deals."""
    sums = np.zeros((SEATS, 256), np.int64)
    _weigh_marks(deals, count, tables, sums)
    return sums


class Moments(NamedTuple, Generic[Field]):
    """Sums over deals of weight w, for figures x and y."""

    weight: Field  # Σw
    square: Field  # Σw²
    first: Field  # Σwx, by figure
    square_first: Field  # Σw²x
    square_products: Field  # Σw²xy, by pair of figures


@kernel
def _products(figures: Words, weights: Words, weighted: Words, products: Sums) -> None:
    for kind in range(len(products)):
        for deal in range(len(weights)):
            weighted[0, deal] = 1
            weighted[1, deal] = weights[deal]
        for row in range(len(figures)):
            for deal in range(len(weights)):
                weighted[2 + row, deal] = figures[row, kind, deal] * weights[deal]
        for row in range(len(weighted)):
            for other in range(row + 1):
                total = np.int64(0)
                for deal in range(len(weights)):
                    total += weighted[row, deal] * weighted[other, deal]
                products[kind, row, other] = products[kind, other, row] = total


def moments_of_each(figures: Words, weights: Words) -> list[Moments[Sums]]:
    """For each kind of figure, its moments. `figures` are by call, kind and deal."""
    size = 2 + len(figures)
    products = np.empty((figures.shape[1], size, size), np.int64)
    _products(figures, weights, np.empty((size, len(weights)), np.int32), products)
    return [Moments(each[0, 1], each[1, 1], each[0, 2:], each[1, 2:], each[2:, 2:]) for each in products]


def moments(figures: Sequence[Words] | Words, weights: Words) -> Moments[Sums]:
    by_call = np.ascontiguousarray(figures, np.int32)[:, None]
    return moments_of_each(by_call, np.ascontiguousarray(weights, np.int32))[0]
