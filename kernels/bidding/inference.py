"""Weighs deals by how well they fit the calls heard.

A call's *surprise* is minus the logarithm of its chance, in sixteenths of a bit. Surprises add.
"""

from functools import reduce

import numpy as np

from kernels.bidding.auction import DOUBLE, PASS, is_capot, level_of, strain_of
from kernels.bidding.bidder import Bidder
from kernels.bidding.model import SCORE, Model
from kernels.bidding.reading import Reader, of_strain
from kernels.deals.dealing import DEAL_ROWS, LOT, WEIGHT
from kernels.simd.arrays import Sums, Words
from kernels.simd.cache import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import Lanes, log2, maximum, minimum, where
from kernels.simd.tracing import Array, Index, lane_code

BIT = 16

# The rows of a verdict: the sum of the calls' surprises, the greatest of them, and by how much the
# last call is priced below the player's own choice.
SURPRISE, WORST, REGRET, VERDICT_ROWS = range(4)

# A deal that is kept has no more need of its lot, so that row takes its greatest surprise.
WORST_CALL = LOT

MOST_SURPRISE = 16 * BIT
MAX_WEIGHT = 127

_SURE_BITS = 24
_SURE = 1 << _SURE_BITS
_SCORE_A_BIT, _POINTS_A_BIT = 1, 4  # what halves the chance of a call, and of a level
_TAIL_FROM = 6 * BIT

# 2 ** (-i / BIT), in 65536ths.
_HALVING = (
    65536,
    62757,
    60097,
    57549,
    55109,
    52773,
    50535,
    48393,
    46341,
    44376,
    42495,
    40693,
    38968,
    37316,
    35734,
    34219,
)


def _chance(surprise: Lanes) -> Lanes:
    """Out of `_SURE`. Far from the model's choice it falls only a quarter as fast: people are not the model."""
    eased = minimum(minimum(surprise, surprise + 3 * _TAIL_FROM >> 2), _SURE_BITS * BIT)
    whole_bits, sixteenths = eased >> 4, eased & BIT - 1
    return _SURE - sixteenths * (_SURE // 2 // BIT) >> whole_bits


def _surprise(chance: Lanes, out_of: Lanes | int) -> Lanes:
    return log2(out_of, BIT) - log2(maximum(chance, 1), BIT)


def _reaches(hope: Lanes, level: Lanes) -> Lanes:
    """The chance of bidding at least this level, among those who bid the strain."""
    spare = hope - 10 * level
    tail = _chance(maximum(spare, -spare) * (BIT // _POINTS_A_BIT)) >> 1
    return where(spare > 0, _SURE - tail, tail)


@lane_code
def _judge(
    model: Model[Array], heard: tuple[Array, Index, Array, Index], appraisals: Array, verdicts: Array, first: Index
) -> None:
    auctions, turn, calls, stride = heard
    call = calls.block(first * stride)[0]
    bidder = Bidder(Reader(model, auctions.block(first * stride), turn), appraisals.block(first))
    now, prospect = bidder.now, bidder.prospect_in(strain_of(call))
    passing, doubling = bidder.pass_and_double
    bidding = [bidder.worth(each, now.lowest) for each in bidder.prospects]
    best = reduce(maximum, [passing, doubling, *bidding])

    def odds(worth: Lanes) -> Lanes:
        return _chance((best - worth) * BIT >> (_SCORE_A_BIT * SCORE).bit_length() - 1)

    worth = where(call.equals(PASS), passing, where(call.equals(DOUBLE), doubling, bidder.worth(prospect, call)))
    plain_bid = level_of(call).any() & ~is_capot(call)
    choice = minimum(where(plain_bid, of_strain(strain_of(call), bidding), worth), best)
    surprise = _surprise(odds(choice), reduce(Lanes.__add__, map(odds, [passing, doubling, *bidding])))

    level, hope = level_of(call), bidder.hope(prospect)
    this_level = where(level > level_of(now.lowest), _reaches(hope, level), _SURE)
    this_level -= _reaches(hope, level + 1) & (level < bidder.highest_level)
    surprise = minimum(surprise + (_surprise(this_level, _SURE) & plain_bid), MOST_SURPRISE)

    verdict = verdicts.block(first)
    verdict[SURPRISE] += surprise
    verdict[WORST] = maximum(verdict[WORST], surprise)
    verdict[REGRET] = maximum(best - worth, 0)


@kernel
def judge(
    model: Model[Words], heard: tuple[Words, int, Words, int], appraisals: Words, verdicts: Words, count: int
) -> None:
    """Add one call to each deal's verdict.

    `heard` is the auctions before the call, its turn, the calls, and a stride: 1 where each deal has a
    column of its own in those arrays, 0 where all share the first block.
    """
    for first in range(0, count, WIDTH):
        _judge(model, heard, appraisals, verdicts, first)


@kernel
def keep_fitting(drawn: Words, verdicts: Words, par: int, kept: Words, filled: int, counts: tuple[int, int]) -> int:
    """Copy the deals that survive to `kept`, from column `filled`, and return how far it is now filled.

    A deal whose surprise is `par` weighs 1. Weights are rounded up or down by lot, which leaves every mean
    unbiased, and a deal of weight 0 is dropped. `counts` is how many were drawn, and how many are wanted.
    """
    for deal in range(counts[0]):
        excess = min(max(verdicts[SURPRISE, deal] - par + 8 * BIT, 0), 30 * BIT)
        weight = ((_HALVING[excess % BIT] << 8 >> excess // BIT) + (drawn[LOT, deal] & 0xFFFF)) >> 16
        if weight and filled < counts[1]:
            for row in range(DEAL_ROWS):
                kept[row, filled] = drawn[row, deal]
            kept[WEIGHT, filled] = min(weight, MAX_WEIGHT)
            kept[WORST_CALL, filled] = verdicts[WORST, deal]
            filled += 1
    return filled


def choose_par(surprises: Words, most_draws: int) -> tuple[int, int]:
    """The surprise that is to weigh 1, and how many draws it then takes to keep a deal.

    It is that of a typical fitting deal, so that few weigh much more; or else as great as `most_draws` needs.
    """
    least = int(surprises.min())
    excess = np.arange(20 * BIT)
    deals = np.bincount(np.minimum(surprises - least, excess[-1]), minlength=len(excess))
    weights: Sums = np.array(_HALVING)[excess % BIT] << 8 >> excess // BIT
    mass = (deals * weights).cumsum()
    kept = deals.cumsum() + (mass[-1] - mass) // weights
    par = max(int(mass.searchsorted(mass[-1] // 3)), int((kept * most_draws >= len(surprises)).argmax()))
    return least + par, -(-len(surprises) // int(kept[par]))
