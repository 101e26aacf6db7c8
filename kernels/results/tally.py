"""Sums played deals in bins, from which every level of every strain can be priced.

A deal's bin is its strain, whether it makes a capot bid, and the highest level that it makes. The stake is left
out of its margins, `made` and `failed`, so one pass over the deals serves all levels.
"""

from typing import Any, Generic, NamedTuple

import numpy as np

from kernels.deals.cards import STRAINS
from kernels.deals.dealing import weights
from kernels.play.playout import ALL_TRICKS
from kernels.results.settlement import Played, Settlement, settle
from kernels.simd.arrays import Field, Sums, Words, aligned_zeros, columns
from kernels.simd.bins import BIN_SIZE, HALF_BIN, add_to_bins
from kernels.simd.cache import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import clamp, lanes, minimum, where
from kernels.simd.tracing import Array, Index, each, lane_code


class BinSums(NamedTuple, Generic[Field]):
    """Weighted sums over some deals. `made` and `failed` are the net in either case, without the stake."""

    weight: Field
    declarers: Field
    defenders: Field
    pot: Field
    lost_pot: Field
    declarers_keep: Field
    defenders_keep: Field
    square: Field  # this and the rest are weighted by the square of the weight
    square_made: Field
    square_failed: Field
    square_made_twice: Field
    square_failed_twice: Field
    rival: Field  # the net of the contract that the others are compared with
    rival_made: Field
    rival_failed: Field


_FIRST_SQUARED = BinSums._fields.index("square")
_FIELDS_IN_BIN = slice(HALF_BIN - _FIRST_SQUARED, HALF_BIN - _FIRST_SQUARED + len(BinSums._fields))


class StrainSums(NamedTuple, Generic[Field]):
    """Weighted sums of the declarers' card points, of both sides' bonuses in tens, and of capots, bid or not."""

    card_points: Field
    bonus: Field
    their_bonus: Field
    capots: Field


class Tally(NamedTuple, Generic[Field]):
    bins: Field  # by strain, capot, highest level made, and field of `BinSums`
    strains: Field  # by strain, and field of `StrainSums`


class Rival(NamedTuple, Generic[Field]):
    """A contract that the others are compared with, deal by deal."""

    strain: Field
    capot: Field
    level: Field
    stake: Field


NO_RIVAL = Rival(0, 0, 0, 0)


class Terms(NamedTuple, Generic[Field]):
    side: Field  # which declares
    top_level: Field
    deals: Field  # how many


@lane_code
def _tally_block(
    deals: Array, played: Played[Array], terms: Terms[Index], rival: Rival[Index], sums: Tally[Array], first: Index
) -> None:
    def settled(strain: Index) -> Settlement:
        result = played.results.block(first)[terms.side * STRAINS + strain]
        return settle(result, played.bonuses.block(first)[strain], terms.side.spread(), played.scores)

    weight, top_level = weights(deals, first, terms.deals), terms.top_level.spread()
    other, stake = settled(rival.strain), rival.stake.spread()
    rival_makes = other.makes(rival.level.spread(), rival.capot.spread().any())
    rival_net = where(rival_makes, other.made + stake, other.failed - stake) & stake.any()
    with each(STRAINS) as strain:
        deal = settled(strain)
        made, failed = deal.made, deal.failed
        kind = 2 * strain.spread() + (lanes(1) & deal.capot)
        addends = BinSums(
            weight=lanes(1),
            declarers=deal.declarers,
            defenders=deal.defenders,
            pot=deal.pot,
            lost_pot=deal.lost_pot,
            declarers_keep=deal.declarers_keep,
            defenders_keep=deal.defenders_keep,
            square=lanes(1),
            square_made=made,
            square_failed=failed,
            square_made_twice=made * made,
            square_failed_twice=failed * failed,
            rival=rival_net,
            rival_made=rival_net * made,
            rival_failed=rival_net * failed,
        )
        rows = kind * (top_level + 1) + minimum(deal.reach, top_level)
        add_to_bins(sums.bins, rows, weight, addends[:_FIRST_SQUARED], addends[_FIRST_SQUARED:])
        result = played.results.block(first)[terms.side * STRAINS + strain]
        points, capots = clamp(result - 1, 0, ALL_TRICKS - 2), lanes(1) & (result >= ALL_TRICKS)
        for row, value in enumerate(StrainSums(points, deal.bonus, deal.their_bonus, capots)):
            sums.strains.block(Index(0))[strain * len(StrainSums._fields) + row] += weight * value


@kernel
def _tally(deals: Words, played: Played[Words], terms: Terms[int], rival: Rival[int], sums: Tally[Any]) -> None:
    for first in range(0, terms.deals, WIDTH):
        _tally_block(deals, played, terms, rival, sums, first)


def tally(deals: Words, played: Played[Words], terms: Terms[int], rival: Rival[int] = NO_RIVAL) -> Tally[Sums]:
    bins = aligned_zeros((STRAINS, 2, terms.top_level + 1, BIN_SIZE), np.int64)
    strains = columns(STRAINS, len(StrainSums._fields), deals=WIDTH)
    _tally(deals, played, terms, rival, Tally(bins, strains))
    return Tally(bins[..., _FIELDS_IN_BIN], strains.sum(axis=2, dtype=np.int64))
