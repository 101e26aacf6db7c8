"""What one player knows of the cards."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from kernels.deals.cards import SEATS
from kernels.deals.dealer import Dealer, Paths, deals_along
from kernels.deals.dealing import deal, new_deals
from kernels.deals.patterns import any_hand, one_of
from kernels.simd.arrays import Words


class Viewpoint:
    def __init__(self, seat: int, known: Words, allowed: Mapping[int, NDArray[np.uint32]] | None = None) -> None:
        """`known` has each seat's fixed cards. `allowed` lists every hand that a seat may hold, if not all."""
        self.seat, self._known, self._allowed = seat, known, allowed or {}

    @cached_property
    def dealer(self) -> Dealer:
        patterns = [one_of(self._allowed[seat]) if seat in self._allowed else any_hand() for seat in range(SEATS)]
        return Dealer(self._known, patterns)

    @cached_property
    def _even_paths(self) -> Paths[Words]:
        return self.dealer.paths()

    def deals(self, key: Words, skipped: int, count: int) -> Words:
        """Those of a stream after its first `skipped`, with every possible deal as likely as any other."""
        if self._allowed:
            return deals_along(self._even_paths, key, skipped, count)
        deals = new_deals(count)
        deal(self._known, key, skipped, deals, count)
        return deals
