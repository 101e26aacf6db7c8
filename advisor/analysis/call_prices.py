"""From the sums of auctions played on to the worth of each call."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from advisor.analysis.honesty import IfLast
from advisor.analysis.prices import LEAST_POINT_VALUE, Prices
from advisor.answer.rows import CallRow, is_far_more_usual
from advisor.game.calls import Bid, Call
from kernels.bidding.honesty import STURDIER, UNDERBID_SHARE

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

    def _in_place_of_underbid(self, point_value: float | None) -> int | None:
        """The higher bid that the highest call gives way to, if that call bids far less than the hand is worth."""
        top, worth = self.ranking()[0], self.if_last.nets
        if self.if_last.wins is not None and point_value is not None:
            worth = self.if_last.wins / max(point_value, LEAST_POINT_VALUE)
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
        return [place for place in order if near[place]]

    def _is_plainly_worse(self, place: int, other: int) -> bool:
        """Than another bid that pays more if it stands: clearly more, or with no more risk."""
        nets, chances = self.if_last.nets, self.if_last.make_chances
        gain, risk = nets[other] - nets[place], chances[place] - chances[other]
        return not np.isnan(risk) and bool(gain > (0 if risk <= _AS_SURE else _NEAR))

    def best(self, usual: Mapping[Call, float], point_value: float | None) -> int:
        if (higher := self._in_place_of_underbid(point_value)) is not None:
            return higher
        near, chances = self._near_tie(point_value), [usual.get(call, 0.0) for call in self.choices]
        least = self.if_last.nets[near].max() - STURDIER
        first, *rivals = (place for place in near if self.if_last.nets[place] > least)
        more_usual = (place for place in rivals if is_far_more_usual(chances[place], chances[first]))
        return next((place for place in more_usual if not self._is_plainly_worse(place, first)), first)

    def rows(self, best: int, listed: Collection[Call], usual: Mapping[Call, float]) -> list[CallRow]:
        columns = self.figures(best) | {
            "usual": np.array([usual.get(call, 0.0) for call in self.choices]),
            "net_if_last": self.if_last.nets,
            "deceptive": self.if_last.deceptive,
        }
        if self.if_last.wins is not None:
            columns["win_chance_if_last"] = self.if_last.wins
        return [
            CallRow(
                str(self.choices[place]), doubt=0.0, **{name: column[place].item() for name, column in columns.items()}
            )
            for place in self.as_listed(best, listed)
        ]
