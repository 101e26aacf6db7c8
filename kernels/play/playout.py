"""Plays deals for card points, from the first card to the last.

A *result* is the declarers' card points plus 1, or `NO_TRICKS`, or `ALL_TRICKS`: tricks decide a capot,
and points cannot tell it.
"""

from collections.abc import Callable

from kernels.deals.cards import NO_TRUMP, STRAINS, SUITS, card_points
from kernels.play.layout import Dealt
from kernels.play.maxims import Policy
from kernels.play.no_trump_policy import NO_TRUMP_POLICY
from kernels.play.position import Position, after_trick, opening
from kernels.play.suit_policy import SUIT_POLICY
from kernels.play.tricks import Duties
from kernels.simd.arrays import Words
from kernels.simd.compiled import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import Lanes, where
from kernels.simd.tracing import Array, Index, each, lane_code, repeat

NO_TRICKS = 0
ALL_TRICKS = 164
TRICKS = 8


def result_of(end: Position[Lanes], no_trump: bool) -> Lanes:
    points = card_points(end.won, end.leader_declares.any(), no_trump)
    return where(end.won.none(), NO_TRICKS, where((~end.won).none(), ALL_TRICKS, points + 1))


def _played_out(start: Position[Lanes], policy: Policy, duties: Duties[Index]) -> Lanes:
    last_trick = repeat(lambda position, _trick: after_trick(position, policy, duties), start, TRICKS - 1)
    # Each player has one card left, so the policy's choice is compiled away.
    end = after_trick(last_trick, policy, duties, lambda _place, view, _choice: view.hand)
    return result_of(end, policy.no_trump)


def every_strain(suit_policy: Policy, no_trump_policy: Policy) -> Callable[..., None]:
    """Lane code that plays a block of deals in each strain, with one side declaring."""

    @lane_code
    def play_block(deals: Array, side: Index, duties: Duties[Index], results: Array, first: Index) -> None:
        dealt = Dealt.of(deals.block(first))
        found = results.block(first)
        with each(SUITS) as suit:
            found[side * STRAINS + suit] = _played_out(opening(dealt.with_trumps(suit), side), suit_policy, duties)
        found[side * STRAINS + NO_TRUMP] = _played_out(opening(dealt.plain, side), no_trump_policy, duties)

    return play_block


_play_block = every_strain(SUIT_POLICY, NO_TRUMP_POLICY)


@kernel
def play_out(deals: Words, sides: Words, duties: Duties[int], results: Words, count: int) -> None:
    """Fill `results[side, strain]` with the result of each deal when that side declares."""
    for side in sides:
        for first in range(0, count, WIDTH):
            _play_block(deals, side, duties, results, first)
