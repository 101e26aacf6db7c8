"""From the sums of auctions played on to the worth of each call."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from advisor.analysis.statistics import Floats
from advisor.analysis.totals import CallTotals
from advisor.answer.rows import CallRow, Sequel
from advisor.game.calls import Call
from kernels.bidding.sample import Ending
from kernels.results.census import Moments
from kernels.results.match import CERTAIN

# A call that the sound player makes this many times as often is preferred, if it is within this many points.
# So small a gain mostly comes from the habits of the model's table, and is lost at any other.
_FAR_MORE_USUAL, _USUAL_MARGIN = 2.5, 1.0
_SELDOM = 0.02

# In a match that is all but decided a point is worth next to nothing, which would make every gap look wide.
_LEAST_POINT_VALUE = 1e-3

# The match table cannot tell chances this near apart.
_SAME_CHANCE = 2 / CERTAIN


class Estimates(NamedTuple):
    """The means of one figure for several calls, and the covariances of those means."""

    means: Floats
    covariances: Floats

    @classmethod
    def of(cls, sums: Moments[Floats], unit: float = 1) -> Self:
        means = sums.first / sums.weight
        cross = means[:, None] * sums.square_first
        scatter = sums.square_products - cross - cross.T + means[:, None] * means * sums.square
        return cls(means / unit, scatter / (sums.weight * sums.weight - sums.square) / (unit * unit))

    def errors(self) -> Floats:
        errors: Floats = np.sqrt(np.maximum(self.covariances.diagonal(), 0))
        return errors

    def errors_against(self, other: int) -> Floats:
        variances = self.covariances.diagonal() + self.covariances[other, other] - 2 * self.covariances[other]
        errors: Floats = np.sqrt(np.maximum(variances, 0))
        return errors

    def refined(self, later: Self, places: Sequence[int], share: float) -> Self:
        """Given more deals for the calls at `places`, of which these deals were a `share`.

        For the other calls the best of those is a control variate: each moves with it as far as the two go together.
        """
        own, leader = self.covariances, int(self.means[places].argmax())
        anchors, slopes = np.full(len(own), leader), own[places[leader]] / (own[places[leader], places[leader]] or 1)
        anchors[places], slopes[places] = range(len(places)), 1
        first = np.array(places)[anchors]
        rest_with_anchors = (own[:, first] - slopes[:, None] * own[np.ix_(first, first)]) * slopes
        rests = own - slopes[:, None] * own[first] - rest_with_anchors
        anchored = slopes[:, None] * later.covariances[np.ix_(anchors, anchors)] * slopes
        return type(self)(
            slopes * later.means[anchors] + (self.means - slopes * self.means[first]),
            anchored + rests + share * (rest_with_anchors + rest_with_anchors.T),
        )


class CallPrices(NamedTuple):
    calls: Sequence[Call]
    nets: Estimates
    wins: Estimates | None
    endings: Floats  # chances, by call and `Ending`
    weight: float

    @classmethod
    def of(cls, calls: Sequence[Call], totals: CallTotals) -> Self:
        wins, weight = totals.wins and Estimates.of(totals.wins, CERTAIN), float(totals.nets.weight)
        return cls(calls, Estimates.of(totals.nets), wins, totals.endings / weight, weight)

    def refined(self, later: Self) -> Self:
        """With all the deals for some of the calls, where this has only the first."""
        places, share = [self.calls.index(call) for call in later.calls], self.weight / later.weight
        wins = self.wins.refined(later.wins, places, share) if self.wins and later.wins else None
        endings = self.endings.copy()
        endings[places] = later.endings
        return type(self)(self.calls, self.nets.refined(later.nets, places, share), wins, endings, later.weight)

    def ranking(self) -> list[int]:
        """Places, from the highest net. In a match the chance of winning comes first, and the net breaks ties."""
        worth = self.nets.means
        if self.wins:
            worth = np.minimum(self.wins.means, self.wins.means.max() - _SAME_CHANCE)
        return [int(place) for place in np.lexsort((-self.nets.means, -worth))]

    def costs(self, point_value: float | None) -> tuple[Floats, Floats]:
        """Against the highest, in points, with their errors."""
        worth, top = self.wins or self.nets, self.ranking()[0]
        unit = max(point_value, _LEAST_POINT_VALUE) if point_value is not None else 1
        return (worth.means[top] - worth.means) / unit, worth.errors_against(top) / unit

    def best(self, usual: Mapping[Call, float], point_value: float | None) -> int:
        order = self.ranking()
        near = self.nets.means[order[0]] - self.nets.means < _USUAL_MARGIN
        if self.wins:
            # The nearer a match is to being decided, the less a point moves it.
            chance, tied = self.wins.means[order[0]], self.wins.means >= self.wins.means.max() - _SAME_CHANCE
            near = np.where(tied, near, self.costs(point_value)[0] < _USUAL_MARGIN * 4 * chance * (1 - chance))
        least = _FAR_MORE_USUAL * max(usual.get(self.calls[order[0]], 0), _SELDOM)
        return next((place for place in order if near[place] and usual.get(self.calls[place], 0) >= least), order[0])

    def rows(self, usual: Mapping[Call, float], point_value: float | None) -> list[CallRow]:
        """Best first."""
        order, best = self.ranking(), self.best(usual, point_value)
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
            for place in dict.fromkeys([best, *order])
        ]

    def sequels(self) -> dict[str, Sequel]:
        return {
            str(call): Sequel(**{ending.name.lower(): chances[ending] for ending in Ending})
            for call, chances in zip(self.calls, self.endings.tolist(), strict=True)
        }


def _columns(estimates: Estimates, best: int, names: Sequence[str]) -> dict[str, Floats]:
    means = estimates.means
    return dict(
        zip(names, (means, estimates.errors(), means[best] - means, estimates.errors_against(best)), strict=True)
    )
