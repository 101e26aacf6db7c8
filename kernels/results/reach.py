"""How high each played deal goes, for callers that look at deals one by one."""

from kernels.deals.cards import STRAINS
from kernels.results.settlement import Played, settle
from kernels.simd.arrays import Words, columns
from kernels.simd.cache import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import lanes, minimum
from kernels.simd.tracing import Array, Index, each, lane_code


@lane_code
def _reach_block(played: Played[Array], side: Index, top_level: Index, found: Array, first: Index) -> None:
    with each(STRAINS) as strain:
        result = played.results.block(first)[side * STRAINS + strain]
        deal = settle(result, played.bonuses.block(first)[strain], side.spread(), played.scores)
        found.block(first)[strain] = 2 * minimum(deal.reach, top_level.spread()) + (lanes(1) & deal.capot)


@kernel
def _reach(played: Played[Words], side: int, top_level: int, found: Words, count: int) -> None:
    for first in range(0, count, WIDTH):
        _reach_block(played, side, top_level, found, first)


def reaches(played: Played[Words], side: int, top_level: int, count: int) -> Words:
    """By strain and deal: twice the highest level that the side makes, plus 1 if it makes a capot bid."""
    found = columns(STRAINS, deals=count)
    _reach(played, side, top_level, found, count)
    return found[:, :count]
