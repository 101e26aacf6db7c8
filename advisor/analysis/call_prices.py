"""From the sums of auctions played on to the worth of each call."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.analysis.estimates import Estimates
from advisor.analysis.honesty import IfLast
from advisor.answer.rows import CallRow, is_far_more_usual
from advisor.game.calls import Bid, Call
from kernels.bidding.honesty import STURDIER, UNDERBID_SHARE
from kernels.results.match import CERTAIN
from kernels.simd.arrays import Floats

# Calls within this many points of the highest are a near tie. So small a gain mostly comes from the habits of the
# model's table, and is lost at any other.
_NEAR = 1.0

# Chances of making this near are as sure as each other.
_AS_SURE = 0.005

# In a match that is all but decided a point is worth next to nothing, which would make every gap look wide.
_LEAST_POINT_VALUE = 1e-3

# The match table cannot tell chances this near apart.
_SAME_CHANCE = 2 / CERTAIN


class CallPrices(NamedTuple):
    calls: Sequence[Call]
    nets: Estimates
    wins: Estimates | None
    if_last: IfLast
    bluffs: bool  # whether a deceptive call may be advised

    @property
    def advisable(self) -> NDArray[np.bool_]:
        """Until a race has tried an honest call, all are."""
        return ~self.if_last.deceptive | self.bluffs | self.if_last.deceptive.all()

    def _highest_chance(self, wins: Estimates) -> float:
        return float(wins.means[self.advisable].max())

    def ranking(self) -> list[int]:
        """Places, from the highest net, with the calls that may be advised first.

        In a match the chance of winning comes before the net, which breaks ties.
        """
        worth = self.nets.means
        if self.wins:
            worth = np.minimum(self.wins.means, self._highest_chance(self.wins) - _SAME_CHANCE)
        return [int(place) for place in np.lexsort((-self.nets.means, -worth, ~self.advisable))]

    def _tied(self, wins: Estimates) -> NDArray[np.bool_]:
        tied: NDArray[np.bool_] = abs(wins.means - self._highest_chance(wins)) <= _SAME_CHANCE
        return tied

    def costs(self, point_value: float | None) -> tuple[Floats, Floats]:
        """Against the first in the ranking, in points, with their errors. Only a trap or a bluff is below 0."""
        top = self.ranking()[0]
        costs, errors = self.nets.means[top] - self.nets.means, self.nets.errors_against(top)
        if self.wins is None or point_value is None:
            return costs, errors
        chances, unit, tied = self.wins.means, max(point_value, _LEAST_POINT_VALUE), self._tied(self.wins)
        return (
            np.where(tied, costs, (chances[top] - chances) / unit),
            np.maximum(errors * tied, self.wins.errors_against(top) / unit),
        )

    def _in_place_of_underbid(self, point_value: float | None) -> int | None:
        """The higher bid that the highest call gives way to, if that call bids far less than the hand is worth."""
        top, worth = self.ranking()[0], self.if_last.nets
        if self.if_last.wins is not None and point_value is not None:
            worth = self.if_last.wins / max(point_value, _LEAST_POINT_VALUE)
        levels, hidden = (
            np.array([call.level if isinstance(call, Bid) else 0 for call in self.calls]),
            worth - worth[top],
        )
        higher = self.advisable & (levels > levels[top]) & (hidden >= STURDIER)
        surplus = np.where(higher, hidden * UNDERBID_SHARE - self.costs(point_value)[0], 0)
        return int(surplus.argmax()) if levels[top] and not self.bluffs and surplus.max() > 0 else None

    def _near_tie(self, point_value: float | None) -> list[int]:
        order, margins = self.ranking(), np.full(len(self.calls), _NEAR)
        if self.wins:
            # The nearer a match is to being decided, the less a point moves it.
            chance = self.wins.means[order[0]]
            margins[~self._tied(self.wins)] *= 4 * chance * (1 - chance)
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
        near, chances = self._near_tie(point_value), [usual.get(call, 0.0) for call in self.calls]
        least = self.if_last.nets[near].max() - STURDIER
        first, *rivals = (place for place in near if self.if_last.nets[place] > least)
        more_usual = (place for place in rivals if is_far_more_usual(chances[place], chances[first]))
        return next((place for place in more_usual if not self._is_plainly_worse(place, first)), first)

    def as_listed(self, best: int, listed: Collection[Call]) -> list[int]:
        """Places: the best, and then the others from the highest, traps and bluffs among them."""
        places = dict.fromkeys([best, *self._replace(bluffs=True).ranking()])
        return [place for place in places if self.calls[place] in listed]

    def rows(self, best: int, listed: Collection[Call], usual: Mapping[Call, float]) -> list[CallRow]:
        columns: dict[str, NDArray[Any]] = {
            "usual": np.array([usual.get(call, 0.0) for call in self.calls]),
            "net_if_last": self.if_last.nets,
            "deceptive": self.if_last.deceptive,
            **_columns(self.nets, best, ("net", "net_error", "cost", "cost_error")),
        }
        if self.wins and self.if_last.wins is not None:
            columns |= _columns(self.wins, best, ("win_chance", "win_chance_error", "win_cost", "win_cost_error"))
            columns |= {"win_chance": np.clip(columns["win_chance"], 0, 1), "win_chance_if_last": self.if_last.wins}
        deciding = "win_cost" if self.wins else "cost"
        columns[deciding] = np.maximum(columns[deciding], 0)
        return [
            CallRow(
                str(self.calls[place]), doubt=0.0, **{name: column[place].item() for name, column in columns.items()}
            )
            for place in self.as_listed(best, listed)
        ]


def _columns(estimates: Estimates, best: int, names: Sequence[str]) -> dict[str, Floats]:
    means = estimates.means
    return dict(
        zip(names, (means, estimates.errors(), means[best] - means, estimates.errors_against(best)), strict=True)
    )
