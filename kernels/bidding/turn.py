"""One turn at the table for a vector of auctions: what the players see, and what the sound network makes of it."""

from typing import Generic, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kernels.bidding.auction import AUCTION_SIZE, Auction, after, limits_in, store
from kernels.bidding.features import HAND_INPUTS, INPUTS, hand_inputs, public_inputs
from kernels.bidding.menu import MENU_SIZE, canonical_suits, menu_of
from kernels.bidding.model import Model, stake_of
from kernels.bidding.network import TILE, run_head, run_hidden
from kernels.bidding.styles import sound_surprise, weigh
from kernels.simd.arrays import Field, Words, aligned_zeros
from kernels.simd.cache import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.pairs import paired
from kernels.simd.tracing import Array, Block, Index, lane_code

OUTPUTS = MENU_SIZE + -MENU_SIZE % TILE
WIDEST_LAYER = 256


class Scratch(NamedTuple, Generic[Field]):
    """A column for each lane."""

    auctions: Field
    inputs: Field
    hidden: Field
    menu: Field
    outputs: Field
    odds: Field
    calls: Field
    queues: Field


def new_scratch() -> Scratch[Words]:
    rows = Scratch[tuple[int, ...]](
        (AUCTION_SIZE,), (INPUTS // 2,), (2, WIDEST_LAYER // 2), (MENU_SIZE,), (OUTPUTS,), (MENU_SIZE,), (1,), (1,)
    )
    return Scratch(*(aligned_zeros((*shape, WIDTH), np.int32) for shape in rows))


def blocks_of(scratch: Scratch[Array]) -> Scratch[Block]:
    return Scratch(*(array.block(Index(0)) for array in scratch))


@lane_code
def _look(model: Model[Array], scratch: Scratch[Array]) -> None:
    at, limits = blocks_of(scratch), limits_in(model.limits)
    auction = Auction.of(at.auctions)
    suits = canonical_suits(auction)
    own = list(hand_inputs(auction.seats[0].hand, suits, model.bonuses))
    inputs = [*own, *public_inputs(auction, limits, suits, stake_of(auction, model), model.rules)]
    assert (len(own), len(inputs)) == (HAND_INPUTS, INPUTS), (len(own), len(inputs))
    for place in range(0, INPUTS, 2):
        at.inputs[place // 2] = paired(*inputs[place : place + 2])
    for place, entry in enumerate(menu_of(auction, limits, suits)):
        at.menu[place] = entry


@kernel
def look(model: Model[Words], scratch: Scratch[Words]) -> None:
    """From the auctions, fill in the inputs and the menu."""
    _look(model, scratch)


@lane_code
def hear_block(model: Model[Array], scratch: Scratch[Array]) -> None:
    at = blocks_of(scratch)
    store(after(Auction.of(at.auctions), limits_in(model.limits), at.calls[0]), at.auctions)


@kernel
def into_lanes(rows: Words, first: int, block: Words) -> None:
    for lane in range(min(WIDTH, len(rows) - first)):
        for place in range(rows.shape[1]):
            block[place, lane] = rows[first + lane, place]


@kernel
def out_of_lanes(block: Words, rows: Words, first: int) -> None:
    for lane in range(min(WIDTH, len(rows) - first)):
        for place in range(rows.shape[1]):
            rows[first + lane, place] = block[place, lane]


@kernel
def _hear(model: Model[Words], auctions: Words, calls: Words, scratch: Scratch[Words]) -> None:
    for first in range(0, len(auctions), WIDTH):
        into_lanes(auctions, first, scratch.auctions)
        into_lanes(calls, first, scratch.calls)
        hear_block(model, scratch)
        out_of_lanes(scratch.auctions, auctions, first)


def hear(model: Model[Words], auctions: Words, calls: Words) -> Words:
    """New auctions, each one legal call later."""
    later = auctions.copy()
    _hear(model, later, np.ascontiguousarray(calls[:, None]), new_scratch())
    return later


class Opinion(NamedTuple):
    """A sound player's, with a row for each auction and a column for each entry of its menu."""

    menu: Words
    values: Words  # in POINTs, of which only the differences mean anything
    odds: Words
    paired_inputs: Words

    @property
    def inputs(self) -> NDArray[np.int16]:
        return self.paired_inputs.view(np.int16)


@lane_code
def _weigh_soundly(scratch: Scratch[Array]) -> None:
    at = blocks_of(scratch)
    weigh(at.menu, at.outputs, sound_surprise, at.odds)


@kernel
def _consult(model: Model[Words], auctions: Words, opinion: Opinion, scratch: Scratch[Words]) -> None:
    for first in range(0, len(auctions), WIDTH):
        into_lanes(auctions, first, scratch.auctions)
        look(model, scratch)
        run_hidden(model.sound, scratch.inputs, scratch.hidden)
        run_head(model.sound, 0, scratch.hidden, scratch.outputs)
        _weigh_soundly(scratch)
        out_of_lanes(scratch.menu, opinion.menu, first)
        out_of_lanes(scratch.outputs, opinion.values, first)
        out_of_lanes(scratch.odds, opinion.odds, first)
        out_of_lanes(scratch.inputs, opinion.paired_inputs, first)


def consult(model: Model[Words], auctions: Words) -> Opinion:
    opinion = Opinion(*(np.empty((len(auctions), size), np.int32) for size in (*[MENU_SIZE] * 3, INPUTS // 2)))
    _consult(model, auctions, opinion, new_scratch())
    return opinion
