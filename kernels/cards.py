"""Sets of cards: one 32-bit word, a byte a suit, in one of two layouts.

As dealt, the bytes are S, H, D, C from the lowest, and each runs in the order of sequences.
In play, each byte runs from the weakest card to the strongest, and trumps are the top byte.

    bit        0  1  2  3   4   5  6   7
    dealt      7  8  9  10  J   Q  K   A
    side suit  7  8  9  J   Q   K  10  A
    trumps     7  8  Q  K   10  A  9   J
"""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from kernels.lanes import (
    Lanes,
    Mask,
    Operand,
    bytes_where,
    lanes,
    lowest_bit,
    popcount,
    rotate_left,
    top_bit_place,
    where,
)

SEATS = SUITS = NO_TRUMP = 4
STRAINS = 5

EVERY_SUIT = 0x01010101
TRUMPS = 0xFF000000
SIDE_SUITS = 0x00FFFFFF

# Ranks in play, outside trumps.
ACES, TENS, KINGS, QUEENS, JACKS = (EVERY_SUIT << bit for bit in (7, 6, 5, 4, 3))

# For each bit as dealt, its bit in play.
SIDE_ORDER = (0, 1, 2, 6, 3, 4, 5, 7)
TRUMP_ORDER = (0, 1, 6, 4, 7, 2, 3, 5)

_LAST_TRICK = 10


def union(sets: Sequence[Lanes]) -> Lanes:
    return reduce(or_, sets)


def _reordered(cards: Lanes, order: Sequence[int], suits: int) -> Lanes:
    moved_by: dict[int, int] = {}
    for bit, place in enumerate(order):
        moved_by[place - bit] = moved_by.get(place - bit, 0) | EVERY_SUIT << bit & suits
    return union([rotate_left(cards & ranks, distance % 32) for distance, ranks in moved_by.items()])


def with_suits_moved(dealt: Lanes, places: Lanes) -> Lanes:
    """The cards with each suit shifted to the place that its byte of `places` gives."""
    return union([dealt.byte(suit) << places.byte(suit) for suit in range(SUITS)])


def for_no_trump(dealt: Lanes) -> Lanes:
    return _reordered(dealt, SIDE_ORDER, TRUMPS | SIDE_SUITS)


def for_trumps(dealt: Lanes, trump_place: Lanes) -> Lanes:
    turned = rotate_left(dealt, 24 - trump_place)
    return _reordered(turned, SIDE_ORDER, SIDE_SUITS) | _reordered(turned, TRUMP_ORDER, TRUMPS)


def suits_of(cards: Lanes) -> Lanes:
    """All the cards of every suit that has a card in the set."""
    return bytes_where(cards, "!=", 0)


def one_up(cards: Lanes, steps: int = 1) -> Lanes:
    """For each card, the one that many places above it in its suit."""
    return cards << steps & (0xFF << steps & 0xFF) * EVERY_SUIT


def one_down(cards: Lanes, steps: int = 1) -> Lanes:
    return cards >> steps & (0xFF >> steps) * EVERY_SUIT


def up_to_best(cards: Lanes) -> Lanes:
    """In each suit, the best card of the set and every card below it."""
    for steps in (1, 2, 4):
        cards |= one_down(cards, steps)
    return cards


def above(card: Lanes) -> Lanes:
    """Every bit higher than a single card's, whatever the suit."""
    return -card ^ card


def ranks_of(cards: Lanes) -> Lanes:
    """One byte, with the ranks that the set holds in any suit."""
    halves = cards | cards >> 16
    return (halves | halves >> 8) & 0xFF


def pick(cards: Lanes, highest: Mask) -> Lanes:
    """The one card of the highest or the lowest rank; among equals, that of the lowest byte."""
    ranks = ranks_of(cards)
    rank = top_bit_place(where(highest, ranks, lowest_bit(ranks)))
    return lowest_bit(cards & EVERY_SUIT << (rank & 7))


def card_points(cards: Lanes, last_trick: Mask, no_trump: bool) -> Lanes:
    plain = TRUMPS | SIDE_SUITS if no_trump else SIDE_SUITS
    ranks = {ACES: 19 if no_trump else 11, TENS: 10, KINGS: 4, QUEENS: 3, JACKS: 2}
    worth = {rank & plain: points for rank, points in ranks.items()}
    if not no_trump:
        worth |= {1 << 31 - place: points for place, points in enumerate((20, 14, 11, 10, 4, 3))}
    total = lanes(_LAST_TRICK) & last_trick
    for rank, points in worth.items():
        held = cards & rank
        total += lanes(points) & held.any() if rank.bit_count() == 1 else popcount(held) * points
    return total


def holds_all(cards: Lanes, wanted: Operand) -> Mask:
    return (cards & wanted).equals(wanted)
