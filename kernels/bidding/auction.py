"""The state of an auction, and its rules.

An array of auctions has a row for each, which `Auction.of` names. The seats turn after every call, so that
the player on turn is always first, and auctions at different turns can share a vector.

A call is a word. A bid has its level in the low byte, then its strain, then a bit for capot.
"""

from collections.abc import Iterator
from itertools import count, islice
from typing import Any, Generic, NamedTuple

import numpy as np

from kernels.deals.cards import NO_TRUMP, SEATS
from kernels.deals.random import GOLDEN_RATIO, scrambled
from kernels.simd.arrays import Field, Words
from kernels.simd.lanes import Lanes, Mask, Operand, bytes_where, lanes, maximum, minimum, popcount, where
from kernels.simd.tracing import Array, Block

PASS, CAPOT, DOUBLE = 0, 1 << 11, 1 << 12  # to double is to coinche or to surcoinche
CAPOT_LEVEL = 25
POT = 16  # what the cards of a deal score

# What both sides need when there is no match to win.
NO_MATCH = 4095

_PASSES_AFTER_COINCHE = 3
_HABIT_WORDS, _REPUTATION_WORDS = 3, 3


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


class Seat(NamedTuple, Generic[Field]):
    """A player, and what they have said. A level is 0 in a strain that they have not bid."""

    hand: Field
    style: Field
    habits: tuple[Field, ...]  # in this deal, which only they know
    reputation: tuple[Field, ...]  # what the others know of how they bid
    first_levels: Field  # a byte a suit
    last_levels: Field
    no_trump_levels: Field  # the first, and a byte above it the last
    manner: Field  # a byte for each field of `Manner`

    @staticmethod
    def of(fields: Iterator[Any]) -> "Seat[Any]":
        hand, style = islice(fields, 2)
        habits, reputation = tuple(islice(fields, _HABIT_WORDS)), tuple(islice(fields, _REPUTATION_WORDS))
        return Seat(hand, style, habits, reputation, *islice(fields, 4))

    def flat(self) -> Iterator[Field]:
        yield from (self.hand, self.style, *self.habits, *self.reputation, *self[4:])


class Manner(NamedTuple):
    last_jump: Lanes
    bids: Lanes
    passed_first: Lanes
    passed_last: Lanes


def manner_of(seat: Seat[Lanes]) -> Manner:
    return Manner(*(seat.manner.byte(place) for place in range(len(Manner._fields))))


class Auction(NamedTuple, Generic[Field]):
    """One deal's auction, as the player on turn finds it."""

    deal: Field  # its column in the array of deals
    suit_places: Field  # as in that array
    dice: Field  # a random word, from which every call is drawn
    turn: Field
    bid: Field  # the standing one, or PASS
    ours: Field  # 1 if that is by the side on turn
    doubling: Field
    passes_left: Field  # how many in a row would end the auction
    mentions: Field  # a byte a suit: 1 for the first to be bid, and so on, or 0
    our_need: Field  # the score that would win the match
    their_need: Field
    history: Field  # these two are a 64-bit digest of the calls so far
    more_history: Field
    seats: tuple[Seat[Field], ...]

    @staticmethod
    def of(rows: Any) -> "Auction[Any]":
        """From a block of lanes, or from the transpose of an array of auctions."""
        fields = (rows[place] for place in range(AUCTION_SIZE))
        shared = [next(fields) for _name in Auction._fields[:-1]]
        seats = tuple(Seat.of(fields) for _seat in range(SEATS))
        return Auction._make([*shared, seats])

    def flat(self) -> Iterator[Field]:
        yield from self[:-1]
        for seat in self.seats:
            yield from seat.flat()


AUCTION_SIZE = len(Auction._fields) - 1 + SEATS * len(list(Seat.of(count()).flat()))
PLACES: Auction[int] = Auction.of(range(AUCTION_SIZE))


def fields_of(auctions: Words) -> Auction[Words]:
    """Views of an array of auctions, to read or to fill in."""
    return Auction.of(np.moveaxis(auctions, -1, 0))


def new_auction(our_need: int = NO_MATCH, their_need: int = NO_MATCH) -> Words:
    """One auction before its first call, with no cards dealt."""
    auctions = np.zeros((1, AUCTION_SIZE), np.int32)
    auctions[0, [PLACES.passes_left, PLACES.our_need, PLACES.their_need]] = SEATS, our_need, their_need
    return auctions


def store(auction: Auction[Lanes], block: Block) -> None:
    for place, value in enumerate(auction.flat()):
        block[place] = value


def bid_word(level: int, strain: int, capot: bool) -> int:
    return level | strain << 8 | CAPOT * capot


def level_of(call: Any) -> Any:
    return call & 0xFF


def strain_of(call: Any) -> Any:
    return call >> 8 & 7


def is_capot(call: Lanes) -> Mask:
    return (call & CAPOT).any()


def in_strain(bid: Lanes, strain: Operand) -> Lanes:
    return bid | lanes(strain) << 8


class Room(NamedTuple):
    """The levels that are left to bid. Where a lowest is above its highest, there are none."""

    lowest: Lanes
    highest: Lanes
    lowest_capot: Lanes
    highest_capot: Lanes


def room_in(auction: Auction[Lanes], limits: Limits[Lanes]) -> Room:
    bidding, next_level = auction.doubling.none() & auction.passes_left.any(), level_of(auction.bid) + 1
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
    level, strain, passes = level_of(call), strain_of(call), call.equals(PASS)
    bids, in_no_trump = level.any(), strain.equals(NO_TRUMP)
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
    bids, doubles, (speaker, *others) = level_of(call).any(), call.equals(DOUBLE), auction.seats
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
