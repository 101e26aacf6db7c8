"""How high each played deal goes, for callers that look at deals one by one."""

from typing import Generic, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kernels.deals.cards import STRAINS
from kernels.results.settlement import Played, Scorer, makes_capot
from kernels.simd.arrays import Field, Sums, Words, columns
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


@kernel
def _weigh(
    reaches: Reaches[Words], weights: Words, marks: NDArray[np.bool_], groups: Words, by_mark: Sums, by_group: Sums
) -> None:
    for strain in range(STRAINS):
        for deal in range(len(weights)):
            # Where the capot playout fails, the last two reaches would only cancel.
            for part in range(len(SIGNS) if reaches.capot[strain, deal] & 1 else 1):
                reach = reaches[part][strain, deal]
                weight = SIGNS[part] * weights[deal]
                by_group[strain, reach, groups[strain, deal]] += weight
                for mark in range(marks.shape[1]):
                    by_mark[strain, reach, mark] += weight * marks[strain, mark, deal]


def weights_by_reach(
    reaches: Reaches[Words], weights: Words, marks: NDArray[np.bool_], groups: Words, group_count: int, top_level: int
) -> tuple[Sums, Sums]:
    """By strain, mark, highest level made and capot, the weight of the deals; and the same by group.

    `marks` says which deals have each mark in each strain, and `groups` has a deal's group in each.
    """
    by_mark, by_group = (
        np.zeros((STRAINS, 2 * (top_level + 1), size), np.int64) for size in (marks.shape[1], group_count)
    )
    _weigh(reaches, weights, marks, groups, by_mark, by_group)
    shape = STRAINS, -1, top_level + 1, 2
    return by_mark.swapaxes(1, 2).reshape(shape), by_group.swapaxes(1, 2).reshape(shape)
