"""The calls that the model's players choose among.

Suits stand in a canonical order, by first mention and then by the player's own holding. So no call can
become a code for another suit, and renaming the suits changes nothing.
"""

from collections.abc import Iterator, Sequence

from kernels.auction.calls import CAPOT, DOUBLE, PASS, in_strain, is_capot, level_of, strain_of
from kernels.auction.rules import Limits, Room, may_double, room_in
from kernels.auction.state import Auction
from kernels.deals.cards import NO_TRUMP, STRAINS, SUITS, TRUMP_ORDER, reordered
from kernels.network.layers import TILE
from kernels.simd.lanes import Lanes, Mask, always, bytes_popcount, lanes, maximum, minimum, where

# How far above the lowest legal level a bid may be. A level between two of these is read as the lower.
JUMPS = (0, 1, 2, 3, 4, 5, 7, 10, 15)
CAPOT_JUMPS = (0, 4, 10)

# The pass and the double come first, and then each strain's bids.
FIRST_BID = 2
BIDS_A_STRAIN = len(JUMPS) + len(CAPOT_JUMPS)
MENU_SIZE = FIRST_BID + STRAINS * BIDS_A_STRAIN
OUTPUTS = MENU_SIZE + -MENU_SIZE % TILE

# Set in an entry that may not be said now. It makes the word negative.
ILLEGAL = 1 << 31

_SORTING_NETWORK = ((0, 1), (2, 3), (0, 2), (1, 3), (1, 2))
_JACK = 4
_NINE = 2


def canonical_suits(auction: Auction[Lanes]) -> list[Lanes]:
    hand = auction.seats[0].hand
    lengths = bytes_popcount(hand)
    strongest_highest = reordered(hand, [7 - place for place in TRUMP_ORDER])
    keys = []
    for suit in range(SUITS):
        mention = auction.mentions.byte(suit)
        holding = hand.byte(suit)
        strength = 2 * lengths.byte(suit) + 4 * (holding >> _JACK & 1) + 2 * (holding >> _NINE & 1)
        precedence = (SUITS + 1 - mention) & mention.any()
        # Equal holdings go by the deal's random order of suits.
        rest = strongest_highest.byte(suit) << 8 | auction.suit_places.byte(suit) | suit
        keys.append(precedence << 24 | strength << 16 | rest)
    for a, b in _SORTING_NETWORK:
        keys[a], keys[b] = maximum(keys[a], keys[b]), minimum(keys[a], keys[b])
    return [key & SUITS - 1 for key in keys]


def _bids(room: Room) -> Iterator[tuple[Lanes, Mask]]:
    """The bids on the menu, with no strain yet, and whether each is legal. A jump stops at the highest level."""
    kinds = ((JUMPS, room.lowest, room.highest, 0), (CAPOT_JUMPS, room.lowest_capot, room.highest_capot, CAPOT))
    for jumps, lowest, highest, kind in kinds:
        for smaller, jump in zip((-1, *jumps), jumps, strict=False):
            yield minimum(lowest + jump, highest) | kind, lowest + smaller < highest


def menu_of(auction: Auction[Lanes], limits: Limits[Lanes], suits: Sequence[Lanes]) -> list[Lanes]:
    bids = list(_bids(room_in(auction, limits)))
    strains = [*((suit, always(True)) for suit in suits), (lanes(NO_TRUMP), limits.no_trump.any())]
    entries = [(lanes(PASS), always(True)), (lanes(DOUBLE), may_double(auction))]
    entries += [(in_strain(bid, strain), legal & allowed) for strain, allowed in strains for bid, legal in bids]
    return [where(legal, call, call | ILLEGAL) for call, legal in entries]


def on_the_menu(call: Lanes, auction: Auction[Lanes], limits: Limits[Lanes]) -> Lanes:
    """The entry that stands for any legal call."""
    nearest = lanes(0)
    for bid, legal in _bids(room_in(auction, limits)):
        fits = legal & ~(is_capot(bid) ^ is_capot(call)) & (level_of(bid) <= level_of(call))
        nearest = where(fits, bid, nearest)
    return where(level_of(call).any(), in_strain(nearest, strain_of(call)), call)
