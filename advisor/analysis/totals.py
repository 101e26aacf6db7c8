"""Sums over simulated deals."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.analysis.statistics import Floats

_ABSENT = np.zeros(0)


class Totals(NamedTuple):
    """Each chunk's sums are exact integers, and chunks are added in their order, so totals are repeatable."""

    bins: Floats = _ABSENT  # `contracts.BinSums` by strain, capot and highest level made
    strains: Floats = _ABSENT  # card points and both sides' bonuses, by strain
    nets: Floats = _ABSENT  # by call, as `call_prices.Moments` reads them
    wins: Floats = _ABSENT
    endings: Floats = _ABSENT  # by call and `figures.Sequel` field
    holdings: Floats = _ABSENT  # by seat and card
    unlikely: Floats = _ABSENT  # the weight of deals in which some call is very surprising
    standing: Floats = _ABSENT  # and of those in which the standing bid makes

    @classmethod
    def of(cls, *sums: NDArray[np.int64], **named: NDArray[np.int64]) -> "Totals":
        return cls(*(part.astype(float) for part in sums), **{name: part.astype(float) for name, part in named.items()})

    def plus(self, other: "Totals") -> "Totals":
        return Totals(*(own + more for own, more in zip(self, other, strict=True)))
