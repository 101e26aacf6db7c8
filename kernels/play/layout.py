"""Takes cards from their bits as dealt to their bits in play, and back. `kernels.deals.cards` shows both."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from kernels.deals.cards import NO_TRUMP, SEATS, SIDE_ORDER, TRUMP_ORDER, for_trumps, reordered, with_suits_moved
from kernels.deals.dealing import SUIT_PLACES
from kernels.simd.lanes import Lanes
from kernels.simd.tracing import Block, Index


class Dealt(NamedTuple):
    """A vector of deals, ready to be played in any strain."""

    plain: list[Lanes]  # the hands, with every suit ranked as a side suit: the layout for no-trump
    ranked: list[Lanes]  # and with every suit ranked as trumps
    places: Lanes

    @classmethod
    def of(cls, deals: Block) -> Self:
        places = deals[SUIT_PLACES]
        moved = [with_suits_moved(deals[seat], places) for seat in range(SEATS)]
        plain, ranked = ([reordered(hand, order) for hand in moved] for order in (SIDE_ORDER, TRUMP_ORDER))
        return cls(plain, ranked, places)

    def with_trumps(self, suit: Index) -> list[Lanes]:
        place = self.places.byte(suit.spread())
        return [for_trumps(plain, ranked, place) for plain, ranked in zip(self.plain, self.ranked, strict=True)]


class Layout:
    """The same for one deal, in plain integers. Ties between suits go to the first in `suit_order`."""

    def __init__(self, strain: int, suits: Sequence[int]) -> None:
        """`suits` are in the deal's own order, which `SUIT_PLACES` gives."""
        turn = 0 if strain == NO_TRUMP else suits.index(strain)
        self.suit_order = [*suits[turn:], *suits[:turn]]
        self._bits = [
            (1 << 8 * suit + rank, 1 << 8 * byte + place)
            for byte, suit in enumerate(self.suit_order)
            for rank, place in enumerate(TRUMP_ORDER if suit == strain else SIDE_ORDER)
        ]

    def in_play(self, cards: int) -> int:
        return sum(played for dealt, played in self._bits if cards & dealt)

    def as_dealt(self, cards: int) -> int:
        return sum(dealt for dealt, played in self._bits if cards & played)
