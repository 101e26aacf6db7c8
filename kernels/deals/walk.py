"""Deals by walking a `Dealer`'s graph at random."""

from kernels.deals.cards import SEATS
from kernels.deals.dealer import CHANCE_BITS, Paths
from kernels.deals.dealing import CARD_DRAWS, SUIT_PLACES, WEIGHT, new_deals, shuffled_places
from kernels.deals.random import random_words
from kernels.simd.arrays import Words
from kernels.simd.cache import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import Lanes, lanes, minimum, where
from kernels.simd.lookup import gather
from kernels.simd.tracing import Array, Index, lane_code, lane_numbers, repeat

_SEARCH_STEPS = 13  # a suit can lie in up to 3 ** 8 ways


def _edge_from(node: Lanes, word: Lanes, paths: Paths[Array]) -> Lanes:
    """By binary search: the node's last edge whose threshold the random word reaches."""
    last, chance = gather(paths.first_edges, node + 1) - 1, word >> 32 - CHANCE_BITS

    def halve(found: tuple[Lanes], step: Index) -> tuple[Lanes]:
        further = minimum(found[0] + (1 << _SEARCH_STEPS - 1 >> step.spread()), last)
        return (where(gather(paths.thresholds, further) <= chance, further, found[0]),)

    return repeat(halve, (gather(paths.first_edges, node),), _SEARCH_STEPS)[0]


@lane_code
def _walk(paths: Paths[Array], key: Array, skipped: Index, deals: Array, first: Index) -> None:
    block, number = deals.block(first), (first + skipped).spread() + lane_numbers()
    node, hands = lanes(0), [lanes(0)] * SEATS
    for suit, word in enumerate(random_words(key, number, lanes(0))):
        edge = _edge_from(node, word, paths)
        holdings, node = gather(paths.holdings, edge), gather(paths.targets, edge)
        hands = [hand | holdings.byte(seat) << 8 * suit for seat, hand in enumerate(hands)]
    for seat, hand in enumerate(hands):
        block[seat] = hand
    block[SUIT_PLACES] = shuffled_places(random_words(key, number, lanes(CARD_DRAWS))[0])
    block[WEIGHT] = lanes(1)


@kernel
def _deal_along(paths: Paths[Words], key: Words, skipped: int, deals: Words, count: int) -> None:
    for first in range(0, count, WIDTH):
        _walk(paths, key, skipped, deals, first)


def deals_along(paths: Paths[Words], key: Words, skipped: int, count: int) -> Words:
    """The deals of a stream after its first `skipped`."""
    deals = new_deals(count)
    _deal_along(paths, key, skipped, deals, count)
    return deals
