"""Sets of cards: one 32-bit word, a byte a suit, in one of two layouts.

As dealt, the bytes are S, H, D, C from the lowest, and each runs in the order of sequences.
In play, trumps are the lowest byte, and each byte starts with its strongest card. Subtracting 1 then
finds all that beats a card, in one step.

    bit        0  1   2  3   4  5  6  7
    dealt      7  8   9  10  J  Q  K  A
    side suit  A  10  K  Q   J  9  8  7
    trumps     J  9   A  10  K  Q  8  7
"""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from kernels.simd.lanes import (
    Lanes,
    Mask,
    Operand,
    bytes_minus,
    bytes_where,
    lanes,
    lowest_bit,
    popcount,
    rotate_left,
    top_bit_of_equal_bytes,
    where,
)

SEATS = SUITS = NO_TRUMP = 4
STRAINS = 5

EVERY_SUIT = 0x01010101
TRUMPS = 0x000000FF
SIDE_SUITS = 0xFFFFFF00

# Ranks in play, outside trumps.
ACES, TENS, KINGS, QUEENS, JACKS = (EVERY_SUIT << bit for bit in range(5))
TRUMP_NINE = 0b10
SIDE_ACES = ACES & SIDE_SUITS
SIDE_TENS = TENS & SIDE_SUITS

# For each bit as dealt, its bit in play.
SIDE_ORDER = (7, 6, 5, 1, 4, 3, 2, 0)
TRUMP_ORDER = (7, 6, 1, 3, 0, 5, 4, 2)

_LAST_TRICK = 10
POT = 16  # what the cards of a deal score


def union(sets: Sequence[Lanes]) -> Lanes:
    return reduce(or_, sets)


def reordered(dealt: Lanes, order: Sequence[int]) -> Lanes:
    """The cards with the ranks of every suit moved to their bits in play."""
    return union([rotate_left(dealt & EVERY_SUIT << bit, (place - bit) % 32) for bit, place in enumerate(order)])


def with_suits_moved(dealt: Lanes, places: Lanes) -> Lanes:
    """The cards with each suit shifted to the place that its byte of `places` gives."""
    return union([dealt.byte(suit) << places.byte(suit) for suit in range(SUITS)])


def for_trumps(as_side_suits: Lanes, as_trumps: Lanes, trump_place: Lanes) -> Lanes:
    """A hand laid out for play, from the same hand in each of the two orders."""
    return rotate_left(as_side_suits, -trump_place) & SIDE_SUITS | as_trumps >> trump_place & TRUMPS


def suits_of(cards: Lanes) -> Lanes:
    """All the cards of every suit that has a card in the set."""
    return bytes_where(cards, "!=", 0)


def one_up(dealt: Lanes, steps: int = 1) -> Lanes:
    """For each card, the one that many places above it in a sequence."""
    return dealt << steps & (0xFF << steps & 0xFF) * EVERY_SUIT


def one_down(dealt: Lanes, steps: int = 1) -> Lanes:
    return dealt >> steps & (0xFF >> steps) * EVERY_SUIT


def above(card: Lanes) -> Lanes:
    """The stronger cards of a single card's suit, and every suit in a lower byte."""
    return card - 1


def above_best(cards: Lanes) -> Lanes:
    """In each suit, all that beats every card of the set: the whole suit, if the set has none of it."""
    return bytes_minus(cards, EVERY_SUIT) & ~cards


def without_best(cards: Lanes) -> Lanes:
    """The set, less its best card in each suit."""
    return bytes_minus(cards, EVERY_SUIT) & cards


def ranks_of(cards: Lanes) -> Lanes:
    """In every suit, the ranks that the set holds in any."""
    halves = cards | rotate_left(cards, 16)
    return halves | rotate_left(halves, 8)


def pick(cards: Lanes, highest: Mask) -> Lanes:
    """The one card of the highest or the lowest rank; among equals, that of the lowest byte."""
    ranks = ranks_of(cards)
    return lowest_bit(cards & where(highest, bytes_minus(0, ranks), top_bit_of_equal_bytes(ranks)))


def card_points(cards: Lanes, last_trick: Mask, no_trump: bool) -> Lanes:
    plain = TRUMPS | SIDE_SUITS if no_trump else SIDE_SUITS
    ranks = {ACES: 19 if no_trump else 11, TENS: 10, KINGS: 4, QUEENS: 3, JACKS: 2}
    worth = {rank & plain: points for rank, points in ranks.items()}
    if not no_trump:
        worth |= {1 << place: points for place, points in enumerate((20, 14, 11, 10, 4, 3))}
    total = lanes(_LAST_TRICK) & last_trick
    for rank, points in worth.items():
        held = cards & rank
        total += lanes(points) & held.any() if rank.bit_count() == 1 else popcount(held) * points
    return total


def holds_all(cards: Lanes, wanted: Operand) -> Mask:
    return (cards & wanted).equals(wanted)
