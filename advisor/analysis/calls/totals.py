"""The sums over simulated deals that advice on calls is made from."""

from typing import NamedTuple

from advisor.analysis.contracts.explanation import ExplanationSums
from kernels.results.census import Moments
from kernels.results.tally import Tally
from kernels.rollouts.sequels import SequelSums
from kernels.simd.arrays import Totals


class SequelTotals(NamedTuple):
    """Sums of how the auction goes on after one call."""

    course: SequelSums
    finishes: Totals | None  # as `finish_sums` has them


class DealTotals(NamedTuple):
    """Sums over the deals that fit an auction, whatever is called next."""

    ours: Tally[Totals]  # with our side declaring
    theirs: Tally[Totals]
    holdings: Totals  # by seat and card
    declarations: Totals  # as `weight_by_marks` has them
    unlikely: Totals  # the weight of the deals in which some call heard is very surprising
    explanation: ExplanationSums | None


class UniformTotals(NamedTuple):
    ours: Tally[Totals]
    explanation: ExplanationSums | None


class FinalTotals(NamedTuple):
    """Sums over the deals that fit an auction that is over."""

    contracts: Tally[Totals]  # the declarers'
    scores: Moments  # ours, theirs and the net
    wins: Moments | None
    unlikely: Totals
    explanation: ExplanationSums
