"""How high each played deal goes, for callers that look at deals one by one."""

from typing import Generic, NamedTuple

from kernels.deals.cards import STRAINS
from kernels.results.settlement import Played, Scorer, makes_capot
from kernels.simd.arrays import Field, Words, columns
from kernels.simd.compiled import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import minimum, where
from kernels.simd.tracing import Array, Index, each, lane_code


class Reaches(NamedTuple, Generic[Field]):
    """A deal makes the levels up to `usual`, and those above `highest_usual` up to `capot`.

    So the deals that make a level are those whose `usual` is as high, and those whose `capot` is, less those whose
    `highest_usual` is. That is `SIGNS`.
    """

    usual: Field
    capot: Field  # `highest_usual`, where the capot playout fails
    highest_usual: Field


SIGNS = Reaches(1, 1, -1)


@lane_code
def _reach_block(played: Played[Array], side: Index, top_level: Index, found: Array, first: Index) -> None:
    with each(STRAINS) as strain:
        results = played.results.block(first)[side * STRAINS + strain]
        scorer = Scorer(played.bonuses.block(first)[strain], side.spread(), played.scores)
        levels = scorer.usual(results).reach, scorer.capot().reach, scorer.highest_usual
        usual, capot, highest_usual = (2 * minimum(level, top_level.spread()) for level in levels)
        for row, value in enumerate((usual, where(makes_capot(results), capot + 1, highest_usual), highest_usual)):
            found.block(first)[strain + row * STRAINS] = value


@kernel
def _reach(played: Played[Words], side: int, top_level: int, found: Words, count: int) -> None:
    for first in range(0, count, WIDTH):
        _reach_block(played, side, top_level, found, first)


def reaches(played: Played[Words], side: int, top_level: int, count: int) -> Reaches[Words]:
    """Twice the highest level made, by strain and deal. A `capot` has 1 more where a capot bid makes."""
    found = columns(len(Reaches._fields), STRAINS, deals=count)
    _reach(played, side, top_level, found, count)
    return Reaches(*found[..., :count])
