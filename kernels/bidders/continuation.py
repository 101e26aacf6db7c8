"""Plays auctions on with the model at every seat.

Auctions differ in length, and their speakers in style. So each waits in the queue for its next speaker's
style, and a queue is served a whole vector at a time: few lanes idle, and only those that need the network run it.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from kernels.auction.calls import PASS
from kernels.auction.rules import limits_in, may_double, room_in
from kernels.auction.state import AUCTION_SIZE, Auction
from kernels.bidders.memo import UNKNOWN, digest_of, new_memo, recalled, remember
from kernels.bidders.natural import judge_naturally
from kernels.bidders.styles import BEST, LAPSE, LAPSE_CHANCE, LIKELIEST, SOUND, natural_surprise, surprise_in, weigh
from kernels.bidders.turn import (
    Scratch,
    blocks_of,
    clean_scratch,
    count_hands,
    judge_soundly,
    look,
    make_calls,
    take_block,
)
from kernels.deals.random import GOLDEN_RATIO, scrambled
from kernels.network.menu import MENU_SIZE
from kernels.network.model import Model
from kernels.simd.arrays import Sums, Words
from kernels.simd.compiled import inlined, kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import Lanes, lanes, share_of, where
from kernels.simd.rows import load_rows
from kernels.simd.tracing import Array, Index, lane_code, repeat

# The queues are NATURAL, SOUND for every style that uses the network, and one for calls that are forced or remembered.
_KNOWN = SOUND + 1
_OVER = SOUND + 2

# Beside the styles, the next speaker may be one who can only pass, or nobody.
_SILENT = BEST + 1
_NOBODY = BEST + 2

# The rows of the notes: the next speaker, the two words of their turn's digest, and whether to remember a call.
_SPEAKER, _DIGEST_HIGH, _DIGEST_LOW, _IS_SURE = range(4)


class _Waiting(NamedTuple):
    queues: Words
    lengths: Words
    calls: Words  # this and the next by auction
    digests: Sums


def _die(auction: Auction[Lanes], number: int) -> Lanes:
    """The same at a given turn of a deal whatever was said before, so that calls are compared on equal luck."""
    return scrambled(auction.dice + (2 * auction.turn + number) * GOLDEN_RATIO)


def _style_now(auction: Auction[Lanes]) -> Lanes:
    style = auction.seats[0].style
    return where((_die(auction, 0) >> 16 < int(LAPSE_CHANCE * 2**16)) & style.differs(BEST), LAPSE, style)


@lane_code
def _note_speakers(model: Model[Array], scratch: Scratch[Array]) -> None:
    at = blocks_of(scratch)
    auction = Auction.of(at.auctions)
    room = room_in(auction, limits_in(model.limits))
    has_choice = may_double(auction) | (room.lowest <= room.highest) | (room.lowest_capot <= room.highest_capot)
    at.notes[_SPEAKER] = where(auction.passes_left.any(), where(has_choice, _style_now(auction), _SILENT), _NOBODY)
    at.notes[_DIGEST_HIGH], at.notes[_DIGEST_LOW] = digest_of(auction)


def _drawing(surprise_for: Callable[[Lanes], Callable[[Lanes], Lanes]]) -> Callable[..., None]:
    @lane_code
    def draw(scratch: Scratch[Array]) -> None:
        at = blocks_of(scratch)
        auction = Auction.of(at.auctions)
        style = _style_now(auction)
        total = weigh(at.menu, at.activity.outputs, surprise_for(style), at.odds)

        def take(state: tuple[Lanes, Lanes], entry: Index) -> tuple[Lanes, Lanes]:
            call, left = state
            return where(left >= 0, at.menu[entry], call), left - at.odds[entry]

        at.calls[0] = repeat(take, (lanes(PASS), share_of(total, _die(auction, 1))), MENU_SIZE)[0]
        at.notes[_IS_SURE] = lanes(1) & (style.equals(BEST) & total.equals(LIKELIEST))  # the dice settle a tie

    return draw


_draw_naturally = _drawing(lambda _style: natural_surprise)
_draw_by_value = _drawing(surprise_in)


@lane_code
def _load(auctions: Array, scratch: Scratch[Array]) -> None:
    load_rows(auctions, AUCTION_SIZE, scratch.rows, scratch.auctions)


@lane_code
def _make_calls(model: Model[Array], auctions: Array, calls: Array, scratch: Scratch[Array]) -> None:
    make_calls(model, auctions, calls, scratch)


@inlined
def _choose(model: Model[Words], queue: int, waiting: _Waiting, memo: Sums, scratch: Scratch[Words]) -> None:
    if queue == SOUND:
        look(model, scratch)
        judge_soundly(model.network, scratch)
        _draw_by_value(scratch)
    else:
        count_hands(model, scratch)
        judge_naturally(model, scratch)
        _draw_naturally(scratch)
    for lane in range(WIDTH):
        row = np.uint32(scratch.rows[0, lane])
        waiting.calls[row] = scratch.calls[0, lane]
        if scratch.notes[_IS_SURE, lane]:
            remember(memo, waiting.digests[row], waiting.calls[row])


@inlined
def _enqueue(model: Model[Words], count: int, waiting: _Waiting, memo: Sums, scratch: Scratch[Words]) -> None:
    _note_speakers(model, scratch)
    for lane in range(count):
        row = np.uint32(scratch.rows[0, lane])
        speaker = scratch.notes[_SPEAKER, lane]
        queue = _OVER if speaker == _NOBODY else min(speaker, SOUND)
        call = PASS if speaker == _SILENT else UNKNOWN
        if speaker == BEST:
            digest = scratch.notes[_DIGEST_HIGH, lane] << 32 | np.int64(np.uint32(scratch.notes[_DIGEST_LOW, lane]))
            waiting.digests[row] = digest
            call = recalled(memo, digest)
        if call != UNKNOWN:
            waiting.calls[row] = call
            queue = _KNOWN
        waiting.queues[queue, waiting.lengths[queue]] = row
        waiting.lengths[queue] += queue != _OVER


@inlined
def _longest(lengths: Words) -> int:
    queue = 0
    for other in range(_OVER):
        if lengths[other] > lengths[queue]:
            queue = other
    return queue


@kernel
def _play_on(
    model: Model[Words], auctions: Words, one_call: bool, waiting: _Waiting, memo: Sums, scratch: Scratch[Words]
) -> None:
    lengths = waiting.lengths
    admitted = 0
    while True:
        queue = _longest(lengths)
        if lengths[queue] < WIDTH and admitted < len(auctions):
            take_block(auctions, scratch, admitted, len(auctions))
            count = min(WIDTH, len(auctions) - admitted)
            admitted += count
        elif lengths[queue]:
            count = min(WIDTH, lengths[queue])
            lengths[queue] -= count
            for lane in range(WIDTH):
                scratch.rows[0, lane] = waiting.queues[queue, lengths[queue] + min(lane, count - 1)]
            _load(auctions, scratch)
            if queue != _KNOWN:
                _choose(model, queue, waiting, memo, scratch)
            _make_calls(model, auctions, waiting.calls, scratch)
            if one_call:
                continue
        else:
            return
        _enqueue(model, count, waiting, memo, scratch)


def play_on(model: Model[Words], auctions: Words, one_call: bool = False, memo: Sums | None = None) -> Words:
    """Move the auctions on to their ends, or by one call. Returns the last call of each."""
    # Auctions are admitted only while no queue fills a vector, so no more than these ever wait.
    queues = np.zeros((_OVER + 1, (_OVER + 1) * WIDTH), np.int32)
    lengths = np.zeros(_OVER + 1, np.int32)
    waiting = _Waiting(queues, lengths, np.zeros(len(auctions), np.int32), np.empty(len(auctions), np.int64))
    _play_on(model, auctions, one_call, waiting, new_memo(1) if memo is None else memo, clean_scratch())
    return waiting.calls
