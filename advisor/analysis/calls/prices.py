"""From the sums of auctions played on to the worth of each call."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from advisor.analysis.calls.honesty import IfLast
from advisor.analysis.racing.prices import LEAST_POINT_VALUE, Prices
from advisor.answer.rows import CallRow, is_far_more_usual
from advisor.game.calls import Bid, Call
from kernels.bidders.honesty import STURDIER, UNDERBID_SHARE
from kernels.results.match import CERTAIN
from kernels.simd.arrays import Floats

# Calls within this many points of the highest are a near tie. So small a gain mostly comes from the habits of the
# model's table, and is lost at any other.
_NEAR = 1.0

# Chances of making this near are as sure as each other.
_AS_SURE = 0.005


@dataclass(frozen=True)
class CallPrices(Prices[Call]):
    if_last: IfLast
    bluffs: bool  # whether a deceptive call may be advised

    @property
    def advisable(self) -> NDArray[np.bool_]:
        """Until a race has tried an honest call, all are."""
        return ~self.if_last.deceptive | self.bluffs | self.if_last.deceptive.all()

    def without_lures(self, points: Floats, wins: Floats) -> Self:
        """The prices to choose by. No call has credit for drawing a coinche that fails, since that is being misread."""
        if self.bluffs:
            return self
        return replace(
            self,
            nets=self.nets._replace(means=self.nets.means - points.clip(0)),
            wins=self.wins and self.wins._replace(means=self.wins.means - wins.clip(0) / CERTAIN),
        )

    def _worths_if_last(self, point_value: float | None) -> Floats:
        """What each call is worth if it ends the auction, in points. In a match those stand for chances of winning."""
        if self.if_last.wins is None or point_value is None:
            return self.if_last.nets
        return self.if_last.wins / max(point_value, LEAST_POINT_VALUE)

    def _in_place_of_underbid(self, point_value: float | None) -> int | None:
        """The higher bid that the highest call gives way to, if that call bids far less than the hand is worth."""
        top, worth = self.ranking()[0], self._worths_if_last(point_value)
        levels, hidden = (
            np.array([call.level if isinstance(call, Bid) else 0 for call in self.choices]),
            worth - worth[top],
        )
        higher = self.advisable & (levels > levels[top]) & (hidden >= STURDIER)
        surplus = np.where(higher, hidden * UNDERBID_SHARE - self.costs(point_value)[0], 0)
        return int(surplus.argmax()) if levels[top] and not self.bluffs and surplus.max() > 0 else None

    def _near_tie(self, point_value: float | None) -> list[int]:
        order, margins = self.ranking(), np.full(len(self.choices), _NEAR)
        if self.wins:
            # The nearer a match is to being decided, the less a point moves it.
            chance = self.wins.means[order[0]]
            margins[~self.tied(self.wins)] *= 4 * chance * (1 - chance)
        near = self.advisable & (self.costs(point_value)[0] < margins)
        tie = [place for place in order if near[place]]
        return [place for place in tie if not any(self._is_free_to_raise(place, other) for other in tie)]

    def _is_free_to_raise(self, place: int, other: int) -> bool:
        """Whether a higher bid in the same strain is as sure to make, and pays more if it stands."""
        low, high, (nets, _wins, chances, _deceptive) = self.choices[place], self.choices[other], self.if_last
        is_higher = (
            isinstance(low, Bid) and isinstance(high, Bid) and low.strain == high.strain and low.level < high.level
        )
        return is_higher and nets[other] > nets[place] and chances[place] - chances[other] <= _AS_SURE

    def _is_plainly_worse(self, place: int, other: int) -> bool:
        """Than another bid that pays more if it stands: clearly more, or with no more risk."""
        nets, chances = self.if_last.nets, self.if_last.make_chances
        gain, risk = nets[other] - nets[place], chances[place] - chances[other]
        return not np.isnan(risk) and bool(gain > (0 if risk <= _AS_SURE else _NEAR))

    def best(self, usual: Mapping[Call, float], point_value: float | None) -> int:
        if (higher := self._in_place_of_underbid(point_value)) is not None:
            return higher
        near, if_last = self._near_tie(point_value), self._worths_if_last(point_value)
        first, *rivals = (place for place in near if if_last[place] > if_last[near].max() - STURDIER)
        more_usual = (place for place in rivals if is_far_more_usual(self.choices[place], self.choices[first], usual))
        return next((place for place in more_usual if not self._is_plainly_worse(place, first)), first)

    def rows(self, best: int, listed: Collection[Call], usual: Mapping[Call, float], lures: Floats) -> list[CallRow]:
        columns = self.figures(best) | {
            "usual": np.array([usual.get(call, 0.0) for call in self.choices]),
            "net_if_last": self.if_last.nets,
            "net_from_coinches": lures,
            "deceptive": self.if_last.deceptive,
        }
        if self.if_last.wins is not None:
            columns["win_chance_if_last"] = self.if_last.wins
        return [
            CallRow(str(self.choices[place]), **{name: column[place].item() for name, column in columns.items()})
            for place in self.as_listed(best, listed)
        ]
