"""The sums over simulated deals that advice on calls is made from."""

from typing import NamedTuple

from advisor.analysis.contracts.explanation import ExplanationSums
from kernels.results.census import Moments
from kernels.results.tally import Tally
from kernels.simd.arrays import Floats


class SequelTotals(NamedTuple):
    """Sums of how the auction goes on after one call."""

    endings: Floats  # by `Ending`
    finishes: Floats | None  # as `finish_sums` has them
    wins_if_last: Floats  # in a match, the weighted sum of our chances if the auction stops there
    from_coinches: Floats  # the weighted sums of what their coinches add to our net, and to our chance of winning


class DealTotals(NamedTuple):
    """Sums over the deals that fit an auction, whatever is called next."""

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
    """Sums over the deals that fit an auction that is over."""

    contracts: Tally[Floats]  # the declarers'
    scores: Moments[Floats]  # ours, theirs and the net
    wins: Moments[Floats] | None
    unlikely: Floats
    explanation: ExplanationSums
