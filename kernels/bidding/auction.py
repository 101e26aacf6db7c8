"""The state of an auction, and its rules.

An array of auctions has a column for each, and they all move in step: turn `t` is seat `t % 4`'s in
every lane. A finished auction hears passes from then on.

A call is a word. A bid has its level in the low byte, then its strain, then a bit for capot.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

from kernels.deals.cards import SEATS, STRAINS
from kernels.simd.arrays import Words, columns
from kernels.simd.lanes import Lanes, Mask, Operand, lanes, maximum, where
from kernels.simd.tracing import Array, Block, Index

PASS, CAPOT, DOUBLE = 0, 1 << 11, 1 << 12  # to double is to coinche or to surcoinche
CAPOT_LEVEL = 25

# BID: the standing bid, or PASS. DECLARERS: its side. PASSES_LEFT: how many in a row would end the auction.
# NAMED: for each seat, a bit for each strain that it has bid.
# SHOWN: for each seat and strain, the hand value that its calls suggest.
BID, DECLARERS, DOUBLING, PASSES_LEFT, NAMED = range(5)
SHOWN = NAMED + SEATS
AUCTION_ROWS = SHOWN + SEATS * STRAINS

# Places in the array of an auction's rules. Multipliers go by doubling, for suits and then for no-trump.
MIN_BID, MAX_BID, MAX_CAPOT, JUMPS, PASSES_TO_END, HAS_NO_TRUMP = range(6)
MULTIPLIERS_ROW = 1

_PASSES_AFTER_COINCHE = 3


def new_auctions(count: int) -> Words:
    auctions = columns(AUCTION_ROWS, deals=count)
    auctions[PASSES_LEFT] = SEATS
    return auctions


def calls_row(calls: Sequence[int]) -> Words:
    row = columns(1, deals=len(calls))
    row[0, : len(calls)] = calls
    return row


def bid_word(level: int, strain: int, capot: bool) -> int:
    return level | strain << 8 | CAPOT * capot


def level_of(call: Lanes) -> Lanes:
    return call & 0xFF


def strain_of(call: Lanes) -> Lanes:
    return call >> 8 & 7


def is_capot(call: Lanes) -> Mask:
    return (call & CAPOT).any()


def in_strain(bid: Lanes, strain: Operand) -> Lanes:
    return bid | lanes(strain) << 8


class Turn(NamedTuple):
    """An auction as the player on turn finds it."""

    bid: Lanes
    ours: Mask  # whose the standing bid is; neither, before the first
    theirs: Mask
    doubling: Lanes
    passes_left: Lanes
    lowest: Lanes  # the lowest legal bid, in no strain yet, or PASS if there is none
    lowest_capot: Lanes

    @classmethod
    def of(cls, auction: Block, turn: Index, rules: Array) -> Self:
        bid, doubling, passes_left = auction[BID], auction[DOUBLING], auction[PASSES_LEFT]
        ours = auction[DECLARERS].equals((turn & 1).spread())
        bidding = doubling.none() & passes_left.any()
        plain, capot = maximum(level_of(bid) + 1, rules[MIN_BID]), maximum(level_of(bid) + 1, CAPOT_LEVEL)
        lowest_capot = (capot | CAPOT) & (bidding & (capot <= rules[MAX_CAPOT]))
        lowest = where(bidding & (plain <= rules[MAX_BID]) & ~is_capot(bid), plain, lowest_capot)
        return cls(bid, bid.any() & ours, bid.any() & ~ours, doubling, passes_left, lowest, lowest_capot)

    @property
    def may_double(self) -> Mask:
        return self.passes_left.any() & (self.theirs & self.doubling.none() | self.ours & self.doubling.equals(1))


def record_call(auction: Block, turn: Index, rules: Array, call: Lanes) -> None:
    """Move the auction on by one legal call."""
    bids, doubles, doubling = level_of(call).any(), call.equals(DOUBLE), auction[DOUBLING]
    after_double = lanes(_PASSES_AFTER_COINCHE) & doubling.none()
    after_pass = maximum(auction[PASSES_LEFT] - 1, 0)
    auction[PASSES_LEFT] = where(bids, rules[PASSES_TO_END], where(doubles, after_double, after_pass))
    auction[DOUBLING] = where(doubles, doubling + 1, doubling)
    auction[BID] = where(bids, call, auction[BID])
    auction[DECLARERS] = where(bids, (turn & 1).spread(), auction[DECLARERS])
    auction[(turn & 3) + NAMED] |= 1 << strain_of(call) & bids
