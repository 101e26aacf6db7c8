"""What one player knows of the cards."""

from functools import cached_property

from kernels.deals.cards import SEATS
from kernels.deals.dealer import Dealer, Paths
from kernels.deals.dealing import deal, new_deals
from kernels.deals.patterns import any_hand
from kernels.deals.walk import deals_along
from kernels.simd.arrays import Words


class Viewpoint:
    def __init__(self, seat: int, known: Words, conditional: Dealer | None = None) -> None:
        """`known` has each seat's fixed cards. If more is known, `conditional` deals only what fits all of it."""
        self.seat = seat
        self._known = known
        self._conditional = conditional

    @cached_property
    def dealer(self) -> Dealer:
        return self._conditional or Dealer(self._known, [any_hand()] * SEATS)

    @cached_property
    def _even_paths(self) -> Paths[Words]:
        return self.dealer.paths()

    def deals(self, key: Words, skipped: int, count: int) -> Words:
        """The deals of a random stream after its first `skipped`. Every possible deal is as likely as any other."""
        if self._conditional:
            return deals_along(self._even_paths, key, skipped, count)
        deals = new_deals(count)
        deal(self._known, key, skipped, deals, count)
        return deals
