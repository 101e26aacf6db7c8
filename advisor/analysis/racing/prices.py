"""The worth of each choice, be it a call or a card, and what it costs against the best."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from advisor.analysis.racing.estimates import Estimates
from kernels.results.match import CERTAIN
from kernels.simd.arrays import Floats

Choice = TypeVar("Choice", bound=Hashable)

# In a match that is all but decided a point is worth next to nothing, which would make every gap look wide.
LEAST_POINT_VALUE = 1e-3

# Chances of winning a match are too coarse to be told apart when they are this near.
_SAME_CHANCE = 2 / CERTAIN


@dataclass(frozen=True)
class Prices(Generic[Choice]):
    choices: Sequence[Choice]
    nets: Estimates
    wins: Estimates | None

    @cached_property
    def advisable(self) -> NDArray[np.bool_]:
        return np.ones(len(self.choices), np.bool_)

    @cached_property
    def ranking(self) -> list[int]:
        """Places, from the highest net, with the choices that may be advised first.

        In a match the chance of winning comes before the net, which breaks ties.
        """
        return self._ranking(self.advisable)

    def _ranking(self, advisable: NDArray[np.bool_]) -> list[int]:
        worth = self.nets.means
        if self.wins:
            highest = self.wins.means[advisable].max()
            worth = np.where(_tied(self.wins, advisable), highest, self.wins.means)
        return list(np.lexsort((-self.nets.means, -worth, ~advisable)).tolist())

    def tied(self, wins: Estimates) -> NDArray[np.bool_]:
        """Whether each choice wins the match as often as the best."""
        return _tied(wins, self.advisable)

    def costs(self, point_value: float | None) -> tuple[Floats, Floats]:
        """The points lost to the first in the ranking, with their errors. Only a trap or a bluff is below 0."""
        top = self.ranking[0]
        costs = self.nets.means[top] - self.nets.means
        errors = self.nets.errors_against(top)
        if self.wins is None or point_value is None:
            return costs, errors
        chances = self.wins.means
        unit = max(point_value, LEAST_POINT_VALUE)
        tied = self.tied(self.wins)
        return (
            np.where(tied, costs, (chances[top] - chances) / unit),
            np.maximum(errors * tied, self.wins.errors_against(top) / unit),
        )

    def as_listed(self, best: int, listed: Collection[Choice]) -> list[int]:
        """Places: the best, and then the others from the highest, traps and bluffs among them."""
        places = dict.fromkeys([best, *self._ranking(np.ones(len(self.choices), np.bool_))])
        return [place for place in places if self.choices[place] in listed]

    def figures(self, best: int) -> dict[str, NDArray[Any]]:
        """The nets, chances and costs of every choice, by the names that an answer's rows give them."""
        found = _figures(self.nets, best, ("net", "net_error", "cost", "cost_error"))
        if self.wins:
            found |= _figures(self.wins, best, ("win_chance", "win_chance_error", "win_cost", "win_cost_error"))
            found["win_chance"] = np.clip(found["win_chance"], 0, 1)
        deciding = "win_cost" if self.wins else "cost"
        return found | {deciding: np.maximum(found[deciding], 0)}


def _tied(wins: Estimates, advisable: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Chances that only happen to come out alike are not tied."""
    top = int(np.where(advisable, wins.means, -np.inf).argmax())
    tied: NDArray[np.bool_] = np.maximum(abs(wins.means - wins.means[top]), wins.errors_against(top)) <= _SAME_CHANCE
    return tied


def _figures(estimates: Estimates, best: int, names: Sequence[str]) -> dict[str, Floats]:
    means = estimates.means
    return dict(
        zip(names, (means, estimates.errors(), means[best] - means, estimates.errors_against(best)), strict=True)
    )
