"""The rules of play for one deal at a time, on sets of cards as they are laid out for play."""

from typing import NamedTuple

from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros

from kernels.deals.cards import TRUMPS
from kernels.play.tricks import Duties
from kernels.simd.cache import inlined

LAST_TRICK = 10

# A byte for each place in a suit, from the strongest.
_TRUMP_POINTS = int.from_bytes(bytes([20, 14, 11, 10, 4, 3]), "little")
_SIDE_POINTS = int.from_bytes(bytes([11, 10, 4, 3, 2]), "little")
_NO_TRUMP_POINTS = int.from_bytes(bytes([19, 10, 4, 3, 2]), "little")


class Rules(NamedTuple):
    trumps: int  # all of them, which is none in no-trump
    undertrump: int  # all trumps if that duty is in force, and else none
    beat_trump_lead: int  # likewise


def rules_of(no_trump: bool, duties: Duties[int]) -> Rules:
    trumps = 0 if no_trump else TRUMPS
    return Rules(trumps, trumps * duties.undertrump, trumps * duties.beat_trump_lead)


@inlined
def strongest(cards: int) -> int:
    """Of the first suit that has any."""
    return cards & -cards


@inlined
def weakest(cards: int) -> int:
    """Of the last suit that has any."""
    return int(1 << 63 - leading_zeros(cards))


@inlined
def suit_of(card: int) -> int:
    return int(0xFF << (trailing_zeros(card) & ~7))


@inlined
def points_of(rules: Rules, card: int) -> int:
    by_place = _TRUMP_POINTS if card & rules.trumps else _SIDE_POINTS if rules.trumps else _NO_TRUMP_POINTS
    return int(by_place >> 8 * (trailing_zeros(card) & 7) & 0xFF)


@inlined
def beating(rules: Rules, card: int) -> int:
    """Every card that takes a trick which this one is winning."""
    return card - 1 & (suit_of(card) | rules.trumps)


@inlined
def legal(rules: Rules, hand: int, led: int, winners: int, partner_wins: bool) -> int:
    """`led` is the whole suit, and `winners` are all the cards that would be winning the trick."""
    if hand & led:
        return hand & led & winners & rules.beat_trump_lead or hand & led
    return hand if partner_wins else hand & winners or hand & rules.undertrump or hand


@inlined
def distinct(rules: Rules, cards: int, live: int) -> int:
    """The cards, less each that is worth no points and has another such as its next weaker card among the `live`."""
    blanks = 0xE0E0E0E0 & ~(rules.trumps & 0x20)
    own = cards & blanks
    return cards & ~(own & (own >> 1 | own >> 2 & ~live >> 1))
