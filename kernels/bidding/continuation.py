"""Plays auctions on with the model at every seat, and scores where they stop.

Auctions differ in length, and their speakers in style. So each waits in the queue for its next speaker's
style, and a queue is served a whole vector at a time: few lanes idle, and each runs only the network it needs.
"""

from collections.abc import Sequence

import numpy as np

from kernels.bidding.auction import (
    AUCTION_SIZE,
    PASS,
    PLACES,
    Auction,
    is_capot,
    level_of,
    limits_in,
    may_double,
    room_in,
    strain_of,
)
from kernels.bidding.menu import MENU_SIZE
from kernels.bidding.model import Model, stake_of
from kernels.bidding.network import run_head, run_hidden
from kernels.bidding.styles import BEST, LAPSE, LAPSE_CHANCE, SOUND, surprise_in, weigh
from kernels.bidding.turn import Scratch, blocks_of, hear_block, into_lanes, look, new_scratch
from kernels.deals.cards import SEATS, STRAINS
from kernels.deals.dealing import SUIT_PLACES
from kernels.deals.random import scrambled
from kernels.results.settlement import Played, settle
from kernels.simd.arrays import Words, columns
from kernels.simd.cache import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import Lanes, lanes, minimum, share_of, where
from kernels.simd.lookup import gather
from kernels.simd.tracing import Array, Index, lane_code, repeat

# Each natural style has a queue, and the others share SOUND's. Then come those for whom only a pass is legal.
_SILENT, _OVER = SOUND + 1, SOUND + 2

_GOLDEN_RATIO = 0x9E3779B9


def seated(auction: Words, deals: Words, styles: Sequence[Words], dice: Words) -> Words:
    """One auction at a table for each deal. `styles` has a row a seat, and `dice` a random word a deal."""
    count, auctions = len(dice), auction.repeat(len(dice), axis=0)
    auctions[:, PLACES.deal], auctions[:, PLACES.dice] = np.arange(count), dice
    auctions[:, PLACES.suit_places] = deals[SUIT_PLACES, :count]
    for turns_later, places in enumerate(PLACES.seats):
        seat = (auction[0, PLACES.turn] + turns_later) % SEATS
        auctions[:, places.hand], auctions[:, places.style] = deals[seat, :count], styles[seat]
    return auctions


def _die(auction: Auction[Lanes], number: int) -> Lanes:
    """The same at a given turn of a deal whatever was said before, so that calls are compared on equal luck."""
    return scrambled(auction.dice + (2 * auction.turn + number) * _GOLDEN_RATIO)


@lane_code
def _find_queues(model: Model[Array], scratch: Scratch[Array]) -> None:
    at = blocks_of(scratch)
    auction = Auction.of(at.auctions)
    room = room_in(auction, limits_in(model.limits))
    has_choice = may_double(auction) | (room.lowest <= room.highest) | (room.lowest_capot <= room.highest_capot)
    queue = where(has_choice, minimum(_style_now(auction), SOUND), _SILENT)
    at.queues[0] = where(auction.passes_left.any(), queue, _OVER)


def _style_now(auction: Auction[Lanes]) -> Lanes:
    style = auction.seats[0].style
    return where((_die(auction, 0) >> 16 < int(LAPSE_CHANCE * 2**16)) & style.differs(BEST), LAPSE, style)


@lane_code
def _draw_calls(scratch: Scratch[Array]) -> None:
    at = blocks_of(scratch)
    auction = Auction.of(at.auctions)
    _none, total = weigh(at.menu, at.outputs, surprise_in(_style_now(auction)), at.odds)

    def take(state: tuple[Lanes, Lanes], entry: Index) -> tuple[Lanes, Lanes]:
        call, left = state
        return where(left >= 0, at.menu[entry], call), left - at.odds[entry]

    at.calls[0] = repeat(take, (lanes(PASS), share_of(total, _die(auction, 1))), MENU_SIZE)[0]


@kernel
def _speak(model: Model[Words], queue: int, scratch: Scratch[Words]) -> None:
    if queue == _SILENT:
        scratch.calls[:] = PASS
    else:
        network = model.sound if queue == SOUND else model.natural
        look(model, scratch)
        run_hidden(network, scratch.inputs, scratch.hidden)
        run_head(network, queue % SOUND, scratch.hidden, scratch.outputs)
        _draw_calls(scratch)
    hear_block(model, scratch)
    _find_queues(model, scratch)


@kernel
def _play_on(
    model: Model[Words],
    auctions: Words,
    calls: Words,
    one_call: bool,
    waiting: tuple[Words, Words],
    scratch: Scratch[Words],
) -> None:
    queues, lengths = waiting
    served, admitted = queues[_OVER + 1], 0
    while True:
        queue = 0
        for other in range(_OVER):
            if lengths[other] > lengths[queue]:
                queue = other
        if lengths[queue] < WIDTH and admitted < len(auctions):
            into_lanes(auctions, admitted, scratch.auctions)
            _find_queues(model, scratch)
            count = min(WIDTH, len(auctions) - admitted)
            for lane in range(count):
                served[lane] = admitted + lane
            admitted += count
        elif lengths[queue]:
            count = min(WIDTH, lengths[queue])
            lengths[queue] -= count
            for lane in range(count):
                served[lane] = row = np.uint32(queues[queue, lengths[queue] + lane])
                for place in range(AUCTION_SIZE):
                    scratch.auctions[place, lane] = auctions[row, place]
            _speak(model, queue, scratch)
            for lane in range(count):
                row = np.uint32(served[lane])
                calls[row] = scratch.calls[0, lane]
                for place in range(AUCTION_SIZE):
                    auctions[row, place] = scratch.auctions[place, lane]
            if one_call:
                continue
        else:
            return
        for lane in range(count):
            queue = scratch.queues[0, lane]
            queues[queue, lengths[queue]] = served[lane]
            lengths[queue] += queue != _OVER


def play_on(model: Model[Words], auctions: Words, one_call: bool = False) -> Words:
    """Move the auctions on to their ends, or by one call. Returns the last call of each."""
    # Auctions are admitted only while no queue fills a vector, so no more than these ever wait.
    queues, lengths = np.zeros((_OVER + 2, (_OVER + 1) * WIDTH), np.int32), np.zeros(_OVER + 1, np.int32)
    calls = np.zeros(len(auctions), np.int32)
    _play_on(model, auctions, calls, one_call, (queues, lengths), new_scratch())
    return calls


@lane_code
def _score_block(model: Model[Array], block: Array, played: Played[Array], scores: Array, first: Index) -> None:
    auction = Auction.of(block.block(Index(0)))
    bid, side, row_length = auction.bid, (auction.turn + auction.ours + 1) & 1, played.results.row_length.spread()
    result = gather(played.results, (side * STRAINS + strain_of(bid)) * row_length + auction.deal)
    deal = settle(result, gather(played.bonuses, strain_of(bid) * row_length + auction.deal), side, played.scores)
    stake, made, plain = stake_of(auction, model), deal.makes(level_of(bid), is_capot(bid)), auction.doubling.none()
    if_made = stake + where(plain, deal.declarers, deal.pot - deal.defenders_keep)
    declarers = where(made, if_made, deal.declarers_keep) & bid.any()
    if_failed = stake + deal.lost_pot - deal.declarers_keep
    defenders = where(made, where(plain, deal.defenders, deal.defenders_keep), if_failed) & bid.any()
    scores.block(first)[0] = where(side.none(), declarers, defenders)
    scores.block(first)[1] = where(side.none(), defenders, declarers)
    scores.block(first)[2] = where(side.none() ^ made, -1, 1) & bid.any()


@kernel
def _score(model: Model[Words], auctions: Words, played: Played[Words], scores: Words, block: Words) -> None:
    for first in range(0, len(auctions), WIDTH):
        into_lanes(auctions, first, block)
        _score_block(model, block, played, scores, first)


def final_outcomes(model: Model[Words], auctions: Words, played: Played[Words]) -> Words:
    """Rows for side 0's score, side 1's, and who won the contract: 1 for side 0, -1 for side 1, or 0 without one."""
    scores = columns(3, deals=len(auctions))
    _score(model, auctions, played, scores, new_scratch().auctions)
    return scores[:, : len(auctions)]


def final_scores(model: Model[Words], auctions: Words, played: Played[Words]) -> Words:
    """A row for side 0's score and one for side 1's, in each finished auction."""
    return final_outcomes(model, auctions, played)[:2]
