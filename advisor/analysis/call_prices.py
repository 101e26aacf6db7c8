"""From the sums of auctions played on to the worth of each call."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.analysis.estimates import Estimates
from advisor.analysis.honesty import IfLast
from advisor.answer.rows import CallRow, is_far_more_usual
from advisor.game.calls import Call
from kernels.results.match import CERTAIN
from kernels.simd.arrays import Floats

# Calls within this many points of the highest are a near tie. So small a gain mostly comes from the habits of the
# model's table, and is lost at any other.
_NEAR = 1.0

# In a near tie, a call gives way to one that is worth this many points more as the last call.
_STURDIER = 4.0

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

    def _near_tie(self, point_value: float | None) -> list[int]:
        order, margins = self.ranking(), np.full(len(self.calls), _NEAR)
        if self.wins:
            # The nearer a match is to being decided, the less a point moves it.
            chance = self.wins.means[order[0]]
            margins[~self._tied(self.wins)] *= 4 * chance * (1 - chance)
        near = self.advisable & (self.costs(point_value)[0] < margins)
        return [place for place in order if near[place]]

    def _is_plainly_worse(self, place: int, other: int) -> bool:
        """Than another bid that is as sure, and pays more."""
        nets, chances = self.if_last.nets, self.if_last.make_chances
        return bool(nets[place] < nets[other] and chances[place] <= chances[other] + _AS_SURE)

    def best(self, usual: Mapping[Call, float], point_value: float | None) -> int:
        near, chances = self._near_tie(point_value), [usual.get(call, 0.0) for call in self.calls]
        least = self.if_last.nets[near].max() - _STURDIER
        first, *rivals = (place for place in near if self.if_last.nets[place] > least)
        more_usual = (place for place in rivals if is_far_more_usual(chances[place], chances[first]))
        return next((place for place in more_usual if not self._is_plainly_worse(place, first)), first)

    def rows(self, best: int, listed: Collection[Call], usual: Mapping[Call, float]) -> list[CallRow]:
        """The best, and then the others from the highest."""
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
            for place in dict.fromkeys([best, *self._replace(bluffs=True).ranking()])
            if self.calls[place] in listed
        ]


def _columns(estimates: Estimates, best: int, names: Sequence[str]) -> dict[str, Floats]:
    means = estimates.means
    return dict(
        zip(names, (means, estimates.errors(), means[best] - means, estimates.errors_against(best)), strict=True)
    )
