"""The state of an auction.

An array of auctions has a row for each, which `Auction.of` names. The seats turn after every call, so that
the player on turn is always first, and auctions at different turns can share a vector.
"""

from collections.abc import Iterator
from itertools import count, islice
from typing import Any, Generic, NamedTuple

import numpy as np

from kernels.deals.cards import SEATS
from kernels.simd.arrays import Field, Words
from kernels.simd.lanes import Lanes
from kernels.simd.tracing import Block

# What both sides need when there is no match to win.
NO_MATCH = 4095
_HABIT_WORDS = 3
_REPUTATION_WORDS = 3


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
        habits = tuple(islice(fields, _HABIT_WORDS))
        reputation = tuple(islice(fields, _REPUTATION_WORDS))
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
