"""A set of possible hands, as an automaton that reads a hand one suit at a time."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from kernels.stopping import check_stop

# As in `cards`, which loads LLVM.
SEATS = SUITS = 4

# For each suit, the next state by state and holding. State 0 is first, and `DEAD` refuses the hand.
Pattern: TypeAlias = list[NDArray[np.int32]]
DEAD = -1

HOLDINGS = np.arange(256, dtype=np.int32)
_HAND_SIZE = 8


def holdings_of(hands: NDArray[np.int32] | NDArray[np.uint32]) -> NDArray[np.uint8]:
    """A row for each suit."""
    return np.ascontiguousarray(hands.astype("<u4").view(np.uint8).reshape(-1, SUITS).T)


def any_hand() -> Pattern:
    """The state is the number of cards so far."""
    held = np.arange(_HAND_SIZE + 1, dtype=np.int32)[:, None] + np.bitwise_count(HOLDINGS)
    return [*[np.where(held <= _HAND_SIZE, held, DEAD)] * (SUITS - 1), np.where(held == _HAND_SIZE, held, DEAD)]


def without(pattern: Pattern, cards: int) -> Pattern:
    """The pattern with only those of its hands that have none of these cards."""
    return [np.where(HOLDINGS & (cards >> 8 * suit & 0xFF), DEAD, moves) for suit, moves in enumerate(pattern)]


def one_of(hands: NDArray[np.uint32]) -> Pattern:
    """The smallest automaton for these hands: two beginnings share a state if the same endings complete them."""
    if not len(hands):
        return [np.full((1, len(HOLDINGS)), DEAD, np.int32)] * SUITS
    check_stop()
    by_suit = holdings_of(hands)
    seen = []
    places = []
    for holdings in by_suit:
        check_stop()
        is_seen = np.bincount(holdings) > 0
        seen.append(np.flatnonzero(is_seen))
        places.append((is_seen.cumsum() - 1).take(holdings))
    check_stop()
    states = np.full([len(each) for each in seen], DEAD, np.int8)
    states[tuple(places)] = 0
    pattern: Pattern = []
    for holdings in reversed(seen):
        check_stop()
        rows = states.reshape(-1, len(holdings))
        alive = rows.max(axis=1) != DEAD
        distinct, numbers = np.unique(rows[alive].view(f"V{rows[0].nbytes}").ravel(), return_inverse=True)
        pattern.insert(0, np.full((len(distinct), len(HOLDINGS)), DEAD, np.int32))
        pattern[0][:, holdings] = distinct.view(rows.dtype).reshape(len(distinct), -1)
        states = np.full(len(rows), DEAD, np.int32)
        states[alive] = numbers
    return pattern
