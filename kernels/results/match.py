"""The chance of winning a match, from any score.

`table[ours, theirs]` is for the side that speaks first in the next deal, out of `WON`. Its last row starts
with the chance after a tie at or past the target.
"""

from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable

from kernels.simd.arrays import Sums, Words
from kernels.simd.cache import kernel

WON = 1 << 20

# Answers take a coarser scale, whose squares can be summed.
CERTAIN = 1 << 14

_USUAL_SCORE = 24


@register_jitable(forceinline=True)  # type: ignore[untyped-decorator]
def _after_deal(table: Words, ours: int, theirs: int, we_spoke_first: bool) -> int:
    """Our chance once a deal has brought the match to this score."""
    target = table.shape[1]
    if ours < target and theirs < target:
        return int(WON - table[theirs, ours] if we_spoke_first else table[ours, theirs])
    if ours == theirs:
        return int(WON - table[target, 0] if we_spoke_first else table[target, 0])
    return WON if ours > theirs else 0


@kernel
def _solve(outcomes: Sums, thrown_in: int, table: Words) -> None:
    target = table.shape[1]
    deals = thrown_in
    ahead = level = np.int64(0)
    for index in range(len(outcomes)):
        ours, theirs, count = outcomes[index, 0], outcomes[index, 1], outcomes[index, 2]
        deals, ahead, level = deals + count, ahead + count * (ours > theirs), level + count * (ours == theirs)
    table[target, 0] = WON * (ahead + level + thrown_in) // (deals + level + thrown_in)
    # Every scored deal raises the higher of the two scores or the lower, so later positions come first.
    for high in range(target - 1, -1, -1):
        for low in range(high, -1, -1):
            leading = trailing = thrown_in * WON
            for index in range(len(outcomes)):
                ours, theirs, count = outcomes[index, 0], outcomes[index, 1], outcomes[index, 2]
                leading += count * _after_deal(table, high + ours, low + theirs, True)
                trailing += count * _after_deal(table, low + ours, high + theirs, True)
            # A deal that is thrown in leads from each of these two positions to the other.
            scale = deals * deals - thrown_in * thrown_in
            table[high, low] = (deals * leading - thrown_in * trailing) // scale
            table[low, high] = (deals * trailing - thrown_in * leading) // scale


def solve_match(first_side: Words, second_side: Words, target: int) -> Words:
    """The table, from the two sides' scores in a sample of deals."""
    pairs, counts = np.unique(first_side.astype(np.int64) << 32 | second_side, return_counts=True)
    outcomes = np.stack([pairs >> 32, pairs & 0xFFFFFFFF, counts], axis=1)
    table = np.zeros((target + 1, target), np.int32)
    _solve(outcomes[pairs > 0], int(counts[pairs == 0].sum()), table)
    return table


@kernel
def _chances(table: Words, we_spoke_first: bool, ours: Words, theirs: Words, chances: Words) -> None:
    for deal in range(len(chances)):
        chances[deal] = _after_deal(table, ours[deal], theirs[deal], we_spoke_first) // (WON // CERTAIN)


def chances_at(table: Words, we_spoke_first: bool, ours: Words, theirs: Words) -> Words:
    """Our chances out of `CERTAIN`, once deals have brought the match to these scores."""
    chances = np.empty(ours.shape, np.int32)
    _chances(table, we_spoke_first, ours.ravel(), theirs.ravel(), chances.ravel())
    return chances


class MatchState(NamedTuple):
    """Where a match stands before a deal."""

    table: Words
    score: tuple[int, int]
    we_speak_first: bool

    def chances(self, ours: Words, theirs: Words) -> Words:
        """Our chances after deals with these scores."""
        return chances_at(self.table, self.we_speak_first, ours + self.score[0], theirs + self.score[1])

    def needs(self) -> tuple[int, ...]:
        """What the side that speaks first needs to reach the target, and then the other side."""
        needs = tuple(max(self.table.shape[1] - score, 1) for score in self.score)
        return needs if self.we_speak_first else needs[::-1]

    def point_value(self) -> float:
        """The chance of winning that a point of net is worth here, over the swing of a usual deal."""
        ours = np.array([_USUAL_SCORE, 0], np.int32)
        gaining, losing = self.chances(ours, ours[::-1]).tolist()
        return float(gaining - losing) / (2 * _USUAL_SCORE * CERTAIN)
