"""Weighted means and their errors, from sums over deals."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from kernels.results.census import FIRST_FIGURE, Moments
from kernels.simd.arrays import Floats


def standard_error(mean: Floats, weight: float, square: float, first: Floats, second: Floats) -> Floats:
    """The error of a weighted mean, from the sums of w, w², w²x and w²x². With equal weights it is s / √n."""
    scatter = np.maximum(second - 2 * mean * first + mean * mean * square, 0)
    errors: Floats = np.sqrt(scatter / (weight * weight - square))
    return errors


def _means_and_covariances(sums: Moments) -> tuple[Floats, Floats]:
    weight = sums.weight[..., None, None]
    square = sums.square[..., None, None]
    means = sums.first[..., None] / weight
    cross = means * sums.square_first[..., None, :]
    scatter = sums.square_products - cross - cross.swapaxes(-1, -2) + means * means.swapaxes(-1, -2) * square
    return means[..., 0], scatter / (weight * weight - square)


def _running_sums(by_leg: Sequence[Moments], runners: Sequence[Sequence[int]], count: int) -> Moments:
    """By leg, the sums up to its end. They mean nothing for a call that has stopped."""
    products = np.zeros((len(by_leg), FIRST_FIGURE + count, FIRST_FIGURE + count))
    for total, own, places in zip(products, by_leg, runners, strict=True):
        rows = np.array([*range(FIRST_FIGURE), *(FIRST_FIGURE + place for place in places)])
        total[rows[:, None], rows] = own.products
    return Moments(products.cumsum(axis=0))


class Estimates(NamedTuple):
    """The means of one figure for several calls, and the covariances of those means."""

    means: Floats
    covariances: Floats

    @classmethod
    def of(cls, sums: Moments, unit: float = 1) -> Self:
        means, covariances = _means_and_covariances(sums)
        return cls(means / unit, covariances / (unit * unit))

    @classmethod
    def of_legs(
        cls,
        by_leg: Sequence[Moments],
        runners: Sequence[Sequence[int]],
        last_legs: NDArray[np.intp],
        unit: float = 1,
    ) -> Self:
        """Estimates for calls that stopped after different legs. `runners` has the places of those in each leg's sums.

        The best of those that ran every leg is a control variate. It tells how lucky the first deals were, and a
        call that saw only those is corrected as far as the two go together.
        """
        sums = _running_sums(by_leg, runners, len(last_legs))
        each = np.arange(len(last_legs))
        means, covariances = _means_and_covariances(sums)
        leader = int(np.where(last_legs == len(by_leg) - 1, means[-1], -np.inf).argmax())
        with_leader = covariances[:, leader]
        of_leader = covariances[:, leader, leader]
        slopes = with_leader[last_legs, each] / np.where(of_leader > 0, of_leader, np.inf)[last_legs]
        corrected = means[last_legs, each] + slopes * (means[-1, leader] - means[last_legs, leader])

        # The covariance of two calls, once the leader's part is taken out of each, comes from the legs that both ran.
        both = np.minimum.outer(last_legs, last_legs)
        either = np.maximum.outer(last_legs, last_legs)
        explained = slopes[:, None] * with_leader[both, each]
        products = np.outer(slopes, slopes)
        rests = covariances[both, each[:, None], each] - explained - explained.T + products * of_leader[both]
        covariances = products * of_leader[-1] + rests * (sums.weight[both] / sums.weight[either])
        return cls(corrected / unit, covariances / (unit * unit))

    def errors(self) -> Floats:
        errors: Floats = np.sqrt(np.maximum(self.covariances.diagonal(), 0))
        return errors

    def errors_against(self, other: int) -> Floats:
        variances = self.covariances.diagonal() + self.covariances[other, other] - 2 * self.covariances[other]
        errors: Floats = np.sqrt(np.maximum(variances, 0))
        return errors
