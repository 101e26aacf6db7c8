"""Which calls are legal, and how a call changes the state of the auction."""

from typing import Generic, NamedTuple

from kernels.auction.calls import CAPOT_LEVEL, DOUBLE, PASS, is_capot, level_of, strain_of
from kernels.auction.state import Auction, Manner, Seat, manner_of
from kernels.deals.cards import NO_TRUMP, SEATS
from kernels.deals.random import GOLDEN_RATIO, scrambled
from kernels.simd.arrays import Field
from kernels.simd.lanes import Lanes, Mask, bytes_where, lanes, maximum, minimum, popcount, where
from kernels.simd.tracing import Array

_PASSES_AFTER_COINCHE = 3


class Limits(NamedTuple, Generic[Field]):
    """The rules that say which calls are legal."""

    min_bid: Field
    max_bid: Field
    max_capot: Field
    jumps: Field
    passes_to_end: Field
    no_trump: Field


def limits_in(array: Array) -> Limits[Lanes]:
    return Limits(*(array[place] for place in range(len(Limits._fields))))


class Room(NamedTuple):
    """The levels that are left to bid. Where a lowest is above its highest, there are none."""

    lowest: Lanes
    highest: Lanes
    lowest_capot: Lanes
    highest_capot: Lanes


def room_in(auction: Auction[Lanes], limits: Limits[Lanes]) -> Room:
    bidding = auction.doubling.none() & auction.passes_left.any()
    next_level = level_of(auction.bid) + 1
    lowest = maximum(next_level, limits.min_bid)
    highest = where(limits.jumps.any(), limits.max_bid, minimum(lowest, limits.max_bid))
    return Room(
        lowest,
        highest & (bidding & ~is_capot(auction.bid)),
        maximum(next_level, CAPOT_LEVEL),
        limits.max_capot & bidding,
    )


def may_double(auction: Auction[Lanes]) -> Mask:
    """A coinche is for the defenders of a plain bid, and a surcoinche for the declarers of a coinched one."""
    return auction.passes_left.any() & auction.bid.any() & auction.doubling.equals(auction.ours)


def _having_said(seat: Seat[Lanes], call: Lanes, jump: Lanes, first_turn: Mask) -> Seat[Lanes]:
    level = level_of(call)
    strain = strain_of(call)
    passes = call.equals(PASS)
    bids = level.any()
    in_no_trump = strain.equals(NO_TRUMP)
    suit = lanes(0xFF) << 8 * (strain & 3) & (bids & ~in_no_trump)
    in_suit = level * 0x01010101 & suit
    first_no_trump = where(seat.no_trump_levels.any(), seat.no_trump_levels & 0xFF, level)
    before = manner_of(seat)
    manner = Manner(
        last_jump=where(bids, jump, before.last_jump),
        bids=before.bids + (lanes(1) & bids),
        passed_first=before.passed_first | lanes(1) & (passes & first_turn),
        passed_last=lanes(1) & passes,
    )
    return seat._replace(
        first_levels=seat.first_levels | in_suit & bytes_where(seat.first_levels, "==", 0),
        last_levels=seat.last_levels & ~suit | in_suit,
        no_trump_levels=where(in_no_trump, first_no_trump | level << 8, seat.no_trump_levels),
        manner=sum((value << 8 * place for place, value in enumerate(manner)), lanes(0)),
    )


def digested(digest: tuple[Lanes, Lanes], word: Lanes) -> tuple[Lanes, Lanes]:
    """A 64-bit digest with one more word in it."""
    first = scrambled(digest[0] + word + GOLDEN_RATIO)
    return scrambled(digest[1] + first), first


def after(auction: Auction[Lanes], limits: Limits[Lanes], call: Lanes) -> Auction[Lanes]:
    """The auction one legal call later, as the next player finds it."""
    bids = level_of(call).any()
    doubles = call.equals(DOUBLE)
    speaker, *others = auction.seats
    said = _having_said(speaker, call, level_of(call) - room_in(auction, limits).lowest, auction.turn < SEATS)
    mentioned = bytes_where(auction.mentions, "!=", 0)
    newly_mentioned = bytes_where(said.first_levels, "!=", 0) & ~mentioned
    after_double = lanes(_PASSES_AFTER_COINCHE) & auction.doubling.none()
    after_pass = maximum(auction.passes_left - 1, 0)
    history, more_history = digested((auction.history, auction.more_history), call)
    return auction._replace(
        turn=auction.turn + 1,
        bid=where(bids, call, auction.bid),
        ours=(auction.ours ^ 1) & (auction.bid.any() & ~bids),
        doubling=auction.doubling + (lanes(1) & doubles),
        passes_left=where(bids, limits.passes_to_end, where(doubles, after_double, after_pass)),
        mentions=auction.mentions | ((popcount(mentioned) >> 3) + 1) * 0x01010101 & newly_mentioned,
        our_need=auction.their_need,
        their_need=auction.our_need,
        history=history,
        more_history=more_history,
        seats=(*others, said),
    )
