"""From the sums of auctions played on to the worth of each call."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.analysis.estimates import Estimates
from advisor.answer.rows import CallRow
from advisor.game.calls import Call
from kernels.results.match import CERTAIN
from kernels.simd.arrays import Floats

# A call that the sound player makes this many times as often is preferred, if it is within this many points.
# So small a gain mostly comes from the habits of the model's table, and is lost at any other.
_FAR_MORE_USUAL, _USUAL_MARGIN = 2.5, 1.0
_SELDOM = 0.02

# In a match that is all but decided a point is worth next to nothing, which would make every gap look wide.
_LEAST_POINT_VALUE = 1e-3

# The match table cannot tell chances this near apart.
_SAME_CHANCE = 2 / CERTAIN


def _tied_with_highest(chances: Floats) -> NDArray[np.bool_]:
    tied: NDArray[np.bool_] = chances >= chances.max() - _SAME_CHANCE
    return tied


class CallPrices(NamedTuple):
    calls: Sequence[Call]
    nets: Estimates
    wins: Estimates | None

    def ranking(self) -> list[int]:
        """Places, from the highest net. In a match the chance of winning comes first, and the net breaks ties."""
        worth = self.nets.means
        if self.wins:
            worth = np.minimum(self.wins.means, self.wins.means.max() - _SAME_CHANCE)
        return [int(place) for place in np.lexsort((-self.nets.means, -worth))]

    def costs(self, point_value: float | None) -> tuple[Floats, Floats]:
        """Against the highest, in points, with their errors. As in the ranking, the net decides between ties."""
        top = self.ranking()[0]
        costs, errors = self.nets.means[top] - self.nets.means, self.nets.errors_against(top)
        if self.wins is None or point_value is None:
            return costs, errors
        chances, unit = self.wins.means, max(point_value, _LEAST_POINT_VALUE)
        tied = _tied_with_highest(chances)
        return (
            np.where(tied, costs, (chances[top] - chances) / unit),
            np.maximum(errors * tied, self.wins.errors_against(top) / unit),
        )

    def best(self, usual: Mapping[Call, float], point_value: float | None) -> int:
        order = self.ranking()
        near = self.nets.means[order[0]] - self.nets.means < _USUAL_MARGIN
        if self.wins:
            # The nearer a match is to being decided, the less a point moves it.
            chance, tied = self.wins.means[order[0]], _tied_with_highest(self.wins.means)
            near = np.where(tied, near, self.costs(point_value)[0] < _USUAL_MARGIN * 4 * chance * (1 - chance))
        least = _FAR_MORE_USUAL * max(usual.get(self.calls[order[0]], 0), _SELDOM)
        return next((place for place in order if near[place] and usual.get(self.calls[place], 0) >= least), order[0])

    def rows(self, best: int, listed: Collection[Call], usual: Mapping[Call, float]) -> list[CallRow]:
        """Best first."""
        chances = np.array([usual.get(call, 0.0) for call in self.calls])
        columns = {"usual": chances, **_columns(self.nets, best, ("net", "net_error", "cost", "cost_error"))}
        if self.wins:
            columns |= _columns(self.wins, best, ("win_chance", "win_chance_error", "win_cost", "win_cost_error"))
            columns["win_chance"] = np.clip(columns["win_chance"], 0, 1)
        deciding = "win_cost" if self.wins else "cost"
        columns[deciding] = np.maximum(columns[deciding], 0)
        return [
            CallRow(
                str(self.calls[place]), doubt=0.0, **{name: float(column[place]) for name, column in columns.items()}
            )
            for place in dict.fromkeys([best, *self.ranking()])
            if self.calls[place] in listed
        ]


def _columns(estimates: Estimates, best: int, names: Sequence[str]) -> dict[str, Floats]:
    means = estimates.means
    return dict(
        zip(names, (means, estimates.errors(), means[best] - means, estimates.errors_against(best)), strict=True)
    )
