"""A player's turn in an auction: draws deals that fit what they heard."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kernels.bidding.auction import new_auction
from kernels.bidding.continuation import seated
from kernels.bidding.inference import Heard, Likelihood, heard_in, likelihood
from kernels.bidding.model import Model, Weights
from kernels.bidding.proposal import effective_count, refitted, tilt_of
from kernels.bidding.styles import BEST, SHARES, drawn_styles
from kernels.bidding.turn import Opinion, consult, hear
from kernels.deals.cards import SEATS
from kernels.deals.dealer import NO_TILT
from kernels.deals.dealing import WEIGHT, new_deals
from kernels.deals.random import roll_dice, stream_key
from kernels.deals.viewpoint import Viewpoint
from kernels.deals.walk import deals_along
from kernels.simd.arrays import Floats, Words, words

# So that the sums of a chunk fit their integers.
MAX_WEIGHT = 127

# Only each player's last calls are read, which bounds the work and keeps chances within a float's range.
MOST_CALLS_READ = 10

# Where fewer deals than one in this many fit, worse ones are kept too, and the weights grow uneven.
_MOST_DRAWS = 48
_BATCH = 4096

# The fit must not change with the user's seed, so it has a stream that no chunk reaches.
_FIT_KEY = stream_key(0, -1)
_FIT_DEALS = (1024, 1536, 3072, 6144, 6144, 6144)
_GOOD_FIT, _LEAST_GAIN = 0.3, 1.25

_UNLIKELY = 1 / 512
_SUIT_ORDERS = 64


class Draw(NamedTuple):
    deals: Words
    seats: dict[int, Likelihood]
    ratios: dict[int, Floats]  # each seat's likelihood over its tilt
    weights: Floats


class Tables(NamedTuple):
    """Deals with whole weights, and the auction so far at a table for each."""

    deals: Words
    auctions: Words
    unlikely: Words  # 1 where some call heard is very surprising


class Position:
    def __init__(
        self,
        model: Model[Words],
        weights: Weights,
        viewpoint: Viewpoint,
        calls: Sequence[int],
        needs: Sequence[int] = (),
    ) -> None:
        """`needs` are those of seat 0's side and of the other, in a match."""
        self.model, self.viewpoint, self._auction = model, viewpoint, new_auction(*needs)
        self._heard: dict[int, list[Heard[Words]]] = {}
        for turn, call in enumerate(calls):
            is_read = turn % SEATS != viewpoint.seat and len(calls) - turn <= SEATS * MOST_CALLS_READ
            if is_read and (heard := heard_in(self._auction, call, model, weights)):
                self._heard.setdefault(turn % SEATS, []).append(heard)
            self._auction = hear(model, self._auction, words([call]))
        self._tilt, self._unit, self._draws_a_deal = NO_TILT.copy(), 1.0, 1.0
        if self._heard:
            self._fit()

    def _draw(self, key: Words, skipped: int, count: int) -> Draw:
        if not self._heard:
            return Draw(self.viewpoint.deals(key, skipped, count), {}, {}, np.ones(count))
        deals = deals_along(self._paths, key, skipped, count)
        seats = {seat: likelihood(calls, deals, seat, count) for seat, calls in self._heard.items()}
        ratios = {seat: own.total / tilt_of(self._tilt[seat], deals[seat, :count]) for seat, own in seats.items()}
        return Draw(deals, seats, ratios, np.prod(list(ratios.values()), axis=0))

    def _fit(self) -> None:
        """Improve the tilt for as long as that pays, and then choose the unit of weight."""
        before = 0.0
        for number, count in enumerate(_FIT_DEALS, 1):
            self._paths = self.viewpoint.dealer.paths(self._tilt)
            draw = self._draw(_FIT_KEY, number * max(_FIT_DEALS), count)
            fit = float(np.prod([effective_count(ratios) / count for ratios in draw.ratios.values()]))
            if fit > _GOOD_FIT or (number > 3 and fit < _LEAST_GAIN * before) or number == len(_FIT_DEALS):
                break
            before = fit
            for seat, ratios in draw.ratios.items():
                self._tilt[seat] = refitted(self._tilt[seat], draw.deals[seat, :count], ratios)
        self._unit, self._draws_a_deal = _unit_of_weight(draw.weights)

    def tables(self, key: Words, count: int) -> Tables:
        """Weights are made whole by stochastic rounding, which leaves every mean unbiased. Those of 0 are dropped."""
        deals, styles = new_deals(count), np.full((SEATS, count), BEST, np.int32)
        auction_dice, unlikely = np.zeros((2, count), np.int32)
        filled = skipped = 0
        while filled < count:
            batch = min(int((count - filled) * self._draws_a_deal) + 32, _BATCH)
            draw, (rounding, dice, *style_dice) = (
                self._draw(key, skipped, batch),
                roll_dice(key, skipped, 2 + SEATS, batch),
            )
            weights = np.minimum(draw.weights / self._unit + rounding.view(np.uint32) / 2**32, MAX_WEIGHT).astype(int)
            kept = np.flatnonzero(weights)[: count - filled]
            places = slice(filled, filled + len(kept))
            deals[:, places], auction_dice[places] = draw.deals[:, kept], dice[kept]
            deals[WEIGHT, places] = weights[kept]
            for seat in set(range(SEATS)) - {self.viewpoint.seat}:
                odds = draw.seats[seat].by_style[:, kept] if seat in draw.seats else SHARES[:, None]
                styles[seat, places] = drawn_styles(odds, style_dice[seat][kept])
            for own in draw.seats.values():
                unlikely[places] |= own.least_chance[kept] < _UNLIKELY
            filled, skipped = places.stop, skipped + batch
        return Tables(deals, seated(self._auction, deals, list(styles), auction_dice), unlikely)

    def opinion(self) -> Opinion:
        """What a sound player makes of our hand, under many of the random orders that break ties between suits."""
        deals, unused = self.viewpoint.deals(_FIT_KEY, 0, _SUIT_ORDERS), np.zeros(_SUIT_ORDERS, np.int32)
        return consult(self.model, seated(self._auction, deals, [unused] * SEATS, unused))


def _unit_of_weight(weights: Floats) -> tuple[float, float]:
    """The weight that is to count as 1, and how many draws it then takes to keep a deal.

    It is that of a typical fitting deal, so that few weigh much more; or else as small as `_MOST_DRAWS` needs.
    """
    falling = np.sort(weights)[::-1]
    mass = falling.cumsum()
    kept = np.arange(1, len(falling) + 1) + (mass[-1] - mass) / falling
    place = max(int(mass.searchsorted(mass[-1] / 4)), int(kept.searchsorted(len(falling) / _MOST_DRAWS)))
    return float(falling[place]), len(falling) / float(kept[place])
