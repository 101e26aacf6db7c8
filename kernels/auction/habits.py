"""The habits of a natural bidder, and how they are packed for kernels."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from kernels.simd.arrays import Floats, Words
from kernels.simd.lanes import Lanes

Amount = TypeVar("Amount")


class Habits(NamedTuple, Generic[Amount]):
    """How a natural player bids. `jump`, `persistence` and `restraint` are shares, and the rest are in levels."""

    boldness: Amount  # how much higher they bid on the same cards
    opening: Amount  # how much lighter they open, and name a new suit
    jump: Amount  # the part of the way to their limit that they go at once
    competition: Amount  # how much further they go to outbid the opponents
    support: Amount  # how much more they add to partner's bid
    insistence: Amount  # how much further they go to take partner out into a strain of their own
    persistence: Amount  # the chance that they bid again, if they have bid and their hand is worth more
    coinche: Amount  # how much lower a bid they will coinche
    no_trump: Amount  # how much more they make of a hand in no-trump
    restraint: Amount  # the part of their cards' worth above ten that they never bid


# The network is told all but the last, which is 0 at every table that it trains at.
TOLD_HABITS = len(Habits._fields) - 1

LEAST = Habits(-3.0, -3.0, 0.0, -4.0, -3.0, -3.0, 0.0, -6.0, -5.0, 0.0)
MOST = Habits(3.0, 3.0, 1.0, 3.0, 3.0, 5.0, 1.0, 4.0, 3.0, 1.0)

# Kernels take levels in card points, and shares in this many parts.
LEVEL = 10
WHOLE = 64
_STEPS = np.array(Habits(LEVEL, LEVEL, WHOLE, LEVEL, LEVEL, LEVEL, WHOLE, LEVEL, LEVEL, WHOLE))


def in_bytes(values: Floats) -> Words:
    """The last axis, rounded to signed bytes, four to a word and the first lowest."""
    whole = np.zeros((*values.shape[:-1], values.shape[-1] + -values.shape[-1] % 4), np.int8)
    whole[..., : values.shape[-1]] = np.rint(values)
    return whole.view("<i4")


def signed_bytes(words: Sequence[Lanes]) -> Iterator[Lanes]:
    return ((word << 24 - 8 * place).signed_shift(24) for word in words for place in range(4))


def packed(habits: Floats) -> Words:
    """Three words for each row of habits. One that is out of range becomes the nearest within it."""
    return in_bytes(habits.clip(LEAST, MOST) * _STEPS)


def unpacked(words: Sequence[Lanes]) -> Habits[Lanes]:
    return Habits(*islice(signed_bytes(words), len(Habits._fields)))
