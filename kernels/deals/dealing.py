"""Deals the unseen cards uniformly around the known ones.

An array of deals has a column for each deal. Its first four rows are the seats' hands, as dealt.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise, permutations
from operator import or_

from kernels.deals.cards import SEATS, SUITS, union
from kernels.deals.random import choices, random_words
from kernels.simd.arrays import Words, columns, words
from kernels.simd.compiled import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import Lanes, lanes, lowest_bit, maximum, popcount, where
from kernels.simd.tracing import Array, Index, lane_code, lane_numbers, repeat

# SUIT_PLACES: a byte a suit, the bit at which it starts in play. Players break ties between suits by
#   their places, so a random order for each deal keeps any suit from being favoured.
# WEIGHT: how many times the deal counts.
SUIT_PLACES, WEIGHT, DEAL_ROWS = range(SEATS, SEATS + 3)

CARD_DRAWS = 4


def new_deals(count: int) -> Words:
    return columns(DEAL_ROWS, deals=count)


# Every value that `SUIT_PLACES` can have.
SUIT_ORDERS = words(int.from_bytes(bytes(places), "little") for places in permutations(range(0, 8 * SUITS, 8)))


def weights(deals: Array, first: Index, count: Index) -> Lanes:
    """A block's weights, with 0 for the lanes past the last deal."""
    return deals.block(first)[WEIGHT] & (first.spread() + lane_numbers() < count.spread())


def _dealt_hands(known: Array, key: Array, number: Lanes) -> Sequence[Lanes]:
    """Give each unseen card to a seat in proportion to that seat's free places."""

    def deal_eight(state: tuple[Lanes, ...], draw: Index) -> tuple[Lanes, ...]:
        unseen, left, *rest = state
        held = rest[: SEATS - 1]
        limits = rest[SEATS - 1 :]
        for word in random_words(key, number, draw.spread()):
            for place in choices(word, maximum(left, 1), maximum(left - 1, 1)):
                card = lowest_bit(unseen)
                unseen ^= card
                for seat, limit in enumerate(limits):
                    within = place < limit
                    held[seat] = where(within, held[seat] | card, held[seat])
                    limits[seat] = where(within, limit - 1, limit)
            left -= 2
        return (unseen, left, *held, *limits)

    # The seats up to s have the cards held[s]. Free places are numbered seat by seat, and theirs end at limits[s].
    *held, seen = accumulate((known[seat] for seat in range(SEATS)), or_)
    limits = [8 * (seat + 1) - popcount(cards) for seat, cards in enumerate(held)]
    dealt = repeat(deal_eight, (~seen, popcount(~seen), *held, *limits), lambda state: state[0].none())
    return [before ^ after for before, after in pairwise([lanes(0), *dealt[2 : 1 + SEATS], lanes(-1)])]


def shuffled_places(word: Lanes) -> Lanes:
    """Insert each suit at a random place among those before it."""
    places = [lanes(0)]
    for new in choices(word, *range(2, SUITS + 1)):
        places = [*(where(place >= new, place + 1, place) for place in places), new]
    return union([place << 8 * suit + 3 for suit, place in enumerate(places)])


@lane_code
def _deal(known: Array, key: Array, skipped: Index, deals: Array, first: Index) -> None:
    block = deals.block(first)
    number = (first + skipped).spread() + lane_numbers()
    for seat, hand in enumerate(_dealt_hands(known, key, number)):
        block[seat] = hand
    block[SUIT_PLACES] = shuffled_places(random_words(key, number, lanes(CARD_DRAWS))[0])
    block[WEIGHT] = lanes(1)


@kernel
def deal(known: Words, key: Words, skipped: int, deals: Words, count: int) -> None:
    """Fill `deals` from a stream, after its first `skipped`. `known` has each seat's fixed cards, if any."""
    for first in range(0, count, WIDTH):
        _deal(known, key, skipped, deals, first)
