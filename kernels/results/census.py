"""Weighted counts over deals: who holds each card and declaration, and the moments of what calls bring."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kernels.deals.cards import SEATS, SUITS
from kernels.deals.dealing import WEIGHT, weights
from kernels.deals.marks import MarkTables
from kernels.simd.arrays import Sums, Totals, Words, columns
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


# The place of the first figure in a row of `Moments.products`.
FIRST_FIGURE = 2


class Moments(NamedTuple):
    """Sums over deals of weight w, for figures x and y. There may be a first axis more, for several sets of sums."""

    products: Totals  # of each pair among 1, w, and wx for each figure

    @property
    def weight(self) -> Totals:
        """Σw."""
        return self.products[..., 0, 1]

    @property
    def square(self) -> Totals:
        """Σw²."""
        return self.products[..., 1, 1]

    @property
    def first(self) -> Totals:
        """Σwx, by figure."""
        return self.products[..., 0, FIRST_FIGURE:]

    @property
    def square_first(self) -> Totals:
        """Σw²x, by figure."""
        return self.products[..., 1, FIRST_FIGURE:]

    @property
    def square_products(self) -> Totals:
        """Σw²xy, by pair of figures."""
        return self.products[..., FIRST_FIGURE:, FIRST_FIGURE:]


@kernel
def _products(figures: Words, weights: Words, weighted: Words, products: Sums) -> None:
    for kind in range(len(products)):
        for deal in range(len(weights)):
            weighted[0, deal] = 1
            weighted[1, deal] = weights[deal]
        for row in range(len(figures)):
            for deal in range(len(weights)):
                weighted[FIRST_FIGURE + row, deal] = figures[row, kind, deal] * weights[deal]
        for row in range(len(weighted)):
            for other in range(row + 1):
                total = np.int64(0)
                for deal in range(len(weights)):
                    total += weighted[row, deal] * weighted[other, deal]
                products[kind, row, other] = products[kind, other, row] = total


def moments_of_each(figures: Words, weights: Words) -> list[Moments]:
    """For each kind of figure, its moments. `figures` are by call, kind and deal."""
    size = FIRST_FIGURE + len(figures)
    products = np.empty((figures.shape[1], size, size), np.int64)
    _products(figures, weights, np.empty((size, len(weights)), np.int32), products)
    return list(map(Moments, products))


def moments(figures: Sequence[Words] | Words, weights: Words) -> Moments:
    by_call = np.ascontiguousarray(figures, np.int32)[:, None]
    return moments_of_each(by_call, np.ascontiguousarray(weights, np.int32))[0]
