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
_FAR_MORE_USUAL, _USUAL_MARGIN = 4.0, 1.0
_SELDOM = 0.02

# In a match that is all but decided a point is worth next to nothing, which would make every gap look wide.
_LEAST_POINT_VALUE = 1e-4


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
        return np.sqrt(np.maximum(self.covariances.diagonal(), 0))

    def errors_against(self, other: int) -> Floats:
        variances = self.covariances.diagonal() + self.covariances[other, other] - 2 * self.covariances[other]
        errors: Floats = np.sqrt(np.maximum(variances, 0))
        return errors

    def refined(self, later: Self, places: Sequence[int], share: float) -> Self:
        """Given more deals for the calls at `places`, of which these deals were a `share`.

        The other calls keep their distance from the best of those, which serves as a control variate.
        """
        size, leader = len(self.means), int(self.means[places].argmax())
        anchors = np.full(size, leader)
        anchors[places] = range(len(places))
        own, first = self.covariances, np.array(places)[anchors]
        gap_with_anchor = own[:, first] - own[np.ix_(first, first)]
        gaps = own - own[first] - gap_with_anchor
        covariances = later.covariances[np.ix_(anchors, anchors)] + gaps + share * (gap_with_anchor + gap_with_anchor.T)
        return type(self)(later.means[anchors] + (self.means - self.means[first]), covariances)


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
        """Places, from the highest chance of winning, or else the highest net."""
        return [int(place) for place in np.lexsort((-self.nets.means, -(self.wins or self.nets).means))]

    def costs(self, point_value: float | None) -> tuple[Floats, Floats]:
        """Against the highest, in points, with their errors."""
        worth, top = self.wins or self.nets, self.ranking()[0]
        unit = max(point_value, _LEAST_POINT_VALUE) if point_value is not None else 1
        return (worth.means[top] - worth.means) / unit, worth.errors_against(top) / unit

    def rows(self, usual: Mapping[Call, float], point_value: float | None) -> list[CallRow]:
        """Best first."""
        order, chances = self.ranking(), np.array([usual.get(call, 0.0) for call in self.calls])
        margin, least = _USUAL_MARGIN, _FAR_MORE_USUAL * max(chances[order[0]], _SELDOM)
        if self.wins:  # the nearer a match is to being decided, the less a point moves it
            margin *= 4 * self.wins.means[order[0]] * (1 - self.wins.means[order[0]])
        near = self.costs(point_value)[0] < margin
        best = next((place for place in order if near[place] and chances[place] >= least), order[0])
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
