"""Sums over simulated deals."""

from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from advisor.analysis.explanation import ExplanationSums
from kernels.results.census import Moments
from kernels.results.tally import Tally
from kernels.simd.arrays import Floats

Sums = TypeVar("Sums")


class ChoiceTotals(NamedTuple):
    """For some calls or cards, with the deal played to its end after each."""

    nets: Moments[Floats]
    wins: Moments[Floats] | None


class SequelTotals(NamedTuple):
    """Where one call leads."""

    endings: Floats  # by `Ending`
    finishes: Floats | None  # as `finish_sums` has them
    wins_if_last: Floats  # in a match, the weighted sum of our chances if the auction stops there
    from_coinches: Floats  # the weighted sums of what their coinches add to our net, and to our chance of winning


class DealTotals(NamedTuple):
    """For deals that fit an auction, whatever is called next."""

    ours: Tally[Floats]  # with our side declaring
    theirs: Tally[Floats]
    holdings: Floats  # by seat and card
    declarations: Floats  # as `mark_sums` has them
    unlikely: Floats  # the weight of the deals in which some call heard is very surprising
    explanation: ExplanationSums | None


class UniformTotals(NamedTuple):
    ours: Tally[Floats]
    explanation: ExplanationSums | None


class FinalTotals(NamedTuple):
    """For an auction that is over."""

    contracts: Tally[Floats]  # the declarers'
    scores: Moments[Floats]  # ours, theirs and the net
    wins: Moments[Floats] | None
    unlikely: Floats
    explanation: ExplanationSums


def added(totals: Sums | None, more: Any) -> Sums:
    """Field by field, as floats. A chunk's sums are exact, and chunks are added in order, so totals are repeatable."""
    if isinstance(more, tuple):
        before = totals if isinstance(totals, tuple) else [None] * len(more)
        return cast(Sums, type(more)(*map(added, before, more)))
    return cast(
        Sums, None if more is None else np.asarray(more, float) + (0 if totals is None else cast(Floats, totals))
    )
