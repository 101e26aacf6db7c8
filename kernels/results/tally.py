"""Sums played deals in bins, from which every level of every strain can be priced.

A deal's bin is its strain, whether it was a capot, and the highest level that it makes. The stake is left
out of its margins, `made` and `failed`, so one pass over the deals serves all levels.
"""

import numpy as np

from kernels.deals.cards import STRAINS
from kernels.deals.dealing import weights
from kernels.play.playout import ALL_TRICKS
from kernels.results.settlement import Settlement, settle
from kernels.simd.arrays import Sums, Words, aligned_zeros, columns
from kernels.simd.bins import ROW, add_to_rows
from kernels.simd.cache import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import clamp, lanes, minimum, where
from kernels.simd.tracing import Array, Index, each, lane_code

# A rival is the strain, capot, level and stake of a contract that the others are compared with.
NO_RIVAL = np.zeros(4, np.int32)

_BIN_SUMS, _STRAIN_SUMS = 14, 3


@lane_code
def _tally_block(
    deals: Array,
    played: tuple[Array, Array, Array],
    terms: tuple[Index, Index, Index, Array],
    sums: tuple[Array, Array],
    first: Index,
) -> None:
    (results, bonuses, scores), (side, top_level, count, rival), (bins, strains) = played, terms, sums

    def settled(strain: Index) -> Settlement:
        result = results.block(first)[side * STRAINS + strain]
        return settle(result, bonuses.block(first)[strain], side.spread(), scores)

    weight = weights(deals, first, count)
    square = weight * weight
    other = settled(rival.index(0))
    rival_net = where(other.makes(rival[2], rival[1].any()), other.made + rival[3], other.failed - rival[3])
    with each(STRAINS) as strain:
        deal = settled(strain)
        made, failed = square * deal.made, square * deal.failed
        scored = (deal.declarers, deal.defenders, deal.pot, deal.declarers_keep, deal.defenders_keep)
        kind = 2 * strain.spread() + (lanes(1) & deal.capot)
        add_to_rows(
            bins,
            kind * (top_level.spread() + 1) + minimum(deal.reach, top_level.spread()),
            [
                *(weight, *(weight * score for score in scored)),
                *(square, made, failed, made * deal.made, failed * deal.failed),
                *(rival_net * factor & rival[3].any() for factor in (square, made, failed)),
            ],
        )
        points = clamp(results.block(first)[side * STRAINS + strain] - 1, 0, ALL_TRICKS - 2)
        for row, value in enumerate((points, deal.bonus, deal.their_bonus)):
            strains.block(Index(0))[strain * _STRAIN_SUMS + row] += weight * value


@kernel
def _tally(
    deals: Words, played: tuple[Words, Words, Words], terms: tuple[int, int, int, Words], sums: tuple[Sums, Words]
) -> None:
    for first in range(0, terms[2], WIDTH):
        _tally_block(deals, played, terms, sums, first)


def tally(
    deals: Words, played: tuple[Words, Words, Words], side: int, top_level: int, rival: Words, count: int
) -> tuple[Sums, Sums]:
    """The sums of each bin, and each strain's of card points and both bonuses, with `side` declaring.

    `played` is the results, the bonuses and the score table. A rival is only for deals of weight 1.
    """
    bins = aligned_zeros((STRAINS, 2, top_level + 1, ROW), np.int64)
    strains = columns(STRAINS, _STRAIN_SUMS, deals=WIDTH)
    _tally(deals, played, (side, top_level, count, rival), (bins, strains))
    return bins[..., :_BIN_SUMS], strains.sum(axis=2, dtype=np.int64)
