"""Plays auctions on to their end with the model at every seat, and scores where they stop.

Auctions differ much in length. So a few hundred take each turn together, and then close ranks over
those that have ended: few lanes idle while the longest goes on.
"""

from typing import Generic, NamedTuple

import numpy as np
from numba.extending import register_jitable

from kernels.bidding.appraisal import APPRAISAL_ROWS
from kernels.bidding.auction import (
    AUCTION_ROWS,
    BID,
    DECLARERS,
    DOUBLING,
    MULTIPLIERS_ROW,
    PASSES_LEFT,
    is_capot,
    level_of,
    strain_of,
)
from kernels.bidding.bidder import Bidder
from kernels.bidding.model import Model, Table
from kernels.bidding.reading import Reader, of_strain
from kernels.deals.cards import NO_TRUMP, STRAINS
from kernels.results.settlement import settle
from kernels.simd.arrays import Words, columns
from kernels.simd.cache import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import Lanes, lanes, where
from kernels.simd.lookup import choose
from kernels.simd.tracing import Array, Block, Index, each, lane_code, lane_numbers

# The rows of an outcome: each side's score, and the bit of one of the endings.
US, THEM, ENDING, OUTCOME_ROWS = range(4)
ENDINGS = ("stands", "we_bid_on", "they_bid_on", "they_coinche", "we_coinche")

# Enough to keep vectors full, and few enough to stay in the cache.
_ROOM = 512
_FIRST_APPRAISAL, _DEAL = AUCTION_ROWS, AUCTION_ROWS + APPRAISAL_ROWS
_CONTRACT_ROWS = (BID, DECLARERS, DOUBLING)


class _Room(NamedTuple, Generic[Table]):
    """Where auctions are played on."""

    tables: Table  # a column for each open auction: its state, the hands' appraisals, and which deal it is
    appraisals: Table  # those rows of `tables`
    contracts: Table  # a column for each deal: the rows of its auction that say how it ended
    lists: Table  # scratch


def final_scores(model: Model[Array], auction: Block, played: tuple[Array, Array, Array], first: Index) -> list[Lanes]:
    """The declarers' score and the defenders', for finished auctions."""
    results, bonuses, scores = played[0].block(first), played[1].block(first), played[2]
    bid, side, doubling = auction[BID], auction[DECLARERS], auction[DOUBLING]
    strain = strain_of(bid)
    result = of_strain(side * STRAINS + strain, [results[row] for row in range(2 * STRAINS)])
    deal = settle(result, of_strain(strain, [bonuses[row] for row in range(STRAINS)]), side, scores)
    stake = level_of(bid) * choose(model.rules, MULTIPLIERS_ROW, (lanes(3) & strain.equals(NO_TRUMP)) + doubling)
    made, plain = deal.makes(level_of(bid), is_capot(bid)), doubling.none()
    declarers = where(made, stake + where(plain, deal.declarers, deal.pot - deal.defenders_keep), deal.declarers_keep)
    defenders = where(made, where(plain, deal.defenders, deal.defenders_keep), stake + deal.pot - deal.declarers_keep)
    return [declarers & bid.any(), defenders & bid.any()]


@lane_code
def _sit_down(starts: Array, start: Index, appraisals: Array, room: _Room[Array], first: Index, place: Index) -> None:
    table = room.tables.block(place)
    with each(AUCTION_ROWS) as row:
        table[row] = starts[starts.row_length * row + start]
    with each(APPRAISAL_ROWS) as row:
        table[row + _FIRST_APPRAISAL] = appraisals.block(first + place)[row]
    table[_DEAL] = place.spread() + lane_numbers()


@lane_code
def _take_turn(model: Model[Array], room: _Room[Array], turn: Index, place: Index) -> None:
    reader = Reader(model, room.tables.block(place), turn)
    reader.hear(Bidder(reader, room.appraisals.block(place)).call())


@register_jitable(forceinline=True)  # type: ignore[untyped-decorator]
def _close_ranks(room: _Room[Words], playing: int) -> int:
    """Note the auctions that have ended, move the last open ones into their places, and count those."""
    tables, ended, movers = room.tables, room.lists[0], room.lists[1]
    # Both lists are made without a branch, which would be guessed wrong once a deal.
    # Places are unsigned, which spares Numba's check for negative ones.
    ends = moves = np.uint64(0)
    for place in range(playing):
        ended[ends] = place
        ends += np.uint64(tables[PASSES_LEFT, place] == 0)
    still_playing = playing - int(ends)
    for place in range(still_playing, playing):
        movers[moves] = place
        moves += np.uint64(tables[PASSES_LEFT, np.uint32(place)] != 0)
    for end in range(ends):
        for row in _CONTRACT_ROWS:
            room.contracts[row, np.uint32(tables[_DEAL, np.uint32(ended[end])])] = tables[row, np.uint32(ended[end])]
    for move in range(moves):
        gap, mover = np.uint32(ended[move]), np.uint32(movers[move])
        for row in range(_DEAL + 1):
            tables[row, gap] = tables[row, mover]
    return still_playing


@lane_code
def _settle_block(
    model: Model[Array],
    starts: tuple[Array, Index, Index],
    played: tuple[Array, Array, Array],
    found: tuple[Array, Array],
    at: tuple[Index, Index, Index],
) -> None:
    (auctions, next_turn, start_count), (contracts, outcomes), (start, first, place) = starts, found, at
    auction, outcome = contracts.block(place), outcomes.block(first + place)
    bid_before, doubling_before = (auctions[auctions.row_length * row + start] for row in (BID, DOUBLING))
    declarers, defenders = final_scores(model, auction, played, first + place)
    we_declare = auction[DECLARERS].differs((next_turn & 1).spread())
    stands, we_bid_on, they_bid_on, they_coinche, we_coinche = range(len(ENDINGS))
    ending = where(auction[BID].equals(bid_before), stands, where(we_declare, we_bid_on, they_bid_on))
    coinched = auction[DOUBLING].any() & doubling_before.none()
    outcome[start_count * US + start] = where(we_declare, declarers, defenders)
    outcome[start_count * THEM + start] = where(we_declare, defenders, declarers)
    outcome[start_count * ENDING + start] = 1 << where(coinched, where(we_declare, they_coinche, we_coinche), ending)


@kernel
def _play_on(
    model: Model[Words],
    starts: tuple[Words, int, int],
    deals: tuple[Words, tuple[Words, Words, Words], int],
    room: _Room[Words],
    outcomes: Words,
) -> None:
    appraisals, played, count = deals
    for first in range(0, count, _ROOM):
        seated = min(_ROOM, count - first)
        for start in range(starts[2]):
            for place in range(0, seated, WIDTH):
                _sit_down(starts[0], start, appraisals, room, first, place)
            playing, turn = seated, starts[1]
            while playing:
                for place in range(0, playing, WIDTH):
                    _take_turn(model, room, turn, place)
                playing, turn = _close_ranks(room, playing), turn + 1
            for place in range(0, seated, WIDTH):
                _settle_block(model, starts, played, (room.contracts, outcomes), (start, first, place))


def play_on(
    model: Model[Words],
    starts: tuple[Words, int, int],
    appraisals: Words,
    played: tuple[Words, Words, Words],
    count: int,
) -> Words:
    """By outcome row, start and deal: how each of some auctions ends.

    `starts` is the auctions, the turn that comes next, and how many they are. We are the side whose turn
    has just passed.
    """
    outcomes = columns(OUTCOME_ROWS, starts[2], deals=count)
    tables = columns(_DEAL + 1, deals=_ROOM)
    room = _Room(
        tables, tables[_FIRST_APPRAISAL:], columns(max(_CONTRACT_ROWS) + 1, deals=_ROOM), columns(2, deals=_ROOM)
    )
    _play_on(model, starts, (appraisals, played, count), room, outcomes)
    return outcomes
