"""Sums over simulated deals, and how those of two chunks are added."""

from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from kernels.results.census import Moments
from kernels.simd.arrays import Floats

Sums = TypeVar("Sums")


class ChoiceTotals(NamedTuple):
    """Sums of what some calls or cards bring, with the deal played to its end after each."""

    nets: Moments[Floats]
    wins: Moments[Floats] | None
    merits: Moments[Floats] | None = None  # of calls, and before any gain from coinches is taken off
    win_merits: Moments[Floats] | None = None


def added(totals: Sums | None, more: Any) -> Sums:
    """Add two sets of sums, as floats. Chunks are exact and are added in order, so totals are repeatable."""
    if isinstance(more, tuple):
        before = totals if isinstance(totals, tuple) else [None] * len(more)
        return cast(Sums, type(more)(*map(added, before, more)))
    return cast(
        Sums, None if more is None else np.asarray(more, float) + (0 if totals is None else cast(Floats, totals))
    )
