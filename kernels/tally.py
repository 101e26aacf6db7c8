"""Sums played deals in bins, from which every level of every strain can be priced.

A deal's bin is its strain, whether it was a capot, and the highest level that it makes. The stake is left
out of its margins, `made` and `failed`, so one pass over the deals serves all levels.
"""

import numpy as np

from kernels.arrays import Sums, Words, columns
from kernels.cache import kernel
from kernels.cards import STRAINS
from kernels.cpu import WIDTH
from kernels.deal import WEIGHT
from kernels.lanes import clamp, lanes, minimum
from kernels.playout import ALL_TRICKS
from kernels.settlement import settle
from kernels.tracing import Array, Index, each, lane_code

# Sums with the deal's weight, then with its square, then with the net of a rival contract.
BIN_SUMS = (
    *("weight", "declarers", "defenders", "pot", "declarers_keep", "defenders_keep"),
    *("square", "square_made", "square_failed", "square_made_twice", "square_failed_twice"),
    *("rival", "rival_made", "rival_failed"),
)
STRAIN_SUMS = ("card_points", "bonus", "their_bonus")
NO_RIVAL = (0, 0, 0, 0)

# The rows of a ledger, which holds one block's settlements. Two runs of them follow the sums above.
_CAPOT, _REACH, _MADE, _FAILED, _SCORES, _MEANS, _LEDGER_ROWS = 0, 1, 2, 3, 4, 9, 12
_SQUARE, _RIVAL = BIN_SUMS.index("square"), BIN_SUMS.index("rival")


@lane_code
def _settle_block(
    results: Array, bonuses: Array, table: Array, side: Index, top: Index, ledger: Array, first: Index
) -> None:
    with each(STRAINS) as strain:
        result = results.block(first)[side * STRAINS + strain]
        deal = settle(result, bonuses.block(first)[strain], side.spread(), table)
        rows = (
            *(lanes(1) & deal.capot, minimum(deal.reach, top.spread())),
            *(deal.declarers - deal.defenders, 2 * deal.declarers_keep - deal.pot),
            *(deal.declarers, deal.defenders, deal.pot, deal.declarers_keep, deal.defenders_keep),
            *(clamp(result - 1, 0, ALL_TRICKS - 2), deal.bonus, deal.their_bonus),
        )
        for row, values in enumerate(rows):
            ledger.block(Index(0))[strain * _LEDGER_ROWS + row] = values


@kernel
def _tally(
    deals: Words,
    played: tuple[Words, Words, Words],
    side: int,
    rival: tuple[int, int, int, int],
    ledger: Words,
    sums: tuple[Sums, Sums],
    count: int,
) -> None:
    (results, bonuses, table), (bins, strains) = played, sums
    rival_strain, rival_capot, rival_level, rival_stake = rival
    for first in range(0, count, WIDTH):
        _settle_block(results, bonuses, table, side, bins.shape[2] - 1, ledger, first)
        for lane in range(min(WIDTH, count - first)):
            weight = np.int64(deals[WEIGHT, first + lane])
            square = weight * weight
            other = ledger[rival_strain, :, lane]
            makes = other[_REACH] >= rival_level and other[_CAPOT] >= rival_capot
            rival_net = other[_MADE] + rival_stake if makes else other[_FAILED] - rival_stake
            for strain in range(STRAINS):
                own = ledger[strain, :, lane]
                made, failed = np.int64(own[_MADE]), np.int64(own[_FAILED])
                sum_of = bins[strain, np.uint32(own[_CAPOT]), np.uint32(own[_REACH])]
                sum_of[0] += weight
                for row in range(_MEANS - _SCORES):
                    sum_of[1 + row] += weight * own[_SCORES + row]
                sum_of[_SQUARE] += square
                sum_of[_SQUARE + 1] += square * made
                sum_of[_SQUARE + 2] += square * failed
                sum_of[_SQUARE + 3] += square * made * made
                sum_of[_SQUARE + 4] += square * failed * failed
                if rival_stake:
                    sum_of[_RIVAL] += square * rival_net
                    sum_of[_RIVAL + 1] += square * rival_net * made
                    sum_of[_RIVAL + 2] += square * rival_net * failed
                for row in range(_LEDGER_ROWS - _MEANS):
                    strains[strain, row] += weight * own[_MEANS + row]


def tally(
    deals: Words,
    played: tuple[Words, Words, Words],
    side: int,
    top_level: int,
    rival: tuple[int, int, int, int],
    count: int,
) -> tuple[Sums, Sums]:
    """`BIN_SUMS` by strain, capot and level, and `STRAIN_SUMS` by strain, with `side` declaring.

    `played` is the results, the bonuses and the score table. `rival` is the strain, capot, level and stake
    of a contract that the others are to be compared with deal by deal, or `NO_RIVAL`.
    """
    bins = np.zeros((STRAINS, 2, top_level + 1, len(BIN_SUMS)), np.int64)
    sums = bins, np.zeros((STRAINS, len(STRAIN_SUMS)), np.int64)
    _tally(deals, played, side, rival, columns(STRAINS, _LEDGER_ROWS, deals=WIDTH), sums, count)
    return sums
