"""Plays on from any point of a deal, the middle of a trick included.

An array of *moments* has a column for each deal: a `Position`, and then the cards that are in its next trick so far,
with 0 for those to come. Those cards need not have left their hands. Deals in one array may be at different points.
"""

from collections.abc import Callable
from typing import Generic, NamedTuple

import numpy as np

from kernels.deals.cards import SEATS
from kernels.play.capot_policy import NO_TRUMP_CAPOT_POLICY, SUIT_CAPOT_POLICY
from kernels.play.maxims import Policy
from kernels.play.no_trump_policy import NO_TRUMP_POLICY
from kernels.play.playout import result_of
from kernels.play.position import POSITION_ROWS, Position, after_trick
from kernels.play.suit_policy import SUIT_POLICY
from kernels.play.tricks import Duties
from kernels.play.view import View
from kernels.simd.arrays import Field, Words, columns
from kernels.simd.compiled import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import Lanes, lanes, where
from kernels.simd.tracing import Array, Index, each, lane_code

TRICK = POSITION_ROWS
MOMENT_ROWS = POSITION_ROWS + SEATS


class Play(NamedTuple):
    """How some deals are played."""

    no_trump: bool
    every_trick: bool  # whether the contract needs them all
    duties: Duties[int]


class Turns(NamedTuple, Generic[Field]):
    """A trick, with a row for each of its four places."""

    cards: Field
    legal: Field  # what could have been played
    favoured: Field  # by the policy, where the card was given


# The row of a record that follows those of its `Turns`.
_RESULT = len(Turns._fields) * SEATS


def _onward(policy: Policy) -> Callable[..., None]:
    @lane_code
    def play_block(moments: Array, duties: Duties[Index], tricks: Index, found: Array, first: Index) -> None:
        moment = moments.block(first)
        record = found.block(first)

        def referee(place: int, view: View, choice: Lanes) -> Lanes:
            card = where(moment[TRICK + place].any(), moment[TRICK + place], choice)
            moment[TRICK + place] = lanes(0)
            record[place] = card
            record[SEATS + place] = view.legal
            record[2 * SEATS + place] = choice
            return card

        for place in range(SEATS):
            moment[place] |= moment[TRICK + place]
        with each(tricks):
            for row, value in enumerate(after_trick(Position.of(moment), policy, duties, referee).flat()):
                moment[row] = value
        record[_RESULT] = result_of(Position.of(moment), policy.no_trump)

    return play_block


_suits = _onward(SUIT_POLICY)
_no_trump = _onward(NO_TRUMP_POLICY)
_suit_capots = _onward(SUIT_CAPOT_POLICY)
_no_trump_capots = _onward(NO_TRUMP_CAPOT_POLICY)


@kernel
def _play_tricks(moments: Words, play: Play, tricks: int, found: Words, count: int) -> None:
    for first in range(0, count, WIDTH):
        if play.every_trick and play.no_trump:
            _no_trump_capots(moments, play.duties, tricks, found, first)
        elif play.every_trick:
            _suit_capots(moments, play.duties, tricks, found, first)
        elif play.no_trump:
            _no_trump(moments, play.duties, tricks, found, first)
        else:
            _suits(moments, play.duties, tricks, found, first)


def new_moments(count: int) -> Words:
    return columns(MOMENT_ROWS, deals=count)


def _played(moments: Words, play: Play, tricks: int, count: int) -> Words:
    found = columns(_RESULT + 1, deals=count)
    _play_tricks(moments, play, tricks, found, count)
    return found[:, :count]


def finish_trick(moments: Words, play: Play, count: int) -> Turns[Words]:
    """Move each deal on to the end of its trick, and tell how that went."""
    return Turns(*np.split(_played(moments, play, 1, count)[:_RESULT], len(Turns._fields)))


def finish_deal(moments: Words, play: Play, count: int) -> Words:
    """Move each deal on to its end, and return the results."""
    last_hands = (moments[SEATS - 1, :count] | moments[TRICK + SEATS - 1, :count]).view(np.uint32)
    results: Words = _played(moments, play, int(np.bitwise_count(last_hands).max()), count)[_RESULT]
    return results
