"""One turn at the table for a vector of auctions: what the players see, and what the network makes of it."""

import threading
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from typing import Any, Generic, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kernels.auction.rules import after, limits_in
from kernels.auction.state import AUCTION_SIZE, Auction, store
from kernels.bidders.counting import Count, counts
from kernels.bidders.merit import find_merits
from kernels.bidders.styles import sound_surprise, weigh
from kernels.deals.cards import STRAINS
from kernels.network.features import HAND_INPUTS, INPUTS, hand_inputs, public_inputs
from kernels.network.layers import Activity, Network, run
from kernels.network.menu import MENU_SIZE, OUTPUTS, canonical_suits, menu_of
from kernels.network.model import Model, stake_of
from kernels.simd.arrays import Field, Words, aligned_zeros
from kernels.simd.compiled import inlined, kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.dots import paired
from kernels.simd.lanes import Lanes, minimum
from kernels.simd.lookup import gather
from kernels.simd.rows import load_rows, store_rows
from kernels.simd.tracing import Array, Block, Index, lane_code, lane_numbers

WIDEST_LAYER = 256


class Scratch(NamedTuple, Generic[Field]):
    """A column for each lane."""

    rows: Field  # where each lane's auction is kept
    auctions: Field
    menu: Field
    counts: Field  # by strain, in the menu's order
    odds: Field
    calls: Field
    notes: Field  # what lane code has found, for its kernel to act on
    activity: Activity[Field]


COUNTS = STRAINS * len(Count._fields)
_NOTES = 8
_ROWS = (1, AUCTION_SIZE, MENU_SIZE, COUNTS, MENU_SIZE, 1, _NOTES, INPUTS // 2, WIDEST_LAYER, 2 * OUTPUTS)


class _Kept(threading.local):
    def __init__(self) -> None:
        self.memory = aligned_zeros((sum(_ROWS), WIDTH), np.int32)
        *own, inputs, hidden, outputs = np.split(self.memory, list(accumulate(_ROWS[:-1])))
        activity = Activity(inputs, hidden.reshape(2, -1, WIDTH), outputs, np.zeros(WIDEST_LAYER, np.int32))
        self.scratch: Scratch[Words] = Scratch._make([*own, activity])


_kept = _Kept()


def clean_scratch() -> Scratch[Words]:
    """For one call of a kernel. Each thread reuses its own, since making one takes as long as a short call."""
    _kept.memory.fill(0)
    return _kept.scratch


def blocks_of(scratch: Scratch[Array]) -> Scratch[Block]:
    def blocks(arrays: Any) -> Any:
        return type(arrays)(*map(blocks, arrays)) if isinstance(arrays, tuple) else arrays.only_block()

    found: Scratch[Block] = blocks(scratch)
    return found


def take_rows(
    auctions: Array, scratch: Scratch[Array], first: Index, count: Index, words: int = AUCTION_SIZE
) -> Auction[Lanes]:
    """Load a vector of auctions, from the `first` on, or only their first `words`.

    Spare lanes repeat the last, and do just as it does.
    """
    at = blocks_of(scratch)
    at.rows[0] = minimum(first.spread() + lane_numbers(), count.spread() - 1)
    load_rows(auctions, AUCTION_SIZE, scratch.rows, scratch.auctions, words)
    return Auction.of(at.auctions)


def _fill_inputs(inputs: Block, start: int, end: int, values: Iterable[Lanes]) -> None:
    found = list(values)
    assert start + len(found) == end
    for place in range(0, len(found), 2):
        inputs[(start + place) // 2] = paired(*found[place : place + 2])


def fill_menu(model: Model[Array], auction: Auction[Lanes], at: Scratch[Block]) -> Sequence[Lanes]:
    """Returns the suits in the menu's order, which the inputs and the counts use too."""
    suits = canonical_suits(auction)
    for place, entry in enumerate(menu_of(auction, limits_in(model.limits), suits)):
        at.menu[place] = entry
    return suits


def fill_hand_inputs(model: Model[Array], auction: Auction[Lanes], suits: Sequence[Lanes], at: Scratch[Block]) -> None:
    _fill_inputs(at.activity.inputs, 0, HAND_INPUTS, hand_inputs(auction.seats[0].hand, suits, model.bonuses))


def fill_counts(model: Model[Array], auction: Auction[Lanes], suits: Sequence[Lanes], at: Scratch[Block]) -> None:
    for row, value in enumerate(chain.from_iterable(counts(auction, suits, model.bonuses))):
        at.counts[row] = value


@lane_code
def look(model: Model[Array], scratch: Scratch[Array]) -> None:
    """From the auctions, fill in the menu and the network's inputs."""
    at = blocks_of(scratch)
    auction = Auction.of(at.auctions)
    suits = fill_menu(model, auction, at)
    fill_hand_inputs(model, auction, suits, at)
    public = public_inputs(auction, limits_in(model.limits), suits, stake_of(auction, model), model.rules)
    _fill_inputs(at.activity.inputs, HAND_INPUTS, INPUTS, public)


@lane_code
def count_hands(model: Model[Array], scratch: Scratch[Array]) -> None:
    """From the auctions, fill in the menu and the counts."""
    at = blocks_of(scratch)
    auction = Auction.of(at.auctions)
    fill_counts(model, auction, fill_menu(model, auction, at), at)


@lane_code
def _find_merits(scratch: Scratch[Array]) -> None:
    at = blocks_of(scratch)
    find_merits(at.menu, at.activity.outputs)


@inlined
def judge_soundly(network: Network[Words], scratch: Scratch[Words]) -> None:
    """Fill in the outputs, from the inputs and the menu."""
    run(network, scratch.activity)
    _find_merits(scratch)


def make_calls(model: Model[Array], auctions: Array, calls: Array, scratch: Scratch[Array]) -> None:
    """Move the lanes' auctions on by their rows' `calls`, and store them."""
    at = blocks_of(scratch)
    store(after(Auction.of(at.auctions), limits_in(model.limits), gather(calls, at.rows[0])), at.auctions)
    store_rows(scratch.auctions, auctions, AUCTION_SIZE, scratch.rows)


@lane_code
def _hear_block(
    model: Model[Array], before: Array, calls: Array, later: Array, scratch: Scratch[Array], first: Index
) -> None:
    take_rows(before, scratch, first, calls.row_length)
    make_calls(model, later, calls, scratch)


@kernel
def _hear(model: Model[Words], before: Words, calls: Words, later: Words, scratch: Scratch[Words]) -> None:
    for first in range(0, len(before), WIDTH):
        _hear_block(model, before, calls, later, scratch, first)


def hear(model: Model[Words], auctions: Words, calls: Words) -> Words:
    """New auctions, each one legal call later. `calls` has one for each."""
    later = np.empty((len(auctions), AUCTION_SIZE), np.int32)
    _hear(model, np.ascontiguousarray(auctions), np.array(calls, np.int32), later, clean_scratch())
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


_OPINION_SIZES = (MENU_SIZE, MENU_SIZE, MENU_SIZE, INPUTS // 2)


@lane_code
def take_block(auctions: Array, scratch: Scratch[Array], first: Index, count: Index) -> None:
    take_rows(auctions, scratch, first, count)


@lane_code
def _give_opinion(scratch: Scratch[Array], opinion: tuple[Array, ...]) -> None:
    at = blocks_of(scratch)
    activity = scratch.activity
    weigh(at.menu, at.activity.outputs, sound_surprise, at.odds)
    blocks = scratch.menu, activity.outputs, scratch.odds, activity.inputs
    for block, array, size in zip(blocks, opinion, _OPINION_SIZES, strict=True):
        store_rows(block, array, size, scratch.rows)


@kernel
def _consult(model: Model[Words], auctions: Words, opinion: Opinion, scratch: Scratch[Words]) -> None:
    for first in range(0, len(auctions), WIDTH):
        take_block(auctions, scratch, first, len(auctions))
        look(model, scratch)
        judge_soundly(model.network, scratch)
        _give_opinion(scratch, opinion)


def consult(model: Model[Words], auctions: Words) -> Opinion:
    opinion = Opinion(*(np.empty((len(auctions), size), np.int32) for size in _OPINION_SIZES))
    _consult(model, np.ascontiguousarray(auctions), opinion, clean_scratch())
    return opinion
