"""The chance of winning a match, from any score.

`by_score[ours, theirs]` is for the side that speaks first in the next deal, out of `WON`. Its last row starts
with the chance after a tie at or past the target.

A deal's *edge* says who wins if it takes both sides to the target: 1 for us, -1 for them, 0 for the higher total.
"""

from typing import NamedTuple

import numpy as np

from kernels.simd.arrays import Sums, Words
from kernels.simd.compiled import kernel, step
from kernels.stopping import check_stop

WON = 1 << 20

# Answers take a coarser scale, whose squares can be summed.
CERTAIN = 1 << 14

_USUAL_SCORE = 24


@step
def _after_deal(by_score: Words, ours: int, theirs: int, edge: int, we_spoke_first: bool) -> int:
    """Our chance once a deal has brought the match to this score."""
    target = by_score.shape[1]
    if ours < target and theirs < target:
        return int(WON - by_score[theirs, ours] if we_spoke_first else by_score[ours, theirs])
    if edge and ours >= target and theirs >= target:
        return WON if edge > 0 else 0
    if ours == theirs:
        return int(WON - by_score[target, 0] if we_spoke_first else by_score[target, 0])
    return WON if ours > theirs else 0


@kernel
def _solve(outcomes: Sums, thrown_in: int, by_score: Words, high: int) -> None:
    """Fill in the scores of which the higher is `high`."""
    target = by_score.shape[1]
    deals = thrown_in
    ahead = level = np.int64(0)
    for index in range(len(outcomes)):
        lead = outcomes[index, 3] or outcomes[index, 0] - outcomes[index, 1]
        count = outcomes[index, 2]
        deals = deals + count
        ahead = ahead + count * (lead > 0)
        level = level + count * (lead == 0)
    by_score[target, 0] = WON * (ahead + level + thrown_in) // (deals + level + thrown_in)
    for low in range(high, -1, -1):
        leading = trailing = thrown_in * WON
        for index in range(len(outcomes)):
            ours = outcomes[index, 0]
            theirs = outcomes[index, 1]
            count = outcomes[index, 2]
            edge = outcomes[index, 3]
            leading += count * _after_deal(by_score, high + ours, low + theirs, edge, True)
            trailing += count * _after_deal(by_score, low + ours, high + theirs, edge, True)
        # A deal that is thrown in leads from each of these two positions to the other.
        scale = deals * deals - thrown_in * thrown_in
        by_score[high, low] = (deals * leading - thrown_in * trailing) // scale
        by_score[low, high] = (deals * trailing - thrown_in * leading) // scale


def solve_match(first_side: Words, second_side: Words, target: int, edges: Words | int = 0) -> Words:
    """The chances by score, from the two sides' scores in a sample of deals, and the first side's edges."""
    kinds, counts = np.unique(first_side.astype(np.int64) << 32 | second_side << 2 | edges + 1, return_counts=True)
    outcomes = np.stack([kinds >> 32, (kinds & 0xFFFFFFFF) >> 2, counts, (kinds & 3) - 1], axis=1)
    by_score = np.zeros((target + 1, target), np.int32)
    scored = kinds >> 2 > 0
    outcomes = outcomes[scored]
    thrown_in = int(counts[~scored].sum())
    # Every scored deal raises the higher of the two scores or the lower, so later positions come first.
    for high in range(target - 1, -1, -1):
        check_stop()
        _solve(outcomes, thrown_in, by_score, high)
    return by_score


class MatchState(NamedTuple):
    """Where a match stands before a deal."""

    by_score: Words
    score: tuple[int, int]
    we_speak_first: bool
    by_contract: bool = False  # whether the contract decides when both sides reach the target

    def chances(self, ours: Words, theirs: Words, contract_won: Words | int = 0) -> Words:
        """`chance_after` each of many deals."""
        chances = np.empty(ours.shape, np.int32)
        won = np.full(ours.shape, contract_won, np.int32)
        _chances(self, ours.ravel(), theirs.ravel(), won.ravel(), chances.ravel())
        return chances

    def point_value(self) -> float:
        """The chance of winning that a point of net is worth here, over the swing of a usual deal."""
        ours = np.array([_USUAL_SCORE, 0], np.int32)
        gaining, losing = self.chances(ours, ours[::-1]).tolist()
        return float(gaining - losing) / (2 * _USUAL_SCORE * CERTAIN)


OUTSIDE_A_MATCH = MatchState(np.zeros((0, 0), np.int32), (0, 0), False)


@step
def chance_after(match: MatchState, ours: int, theirs: int, contract_won: int) -> int:
    """Our chance out of `CERTAIN` after a deal with these scores, or 0 `OUTSIDE_A_MATCH`.

    `contract_won` is 1 if we won it, and -1 if they did.
    """
    if not len(match.by_score):
        return 0
    edge = contract_won * match.by_contract
    chance = _after_deal(match.by_score, match.score[0] + ours, match.score[1] + theirs, edge, match.we_speak_first)
    return chance // (WON // CERTAIN)


@kernel
def _chances(match: MatchState, ours: Words, theirs: Words, contract_won: Words, chances: Words) -> None:
    for deal in range(len(chances)):
        chances[deal] = chance_after(match, ours[deal], theirs[deal], contract_won[deal])


def chances_at(by_score: Words, we_spoke_first: bool, ours: Words, theirs: Words, edges: Words | int = 0) -> Words:
    """Our chances, once deals have brought the match to these scores."""
    return MatchState(by_score, (0, 0), we_spoke_first, by_contract=True).chances(ours, theirs, edges)
