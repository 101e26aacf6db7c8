"""What the player on turn knows, as a network's inputs. No other hand is read.

Inputs are fixed-point numbers of about `ONE`. Those of the hand come first. The rest are the same for
every hand that hears an auction, since only suits that nobody has bid can change places.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from kernels.auction.calls import is_capot, level_of, strain_of
from kernels.auction.habits import TOLD_HABITS, signed_bytes
from kernels.auction.rules import Limits, room_in
from kernels.auction.state import NO_MATCH, Auction, manner_of
from kernels.deals.cards import NO_TRUMP, POT, SEATS, holds_all
from kernels.deals.declarations import belote, declarations
from kernels.network.house_rules import HouseRules
from kernels.simd.lanes import Lanes, Mask, clamp, lanes, minimum, popcount, where
from kernels.simd.tracing import Array

ONE = 256
HAND_INPUTS = 56
INPUTS = 228

_JACK_AND_NINE = 0b00010100
_ACE_AND_TEN = 0b10001000
_HIGHEST_LEVEL_TOLD = 48

# The habits, the chance of being sound, and how well the player is known.
_REPUTATION_INPUTS = TOLD_HABITS + 2


def _flag(truth: Mask) -> Lanes:
    return lanes(ONE) & truth


def _ramp(value: Lanes, start: int, end: int) -> Lanes:
    """0 up to `start`, and `ONE` from `end`."""
    return clamp(value - start, 0, end - start) * (ONE * ONE // (end - start)) >> 8


def _height(level: Lanes) -> Lanes:
    return (minimum(level, _HIGHEST_LEVEL_TOLD) - 7) * (ONE // 5) & level.any()


def hand_inputs(hand: Lanes, suits: Sequence[Lanes], bonuses: Array) -> Iterator[Lanes]:
    for suit in suits:
        holding = hand.byte(suit)
        yield from (_flag((holding & 1 << rank).any()) for rank in range(8))
        yield (popcount(holding) - 2) * (ONE // 2)
        yield from map(_flag, (holding.none(), holds_all(holding, _JACK_AND_NINE), holds_all(holding, _ACE_AND_TEN)))
        yield minimum(belote(holding, bonuses, 0), 8) * (ONE // 2)
    with_trumps, without = (declarations(hand, bonuses, no_trump) for no_trump in (False, True))
    yield from (minimum(held.total, 40) * (ONE // 5) for held in (with_trumps, without))
    yield _ramp(with_trumps.best_value, 0, 5)
    yield with_trumps.best_rank * (ONE // 8)


def _calls_heard(auction: Auction[Lanes], suits: Sequence[Lanes]) -> Iterator[Lanes]:
    for seat in auction.seats:
        levels = [(seat.first_levels.byte(suit), seat.last_levels.byte(suit)) for suit in suits]
        for first, last in [*levels, (seat.no_trump_levels.byte(0), seat.no_trump_levels.byte(1))]:
            yield from (_flag(first.any()), _height(first), _height(last))
        manner = manner_of(seat)
        yield minimum(manner.last_jump, 8) * (ONE // 2)
        yield minimum(manner.bids, 4) * (ONE // 2)
        yield from (manner.passed_first * ONE, manner.passed_last * ONE)


def _standing_bid(auction: Auction[Lanes], limits: Limits[Lanes], suits: Sequence[Lanes]) -> Iterator[Lanes]:
    bid = auction.bid
    room = room_in(auction, limits)
    yield from (_flag(bid.any() & strain_of(bid).equals(strain)) for strain in (*suits, NO_TRUMP))
    yield from (auction.ours * ONE, _flag(bid.any() & auction.ours.none()))
    yield _height(room.lowest)
    yield from (_ramp(room.lowest, *ends) for ends in ((10, 12), (12, 14), (14, 17), (17, 25)))
    yield from map(_flag, (is_capot(bid), auction.doubling.any(), auction.passes_left <= 1, auction.passes_left <= 2))
    yield from (_flag(room.lowest > limits.max_bid), _ramp(room.lowest - limits.max_bid, -4, 0))
    yield from (_flag((auction.turn & SEATS - 1).equals(seat)) for seat in range(SEATS))


def _match(auction: Auction[Lanes], stake: Lanes) -> Iterator[Lanes]:
    needs = (auction.our_need, auction.their_need)
    ours = auction.ours.any()
    for need in needs:
        yield from (ONE - _ramp(need, *ends) for ends in ((0, 10), (10, 24), (24, 48), (48, 110)))
    yield clamp(auction.their_need - auction.our_need, -128, 128) * (ONE // 64)
    yield _flag(auction.our_need < NO_MATCH)
    # Whether the standing bid would end the match by making, and by failing.
    yield _ramp(stake + level_of(auction.bid) - where(ours, *needs), -6, 0) & auction.bid.any()
    yield _ramp(stake + POT - where(ours, *reversed(needs)), -6, 0) & auction.bid.any()


def public_inputs(
    auction: Auction[Lanes], limits: Limits[Lanes], suits: Sequence[Lanes], stake: Lanes, rules: Array
) -> Iterator[Lanes]:
    """`stake` is the standing bid's, and `rules` has `HouseRules.as_inputs`."""
    yield from _calls_heard(auction, suits)
    yield from _standing_bid(auction, limits, suits)
    yield from _match(auction, stake)
    for other in auction.seats[1:]:
        yield from (each * (ONE // 32) for each in islice(signed_bytes(other.reputation), _REPUTATION_INPUTS))
    yield from (rules[place] for place in range(len(HouseRules._fields)))
