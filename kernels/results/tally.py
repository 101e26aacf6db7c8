"""Sums played deals in bins, from which every level of every strain can be priced.

A deal's bin is its strain, whether it makes a capot bid, and the highest level that it makes. The stake is left
out of its margins, `made` and `failed`, so one pass over the deals serves all levels. A deal whose capot playout
succeeds goes into three bins, with the signs that `kernels.results.reach` explains.
"""

from typing import Any, Generic, NamedTuple

import numpy as np

from kernels.deals.cards import STRAINS
from kernels.deals.dealing import weights
from kernels.play.playout import ALL_TRICKS
from kernels.results.settlement import Played, Scorer, Settlement, makes_capot, usual_result
from kernels.simd.arrays import Field, Sums, Words, aligned_zeros, columns
from kernels.simd.bins import BIN_SIZE, HALF_BIN, add_to_bins
from kernels.simd.compiled import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import Lanes, clamp, lanes, minimum, where
from kernels.simd.packing import Packed, append, is_due, new_packed, pop
from kernels.simd.tracing import Array, Index, each, lane_code, lane_numbers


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
    """Weighted sums of the declarers' card points, both sides' bonuses in tens, and the usual playout's capots."""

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


class _Entry(NamedTuple, Generic[Field]):
    """A deal in one strain."""

    strain: Field
    results: Field
    bonuses: Field
    weight: Field
    rival_net: Field


def _add(bins: Array, entry: _Entry[Lanes], deal: Settlement, terms: Terms[Index], sign: int = 1) -> None:
    made = deal.made
    failed = deal.failed
    top_level = terms.top_level.spread()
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
        rival=entry.rival_net,
        rival_made=entry.rival_net * made,
        rival_failed=entry.rival_net * failed,
    )
    signed = [sign * addend for addend in addends]
    rows = (2 * entry.strain + (lanes(1) & deal.capot)) * (top_level + 1) + minimum(deal.reach, top_level)
    add_to_bins(bins, rows, entry.weight, signed[:_FIRST_SQUARED], signed[_FIRST_SQUARED:])


@lane_code
def _tally_block(
    deals: Array,
    played: Played[Array],
    terms: Terms[Index],
    rival: Rival[Index],
    sums: Tally[Array],
    capots: Packed[Array],
    first: Index,
) -> None:
    side = terms.side.spread()
    weight = weights(deals, first, terms.deals)

    def in_strain(strain: Index) -> tuple[Lanes, Lanes]:
        return played.results.block(first)[terms.side * STRAINS + strain], played.bonuses.block(first)[strain]

    results, bonuses = in_strain(rival.strain)
    stake = rival.stake.spread()
    contract = rival.level.spread(), rival.capot.spread().any()
    other = Scorer(bonuses, side, played.scores).contract(results, *contract)
    rival_net = where(other.makes(*contract), other.made + stake, other.failed - stake) & stake.any()
    with each(STRAINS) as strain:
        entry = _Entry(strain.spread(), *in_strain(strain), weight, rival_net)
        scorer = Scorer(entry.bonuses, side, played.scores)
        result = usual_result(entry.results)
        _add(sums.bins, entry, scorer.usual(entry.results), terms)
        append(capots, entry, makes_capot(entry.results))
        points = clamp(result - 1, 0, ALL_TRICKS - 2)
        unbid_capots = lanes(1) & result.equals(ALL_TRICKS)
        for row, value in enumerate(StrainSums(points, scorer.bonus, scorer.their_bonus, unbid_capots)):
            sums.strains.block(Index(0))[strain * len(StrainSums._fields) + row] += weight * value


@lane_code
def _tally_capots(capots: Packed[Array], taken: Index, scores: Array, terms: Terms[Index], bins: Array) -> None:
    """Make the deals just taken from `capots` count as capots at the levels that need every trick, and only there."""
    block = capots.items.block(capots.length.index(0))
    is_taken = lane_numbers() < taken.spread()
    entry = _Entry(*(block[row] & is_taken for row in range(len(_Entry._fields))))
    scorer = Scorer(entry.bonuses, terms.side.spread(), scores)
    usual = scorer.usual(entry.results)
    capot = scorer.capot()
    _add(bins, entry, capot, terms)
    # This cancels that capot at the lower levels, and the usual playout's failure at the higher ones.
    _add(bins, entry, capot._replace(reach=scorer.highest_usual, capot=usual.capot, lost_pot=usual.lost_pot), terms, -1)


@kernel
def _tally(
    deals: Words, played: Played[Words], terms: Terms[int], rival: Rival[int], sums: Tally[Any], capots: Packed[Words]
) -> None:
    for first in range(0, terms.deals, WIDTH):
        _tally_block(deals, played, terms, rival, sums, capots, first)
        while is_due(capots, first + WIDTH >= terms.deals):
            _tally_capots(capots, pop(capots), played.scores, terms, sums.bins)


def tally(deals: Words, played: Played[Words], terms: Terms[int], rival: Rival[int] = NO_RIVAL) -> Tally[Sums]:
    bins = aligned_zeros((STRAINS, 2, terms.top_level + 1, BIN_SIZE), np.int64)
    strains = columns(STRAINS, len(StrainSums._fields), deals=WIDTH)
    _tally(deals, played, terms, rival, Tally(bins, strains), new_packed(len(_Entry._fields), STRAINS))
    return Tally(bins[..., _FIELDS_IN_BIN], strains.sum(axis=2, dtype=np.int64))
