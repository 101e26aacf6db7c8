"""Defence against a contract that needs every trick. One trick beats it, so nothing is held back."""

from collections.abc import Iterator

import numpy as np

from kernels.deals.cards import NO_TRUMP, SEATS, STRAINS, SUITS, TRUMPS, for_trumps, suits_of
from kernels.deals.dealing import SUIT_PLACES
from kernels.play.maxims import Maxim, Policy, high, low
from kernels.play.no_trump_policy import NO_TRUMP_POLICY
from kernels.play.playout import ALL_TRICKS, UNBID_CAPOT, in_both_orders, play_deal
from kernels.play.suit_policy import SUIT_POLICY
from kernels.play.tricks import Trick
from kernels.play.view import View
from kernels.simd.arrays import Words, columns
from kernels.simd.cache import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import Lanes, where
from kernels.simd.lookup import gather
from kernels.simd.tracing import Array, Index, lane_code

# A capot is listed as its deal, with its strain in this many low bits.
_STRAIN_BITS = 3
_CAPOTS, _RESULTS = range(2)


def _guards_nothing(view: View) -> Lanes:
    return ~view.masters & ~suits_of(view.seconds)


def _lead(view: View, no_trump: bool) -> Iterator[Maxim]:
    if not no_trump:
        # The best trump cannot lose.
        yield high(view.masters & TRUMPS)
    # Cash an ace, first where it is least likely to be ruffed.
    yield high(view.masters & ~view.suits_held(3))
    yield high(view.masters)
    # Do not lead away from a stopper.
    yield low(_guards_nothing(view))


def _follow(view: View, trick: Trick) -> Iterator[Maxim]:
    # Take the trick.
    yield low(view.sure_winners(trick))
    if trick.position == 2:
        # Third hand high.
        yield high(trick.beating)
    # Keep masters, and the guards of second-best cards.
    yield low(_guards_nothing(view))
    yield low(~view.masters)


def against_capot(usual: Policy) -> Policy:
    """The declarers play as they did, and so do the defenders where nothing above applies."""

    def for_defenders(view: View, maxims: Iterator[Maxim]) -> list[Maxim]:
        return [maxim._replace(cards=maxim.cards & ~view.declaring) for maxim in maxims]

    return Policy(
        usual.no_trump,
        lambda view: [*for_defenders(view, _lead(view, usual.no_trump)), *usual.lead(view)],
        lambda view, trick: [*for_defenders(view, _follow(view, trick)), *usual.follow(view, trick)],
    )


def _play_again(deals: Array, side: Index, undertrump: Index, capots: Lanes, policy: Policy) -> Lanes:
    row_length = deals.row_length.spread()
    deal, suit = capots >> _STRAIN_BITS, capots & SUITS - 1
    places = gather(deals, SUIT_PLACES * row_length + deal)
    hands, ranked = in_both_orders([gather(deals, seat * row_length + deal) for seat in range(SEATS)], places)
    if not policy.no_trump:
        hands = [for_trumps(*hand, places.byte(suit)) for hand in zip(hands, ranked, strict=True)]
    result = play_deal(hands, side.spread().none(), undertrump.spread().any(), against_capot(policy), None)
    return where(result.equals(ALL_TRICKS), ALL_TRICKS, UNBID_CAPOT)


@lane_code
def _defend_suits(deals: Array, side: Index, undertrump: Index, lists: Array, first: Index) -> None:
    lists.block(first)[_RESULTS] = _play_again(deals, side, undertrump, lists.block(first)[_CAPOTS], SUIT_POLICY)


@lane_code
def _defend_no_trump(deals: Array, side: Index, undertrump: Index, lists: Array, first: Index) -> None:
    lists.block(first)[_RESULTS] = _play_again(deals, side, undertrump, lists.block(first)[_CAPOTS], NO_TRUMP_POLICY)


@kernel
def _defend(deals: Words, side: int, undertrump: int, results: Words, count: int, lists: Words) -> None:
    for lowest, past_highest in ((0, NO_TRUMP), (NO_TRUMP, STRAINS)):
        listed = np.uint64(0)
        for strain in range(lowest, past_highest):
            for deal in range(count):
                lists[_CAPOTS, listed] = deal << _STRAIN_BITS | strain
                listed += np.uint64(results[side, strain, deal] == ALL_TRICKS)
        for first in range(0, np.int64(listed), WIDTH):
            if lowest == NO_TRUMP:
                _defend_no_trump(deals, side, undertrump, lists, first)
            else:
                _defend_suits(deals, side, undertrump, lists, first)
        for place in range(listed):
            deal, strain = divmod(lists[_CAPOTS, place], 1 << _STRAIN_BITS)
            results[side, strain, deal] = lists[_RESULTS, place]


def defend_capots(deals: Words, side: int, undertrump: int, results: Words, count: int) -> None:
    """Play each of the side's capots again, and mark as `UNBID_CAPOT` those that the defenders then stop."""
    _defend(deals, side, undertrump, results, count, columns(2, deals=SUITS * count + 1))
