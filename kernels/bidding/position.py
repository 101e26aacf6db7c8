"""A player's turn in an auction: draws deals that fit what they heard."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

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
MAX_WEIGHT = 1023

# Only each player's last calls are read, which bounds the work and keeps chances within a float's range.
MOST_CALLS_READ = 10

# Where fewer deals than one in this many fit, worse ones are kept too, and the weights grow uneven.
_MOST_DRAWS = 48
_BATCH = 4096

# The fit must not change with the user's seed, so it has a stream that no chunk reaches.
_FIT_KEY = stream_key(0, -1)
_FIT_DEALS = (1024, 1536, 3072, 6144, 6144, 6144)
_GOOD_FIT, _LEAST_GAIN = 0.4, 1.15

_UNLIKELY = 1 / 512
_SUIT_ORDERS = 64


class Draw(NamedTuple):
    """Those deals of a batch that are still in question."""

    places: NDArray[np.intp]  # in the batch
    deals: Words
    weights: Floats
    seats: dict[int, Likelihood]  # of those read so far

    def only(self, wanted: NDArray[np.intp]) -> "Draw":
        deals = new_deals(len(wanted))
        deals[:, : len(wanted)] = self.deals[:, wanted]
        seats = {seat: Likelihood(*(field[..., wanted] for field in own)) for seat, own in self.seats.items()}
        return Draw(self.places[wanted], deals, self.weights[wanted], seats)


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
        self._mean_ratios: dict[int, float] = {}  # by seat, the most telling first
        if self._heard:
            self._fit()

    def _read(self, seat: int, deals: Words, count: int) -> tuple[Likelihood, Floats]:
        """The seat's likelihood, and that over its tilt."""
        own = likelihood(self._heard[seat], deals, seat, count)
        return own, own.total / tilt_of(self._tilt[seat], deals[seat, :count])

    def _fit(self) -> None:
        """Improve the tilt for as long as that pays, and then choose the unit of weight."""
        before = 0.0
        for number, count in enumerate(_FIT_DEALS, 1):
            self._paths = self.viewpoint.dealer.paths(self._tilt)
            deals = deals_along(self._paths, _FIT_KEY, number * max(_FIT_DEALS), count)
            ratios = {seat: self._read(seat, deals, count)[1] for seat in self._heard}
            shares = {seat: effective_count(own) / count for seat, own in ratios.items()}
            fit = math.prod(shares.values())
            if fit > _GOOD_FIT or (number > 3 and fit < _LEAST_GAIN * before) or number == len(_FIT_DEALS):
                break
            before = fit
            for seat, own in ratios.items():
                self._tilt[seat] = refitted(self._tilt[seat], deals[seat, :count], own)
        self._mean_ratios = {seat: float(ratios[seat].mean()) for seat in sorted(shares, key=shares.__getitem__)}
        weights = np.prod([ratios[seat] / mean for seat, mean in self._mean_ratios.items()], axis=0)
        self._unit, self._draws_a_deal = _unit_of_weight(weights)

    def _draw(self, key: Words, skipped: int, count: int, lots: Floats) -> Draw:
        """Seats are read one by one. Between them Russian roulette drops light deals, and weighs up the survivors."""
        deals = (
            deals_along(self._paths, key, skipped, count) if self._heard else self.viewpoint.deals(key, skipped, count)
        )
        draw, lightest = Draw(np.arange(count), deals, np.ones(count), {}), min(1.0, self._unit / 2)
        for seat, mean in self._mean_ratios.items():
            if draw.seats:
                draw = draw.only(np.flatnonzero(draw.weights > lightest * lots[seat, draw.places]))
            own, ratios = self._read(seat, draw.deals, len(draw.places))
            draw = draw._replace(
                weights=np.maximum(draw.weights, lightest) * ratios / mean, seats={**draw.seats, seat: own}
            )
        return draw

    def tables(self, key: Words, count: int) -> Tables:
        """Weights are made whole by stochastic rounding, which biases no mean. Those of 0 are dropped."""
        deals, styles = new_deals(count), np.full((SEATS, count), BEST, np.int32)
        auction_dice, unlikely = np.zeros((2, count), np.int32)
        filled = skipped = 0
        while filled < count:
            batch = min(int((count - filled) * self._draws_a_deal) + 32, _BATCH)
            lot_dice, style_dice = np.split(roll_dice(key, skipped, 2 * SEATS, batch), 2)
            # Our own seat needs neither, so its dice round the weight and bid the rest of the auction.
            lots, ours = lot_dice.view(np.uint32) / 2**32, self.viewpoint.seat
            draw = self._draw(key, skipped, batch, lots)
            weights = np.minimum(draw.weights / self._unit + lots[ours, draw.places], MAX_WEIGHT).astype(int)
            kept = np.flatnonzero(weights)[: count - filled]
            columns, dice = slice(filled, filled + len(kept)), style_dice[:, draw.places[kept]]
            deals[:, columns], auction_dice[columns] = draw.deals[:, kept], dice[ours]
            deals[WEIGHT, columns] = weights[kept]
            for seat in set(range(SEATS)) - {ours}:
                odds = draw.seats[seat].by_style[:, kept] if seat in draw.seats else SHARES[:, None]
                styles[seat, columns] = drawn_styles(odds, dice[seat])
            for own in draw.seats.values():
                unlikely[columns] |= own.least_chance[kept] < _UNLIKELY
            filled, skipped = columns.stop, skipped + batch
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
    place = max(int(mass.searchsorted(mass[-1] / 3)), int(kept.searchsorted(len(falling) / _MOST_DRAWS)))
    return float(falling[place]), len(falling) / float(kept[place])
