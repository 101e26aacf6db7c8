"""What a call comes to in each deal, once the auction has been played on and scored."""

from enum import IntEnum
from typing import Generic, NamedTuple

import numpy as np

from kernels.bidders.merit import LAST_SHARE
from kernels.results.match import MatchState, chance_after
from kernels.rollouts.outcomes import OUTCOME_ROWS, Outcomes
from kernels.simd.arrays import Field, Sums, Totals, Words
from kernels.simd.compiled import inlined, kernel

_LAST_PERCENT = round(100 * LAST_SHARE)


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


_FIGURES = DealFigures(*range(len(DealFigures._fields)))

# A call's sums start with one for each `Ending`.
_NET_FROM_COINCHES, _WIN_FROM_COINCHES, _WIN_IF_LAST, _SUMS = range(len(Ending), len(Ending) + 4)


class SequelSums(NamedTuple):
    """Weighted sums over deals. There may be a first axis more, for several calls."""

    sums: Totals

    @property
    def endings(self) -> Totals:
        """The weight of each `Ending`."""
        return self.sums[..., : len(Ending)]

    @property
    def weight(self) -> Totals:
        weight: Totals = self.endings.sum(axis=-1)
        return weight

    @property
    def net_from_coinches(self) -> Totals:
        """What their coinches add to our net."""
        return self.sums[..., _NET_FROM_COINCHES]

    @property
    def win_from_coinches(self) -> Totals:
        return self.sums[..., _WIN_FROM_COINCHES]

    @property
    def win_if_last(self) -> Totals:
        return self.sums[..., _WIN_IF_LAST]


class Continuation(NamedTuple):
    """What follows one call."""

    figures: Words  # by field of `DealFigures`, and deal
    sums: SequelSums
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
    """The mix of the two, rounded to the nearest whole number."""
    return played_on + ((if_last - played_on) * _LAST_PERCENT + 50) // 100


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

            figures[call, _FIGURES.net, deal] = us - them
            figures[call, _FIGURES.merit, deal] = _merit(us - them, us_if_last - them_if_last)
            figures[call, _FIGURES.win, deal] = win
            figures[call, _FIGURES.win_merit, deal] = _merit(win, win_if_last)
            sums[call, ending] += weight
            sums[call, _WIN_IF_LAST] += weight * win_if_last
            if ending == Ending.THEY_COINCHE.value:
                us_if_plain = ends[rows.us_if_plain, auction]
                them_if_plain = ends[rows.them_if_plain, auction]
                win_if_plain = chance_after(match, us_if_plain, them_if_plain, contract_won)
                sums[call, _NET_FROM_COINCHES] += weight * (us - them - us_if_plain + them_if_plain)
                sums[call, _WIN_FROM_COINCHES] += weight * (win - win_if_plain)


def continuations_of(calls: int, starts: Words, ends: Words, weights: Words, match: MatchState) -> list[Continuation]:
    """`starts` and `ends` are the outcomes just after the call and at the end. They have each call's deals in turn."""
    count = len(weights)
    figures = np.empty((calls, len(_FIGURES), count), np.int32)
    sums = np.zeros((calls, _SUMS), np.int64)
    _sum_up(starts, ends, weights, match, figures, sums)
    by_call = ends[:, : calls * count].reshape(-1, calls, count)
    return [Continuation(figures[call], SequelSums(sums[call]), by_call[:, call]) for call in range(calls)]
