"""Keeps the drawn deals that count, and gives each a whole weight and its four players."""

from typing import NamedTuple

import numpy as np

from kernels.bidders.players import CHARACTER_SIZE
from kernels.deals.cards import SEATS
from kernels.deals.dealing import WEIGHT, new_deals
from kernels.sampling.likelihood import Batch, drawn_kind, fraction, survives_roulette
from kernels.simd.arrays import Floats, Words, words
from kernels.simd.compiled import kernel

# So that the sums of a chunk fit their integers.
MAX_WEIGHT = 1023

_UNLIKELY = 1 / 512


class Draw(NamedTuple):
    """Deals with whole weights, and who sits at the table in each."""

    deals: Words
    characters: Words  # by seat and deal
    dice: Words  # for the calls to come
    unlikely: Words  # 1 where some call heard is very surprising


def new_draw(count: int) -> Draw:
    characters = np.empty((SEATS, count, CHARACTER_SIZE), np.int32)
    return Draw(new_deals(count), characters, np.empty(count, np.int32), np.empty(count, np.int32))


class Keeping(NamedTuple):
    """How the deals of one position are kept."""

    our_seat: int
    silent_seats: Words  # whose kinds go by their shares alone, since they have made no call
    shares: Floats  # these two by seat and kind
    characters: Words
    unit: float  # the weight that is to count as 1
    lightest: float  # as `read` takes it


@kernel
def _keep(batch: Batch, keeping: Keeping, draw: Draw, next_place: Words) -> None:
    for deal in range(len(batch.weights)):
        place = next_place[0]
        if place == len(draw.dice):
            return
        for seat in keeping.silent_seats:
            if survives_roulette(batch, deal, seat, keeping.lightest):
                batch.kinds[seat, deal] = drawn_kind(keeping.shares[seat], fraction(batch.kind_dice[seat, deal]))
        # Our own hand is never read, so its two dice are free. One rounds the weight, and one draws later calls.
        weight = batch.weights[deal] / keeping.unit + fraction(batch.lots[keeping.our_seat, deal])
        if weight < 1:
            continue
        for row in range(WEIGHT):
            draw.deals[row, place] = batch.deals[row, deal]
        draw.deals[WEIGHT, place] = min(weight, MAX_WEIGHT)
        for seat in range(SEATS):
            for word in range(CHARACTER_SIZE):
                draw.characters[seat, place, word] = keeping.characters[seat, batch.kinds[seat, deal], word]
        draw.dice[place] = batch.kind_dice[keeping.our_seat, deal]
        draw.unlikely[place] = batch.least_chances[deal] < _UNLIKELY
        next_place[0] += 1


def keep(batch: Batch, keeping: Keeping, draw: Draw, filled: int) -> int:
    """Add deals to the `filled` that a draw has, and say how many it then has.

    Weights are made whole by stochastic rounding, which biases no mean. Those of 0 are dropped.
    """
    next_place = words([filled])
    _keep(batch, keeping, draw, next_place)
    return int(next_place[0])
