"""Scores deals that were all played for one contract."""

from typing import Generic, NamedTuple

from kernels.results.settlement import Scorer
from kernels.simd.arrays import Field, Words, columns
from kernels.simd.compiled import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import where
from kernels.simd.tracing import Array, Index, lane_code


class Stakes(NamedTuple, Generic[Field]):
    side: Field  # the declarers'
    level: Field
    capot: Field  # 1 for a capot bid
    doubling: Field
    stake: Field


class Scores(NamedTuple):
    declarers: Words
    defenders: Words
    made: Words  # 1 or 0


@lane_code
def _score_block(played: Array, stakes: Stakes[Index], lookup: Array, found: Array, first: Index) -> None:
    side, level, capot, doubling, stake = (each.spread() for each in stakes)
    deal = Scorer(played.block(first)[1], side, lookup).as_played(played.block(first)[0])
    made = deal.makes(level, capot.any())
    for row, value in enumerate([*deal.scores(stake, made, doubling.none()), where(made, 1, 0)]):
        found.block(first)[row] = value


@kernel
def _score(played: Words, stakes: Stakes[int], lookup: Words, found: Words, count: int) -> None:
    for first in range(0, count, WIDTH):
        _score_block(played, stakes, lookup, found, first)


def contract_scores(results: Words, bonuses: Words, stakes: Stakes[int], lookup: Words) -> Scores:
    """Both sides' scores. `bonuses` are those of the contract's strain, and `lookup` is from `score_lookup`."""
    count = len(results)
    played = columns(2, deals=count)
    found = columns(len(Scores._fields), deals=count)
    played[:, :count] = results, bonuses
    _score(played, stakes, lookup, found, count)
    return Scores(*found[:, :count])


def bonus_tens(bonuses: Words, side: int) -> Words:
    """One side's declarations and belote."""
    tens: Words = (bonuses >> 8 * side & 0xFF) + (bonuses >> 8 * (2 + side) & 0xFF)
    return tens
