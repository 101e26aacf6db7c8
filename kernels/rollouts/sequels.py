"""What a call comes to in each deal, once the auction has been played on and scored."""

from enum import IntEnum
from typing import Generic, NamedTuple

import numpy as np

from kernels.bidders.merit import LAST_SHARE
from kernels.results.match import MatchState, chance_after
from kernels.rollouts.outcomes import OUTCOME_ROWS, Outcomes
from kernels.simd.arrays import Field, Sums, Words
from kernels.simd.compiled import inlined, kernel

_LAST_ONE_IN = round(1 / LAST_SHARE)


class Ending(IntEnum):
    """How an auction ends, seen from just after our call."""

    STANDS = 0
    WE_BID_ON = 1
    THEY_BID_ON = 2
    THEY_COINCHE = 3
    WE_COINCHE = 4


class DealFigures(NamedTuple, Generic[Field]):
    """What a call brings. Outside a match, the chances of winning it are 0."""

    net: Field
    merit: Field  # before any gain from coinches is taken off
    win: Field
    win_merit: Field


class SequelSums(NamedTuple, Generic[Field]):
    """Weighted sums over deals, for one call."""

    net_from_coinches: Field  # what their coinches add to our net
    win_from_coinches: Field
    win_if_last: Field
    endings: Field  # the weight of each `Ending`

    @classmethod
    def of(cls, rows: Field) -> "SequelSums[Field]":
        """From a row of `Continuation.sums`, or from the transpose of several."""
        return cls(*rows[: _SUMS.endings], rows[_SUMS.endings :])  # type: ignore[index]


FIGURE_ROWS = DealFigures(*range(len(DealFigures._fields)))
_SUMS = SequelSums(*range(len(SequelSums._fields)))


class Continuation(NamedTuple):
    """What follows one call."""

    figures: Words  # by field of `DealFigures`, and deal
    sums: Sums  # as `SequelSums.of` reads them
    ends: Words  # by field of `Outcomes`, and deal

    @property
    def outcomes(self) -> Outcomes[Words]:
        return Outcomes(*self.ends)


@inlined
def _ending(starts: Words, ends: Words, auction: int) -> int:
    we_declare = ends[OUTCOME_ROWS.we_declare, auction]
    if ends[OUTCOME_ROWS.doubling, auction] and not starts[OUTCOME_ROWS.doubling, auction]:
        return Ending.THEY_COINCHE.value if we_declare else Ending.WE_COINCHE.value
    if ends[OUTCOME_ROWS.contract, auction] != starts[OUTCOME_ROWS.contract, auction]:
        return Ending.WE_BID_ON.value if we_declare else Ending.THEY_BID_ON.value
    return Ending.STANDS.value


@inlined
def _merit(played_on: int, if_last: int) -> int:
    """Rounded to the nearest whole number."""
    return ((_LAST_ONE_IN - 1) * played_on + if_last + _LAST_ONE_IN // 2) // _LAST_ONE_IN


@kernel
def _sum_up(starts: Words, ends: Words, weights: Words, match: MatchState, figures: Words, sums: Sums) -> None:
    rows = OUTCOME_ROWS
    for call in range(len(figures)):
        for deal in range(len(weights)):
            auction = call * len(weights) + deal
            weight = weights[deal]
            us = ends[rows.us, auction]
            them = ends[rows.them, auction]
            contract_won = ends[rows.contract_won, auction]
            us_if_last = starts[rows.us, auction]
            them_if_last = starts[rows.them, auction]
            win = chance_after(match, us, them, contract_won)
            win_if_last = chance_after(match, us_if_last, them_if_last, starts[rows.contract_won, auction])
            ending = _ending(starts, ends, auction)

            figures[call, FIGURE_ROWS.net, deal] = us - them
            figures[call, FIGURE_ROWS.merit, deal] = _merit(us - them, us_if_last - them_if_last)
            figures[call, FIGURE_ROWS.win, deal] = win
            figures[call, FIGURE_ROWS.win_merit, deal] = _merit(win, win_if_last)
            sums[call, _SUMS.endings + ending] += weight
            sums[call, _SUMS.win_if_last] += weight * win_if_last
            if ending == Ending.THEY_COINCHE.value:
                us_if_plain = ends[rows.us_if_plain, auction]
                them_if_plain = ends[rows.them_if_plain, auction]
                win_if_plain = chance_after(match, us_if_plain, them_if_plain, contract_won)
                sums[call, _SUMS.net_from_coinches] += weight * (us - them - us_if_plain + them_if_plain)
                sums[call, _SUMS.win_from_coinches] += weight * (win - win_if_plain)


def continuations_of(calls: int, starts: Words, ends: Words, weights: Words, match: MatchState) -> list[Continuation]:
    """`starts` and `ends` are the outcomes just after the call and at the end. They have each call's deals in turn."""
    count = len(weights)
    figures = np.empty((calls, len(FIGURE_ROWS), count), np.int32)
    sums = np.zeros((calls, _SUMS.endings + len(Ending)), np.int64)
    _sum_up(starts, ends, weights, match, figures, sums)
    by_call = ends[:, : calls * count].reshape(-1, calls, count)
    return [Continuation(figures[call], sums[call], by_call[:, call]) for call in range(calls)]
