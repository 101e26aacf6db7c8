"""A call's merit, which is the one figure that ranks calls and sets their costs.

A plain mean trusts the model's table to keep the bidding open, and to coinche what it misreads. So merit takes it that
one time in five nobody bids again, and gives no credit for a coinche that fails.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from advisor.analysis.calls.honesty import IfLast
from advisor.analysis.racing.prices import Prices
from advisor.answer.grades import CLOSE
from advisor.answer.rows import CallRow, Choice, Ground
from advisor.game.calls import Bid, Call
from kernels.bidders.merit import LAST_SHARE
from kernels.simd.arrays import Floats


def mixed(played_on: NDArray[Any], if_last: NDArray[Any] | float) -> Floats:
    mix: Floats = (1 - LAST_SHARE) * played_on + LAST_SHARE * if_last
    return mix


def _expectation(call: Call, expected: Mapping[Call, float]) -> tuple[float, float]:
    """The chance of a bid in that strain at any level, and then that of the call itself."""
    own = expected.get(call, 0)
    if not isinstance(call, Bid):
        return own, own
    return sum(share for bid, share in expected.items() if isinstance(bid, Bid) and bid.strain is call.strain), own


class Figures(NamedTuple):
    """The plain means of some calls."""

    played_on: Prices[Call]
    if_last: IfLast
    nets_from_coinches: Floats
    wins_from_coinches: Floats


@dataclass(frozen=True)
class Merits(Prices[Call]):
    """The prices that calls are ranked by: `nets` in points, and `wins` in chances of winning the match."""

    plain: Figures
    mix: Prices[Call]
    bluffs: bool  # whether calls go by their plain means, so that a deceptive one may be best

    @classmethod
    def of(cls, plain: Figures, deal_by_deal: Prices[Call], bluffs: bool = False) -> Self:
        """`deal_by_deal` has the same mix taken in each deal, which gives the errors."""
        played_on, if_last, nets_from_coinches, wins_from_coinches = plain
        points = mixed(played_on.nets.means - nets_from_coinches.clip(0), if_last.nets)
        wins = deal_by_deal.wins
        if wins:
            wins = wins._replace(means=wins.means - mixed(wins_from_coinches.clip(0), 0))
        mix = Prices(played_on.choices, deal_by_deal.nets._replace(means=points), wins)
        ranking = played_on if bluffs else mix
        return cls(ranking.choices, ranking.nets, ranking.wins, plain, mix, bluffs)

    @cached_property
    def advisable(self) -> NDArray[np.bool_]:
        """Until a race has tried an honest call, all are."""
        deceptive = self.plain.if_last.deceptive
        return ~deceptive | self.bluffs | deceptive.all()

    def most_expected(self, expected: Mapping[Call, float], point_value: float | None, errors_more: float = 0) -> int:
        """The place of that call, among those whose cost is close, or is within so many errors of being so."""
        costs, errors = self.costs(point_value)
        is_close = self.advisable & (costs < CLOSE + errors_more * errors)
        close = (place for place in self.ranking if is_close[place])
        return max(close, key=lambda place: _expectation(self.choices[place], expected))

    def choose(self, expected: Mapping[Call, float], point_value: float | None) -> Choice:
        """The highest merit. Of calls too close to it for a default sample to tell, the one that partner expects."""
        ranking = self.ranking
        best = self.most_expected(expected, point_value)
        if best != ranking[0]:
            return Choice(self.choices[best], Ground.USUAL, self.choices[ranking[0]])
        return Choice(self.choices[best], *self._ground(best))

    def _ground(self, best: int) -> tuple[Ground, Call | None]:
        """Which part of its merit puts the best call above one with a higher mean, if there is one."""
        played_on, _if_last, nets_from_coinches, wins_from_coinches = self.plain
        means = (played_on.wins or played_on.nets).means
        rival = int(np.where(self.advisable, means, -np.inf).argmax())
        if means[rival] <= means[best]:
            return Ground.HIGHEST, None
        earned = means - (wins_from_coinches if played_on.wins else nets_from_coinches).clip(0)
        return Ground.NO_LURE if earned[rival] <= earned[best] else Ground.IF_LAST, self.choices[rival]

    def rows(self, best: Call, listed: Collection[Call], usual: Mapping[Call, float]) -> list[CallRow]:
        played_on, if_last, nets_from_coinches, _wins_from_coinches = self.plain
        first = self.choices.index(best)
        ranked = self.figures(first)
        columns = played_on.figures(first) | {name: figure for name, figure in ranked.items() if "cost" in name}
        columns |= {
            "merit": self.mix.nets.means,
            "usual": np.array([usual.get(call, 0.0) for call in self.choices]),
            "net_if_last": if_last.nets,
            "net_from_coinches": nets_from_coinches,
            "deceptive": if_last.deceptive,
        }
        if self.mix.wins and if_last.wins is not None:
            columns |= {"win_merit": self.mix.wins.means.clip(0, 1), "win_chance_if_last": if_last.wins}
        return [
            CallRow(str(self.choices[place]), **{name: column[place].item() for name, column in columns.items()})
            for place in self.as_listed(first, listed)
        ]
