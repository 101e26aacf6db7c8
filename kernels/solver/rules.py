"""The rules of play for one deal at a time, on sets of cards as they are laid out for play."""

from typing import NamedTuple

import numpy as np

from kernels.deals.cards import TRUMPS
from kernels.play.tricks import Duties
from kernels.simd.compiled import leading_zeros, step, trailing_zeros

LAST_TRICK = 10

# Beyond any worth, and small enough for the table.
UNBOUNDED = 511

# A byte for each place in a suit, from the strongest.
TRUMP_POINTS = bytes([20, 14, 11, 10, 4, 3, 0, 0])
SIDE_POINTS = bytes([11, 10, 4, 3, 2, 0, 0, 0])
NO_TRUMP_POINTS = bytes([19, 10, 4, 3, 2, 0, 0, 0])

_TRUMP_WORD = int.from_bytes(TRUMP_POINTS, "little")
_SIDE_WORD = int.from_bytes(SIDE_POINTS, "little")
_NO_TRUMP_WORD = int.from_bytes(NO_TRUMP_POINTS, "little")

# By set of trumps.
POINTS_OF_TRUMPS = (np.arange(TRUMPS + 1)[:, None] >> np.arange(8) & 1) @ np.array(list(TRUMP_POINTS), np.int64)


class Rules(NamedTuple):
    trumps: int  # all of them, which is none in no-trump
    undertrump: int  # all trumps if that duty is in force, and else none
    beat_trump_lead: int  # likewise


class Position(NamedTuple):
    """The hands run from the leader of the trick in progress, and still hold their cards that are in it."""

    first: int
    second: int
    third: int
    fourth: int
    given: int  # the cards that are in the trick
    our_prize: int  # for a capot: 0 once the other side has a trick. Below 0, a side is better off without one
    their_prize: int


def rules_of(no_trump: bool, duties: Duties[int]) -> Rules:
    trumps = 0 if no_trump else TRUMPS
    return Rules(trumps, trumps * duties.undertrump, trumps * duties.beat_trump_lead)


@step
def strongest(cards: int) -> int:
    """Of the first suit that has any."""
    return cards & -cards


@step
def weakest(cards: int) -> int:
    """Of the last suit that has any."""
    return int(1 << 63 - leading_zeros(cards))


@step
def suit_of(card: int) -> int:
    return int(0xFF << (trailing_zeros(card) & ~7))


@step
def points_of(rules: Rules, card: int) -> int:
    by_place = _TRUMP_WORD if card & rules.trumps else _SIDE_WORD if rules.trumps else _NO_TRUMP_WORD
    return int(by_place >> 8 * (trailing_zeros(card) & 7) & 0xFF)


@step
def beating(rules: Rules, card: int) -> int:
    """Every card that takes a trick which this one is winning."""
    return card - 1 & (suit_of(card) | rules.trumps)


@step
def legal(rules: Rules, hand: int, led: int, winners: int, partner_wins: bool) -> int:
    """`led` is the whole suit, and `winners` are all the cards that would be winning the trick."""
    if hand & led:
        return hand & led & winners & rules.beat_trump_lead or hand & led
    return hand if partner_wins else hand & winners or hand & rules.undertrump or hand


@step
def distinct(rules: Rules, cards: int, live: int) -> int:
    """The cards, less each that is worth no points and has another such as its next weaker card among the `live`."""
    blanks = 0xE0E0E0E0 & ~(rules.trumps & 0x20)
    own = cards & blanks
    return cards & ~(own & (own >> 1 | own >> 2 & ~live >> 1))
