"""Deals by walking a `Dealer`'s graph at random."""

from kernels.deals.cards import SEATS, SUITS
from kernels.deals.dealer import CHANCE_BITS, Options, Paths
from kernels.deals.dealing import CARD_DRAWS, SUIT_PLACES, WEIGHT, new_deals, shuffled_places
from kernels.deals.random import random_words
from kernels.simd.arrays import Words
from kernels.simd.compiled import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import Lanes, lanes, minimum, where
from kernels.simd.lookup import gather
from kernels.simd.tracing import Array, Index, lane_code, lane_numbers, repeat


def _picked(options: Options[Array], group: Lanes, tilt: Lanes, word: Lanes) -> Lanes:
    """By binary search: the group's last option whose threshold the random word reaches."""
    last = gather(options.firsts, group + 1) - 1
    chance = word >> 32 - CHANCE_BITS
    row = tilt * options.thresholds.row_length.spread()

    def halve(state: tuple[Lanes, Lanes], _round: Index) -> tuple[Lanes, Lanes]:
        found, step = state
        further = minimum(found + step, last)
        return where(gather(options.thresholds, row + further) <= chance, further, found), step >> 1

    start = gather(options.firsts, group), 1 << options.halvings[0] - 1
    return repeat(halve, start, options.halvings.index(0))[0]


@lane_code
def _walk(paths: Paths[Array], key: Array, skipped: Index, deals: Array, first: Index) -> None:
    block = deals.block(first)
    number = (first + skipped).spread() + lane_numbers()
    for_edges, for_splits = (random_words(key, number, lanes(draw)) for draw in range(2))
    for_places, for_tilt, *_spare = random_words(key, number, lanes(CARD_DRAWS))
    tilt = _picked(paths.tilts, lanes(0), lanes(0), for_tilt)
    node = lanes(0)
    hands = [lanes(0)] * SEATS
    for suit in range(SUITS):
        edge = _picked(paths.edges, node, tilt, for_edges[suit])
        split = _picked(paths.splits, gather(paths.kinds, edge), tilt, for_splits[suit])
        holdings = gather(paths.holdings, split)
        node = gather(paths.targets, edge)
        hands = [hand | holdings.byte(seat) << 8 * suit for seat, hand in enumerate(hands)]
    for seat, hand in enumerate(hands):
        block[seat] = hand
    block[SUIT_PLACES] = shuffled_places(for_places)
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
