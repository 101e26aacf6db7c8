"""Tilts the dealer towards hands that fit the calls: adaptive importance sampling.

A seat's likelihood is approximated by a product over its four holdings, which `Dealer` can draw from exactly.
Each deal is then weighted by the true likelihood over that product, so a poor fit costs time and biases
nothing. Only exactly rounded arithmetic is used, so that every CPU finds the same tilt.

No such product can see a carré, which may explain a bid that the rest of the hand never would. Left to the tilt,
those hands would come up very seldom, with huge weights. So each seat's carrés get shares of the deals of their own.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kernels.deals.cards import EVERY_SUIT, SEATS, SUITS
from kernels.deals.dealer import NO_TILT, Dealer
from kernels.deals.patterns import HOLDINGS, holdings_of
from kernels.deals.walk import deals_along
from kernels.simd.arrays import Floats, Words
from kernels.simd.compiled import kernel

# A holding's tilt is a product of factors: for its length, longest run, top four ranks, bottom four, and itself.
_LONGEST_RUNS = [max(map(len, f"{holding:b}".split("0"))) for holding in HOLDINGS]
_FACTORS = np.array([np.bitwise_count(HOLDINGS), _LONGEST_RUNS, HOLDINGS >> 4, HOLDINGS & 0xF, HOLDINGS], np.uint8)

# A prior of this many hands holds each factor at 1, so that a few drawn hands cannot move it far.
_PRIOR_HANDS = 5.0
_FEWEST_HANDS = 100

# No holding is ever more than this much rarer than another, which bounds the weights.
_WIDEST = 2.0**12

# The deals that are drawn for a carré, for each one under the tilt: at first, at least and at most.
_FIRST_SHARE = 1 / 64
_LEAST_SHARE = 1 / 256
_MOST_SHARE = 2.0

# A carré swings the score about this many times as far as a usual deal does, and so is worth as many more draws.
_CARRE_SWING = 3

# Each choice of carrés has its own chances for all of the dealer's options. Conditions can make those too many for
# memory, and the cheaper carrés are then left to the tilt.
_MOST_CHANCES = 1 << 19

_RANKS = 8
_HAS_RANK = HOLDINGS >> np.arange(_RANKS)[:, None] & 1  # by rank and holding


def effective_count(weights: Floats) -> float:
    scaled = weights / weights.max()
    return float(scaled.sum() * scaled.sum() / (scaled * scaled).sum())


@kernel
def _sweep(tilt: Floats, holdings: NDArray[np.uint8], wanted: Floats, fitted: Floats, sums: Floats) -> None:
    """Move each factor in turn, until the hands with each of its values weigh as they are wanted to."""
    for factor in _FACTORS:
        for suit in range(SUITS):
            sums[:] = 0
            all_wanted = all_fitted = 0.0
            for hand, holding in enumerate(holdings[suit]):
                sums[0, factor[holding]] += wanted[hand]
                sums[1, factor[holding]] += fitted[hand]
                all_wanted = all_wanted + wanted[hand]
                all_fitted = all_fitted + fitted[hand]
            for holding, value in enumerate(factor):
                found = sums[1, value] * (all_wanted / all_fitted)
                sums[2, holding] = change = (sums[0, value] + _PRIOR_HANDS) / (found + _PRIOR_HANDS)
                tilt[suit, holding] *= change
            for hand, holding in enumerate(holdings[suit]):
                fitted[hand] *= sums[2, holding]


def _refitted(tilt: Floats, holdings: NDArray[np.uint8], ratios: Floats, counts: Floats) -> Floats:
    """A better tilt, by iterative proportional fitting to drawn hands whose importance ratios are `ratios`.

    `counts` has the part of each such chance that is due to `tilt`.
    """
    while effective_count(ratios * counts) < min(_FEWEST_HANDS, effective_count(counts) / 2):
        ratios = np.sqrt(ratios)  # go part of the way, and see more next round
    tilt = tilt.copy()
    wanted = ratios * counts
    wanted *= effective_count(wanted) / wanted.sum()
    _sweep(tilt, holdings, wanted, counts.copy(), np.empty((3, len(HOLDINGS))))
    tilt /= tilt.max(axis=1, keepdims=True)
    return tilt.clip(1 / _WIDEST)


class Tilt(NamedTuple):
    """The weight that the proposal gives each hand of one seat. A deal's chance goes as the product of its hands'.

    With p the product of `by_holding`, a hand's tilt is p + `by_carres` √p: beside a carré the rest matters less.
    """

    by_holding: Floats  # by suit and holding
    by_carres: Floats  # by the set of ranks that it holds all four of


EVEN = Tilt(NO_TILT[0], np.zeros(len(HOLDINGS)))


def _together(carres: Sequence[tuple[int, int]], most: int) -> list[tuple[tuple[int, int], ...]]:
    """Every choice of up to so many, none included, that differ in both seat and rank."""
    choices = (held for count in range(most + 1) for held in combinations(carres, count))
    return [held for held in choices if len(dict(held)) == len({rank for _seat, rank in held}) == len(held)]


class Proposal:
    def __init__(self, dealer: Dealer, seats: Sequence[int], ranks: Sequence[int]) -> None:
        """For the seats that have been heard, and the ranks whose carrés count, the dearest first."""
        self._dealer = dealer
        self._tilt = NO_TILT.copy()
        self._shares = np.zeros((SEATS, _RANKS))
        known = dealer.known.view(np.uint32).tolist()
        carres = list[tuple[int, int]]()
        for rank in ranks:
            more = [(seat, rank) for seat in seats if not (sum(known) - known[seat]) & EVERY_SUIT << rank]
            if len(_together(carres + more, SEATS - 1)) * dealer.size <= _MOST_CHANCES:
                carres += more
        for carre in carres:
            self._shares[carre] = _FIRST_SHARE
        self.update()

    def _with_carres(self, carres: Sequence[Sequence[tuple[int, int]]], boosts: Floats) -> Floats:
        """A tilt for each list of seats and ranks, which allows only deals with those carrés."""
        tilts = np.tile(self._tilt, (len(carres), 1, 1, 1))
        for tilt, held in zip(tilts, carres, strict=True):
            for seat, rank in held:
                tilt[seat] = np.sqrt(tilt[seat]) * _HAS_RANK[rank]
                tilt[seat, 0] *= boosts[seat, rank]
        return tilts

    def update(self, exactly: bool = False) -> None:
        """Bring the dealing into line with what was learned.

        Learning can do without deals that are drawn for several carrés at once. Weights cannot: they need `exactly`.
        """
        carres = [(seat, rank) for seat, rank in np.argwhere(self._shares).tolist()]
        self._boosts = np.zeros_like(self._shares)
        plain, *totals = self._dealer.totals(self._with_carres(_together(carres, 1), np.ones_like(self._shares)))
        for carre, total in zip(carres, totals, strict=True):
            self._boosts[carre] = self._shares[carre] * plain / total if total else 0
        together = _together(carres, SEATS - 1 if exactly else 1)
        self._paths = self._dealer.paths(self._with_carres(together, self._boosts))

    def deals(self, key: Words, skipped: int, count: int) -> Words:
        return deals_along(self._paths, key, skipped, count)

    def tilt(self, seat: int) -> Tilt:
        return Tilt(self._tilt[seat], (self._boosts[seat, :, None] * _HAS_RANK).sum(axis=0))

    def learn(self, seat: int, hands: Words, ratios: Floats) -> None:
        """Take in hands that the proposal drew, with their importance ratios. `update` must follow."""
        holdings = holdings_of(hands)
        counts = np.ones(len(hands))
        carres = np.bitwise_and.reduce(holdings)
        places = np.flatnonzero(carres)
        roots = np.sqrt(np.take_along_axis(self._tilt[seat], holdings[:, places], axis=1).prod(axis=0))
        # By hand and rank: the odds that it was drawn for that carré, rather than under the tilt.
        odds = _HAS_RANK[:, carres[places]].T * self._boosts[seat] / roots[:, None]
        counts[places] = 1 / (1 + odds.sum(axis=1))
        # The weights vary least if a carré's new share goes as √(its old share × its deals' sum of squared weights).
        squares = ratios * ratios * counts
        shares = self._shares[seat]
        best = _CARRE_SWING * np.sqrt((squares[places, None] * odds).sum(axis=0) / squares.sum() * shares)
        self._shares[seat] = np.maximum(best, shares / 2).clip(_LEAST_SHARE, _MOST_SHARE) * (self._boosts[seat] > 0)
        self._tilt[seat] = _refitted(self._tilt[seat], holdings, ratios, counts)
