"""Sums over simulated deals, and how those of two chunks are added."""

from itertools import repeat
from typing import Any, NamedTuple, TypeVar

import numpy as np

from kernels.results.census import Moments

Sums = TypeVar("Sums")


class ChoiceTotals(NamedTuple):
    """Sums of what some calls or cards bring, with the deal played to its end after each."""

    nets: Moments
    wins: Moments | None
    merits: Moments | None = None  # of calls, and before any gain from coinches is taken off
    win_merits: Moments | None = None


def added(totals: Sums | None, more: Any) -> Sums:
    """Add two sets of sums, as floats. Chunks are exact and are added in order, so totals are repeatable."""
    found: Any
    if isinstance(more, tuple):
        found = type(more)(*map(added, totals if isinstance(totals, tuple) else repeat(None), more))
    elif more is None:
        found = None
    else:
        found = np.asarray(more, float) if totals is None else totals + more
    sums: Sums = found
    return sums
